"""What a designer does in the board editor."""


def draw(page, tool, *squares):
    page.locator(f"label:has(#tool-{tool})").click()
    for square in squares:
        page.locator(f"#{square}").click()


def answer(page, option, value):
    page.locator(f"label:has(#{option}-{value})").click()
