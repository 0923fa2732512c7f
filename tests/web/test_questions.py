"""In a browser: each kind of question, and the share sheet."""

from dataclasses import replace

from playwright.sync_api import expect

from farmster.engine.ledger.facts import BoardRead
from farmster.engine.rules.sheet import Evidence, Mark, Origin, Reason, Shape
from support import photos
from support.browser import all_saved, box, edit
from support.browser_table import covered, played
from support.evidence import RIVAL, scanned
from support.programs import needs
from support.sheets import SMALL

pytestmark = needs("chromium")


def photograph(table, fact_id, sheet):
    read = replace(sheet, origin=Origin(f"{fact_id}.jpg", sheet.seat, 2.0))
    table.state.store.add(table.id, [BoardRead(fact_id, photos.BOARD, read)], "en")


def test_one_card_settles_a_column_and_an_unsure_box_gets_none(table, phone):
    looks = {f"pine.{row}.0": {1: 0.99, 7: 0.01} for row in range(3)} | {"macadamia.0.0": {3: 0.6, 5: 0.4}}
    table.add(scanned(looks), RIVAL, board=SMALL).post("/players", value="2")
    page = phone()
    expect(page.locator(".question")).to_contain_text(["Pine forest A1, A2, A3 should all hold one number"])
    expect(page.locator(".question")).to_have_count(1)
    page.locator(".question").get_by_role("button", name="7").tap()
    expect(page.locator("#notice")).to_contain_text("Pine forest A1, A2, A3 is now 7.")
    expect(page.locator("#ranking .status.good")).to_have_count(2)
    edit(page, 1)
    expect(box(page, "macadamia.0.0")).to_contain_class("unsure")


def test_marks_of_which_only_some_count_are_ticked_off_on_one_screen(table, phone):
    sheet = played(1)
    struck = list(sheet.numbers(photos.BOARD.zone("corn").cells))
    *counting, cancelled = struck
    marks = {cell: Mark(Shape.STRUCK, ((sheet.values[cell], 0.99),)) for cell in struck}
    seen = {cell: Evidence(((None, 0.999),), Reason.CROSSED_OUT, mark=mark) for cell, mark in marks.items()}
    table.add(replace(sheet.only(lambda box: box.kind != "claimed"), evidence=seen).before_inference(), played(2))
    table.post("/players", value="2")
    page = phone()
    expect(page.locator(".question")).to_contain_text(f"Do these {len(struck)} crossed cells count?")
    page.get_by_text("Only some of them").tap()
    for cell in struck:
        page.locator(f"[name='{cell.field}']").set_checked(cell != cancelled)
    page.get_by_role("button", name="Done").tap()
    expect(page.locator("#notice")).to_contain_text(f"{len(counting)} marked cells count")
    assert table.ledger.game.sheets[0].numbers(struck) == sheet.numbers(counting)


def test_forgotten_ticks_are_asked_about_as_rounds(table, phone):
    table.add(*(played(seat).only(lambda each: each.kind != "round" or each.round == 1) for seat in (1, 2)))
    page = phone()
    page.tap("#everyone")
    page.get_by_role("button", name="Yes, we forgot to tick").tap()
    expect(page.locator("#ranking .status.good")).to_have_count(2)


def test_another_games_sheet_replaces_nothing_until_someone_says_so(table, phone):
    table.add(played(1, name="Ana"), played(2))
    before = table.players[0]["peanut"]
    photograph(table, "ab" * 8, played(1, photos.FOUR))
    page = phone()
    page.get_by_role("button", name="A retake: use the new one").tap()
    expect(page.locator("#notice")).to_contain_text("Answered “A retake")
    assert [len(table.players), table.players[0]["name"]] == [2, "Ana"] and table.players[0]["peanut"] != before
    page.locator("#notice").get_by_role("button", name="Undo").tap()
    page.get_by_role("button", name="Leave the new one out").tap()
    expect(page.locator(".question")).to_have_count(0)
    assert table.players[0]["peanut"] == before


def test_a_clear_photo_that_disagrees_with_an_answer_is_asked_about(table, phone):
    sheet = covered(played(1), 1)
    table.add(sheet, played(2)).post("/sheets/s1/doubt", field=sheet.doubts[0].box.field, value="")
    photograph(table, "ab" * 8, played(1).with_values({sheet.doubts[0].box: 6}))
    page = phone()
    page.tap("#everyone")
    expect(page.locator(".question")).to_contain_text("a clear photo shows 6, but the earlier answer was empty")
    page.locator(".question").get_by_role("button", name="6").tap()
    all_saved(page)
    assert table.ledger.game.sheets[0].values[sheet.doubts[0].box] == 6


def test_a_file_goes_to_the_share_sheet_where_there_is_one(table, phone):
    table.add(played(1)).post("/title", value="Sunday")
    page = phone()
    page.evaluate("""() => Object.assign(navigator, {
        canShare: () => true,
        share: async ({files: [file]}) => { window.shared = [file.name, file.type, await file.text()]; },
    }) && null""")
    page.tap("#files summary")
    page.tap("#save-html")
    page.wait_for_function("() => window.shared")
    name, kind, content = page.evaluate("window.shared")
    assert name.endswith("-Sunday.html") and kind == "text/html" and "Farmster score report" in content
