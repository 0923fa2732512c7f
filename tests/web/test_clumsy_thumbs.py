"""In a browser: nothing moves under a finger, and each change can be taken back."""

from playwright.sync_api import expect

from support import photos
from support.browser import all_saved, box, choose, enter, tap_twice
from support.browser_table import covered, played
from support.programs import needs

pytestmark = needs("chromium")


def test_a_double_tap_ends_one_check_and_undo_opens_it_again(table, phone):
    table.add(covered(played(1), 3), covered(played(2), 1)).post("/players", value="2")
    page = phone()
    tap_twice(page, page.locator("#right"), pause_ms=300)
    expect(page.locator("#notice")).to_contain_text("Player 1: the board was checked")
    all_saved(page)
    assert [len(player["doubts"]) for player in table.players] == [0, 1]
    expect(page.locator("#check-title")).to_contain_text("Player 2")
    tap_twice(page, page.locator("#notice").get_by_role("button", name="Undo"))
    expect(page.locator("#notice")).to_contain_text("Undone: “Player 1")
    expect(page.locator("#check-title")).to_contain_text("Player 1")


def test_a_double_tap_on_a_box_presses_no_key_and_one_on_a_key_opens_no_box(table, phone):
    table.add(played(1))
    page = phone(f"{table.url[1:]}/sheets/s1")
    before = table.ledger.facts
    box(page, "pine.2.2").evaluate("box => box.scrollIntoView({block: 'center'})")
    tap_twice(page, box(page, "pine.2.2"))
    expect(page.locator("#keypad")).to_be_visible()
    assert table.ledger.facts == before
    tap_twice(page, page.locator("#keypad").get_by_role("button", name="6", exact=True))
    all_saved(page)
    expect(page.locator("#keypad")).to_be_hidden()
    assert [fact.value for fact in table.ledger.facts[len(before) :]] == [6]


def test_a_tap_meant_for_a_question_that_another_phone_answered_does_not_answer_the_next(table, phone):
    sheet = covered(played(1), 3)
    table.add(sheet, covered(played(2), 1)).post("/players", value="2")
    page = phone()
    table.post("/sheets/s1/checked", shown=page.locator('[name="shown"]').input_value())
    page.wait_for_function("() => document.querySelector('#check-title').textContent.includes('Player 2')")
    assert page.locator("#right:not([data-settling])").count() == 0
    expect(page.locator("#notice")).to_contain_text("Player 1")
    expect(page.locator(".undo")).to_have_count(0)
    late = table.post("/sheets/s1/checked", shown=f'{{"{sheet.doubts[0].box.field}": 2}}')
    assert "already" in late.json["messages"][0]["text"]


def test_undo_is_only_for_the_last_thing_done_in_this_game_and_leaves_by_itself(table, phone):
    table.add(played(1), played(2))
    page = phone()
    page.tap("#everyone")
    expect(page.locator(".undo")).to_be_visible()
    page.route("**/new", lambda route: route.abort())
    page.tap("#new-game")
    expect(page.locator(".undo")).to_have_count(0, timeout=2000)
    page.unroute("**/new")
    expect(page.locator("#notice")).to_contain_text("History")
    choose(page, photos.photo(1))  # of the game before
    expect(page.locator("#trouble")).to_contain_text("Player 1")
    expect(page.locator(".undo")).to_have_count(0)
    page.locator("#trouble").get_by_role("button", name="Close").tap()
    page.tap("#same-players")
    page.locator("#notice > div").evaluate("notice => notice.getAnimations()[0].finish()")
    expect(page.locator("#notice")).to_be_empty(timeout=2000)


def test_the_page_waits_for_a_finger_to_lift(table, phone):
    page = phone()
    page.mouse.move(180, 200)
    page.mouse.down()
    with page.expect_response(lambda response: response.url.endswith("/")):
        table.add(played(1))
        page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_timeout(200)
    assert page.locator("#result").count() == 0
    page.mouse.up()
    expect(page.locator("#seats")).to_be_visible()


def test_a_removed_sheet_comes_back_from_the_recent_changes_after_a_reload(table, phone):
    table.add(played(1, name="Ana"), played(2))
    page = phone()
    page.tap("#seat-1")
    tap_twice(page, page.locator("#remove"), pause_ms=300)
    expect(page.locator("#notice")).to_contain_text("Removed: Ana")
    assert len(table.players) == 1
    page.reload()
    page.tap("#settings")
    page.locator("#changes li", has_text="Removed: Ana").get_by_role("button").tap()
    page.tap("#done")
    expect(page.locator("#ranking")).to_contain_text("Ana")


def test_a_sheet_is_entered_by_keyboard(table, phone):
    page = phone()
    page.press("#by-hand", "Enter")
    page.get_by_role("button", name="Pine forest A5: empty").press("Enter")
    page.keyboard.press("Enter")  # the keypad's first key, 1
    expect(page.locator("#keypad-title")).to_have_text("Pine forest A4")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Pine forest A5: 1, Breaks a rule")).to_be_focused()
    expect(page.locator("main")).to_contain_text("It is allowed if you played that pine takes two equal dice.")
    expect(page.locator("main")).not_to_contain_text("pine_dice")
    enter(page, "pine.4.0", "empty")
    expect(page.get_by_role("button", name="Pine forest A5: empty")).to_be_visible()
