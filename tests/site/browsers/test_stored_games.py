"""What an earlier release left in a browser's storage opens whole."""

from pathlib import Path

from playwright.sync_api import expect

from support.browser import phone
from support.programs import needs
from support.site import OPEN_SAVED, downloaded, has_started, in_the_worker, plain_context, result, tab, totals

pytestmark = needs("chromium")

RELEASE = Path(__file__).parents[2] / "release"
SEED = """text => {
    const bytes = text => Uint8Array.from(atob(text), c => c.charCodeAt(0));
    const revive = (_, it) => it?.base64 ? bytes(it.base64) : it?.buffer ? bytes(it.buffer).buffer : it;
    const stored = JSON.parse(text, revive);
    Object.assign(localStorage, stored.local);
    return Promise.all((stored.databases ?? [stored]).map(({ name, version, stores }) => new Promise(done => {
        const opening = indexedDB.open(name, version);
        opening.onupgradeneeded = () => {
            for (const [store, { keyPath, rows }] of Object.entries(stores)) {
                const made = opening.result.createObjectStore(store, { keyPath });
                for (const [key, value] of rows) made.put(value, keyPath ? undefined : key);
            }
        };
        opening.onsuccess = () => done(opening.result.close());
    })));
}"""
THAT_EVENING = "{ const now = Date.now, ahead = 1798730200000 - now(); Date.now = () => now() + ahead; }"


def test_a_game_of_release_1_1_opens_with_its_picture(browser, host):
    with phone(browser, f"{host.url}licences/farmster.txt") as page:
        page.evaluate(SEED, (RELEASE / "v2/site-storage.json").read_text("utf-8"))
        page.goto(f"{host.url}#/history")
        has_started(page)
        page.locator(OPEN_SAVED).click()
        expect(page.locator("#result")).to_be_visible()
        assert [(player["name"], player["score"]["total"]) for player in result(page)["players"]] == [("민지", 62)]
        assert b"data:image/jpeg;base64,/9j/" in downloaded(page, "#save-html")


def test_a_game_in_progress_in_release_1_2_goes_on_with_the_photo_in_its_outbox(browser, host):
    with plain_context(browser) as context:
        in_the_worker(context, THAT_EVENING)
        page = tab(context, f"{host.url}licences/farmster.txt")
        page.evaluate(SEED, (RELEASE / "v3/site-storage.json").read_text("utf-8"))
        page.goto(host.url)
        assert totals(result(page)) == {1: 68, 2: 70}
        assert downloaded(page, "#save-html").count(b"data:image/jpeg;base64,/9j/") == 2
