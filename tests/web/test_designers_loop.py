"""In a browser, with no terminal: draw a board, print it, play it, change it, and compare."""

from playwright.sync_api import expect

from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.score import scores
from farmster.scanner.simulation.paper import filled, printed_page
from farmster.templates.layouts import board_layout
from support import photos
from support.browser import all_saved, choose, edit
from support.browser_editor import draw
from support.programs import needs

pytestmark = needs("chromium")


def save_print_and_play(page, table, seed):
    """Returns the totals of the bots' game, which is written on the page's own PDF and photographed."""
    page.tap("#save-board")
    expect(page.locator("#name-1")).to_have_value("Ana")
    expect(page.locator("#unsaved")).to_be_hidden()
    board = table.state.library.board(page.input_value("#board"))
    pdf = table.client.get(page.get_attribute("#pdf", "href")).data
    game, boxes = seeded_game(board, 2, seed, "greedy"), board_layout(board, 2).boxes
    papers = (
        filled(printed_page(pdf, index, 8), boxes, sheet.values, photos.neat_hand(index), photos.rng(seed + index))
        for index, sheet in enumerate(game.sheets)
    )
    page.tap("#menu-score")
    if seed > 1:
        page.tap("#new-game")
    expect(page.locator("#welcome")).to_be_visible()
    choose(page, *(photos.shoot(each, size=(2400, 1800)) for each in papers))
    expect(page.locator("#uploads")).to_be_empty(timeout=90_000)
    for seat, name in enumerate(("Ana", "Bo"), 1):
        edit(page, seat)
        page.fill("#name", name)
        page.tap("#menu-score")
        all_saved(page)
    while not page.locator("#headline").is_visible():
        page.locator("#everyone, #right").first.tap()
        all_saved(page)
    return sorted(f"{score.total:.1f}" for score in scores(game).values())


def test_a_designer_draws_returns_prints_plays_changes_and_tells_the_versions_apart(table, phone):
    page = phone("print")
    for field, value in (("board", "kids"), ("players", "2"), ("rounds", "3"), ("paper", "a4"), ("ink", "mono")):
        page.select_option(f"#{field}", value)
    page.fill("#name-1", "Ana")
    page.tap("#edit-board")
    draw(page, "almond", "corn_0_2")
    page.fill("#name_en", "Acorn")
    context, home = page.context, page.url.partition("/print")[0]
    page.close()

    (page := context.new_page()).goto(home)
    page.tap("#menu-print")
    page.get_by_role("link", name="Acorn").tap()
    expect(page.locator("#rounds")).to_have_value("3")
    first = save_print_and_play(page, table, 1)

    page.tap("#menu-print")
    expect(page.locator("#ink")).to_have_value("mono")
    page.tap("#edit-board")
    draw(page, "almond")
    page.select_option("#points", "12")
    draw(page, "almond", "corn_0_2")
    second = save_print_and_play(page, table, 2)

    page.tap("#menu-history")
    panels = page.locator('[id^="records-panel"]')
    expect(panels.locator("h2")).to_have_text(["Records Acorn, version 2", "Records Acorn, version 1"])
    expect(panels.locator("li")).to_have_text(["Corn field B1: Almond 1 → Almond 12"])
    expect(page.locator(".saved")).to_contain_text(["version 2", "version 1"])
    means = [sorted(panel.locator("td:nth-of-type(3)").all_inner_texts()) for panel in panels.all()]
    assert means == [second, first] and first != second
