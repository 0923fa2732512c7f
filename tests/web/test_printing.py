"""In a browser: the Print view."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from farmster.app.web.app import create_app
from farmster.engine.board_file import parse_board
from farmster.templates.built_in import BOARDS_FOLDER
from support.browser import fits_a_phone
from support.programs import needs
from support.sheets import SMALL_TOML

pytestmark = needs("chromium")

DATE = r"20\d\d-\d\d-\d\d \d\d:\d\d"
DEFAULT = (BOARDS_FOLDER / "default.toml").read_text(encoding="utf-8")
NAMELESS = SMALL_TOML.replace('name = { ko = "작은 농장", en = "Small farm" }', "")


def kit(page, table):
    answer = table.client.get(page.locator("#pdf").get_attribute("href"))
    assert answer.headers["Content-Disposition"].startswith("inline")
    return [each.extract_text() for each in PdfReader(BytesIO(answer.data)).pages]


def add_board(page, text, name):
    page.set_input_files("#board-file", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def test_a_late_preview_takes_nothing_out_of_the_pdf(table, phone):
    page, late = phone("print"), []
    page.route("**/print?*", lambda route: late.append(route))
    with page.expect_request("**/print?*"):
        page.fill("#name-1", "Ana")
    page.fill("#name-2", "Bo")
    page.select_option("#players", "2")
    page.select_option("#kit-language", "en")
    page.select_option("#tables", "2")
    page.fill("#scorer", "https://example.org/farmster/")
    with page.expect_response("**/print?*"):
        late[0].continue_()
    page.wait_for_timeout(200)
    expect(page.locator("#name-2")).to_have_value("Bo")
    pages = kit(page, table)
    assert "Ana" in pages[0] and "Bo" in pages[1] and "Table 2" in pages[3] and "example.org/farmster" in pages[2]
    assert "dice=written" in page.locator("#pdf").get_attribute("href")
    page.unroute_all(behavior="ignoreErrors")


def test_the_form_outlasts_another_language_a_bad_board_a_good_one_and_another_view(table, phone):
    page = phone("print")
    page.fill("#name-1", "Ana")
    page.tap("#language")
    expect(page.locator("#pdf")).to_have_text("PDF 받기")
    add_board(page, "rounds = 9", "bad.toml")
    expect(page.locator("#file-problems li")).to_have_count(5)
    expect(page.locator("#file-problems li").first).to_contain_text("bad.toml")
    add_board(page, SMALL_TOML, "small.toml")
    expect(page.locator("#file-problems li")).to_have_count(0)
    expect(page.locator("#board option:checked")).to_have_text(re.compile(rf"작은 농장 \({DATE}\)"))
    page.tap("#menu-history")
    expect(page.locator("#order")).to_have_count(0)
    page.tap("#menu-print")
    expect(page.locator("#name-1")).to_have_value("Ana")
    expect(page.locator("#preview")).to_have_js_property("naturalWidth", 1100)
    assert "Small farm" in kit(page, table)[0]


def test_a_bad_address_and_a_removed_board_are_said_at_their_fields_and_a_stale_link_leads_there(phone):
    page = phone("print/farmster-kit.pdf?scorer=nowhere&name=Ana&board=gone")
    expect(page.locator("#scorer-error")).to_contain_text("nowhere")
    expect(page.locator("#board-error")).to_contain_text("no longer")
    expect(page.locator("#name-1")).to_have_value("Ana")
    expect(page.locator("#pdf")).to_have_count(0)
    page.fill("#scorer", "")
    page.select_option("#board", "kids")
    expect(page.locator("#pdf")).to_be_visible()
    expect(page.locator(".problems li")).to_have_count(0)


def test_every_table_has_names_and_the_file_is_named_for_what_it_holds(table, phone):
    page = phone("print?players=2&language=en&board=kids")
    for field, value in (("tables", "2"), ("only", "boards"), ("rounds", "3")):
        page.select_option(f"#{field}", value)
    page.locator("#names-2").get_by_label("Name of player 2").fill("Dee")
    expect(page.locator("#pdf")).to_have_attribute("data-file", "farmster-boards-en-2p-2tables-Little-farm.pdf")
    pages = kit(page, table)
    assert ["Dee" in each for each in pages] == [False, False, False, True]
    assert "Round 3" in pages[0] and "Round 4" not in pages[0]
    fits_a_phone(page)


def test_added_boards_are_told_apart_stay_chosen_and_can_be_removed(table, phone):
    one = table.state.library.add(parse_board(NAMELESS))
    same_cells = table.state.library.add(parse_board(re.sub("(?m)^name.*", 'name = "Mine"', DEFAULT)))
    assert table.state.library.add(parse_board(DEFAULT)) == "default"
    table.state.library.add(parse_board(NAMELESS.replace("A5", "A6")))
    page = phone("print")
    labels = page.locator("#board option").all_inner_texts()
    assert len(set(labels)) == len(labels) == 6 and re.fullmatch(rf"Custom farm \({DATE}\)", labels[3])
    page.select_option("#board", same_cells)
    expect(page.locator("#remove-board")).to_be_visible()
    page.reload()
    expect(page.locator("#board")).to_have_value(same_cells)
    page = phone(f"print?board={one}")
    page.tap("#remove-board")
    expect(page.locator("#board option")).to_have_count(5)
    assert one not in table.state.library.boards()


@pytest.mark.parametrize(("address", "how"), [("127.0.0.1", "attachment"), ("192.0.2.7", "inline")])
def test_a_guest_gets_the_board_file_as_text_since_chrome_warns_of_the_download(tmp_path, address, how):
    client = create_app(tmp_path, "secret").test_client()
    client.environ_base["REMOTE_ADDR"] = address
    client.get("/?token=secret")
    response = client.get("/print/board.toml")
    assert response.headers["Content-Disposition"].startswith(how) and parse_board(response.text).cells
    assert (response.mimetype == "text/plain") == (how == "inline")
