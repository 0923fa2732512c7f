"""In a browser: the straight path, the sample, typing, and access for everyone."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from farmster.engine.options import Options
from farmster.engine.rules.board import FIELD_ZONES
from farmster.engine.rules.score import score_alone, scores
from farmster.templates.words import Words
from support import browser, photos
from support.browser import all_saved, box, choose
from support.browser_editor import draw
from support.browser_table import Table, played, save_game
from support.programs import needs
from support.server import served
from support.sheets import box as box_named

pytestmark = needs("chromium")

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SMALLEST = (320, 568)
IS_IN_REACH = """element => {
    const {top, bottom, left, width} = element.getBoundingClientRect();
    const uncovered = y => !document.elementFromPoint(left + width / 2, y).closest("#dock");
    return scrollY === 0 && top >= 0 && bottom <= innerHeight && uncovered(bottom - 2);
}"""
# A word that lies on two lines has two rectangles.
BROKEN_WORDS = """() => [...document.querySelectorAll("h2, h3, th, summary")].flatMap(heading => {
    const [texts, broken] = [document.createTreeWalker(heading, NodeFilter.SHOW_TEXT), []];
    for (let text; (text = texts.nextNode()); ) for (const word of text.data.matchAll(/\\p{L}+/gu)) {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        if (new Set([...range.getClientRects()].map(rect => rect.top)).size > 1) broken.push(word[0]);
    }
    return broken;
})"""
SPILLING = """[...document.querySelectorAll("button:not(.box, .canvas *), .button, .tool-hint, .panel, td, th")]
    .filter(each => each.checkVisibility() && !each.closest(".scroll"))
    .filter(each => each.scrollWidth > each.clientWidth + 2 || each.scrollHeight > each.clientHeight + 4)
    .map(each => each.outerHTML.slice(0, 120))"""


def in_reach(page, *selectors):
    all_saved(page)
    for selector in selectors:
        expect(page.locator(selector).last).to_be_visible()
        assert page.locator(selector).last.evaluate(IS_IN_REACH), selector


@pytest.mark.parametrize("lang", ["ko", "en"])
@pytest.mark.parametrize("game", [photos.GAME, photos.FOUR], ids=["two boards", "four boards"])
def test_four_boards_take_one_tap_and_two_take_two_with_no_scrolling(phone, lang, game):
    page = phone(lang=lang, size=SMALLEST)
    in_reach(page, '[data-picks="camera"]', '.screen [data-picks="photos"]')
    with page.expect_file_chooser() as picker:
        page.tap('.screen [data-picks="photos"]')
    assert picker.value.is_multiple() and page.locator("input[type=file][multiple]").count() == 1
    choose(page, *(photos.shoot(photos.written(sheet), seed=sheet.seat) for sheet in game.sheets))
    expect(page.locator("#uploads")).to_be_empty(timeout=90_000)
    if len(game.sheets) == 2:
        in_reach(page, "#everyone", '[data-picks="camera"]')
        page.tap("#everyone")
    in_reach(page, "#headline", "#ranking tr", "#save-png", "#new-game")
    totals = sorted((score.total for score in scores(game).values()), reverse=True)
    expect(page.locator("#ranking .total")).to_have_text([*map(str, totals)])


def sample_screens(page):
    """Plays the sample, and yields each screen's main control."""
    yield "#get-kit"
    page.tap("#sample")
    yield "#everyone"
    page.tap("#everyone")
    for name in ("Mina", "Joon", "Bori"):
        expect(page.locator("#check-title")).to_contain_text(name)
        yield "#right"
        if name == "Mina" and (uncounted := page.locator('.doubt[aria-pressed="false"][id^="peanut"]')).count():
            uncounted.first.tap()
        page.tap("#right")
    yield ".rulings button"
    page.tap('[value="strike"]')
    yield "#new-game"
    page.tap("#player-3")
    yield "#line-3-almonds .own"


@pytest.mark.parametrize("lang", ["ko", "en"])
def test_the_sample_has_a_check_a_fault_and_a_wrong_sum_and_saves_nothing(table, phone, lang):
    page, before = phone(lang=lang, size=SMALLEST), sorted(table.data.rglob("*"))
    for control in sample_screens(page):
        in_reach(page, control)
        assert control == "#get-kit" or Words(lang)("web.sample") in page.inner_text("main")
    *terms, total = map(int, page.inner_text("#line-3-almonds .working").replace("=", "+").split("+"))
    assert sum(terms) == total and page.locator("#line-3-almonds .earned .chip").all_text_contents() == [
        f"+{each}" for each in terms
    ]
    page.tap("#menu-history")
    expect(page.locator("main")).to_contain_text(Words(lang)("history.none"))
    assert sorted(table.data.rglob("*")) == before


needs_axe = pytest.mark.skipif(
    not AXE.exists() and not os.environ.get("FARMSTER_NO_SKIPS"), reason="npm install has not run"
)


def is_accessible(page, control, text_size):
    expect(page.locator(control).first).to_be_visible()
    all_saved(page)
    page.evaluate(f"document.documentElement.style.fontSize = '{text_size}%'")
    page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text(encoding='utf-8')} }} }}")
    page.evaluate("document.getElementById('notice')?.replaceChildren()")  # it fades
    found = page.evaluate("axe.run()")["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == [], control
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), control
    assert page.evaluate(BROKEN_WORDS) == [], control
    assert page.evaluate(SPILLING) == [], control


@needs_axe
@pytest.mark.parametrize(("lang", "text_size"), [("en", 100), ("en", 200), ("ko", 200)])
def test_axe_finds_nothing_and_large_text_fits(table, phone, lang, text_size):
    save_game(table.data, "old", ["Ana", "Bo"])
    page = phone(lang=lang, size=SMALLEST)
    for control in sample_screens(page):
        is_accessible(page, control, text_size)
    page.tap("#edit")
    box(page, "pine.4.0").tap()
    is_accessible(page, "#keypad", text_size)
    for link, control in (("#done", "#result"), ("#settings", "#pine_dice"), ("#menu-history", ".saved")):
        page.tap(link)
        is_accessible(page, control, text_size)


def other_screens(page, url):
    """Opens the screens around a game, with their folds and their faults, and yields a control of each."""
    page.goto(f"{url}print/editor?board=expert&tray=board&pairs=touching")
    draw(page, "almond", "pine_0_1")
    yield "#pine-problems li"
    for path, control in (
        ("print?tables=2", "#drafts a"),
        ("invite", "#code"),
        ("history", "#join"),
        ("games/old/standings", "#standings"),
        ("games/old/farmster.html", "#score-pad"),
    ):
        page.goto(url + path)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        yield control


@needs_axe
@pytest.mark.parametrize(
    ("lang", "text_size", "size"), [("en", 200, SMALLEST), ("ko", 200, SMALLEST), ("ko", 100, (1280, 720))]
)
def test_print_the_editor_invite_standings_and_the_report_are_accessible_too(chromium, tmp_path, lang, text_size, size):
    save_game(tmp_path, "old", ["Anastasia Wolfeschlegel", "김햄찌"], table=1)
    save_game(tmp_path, "new", ["Ana", "Bo"], "2026-03-01T20:00", options=Options(diagonals="yes"))
    with served(Table(tmp_path, "key").app) as url, browser.phone(chromium, f"{url}?token=key", lang, size) as page:
        for control in other_screens(page, url):
            is_accessible(page, control, text_size)


def test_typing_a_board_takes_about_one_tap_a_number(table, phone):
    sheet, page, taps = played(1), phone(size=SMALLEST), 0
    page.tap("#by-hand")
    zones = (zone.cells if zone.name in FIELD_ZONES else sum(zone.lines, ()) for zone in photos.BOARD.zones)
    numbers = sheet.numbers(cell for zone in zones for cell in zone)
    for cell, number in numbers.items():
        if box(page, cell.field).get_attribute("data-chosen") is None:
            box(page, cell.field).tap()
            taps += 1
        page.tap(f'#keypad [value="{number}"]')
        taps += 1
    all_saved(page)
    assert table.players[0]["score"] == score_alone(photos.BOARD, sheet)._asdict() and taps < 1.4 * len(numbers)


def test_an_empty_typed_board_is_not_verified(table):
    table.post("/sheets")
    page = table.client.get("/").text
    assert "Blank: not counted" in page and "Verified" not in page


def test_a_fault_leads_to_the_option_that_clears_it(table, phone):
    ones = played(1).only(lambda each: each.kind != "pine").with_values({box_named("pine.4.0"): 1})
    table.add(ones, played(2).only(lambda each: each.kind != "pine")).post("/players", value="2")
    page = phone()
    page.get_by_role("link", name="Pine forest dice: The sum of two dice").tap()
    expect(page.locator("#pine_dice")).to_be_focused()
    page.select_option("#pine_dice", "pair")
    page.tap("#done")
    expect(page.locator("#headline")).to_contain_text(" wins ")


def test_a_photo_is_told_of_by_its_players_present_name(table):
    table.upload(photos.photo(1))
    table.post(f"/sheets/{table.players[0]['origin']['id']}/name", value="Ana")
    assert table.upload(photos.photo(1))["messages"][0]["text"] == "Read: Ana"


def test_undone_and_refused_photos_leave_no_game_in_history(table):
    undo = table.upload(photos.photo(1))["undo"]
    table.client.post(undo["path"], data=undo["fields"])
    table.upload(b"cat")
    assert "No games yet" in table.client.get("/history").text


def test_the_invitation_is_copied_and_shared_from_the_seats(chromium, tmp_path):
    table = Table(tmp_path, "secret").add(played(1))
    with served(table.app) as url, browser.phone(chromium, f"{url}?token=secret") as page:
        page.context.grant_permissions(["clipboard-read"])
        page.evaluate("() => { navigator.share = async ({url}) => { window.shared = url; }; }")
        page.tap(".screen #invite")
        page.tap("#copy")
        page.tap("#share")
        assert (
            page.evaluate("navigator.clipboard.readText()") == page.evaluate("shared") == f"{url}?token=secret&table=0"
        )
