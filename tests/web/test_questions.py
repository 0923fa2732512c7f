"""In a browser: the check, each kind of question, and the share sheet."""

import json
from dataclasses import replace

from playwright.sync_api import expect

from farmster.engine.ledger.facts import BoardRead
from farmster.engine.rules.score import scores
from farmster.engine.rules.sheet import Evidence, Look, Origin, Reason
from support import photos
from support.browser import all_saved, box, edit, enter, fits_a_phone
from support.browser_table import covered, played
from support.evening import board
from support.evidence import clearly_read, scanned
from support.programs import needs
from support.sheets import SMALL, sheet

pytestmark = needs("chromium")


def photograph(table, fact_id, sheet):
    read = replace(sheet, origin=Origin(f"{fact_id}.jpg", sheet.seat, 2.0))
    table.state.store.add(table.id, [BoardRead(fact_id, photos.BOARD, read)], "en")


def test_a_misread_column_is_mended_with_one_number_and_an_unsure_box_is_left_alone(table, phone):
    looks = {f"pine.{row}.0": {1: 0.99, 7: 0.01} for row in range(3)} | {"macadamia.0.0": {3: 0.6, 5: 0.4}}
    table.add(scanned(looks), sheet(2, peanut=". 1", rounds=5), board=SMALL).post("/players", value="2")
    page = phone(size=(320, 568))
    expect(page.locator(".check .box.doubt")).to_have_count(3)
    expect(page.locator(".zone[open]")).to_have_count(1)
    fits_a_phone(page)
    enter(page, "pine.2.0", "7")
    expect(page.locator("#zone-pine .number")).to_have_text(["7"] * 3)
    page.tap("#right")
    expect(page.locator("#ranking .status.good")).to_have_count(2)
    edit(page, 1)
    expect(box(page, "macadamia.0.0")).to_contain_class("unsure")


def with_marked_corn(table):
    sheet = played(1).only(lambda box: box.kind != "claimed")
    corn = sheet.numbers(photos.BOARD.zone("corn").cells)
    seen = {cell: Evidence(((None, 0.9), (n, 0.1)), Reason.CROSSED_OUT, Look.MARK) for cell, n in corn.items()}
    table.add(replace(sheet, evidence=seen).before_inference(), played(2).only(lambda box: box.kind != "claimed"))
    table.post("/players", value="2")
    return corn


def test_taps_turn_cells_the_total_follows_and_thats_right_can_be_undone(table, phone):
    *counting, cancelled = with_marked_corn(table)
    page, true = phone(), scores(photos.GAME)[1].total
    page.tap("#count-all")
    expect(page.locator("#total")).to_have_text(str(true))
    box(page, cancelled.field).tap()
    expect(box(page, cancelled.field)).to_have_attribute("aria-pressed", "false")
    assert int(page.locator("#total").inner_text()) < true and table.result["status"] == "questions"
    page.tap("#right")
    expect(page.locator("#ranking")).to_be_visible()
    assert list(table.ledger.game.sheets[0].numbers([*counting, cancelled])) == counting
    page.locator("#notice").get_by_role("button", name="Undo").tap()
    expect(box(page, counting[0].field)).to_have_attribute("aria-pressed", "true")


def test_a_check_is_done_with_the_keyboard_alone(table, phone):
    first, *_ = with_marked_corn(table)
    page = phone()
    page.get_by_role("button", name=f"Corn field {first.label}: empty, Needs a look").press("Space")
    expect(box(page, first.field).locator(".number")).to_be_visible()
    expect(box(page, first.field)).to_be_focused()
    page.locator("#right").press("Enter")
    expect(page.locator("#notice")).to_contain_text("the board was checked")
    assert first in table.ledger.game.sheets[0].values


def test_a_differing_majority_shows_everyones_corn_and_a_rivals_is_mended_there(table, phone):
    own, rival = scanned(corn=". 2", claimed={"majority": 3}), scanned(seat=2, corn=". 2 2")
    table.add(clearly_read(own), clearly_read(rival), board=SMALL).post("/players", value="2")
    page = phone()
    expect(page.locator("#everyones-corn .box")).to_have_count(2)
    enter(page, "seat-2-corn.0.1", "5")
    expect(page.locator("#check-s2 #zone-corn .number")).to_have_text(["5", "5"])
    page.tap("#right")
    expect(page.locator("#ranking .status.good")).to_have_count(2)


def test_any_sheet_can_be_checked_by_choice_and_the_report_says_so(table, phone):
    table.add(played(1), played(2)).post("/players", value="2")
    page = phone()
    page.tap("#player-2")
    page.tap("#check")
    expect(page.locator(".zone[open]")).to_have_count(4)
    page.tap("#right")
    expect(page.locator("#ranking .status.good")).to_have_count(2)
    assert table.client.get(f"{table.url}/farmster.html").text.count("A person checked this board") == 1


def test_a_stale_thats_right_settles_only_what_it_showed_and_overrules_nobody(table):
    first, second, *_ = with_marked_corn(table)
    table.post("/sheets/s1/checked", shown=json.dumps({first.field: None}))
    assert [each.box for each in table.ledger.game.sheets[0].doubts][:1] == [second]
    assert table.post("/sheets/s1/checked", shown=json.dumps({first.field: "counts"})).status_code == 400


def test_forgotten_ticks_are_asked_about_as_rounds(table, phone):
    table.add(*(board(photos.GAME, seat, rounds=3, ticks=1).sheet for seat in (1, 2)))
    page = phone()
    page.tap("#everyone")
    page.get_by_role("button", name="We played every round").tap()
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
    expect(page.locator("#reasons")).to_contain_text("A clear photo differs from an earlier answer")
    enter(page, sheet.doubts[0].box.field, "6")
    page.tap("#right")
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


def test_a_dice_fault_shows_its_working_and_a_miscopied_die_can_be_corrected(table, phone):
    dice, origin = "616223345" + " 111112223" * 4, Origin("1.jpg", 1, layout=2)
    table.state.store.add(table.id, [BoardRead("s1", SMALL, sheet(corn="6 6 6", dice=dice, origin=origin))], "en")
    table.add(sheet(2, corn=". 1 1", rounds=5), board=SMALL).post("/players", value="2")
    page = phone(size=(320, 568))
    expect(page.locator(".count li").nth(1)).to_have_text("Round 1 gave for these: 6, 6")
    expect(page.locator(".rulings button")).to_have_count(2)
    fits_a_phone(page)
    page.tap("#miscopied")
    expect(box(page, "dice.1.1")).to_be_visible()
    enter(page, "dice.1.1", "6")
    expect(page.locator(".dice-check")).to_contain_text("can make these numbers")
