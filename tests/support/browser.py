"""Phones, played by Chromium."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)

_FLAGS = ["--no-proxy-server", "--disable-gpu"]  # emulating a GPU takes more time than the pages do
_TOO_SMALL_TO_TAP = """[...document.querySelectorAll('a, button, select, summary, label.button, input:not(.unseen)')]
    .filter(each => each.checkVisibility() && !each.closest('#invitation'))
    .filter(each => each.offsetHeight < 44 || each.offsetWidth < (each.matches('.grid .box') ? 32 : 44))
    .map(each => each.outerHTML)"""
_SCROLLS_SIDEWAYS = """[document.documentElement, ...document.querySelectorAll('.scroll')]
    .filter(each => each.scrollWidth > each.clientWidth).map(each => each.outerHTML.slice(0, 120))"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)


@contextmanager
def phone(browser, url, lang="en", size=(360, 740)):
    """Fails on any error in a script, and on any request to another host."""
    viewport, origin = {"width": size[0], "height": size[1]}, "/".join(url.split("/")[:3])
    with browser.new_context(viewport=viewport, locale=lang, has_touch=True) as context:
        page, mishaps = context.new_page(), []
        page.on("pageerror", mishaps.append)
        page.on("request", lambda sent: sent.url.removeprefix("blob:").startswith(origin) or mishaps.append(sent.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        yield page
        assert mishaps == [], mishaps


def choose(page, *contents, name="image.jpg"):
    page.set_input_files("#photos", [{"name": name, "mimeType": "image/jpeg", "buffer": each} for each in contents])


def photos_are_stored(page):
    """Until then the page objects to being left, and a reload loses them."""
    page.wait_for_function("() => dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def tap_twice(page, control, pause_ms=80):
    """At one spot, whatever comes to lie there."""
    control.tap(trial=True)
    spot = control.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
        page.wait_for_timeout(pause_ms)


def box(page, field):
    return page.locator(f'[id="{field}"]')


def edit(page, seat):
    """From any screen of a game."""
    page.locator("#result").evaluate("result => result.open = true")
    page.tap(f"#player-{seat}")
    page.tap("#edit")


def enter(page, field, key):
    box(page, field).tap()
    page.locator("#keypad").get_by_role("button", name=key, exact=True).tap()


def all_saved(page):
    expect(page.locator("body")).not_to_have_attribute("data-stale", "")


def fits_a_phone(page):
    misfits = page.evaluate(_SCROLLS_SIDEWAYS) + page.evaluate(_TOO_SMALL_TO_TAP)
    assert misfits == [], (page.url, misfits)
