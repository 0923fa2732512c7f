"""A later version, built from changed sources with `--url`: its kit, and the update to it."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import zxingcpp
from playwright.sync_api import expect

from benchmarks.site.host import FileHost
from farmster.scanner.io.pdf import page_bitmap
from scripts.site_build.packages import cache_folder
from scripts.site_build.parts import ROOT
from support import photos
from support.browser import choose, phone, photos_are_stored
from support.programs import needs
from support.site import PATIENCE_MS, TOTALS, has_started, is_offline_ready, result, settles, totals

pytestmark = needs("chromium")

CHANGES = {
    "app/web/pages/base.html": ("<body>", "<body data-next>"),
    "app/web/pages/game.html": ('id="more"', 'id="more" data-next'),
    "app/web/static/outbox.js": ("const KEY", "\nconst KEY"),
    "app/web/sample_game/ledger.json": ("{", " {"),
}
CHECK_FOR_AN_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (registration.installing) await new Promise(done => setTimeout(done, 100));
}"""


@pytest.fixture(scope="module")
def later(site, tmp_path_factory):
    """The host whose address it was built with."""
    folder = tmp_path_factory.mktemp("later")
    sources = folder / "farmster"
    for name in ("app", "engine", "generator", "scanner", "scripts", "templates"):
        shutil.copytree(ROOT / name, sources / name)
    for name in ("__init__.py", "LICENSE"):
        shutil.copy(ROOT / name, sources)
    for name, change in CHANGES.items():
        (sources / name).write_text((ROOT / name).read_text("utf-8").replace(*change, 1), "utf-8")
    cache = shutil.copytree(cache_folder(), folder / "cache")  # a build drops the parts of the one before
    with FileHost(folder / "site") as host:
        command = [sys.executable, "-m", "scripts.site_build", "-o", host.site, "--url", host.url]
        environment = {**os.environ, "PYTHONPATH": str(folder), "FARMSTER_SITE_CACHE": str(cache)}
        subprocess.run(command, cwd=sources, env=environment, check=True)
        yield host


def test_the_printed_kit_leads_back_to_the_site(browser, later):
    tracker = page_bitmap((later.site / "kits/farmster-a4.pdf").read_bytes(), 4, 2000).pixels()
    (address,) = (code.text for code in zxingcpp.read_barcodes(tracker) if code.text.startswith("http"))
    assert address == later.url
    with phone(browser, address) as page:
        has_started(page)
    assert "outside" not in later.asked


def test_an_update_is_whole_waits_its_turn_and_keeps_the_game_and_the_outbox(browser, host, later):
    with phone(browser, host.url) as page:
        choose(page, photos.photo(1))
        settles(page)
        is_offline_ready(page)

        host.site, host.allows = later.site, lambda path: "parts/farmster-" not in path
        page.evaluate(CHECK_FOR_AN_UPDATE)
        expect(page.locator("#site-update")).to_be_hidden()

        host.allows = lambda _: True
        page.evaluate(CHECK_FOR_AN_UPDATE)
        expect(page.locator("#site-update")).to_be_in_viewport(ratio=1)
        assert len([path for path in host.asked if re.match(r"parts/python-\w+\.bin", path)]) == 1
        page.reload()
        settles(page)
        assert page.locator("#seats .taken").count() == 1 and page.locator("[data-next]").count() == 0

        host.stop()
        page.workers[0].evaluate("self.createImageBitmap = () => new Promise(() => {}); 0")
        choose(page, photos.photo(2))
        photos_are_stored(page)
        page.locator("#site-update button").click()
        expect(page.locator("body[data-next] #more[data-next]")).to_be_attached(timeout=PATIENCE_MS)
        assert totals(result(page)) == TOTALS
        page.locator("#menu-print").click()
        expect(page.locator("#preview")).to_be_visible(timeout=PATIENCE_MS)
        caches = "caches.keys().then(names => Promise.all(names.map(name => caches.open(name).then(c => c.keys()))))"
        kept = page.evaluate(f"{caches}.then(all => all.flat().map(request => request.url))")
        assert kept and all((later.site / url.removeprefix(host.url).partition("?")[0]).exists() for url in kept)


def test_after_an_update_a_missing_part_offers_it_on_any_page(browser, host, later):
    host.allows = lambda path: "sample-" not in path
    with phone(browser, f"{host.url}#/history") as page:
        page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
        expect(page.locator("html")).to_have_attribute("data-offline", "soon")
        host.site, host.allows = later.site, lambda _: True
        page.locator("#site-replaced button").click()
        expect(page.locator("body[data-next]")).to_be_attached(timeout=PATIENCE_MS)
