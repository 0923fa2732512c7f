"""In a browser: the table knows where it stands."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pillow_heif
import pytest
from playwright.sync_api import expect

from farmster.app.web import tables
from farmster.engine.rules.score import scores
from farmster.templates.words import Words
from support import browser, photos
from support.browser import all_saved, box, choose, enter, fits_a_phone
from support.browser_table import Table, covered, played, save_game
from support.programs import needs
from support.server import served
from support.sheets import box as box_named

pytestmark = needs("chromium")

TOTALS = [score.total for score in scores(photos.GAME).values()]


@pytest.mark.parametrize("lang", ["ko", "en"])
def test_from_photos_through_the_questions_to_a_winner(phone, lang):
    words, page = Words(lang), phone(lang=lang, size=(320, 568))
    choose(page, photos.shoot(photos.blank(), blur_px=5))
    expect(page.locator("#thumbnail img")).to_have_js_property("naturalWidth", photos.QUICK.size[0])
    all_saved(page)
    assert page.inner_text("body").count(words("photos.blurred")) == 1
    choose(page, photos.photo_with_a_doubt()[0], photos.photo(2))
    expect(page.locator("#ranking .total")).to_have_text([str(total) for total in sorted(TOTALS, reverse=True)])
    fits_a_phone(page)
    page.tap("#everyone")
    page.get_by_role("button", name=words("check.right")).tap()
    expect(page.locator("#result")).to_contain_text(words("verdict.all_verified"))
    with page.expect_download() as download:
        page.tap("#save-png")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_heic_photo_is_read(phone):
    page = phone()
    pillow_heif.register_heif_opener()
    heic = photos.saved_as(photos.opened(photos.photo(1)), "HEIF", enc_params={"preset": "ultrafast"})
    choose(page, heic, name="IMG_0001.HEIC")
    expect(page.locator("#notice")).to_contain_text("Read: Player 1")


def test_the_seats_show_who_is_missing_and_nobody_wins_until_that_is_everyone(table, phone):
    table.add(played(1, photos.FOUR, name="Ana"), played(3, photos.FOUR, name="Cy"))
    page = phone()
    expect(page.locator("#seats .taken")).to_contain_text(["Ana", "Cy"])
    expect(page.locator("#seats .missing")).to_have_text(["2Missing"])
    expect(page.locator("#headline")).to_contain_text("leads")
    assert 'id="records"' not in table.client.get("/history").text
    page.get_by_role("button", name="That's everyone").tap()
    expect(page.locator("#headline")).to_contain_text("wins")
    expect(page.locator("#seats .missing")).to_have_count(0)
    assert 'id="records"' in table.client.get("/history").text


def test_new_game_moves_the_whole_table_once(table, phone):
    save_game(table.data, "old", ["Old", "Timer"])
    table.add(played(1, name="Ana"))
    page, other = phone("games/old"), phone()
    expect(page.locator("#not-mine")).to_be_visible()
    browser.tap_twice(page, page.get_by_role("button", name="New game"), pause_ms=300)
    expect(page.locator("#result")).to_have_count(0)
    expect(other.locator("#result")).to_have_count(0)
    expect(other.locator("#before")).to_be_visible()
    assert len(list(table.data.glob("games/*"))) == 2


def test_a_broken_rule_is_ruled_on_with_both_totals_in_view_and_the_ruling_can_be_undone(table, phone):
    cells = [cell for cell in photos.BOARD.zone("peanut").cells if cell in played(1).values]
    table.add(played(1).with_values({cells[0]: 9}), played(2)).post("/players", value="2")
    player, page = table.players[0], phone()
    expect(page.get_by_role("button", name="Let it stand")).to_contain_text(f"{player['score']['total']} points")
    strike = page.get_by_role("button", name="Strike it")
    expect(strike).to_contain_text(f"{player['score_without_faults']['total']} points")
    strike.tap()
    expect(page.locator("#headline")).to_contain_text(" wins ")
    assert table.players[0]["score"] == player["score_without_faults"] and "struck" in table.client.get("/history").text
    page.locator("#notice .undo").tap()
    expect(strike).to_be_visible()
    assert table.result["status"] == "faults"


def test_a_restart_resumes_the_game_and_four_quiet_hours_end_it(chromium, table, monkeypatch):
    with served(table.add(played(1, name="Ana")).app) as url:
        port = urlsplit(url).port
    with served(Table(table.data).app, port), browser.phone(chromium, url) as page:
        choose(page, photos.photo(2))
        expect(page.locator("#ranking")).to_contain_text("Ana")
        expect(page.locator("#notice")).to_contain_text("Read: Player 2")
        for hours, sheets in ((3.9, 2), (4.1, 0)):
            monkeypatch.setattr(tables, "now", lambda hours=hours: datetime.now(UTC) + timedelta(hours=hours))
            with page.expect_response("**/version*"):
                page.evaluate("dispatchEvent(new Event('online'))")
            expect(page.locator("#seats .taken")).to_have_count(sheets)
        expect(page.locator("#notice")).to_be_empty()
        page.get_by_role("link", name="History").tap()
        expect(page.locator(".saved")).to_contain_text("Ana")


def test_a_fault_leads_to_its_box_and_seats_and_names_are_one_tap_away(table, phone):
    save_game(table.data, "old", ["Dara", "Bo"])
    table.add(played(1).with_values({box_named("pine.4.0"): 1}), played(2, name="Bo"))
    page = phone()
    page.tap("#everyone")
    page.tap("#misread")
    expect(page.locator(".box.fault:focus")).to_be_in_viewport()
    expect(page.locator("#known-names button")).to_have_text(["Dara"])
    page.get_by_role("button", name="Dara").tap()
    expect(page.locator("#name")).to_have_value("Dara")
    page.select_option("#seat", label="Seat 2: swap with Bo")
    expect(page.locator("#notice")).to_contain_text("Dara and Bo swapped seats.")
    page.select_option("#seat", "4")
    expect(page.locator("#notice")).to_contain_text("Dara moved to seat 4.")
    assert [(each["seat"], each["name"]) for each in table.players] == [(1, "Bo"), (4, "Dara")]


@pytest.mark.parametrize("lang", ["ko", "en"])
def test_every_view_fits_the_smallest_phone_with_the_longest_names(table, phone, lang):
    names = ["Wolfeschlegelsteinhausenbergerdorff", "가나다라마바사아자차" * 4, "Maria de los Angeles", "Bo"]
    save_game(table.data, "old", names, title="W" * 60)
    sheets = [played(seat, photos.FOUR, name=name) for seat, name in enumerate(names, 1)]
    table.add(covered(sheets[0], 1), *sheets[1:])
    page = phone(lang=lang, size=(320, 568))
    assert page.locator(".check .name", has_text=names[0]).bounding_box()["height"] < 30
    for path in (
        "",
        "history",
        "games/old",
        "games/old/standings",
        "print",
        "invite",
        *(table.url[1:] + each for each in ("/settings", "/sheets/s1/score", "/sheets/s1/check", "/sheets/s1")),
    ):
        page.goto("/".join([*page.url.split("/")[:3], path]))
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        fits_a_phone(page)
    assert box(page, "round.3").locator(".round").evaluate("it => getComputedStyle(it, '::before').content") == '"3"'
    box(page, "pine.4.0").tap()
    assert page.locator("#keypad").evaluate("pad => pad.scrollHeight <= pad.clientHeight && pad.offsetHeight <= 568")


def test_a_wrong_own_sum_is_not_a_broken_rule(table, phone):
    table.add(played(1))
    page = phone(f"{table.url[1:]}/sheets/s1")
    page.tap("#claimed summary")
    enter(page, "claimed.almonds.2", "1")
    expect(page.get_by_role("button", name="Almonds, box 3: 1, Own sum differs")).to_be_visible()
    expect(page.locator(".box.fault")).to_have_count(0)
