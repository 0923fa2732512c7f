"""What the static site's tests do on its page."""

import json
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from playwright.sync_api import expect

import farmster
from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.score import scores
from farmster.templates.built_in import built_in_board

from . import photos

PATIENCE_MS = 120_000  # for a start or a scan, on a slow and busy machine
OPEN_SAVED = '.saved a[href^="/games/"]'
TOTALS = {seat: score.total for seat, score in scores(photos.GAME).items()}


def is_offline_ready(page):
    expect(page.locator("html")).to_have_attribute("data-offline", "yes", timeout=PATIENCE_MS)


def has_started(page):
    expect(page.locator("#view[data-view]")).to_be_attached(timeout=PATIENCE_MS)


def settles(page):
    has_started(page)
    expect(page.locator("body")).not_to_have_attribute("data-stale", "", timeout=PATIENCE_MS)


def downloaded(page, link):
    """Also from a fold that is closed."""
    with page.expect_download(timeout=PATIENCE_MS) as download:
        page.locator(link).dispatch_event("click")
    return Path(download.value.path()).read_bytes()


def result(page):
    settles(page)
    return json.loads(downloaded(page, "#save-json"))


def totals(result):
    return {player["seat"]: player["score"]["total"] for player in result["players"]}


def new_game(page):
    page.locator("#new-game").click()
    expect(page.locator("#result")).to_have_count(0)
    settles(page)


def saved_games(page):
    """Each one's totals, oldest first."""
    settles(page)
    page.locator("#menu-history").click()
    with ZipFile(BytesIO(downloaded(page, "#site-backup a"))) as archive:
        games = [totals(json.loads(archive.read(name))) for name in archive.namelist() if name.endswith("result.json")]
    page.locator("#menu-score").click()
    return [game for game in games if game]


def totals_on_screen(page, expected):
    expect(page.locator("#ranking td.total")).to_have_text(
        [str(total) for total in sorted(expected.values(), reverse=True)], timeout=PATIENCE_MS
    )


def delete_the_game(page):
    page.locator("#menu-history").click()
    page.locator(".saved [data-deletes] button").first.dispatch_event("click")
    expect(page.locator(".saved")).to_have_count(0)
    page.locator("#menu-score").click()


@cache
def another_game(seed=77):
    """The photos and the totals of a game on other sheets."""
    game = seeded_game(built_in_board(), 2, seed)
    return [photos.shoot(photos.written(sheet)) for sheet in game.sheets], {
        seat: score.total for seat, score in scores(game).items()
    }


def in_the_worker(context, script):
    """Runs it in each worker before anything else. The context must block service workers."""
    context.route(
        "**/worker/free.js",
        lambda route: route.fulfill(body=f"{script};{route.fetch().text()}", content_type="text/javascript"),
    )


@contextmanager
def plain_context(browser, **settings):
    with browser.new_context(service_workers="block", **settings) as context:
        try:
            yield context
        finally:
            # A route that is still fetching when its context closes would raise in the next test.
            context.unroute_all(behavior="ignoreErrors")


def tab(context, url):
    page = context.new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(url)
    return page


def scorer_is_ready(page):
    has_started(page)
    expect(page.locator("#site-loading")).to_be_hidden(timeout=PATIENCE_MS)


def natively(*contents):
    """A sheet alone wins other bonuses than it does in its game."""
    return totals(farmster.scan(contents))
