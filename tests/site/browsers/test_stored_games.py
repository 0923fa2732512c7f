"""What an earlier release left in a browser's storage opens whole."""

from pathlib import Path

from playwright.sync_api import expect

from support.browser import phone
from support.programs import needs
from support.site import OPEN_SAVED, downloaded, has_started, result

pytestmark = needs("chromium")

STORED = Path(__file__).parents[2] / "release" / "v2" / "site-storage.json"
SEED = """text => new Promise(done => {
    const revive = (_, value) => value?.base64 ? Uint8Array.from(atob(value.base64), c => c.charCodeAt(0)) : value;
    const { name, version, stores } = JSON.parse(text, revive);
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
        for (const [store, { keyPath, rows }] of Object.entries(stores)) {
            const made = opening.result.createObjectStore(store, { keyPath });
            for (const [key, value] of rows) made.put(value, keyPath ? undefined : key);
        }
    };
    opening.onsuccess = () => done(opening.result.close());
})"""


def test_a_stored_game_opens_with_its_picture(browser, host):
    with phone(browser, f"{host.url}licences/index.html") as page:
        page.evaluate(SEED, STORED.read_text("utf-8"))
        page.goto(f"{host.url}#/history")
        has_started(page)
        page.locator(OPEN_SAVED).click()
        expect(page.locator("#result")).to_be_visible()
        assert [(player["name"], player["score"]["total"]) for player in result(page)["players"]] == [("민지", 62)]
        assert b"data:image/jpeg;base64,/9j/" in downloaded(page, "#save-html")
