"""The board editor: what its taps draw, and a designer at it in a browser."""

from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from farmster.app.web.editor import BoardDraft, Fields, fields_of
from farmster.engine.board_file import UNNAMED, parse_board
from farmster.engine.rules.board import Bilingual
from farmster.templates.built_in import BOARD_NAMES, built_in_board
from farmster.templates.words import Words
from support.browser import fits_a_phone
from support.browser_editor import answer, draw
from support.kits import LONG
from support.programs import needs

TINY = "peanut=H.&pine=./.&macadamia=..&corn=H."  # each starts in the canvas's column 3
PINE_APART = "tray=board&tray_peanut=0&tray_pine=0&tray_pine=8&tray_macadamia=2&tray_corn=3"


def drafted(*taps, more=""):
    return BoardDraft(Fields([*parse_qsl(f"{more}&{TINY}"), *(("tap", tap) for tap in taps)]))


@pytest.mark.parametrize("board", [*map(built_in_board, BOARD_NAMES), LONG], ids=[*BOARD_NAMES, "long"])
def test_an_untouched_draft_is_its_board(board):
    assert BoardDraft(fields_of(board, is_built_in=False)).board() == board


@pytest.mark.parametrize(
    ("tools", "token"),
    [
        ("A7", "A7"),
        ("C A7", "A7+C"),
        ("A7 C A12", "A12+C"),
        ("A7 C C", "A7"),
        ("A7 W A7", "W"),
        ("P N", "N"),
        ("A7 H H", "."),
    ],
)
def test_a_tool_places_its_own_or_takes_it_off(tools, token):
    assert drafted(*(f"peanut_0_4_{tool}" for tool in tools.split())).board().zone("peanut").tokens == (("H", token),)


def test_the_board_keeps_only_the_rows_and_columns_that_are_drawn_in():
    board = drafted("peanut_above", "peanut_below", "peanut_0_3_.", "peanut_1_4_.", "peanut_1_2_W").board()
    assert board.zone("peanut").tokens == (("-", "."), ("W", "H"))


@pytest.mark.parametrize(
    ("taps", "more", "place", "said"),
    [
        (["corn_0_6_.", "corn_0_7_."], "", "corn", "D1, E1 cannot be reached"),
        (["corn_0_3_H"], "", "corn", "no hamster"),
        (["pine_clear"], "", "pine", "no cell"),
        (["pine_0_3_H"], "", "pine", "Take it off A1"),
        (["macadamia_0_6_."], "", "macadamia", "gap at C1"),
        ([], "pine=./-/.", "pine", "gap at A2"),
        ([], "pine=" + "./" * 11 + ".", "pine", "Peanut field and Pine forest have 13 rows"),
        ([], "tray=board&tray_peanut=0&tray_pine=1&tray_macadamia=2&tray_corn=3", "tray", "at least 2 squares"),
        ([], f"pairs=touching&{PINE_APART}", "tray", "Pine forest takes two dice that lie side by side"),
    ],
)
def test_each_problem_is_said_at_its_place(taps, more, place, said, table):
    draft = drafted(*taps, more=more)
    assert len(draft.problems) == 1 and said in draft.problems_at(place, Words("en"))[0]
    assert draft.problems_at(place, Words("ko"))
    assert table.client.post("/print/editor", query_string=draft.address).status_code == 400
    assert list(table.state.library.boards()) == list(BOARD_NAMES)


def test_pine_squares_that_do_not_touch_are_playable_until_pairs_must_and_then_print_says_so_too(table):
    address = f"/print?board={table.state.library.add(drafted(more=PINE_APART).board())}"
    said = ["none of its squares do" in table.client.get(address + rule).text for rule in ("", "&pairs=touching")]
    assert said == [False, True]


@pytest.mark.parametrize("lang", ["ko", "en"])
@pytest.mark.parametrize("name", [Bilingual("Old", "Old"), UNNAMED], ids=["one name", "none"])
def test_a_renamed_board_keeps_its_old_name_in_neither_language(lang, name):
    fields = fields_of(replace(LONG, name=name), False, lang)
    fields[f"name_{lang}"] = "New"
    assert BoardDraft(fields).board().name == ("New", "New")


def test_a_mangled_address_still_opens(table):
    address = (
        "/print/editor?peanut=H.?x/////&pine=&tap=corn_99_7_H&tap=lake_clear&tap=x&rounds=z&tool=saw&tray=no&key=1"
    )
    assert "no cell to write in" in table.client.get(address).text


@needs("chromium")
def test_a_designer_draws_slips_leaves_returns_and_saves_two_versions(table, phone):
    page = phone("print?board=kids")
    page.tap("#edit-board")
    draw(page, "cell", "corn_0_7")
    expect(page.locator("#corn_0_7")).to_contain_class("faulty")
    expect(page.locator("#corn-problems")).to_contain_text("G1 cannot be reached")
    expect(page.locator("#save-board")).to_be_hidden()
    page.tap("#undo-tap")
    expect(page.locator(".problems li")).to_have_count(0)
    draw(page, "almond")
    page.select_option("#points", "12")
    draw(page, "almond", "corn_0_1")
    draw(page, "pine", "corn_0_1", "corn_0_5")
    answer(page, "pine_dice", "pair")
    answer(page, "tray", "board")
    page.locator("label:has(#tray-corn-0)").tap()
    page.fill("#name_en", '<b>"Real"')
    page.fill("#author", "김햄찌")
    page.select_option("#rounds", "4")
    page.tap("#show-preview")
    expect(page.locator("#preview")).to_have_js_property("naturalWidth", 1100)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.reload()
    page.tap("#menu-print")
    page.tap("#drafts a")
    with page.expect_download() as download:
        page.tap("#download-board")
    board = parse_board(download.value.path().read_text("utf-8"))
    assert download.value.suggested_filename == "farmster-b-Real-board.toml"
    assert board.zone("corn").tokens[0] == ("A12+N", ".", ".", ".", "N") and board.squares("corn") == {0, 4, 5, 7, 8}
    assert (board.name.ko, board.author) == ('<b>"Real"', "김햄찌")
    assert board.stated == {"pine_dice": "pair", "tray": "board", "rounds": "4"}

    page.tap("#save-board")
    expect(page.locator("#board option:checked")).to_contain_text('<b>"Real" (20')
    expect(page.locator("#unsaved")).to_be_hidden()
    fits_a_phone(page)
    first = page.input_value("#board")
    page.tap("#edit-board")
    answer(page, "diagonals", "no")  # the same play, but now the author's rule
    page.tap("#save-board")
    expect(page.locator("#board option")).to_have_count(5)
    assert len(set(page.locator("#board option").all_inner_texts())) == 5
    versions = [table.state.library.board(each) for each in (first, page.input_value("#board"))]
    assert versions == [board, board] and [each.is_authors_rule("diagonals") for each in versions] == [False, True]


@needs("chromium")
def test_no_drawing_replaces_another_and_only_a_confirmed_tap_throws_one_away(phone):
    page = phone("print/editor?board=kids")
    page.evaluate("address => localStorage.setItem('farmster::draft', address)", f"/print/editor?{TINY}&name_en=Old")
    page.fill("#name_en", "First")
    draw(page, "wheel", "corn_0_2")
    page.tap("#menu-print")
    page.tap("#edit-board")
    draw(page, "hamster")  # a tool alone draws nothing
    page.tap("#menu-print")
    expect(page.locator("#order")).to_be_visible()
    expect(page.locator("#drafts b")).to_have_text(["First", "Old"])
    page.tap("#edit-board")
    page.fill("#name_en", "Second")
    answer(page, "diagonals", "yes")
    page.get_by_role("link", name="First").tap()
    expect(page.locator("#corn_0_2")).to_have_accessible_name("B1 Wheel")
    expect(page.locator("#diagonals-yes")).not_to_be_checked()
    page.fill("#name_en", "First, later")
    page.tap("#menu-print")
    expect(page.locator("#drafts b")).to_have_text(["Second", "First, later", "Old"])
    page.locator("#drafts button").first.tap()
    expect(page.locator("#drafts b")).to_have_text(["First, later", "Old"])
    page.get_by_role("link", name="Old").tap()
    expect(page.locator("#name_en")).to_have_value("Old")


@needs("chromium")
def test_back_leaves_a_form_that_is_being_typed_in_and_keeps_what_was_typed(phone):
    page = phone("print")
    page.fill("#name-1", "Ana")
    page.tap("#edit-board")
    page.locator("#name_en").press_sequentially("Mine")
    page.go_back()
    page.wait_for_timeout(1000)  # longer than the pause after typing
    expect(page.locator("#name-1")).to_have_value("Ana")
    expect(page.locator("#drafts b")).to_have_text("Mine")
