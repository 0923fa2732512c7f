"""A family's first evening and their second, from a subfolder of a plain file host."""

import json
import re
from io import BytesIO
from threading import Event
from zipfile import ZipFile

from PIL import ImageStat
from playwright.sync_api import expect
from pypdf import PdfReader

from farmster.app.web.app import create_app
from support import photos
from support.browser import choose, fits_a_phone, phone
from support.programs import farmster, needs
from support.site import (
    OPEN_SAVED,
    PATIENCE_MS,
    TOTALS,
    another_game,
    downloaded,
    has_started,
    is_offline_ready,
    new_game,
    result,
    saved_games,
    settles,
    totals,
    totals_on_screen,
)

pytestmark = needs("chromium")

BOTH = (1, 2)
KIT = "#kit a[data-file]"
AS_ON_ANDROID = """navigator.canShare = () => true;
    navigator.share = async () => { throw new DOMException("", "NotAllowedError"); }; 0"""


def text_of(pdf):
    return "".join(page.extract_text() for page in PdfReader(BytesIO(pdf)).pages)


def printed_kit(page):
    page.locator("#menu-print").click()
    expect(page.locator("#preview")).to_have_js_property("naturalWidth", 1100, timeout=PATIENCE_MS)
    return downloaded(page, KIT)


def test_a_game_while_the_scorer_loads_and_another_with_the_host_gone(browser, host):
    may_load = Event()
    host.allows = lambda path: "opencv-" not in path or may_load.wait(PATIENCE_MS / 1000)
    with phone(browser, host.url, lang="ko") as page:
        expect(page.locator("#menu-history")).to_have_text("기록")
        page.locator("#language").click()
        expect(page.get_by_role("link", name="History", exact=True)).to_be_visible()
        assert page.locator("input[type=file][multiple]").count() == 1
        choose(page, *map(photos.photo, BOTH))
        expect(page.locator("#site-megabytes")).to_have_text(re.compile(r"[1-9]\d*\.\d / [12]\d\.\d MB"))
        fits_a_phone(page)
        assert not [path for path in host.asked if re.match("parts/(printing|pdf|codes)", path)]
        may_load.set()

        assert totals(result(page)) == TOTALS
        is_offline_ready(page)
        large = [path for path in host.asked if path.endswith(".bin") and "opencv-" not in path]  # which may stall
        assert len(large) == len(set(large))
        assert downloaded(page, "#save-png").startswith(b"\x89PNG")
        assert str(TOTALS[1]).encode() in downloaded(page, "#save-csv")
        assert downloaded(page, "#save-html").count(b"data:image/jpeg;base64,/9j/") == len(BOTH)
        assert host.url.removeprefix("http://").rstrip("/") in text_of(printed_kit(page))

        host.stop()
        page.goto("about:blank")
        page.goto(f"{host.url}index.html?from=a-chat")
        assert totals(result(page)) == TOTALS
        new_game(page)
        sheets, their_totals = another_game()
        choose(page, *sheets)
        assert totals(result(page)) == their_totals
        assert page.evaluate("fetch('kits/farmster-rules.pdf').then(pdf => pdf.text())").startswith("%PDF")
        assert printed_kit(page).startswith(b"%PDF")
        page.locator("#menu-history").click()
        expect(page.locator(".saved")).to_have_count(2)
        fits_a_phone(page)


def test_the_kits_and_the_rules_need_no_scorer_and_a_cut_download_goes_on(browser, host):
    host.allows = lambda path: not path.endswith(".bin")
    with phone(browser, host.url) as page:
        links = page.locator("#site-front a[data-file]").evaluate_all("links => links.map(a => a.href)")
        a4, letter, rules = (PdfReader(BytesIO(page.request.get(link).body())).pages for link in links)
        assert a4[0].mediabox != letter[0].mediabox
        assert [each.extract_text() for each in rules] == [each.extract_text() for each in a4[5:]] != []
        expect(page.get_by_text("Waiting for the internet")).to_be_visible()
        for link, file in (("#get-kit", "a4"), ("#how-to-play", "rules")):
            with page.context.expect_event("request", lambda sent, file=file: sent.url.endswith(f"-{file}.pdf")):
                page.locator(link).click()
        host.allows = lambda _: True
        is_offline_ready(page)
        assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []

        host.stop()
        page.locator("#menu-print").click()
        expect(page.locator("#preview")).to_have_js_property("naturalWidth", 1100, timeout=PATIENCE_MS)
        page.locator("#menu-history").click()
        page.locator("#site-backup a").click()
        expect(page.locator("#trouble")).to_contain_text("no games to export")
        page.locator("#menu-score").click()
        address = page.get_by_role("link", name="Licences").get_attribute("href")
        licences = page.evaluate("address => fetch(address).then(got => got.text())", address)
        assert all(work in licences for work in ("Pyodide", "Protocol Buffers", "Eigen", "trained on"))
        page.locator("#sample").click()
        expect(page.locator("#seats .taken")).to_have_count(3)


def test_an_export_opens_on_another_phone_and_on_a_computer(browser, host, tmp_path):
    with phone(browser, host.url) as page:
        choose(page, *map(photos.photo, BOTH))
        result(page)
        page.locator("#everyone").click()
        assert not result(page)["provisional"]
        page.locator("#menu-history").click()
        expect(page.locator("#site-backup")).to_contain_text("may delete your games", use_inner_text=True)
        page.evaluate(AS_ON_ANDROID)
        exported = downloaded(page, "#site-backup a")

    ZipFile(BytesIO(exported)).extractall(tmp_path)
    (game,) = (tmp_path / "games").iterdir()
    assert totals(json.loads((game / "result.json").read_bytes())) == TOTALS
    paper = [ImageStat.Stat(photos.opened(file.read_bytes())).median for file in game.glob("*.jpg")]
    assert len(paper) == len(BOTH) and min(map(min, paper)) > 190
    assert game.name in create_app(tmp_path).test_client().get("/history").text
    assert farmster("playtest", tmp_path, "--games", "0").status == 0

    with phone(browser, f"{host.url}#/history") as page:
        has_started(page)
        for content, said in ((b"no zip", "holds no games"), (exported, "Imported 1 game"), (exported, "here already")):
            page.set_input_files("#site-import", {"name": "games.zip", "mimeType": "", "buffer": content})
            expect(page.locator("#dock")).to_contain_text(said)
        page.locator(OPEN_SAVED).click()
        totals_on_screen(page, TOTALS)
        page.locator("#menu-score").click()
        choose(page, exported, name="games.zip")  # by the wrong button
        settles(page)
        assert saved_games(page) == [TOTALS]
