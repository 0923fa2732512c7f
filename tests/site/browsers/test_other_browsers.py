"""A game in Firefox and in WebKitGTK, which is the nearest thing to an iPhone that Linux has."""

from base64 import b64encode

import pytest
from PIL import Image

from support import photos
from support.browser import choose
from support.programs import needs
from support.site import TOTALS, in_the_worker, plain_context, result, tab, totals
from support.site_drivers import firefox, webkit

LIKE_IOS_18 = """
delete WebAssembly.Suspending; delete WebAssembly.promising; delete self.ImageDecoder;
Object.assign(self, { testsReferences: false, mostPixels: 0 });
const look = ([bytes]) => (self.testsReferences ||= bytes.length < 1000 && /,251,20,/.test(bytes.join()));
const watched = (real) => new Proxy(real, {
    apply: (_, that, given) => (look(given), real(...given)),
    construct: (_, given) => (look(given), new real(...given)),
});
[WebAssembly.Module, WebAssembly.compile] = [WebAssembly.Module, WebAssembly.compile].map(watched);
const decode = createImageBitmap;
self.createImageBitmap = async (...given) => {
    const bitmap = await decode(...given);
    self.mostPixels = Math.max(self.mostPixels, bitmap.width * bitmap.height);
    return bitmap;
}"""
PLAY = """
const [files, done] = arguments;
const one = (selector) => document.querySelector(selector);
async function until(found) {
    while (!found()) {
        const trouble = one("#host [role=alert]:not([hidden])") ?? one("#trouble:not(:empty)");
        if (trouble) throw new Error(trouble.innerText);
        await new Promise((resume) => setTimeout(resume, 200));
    }
}
(async () => {
    document.styleSheets[0].insertRule("progress { display: none }"); // with no GPU, its animation takes a whole core
    await until(() => one("#view[data-view]"));
    const before = document.querySelectorAll("#result td.total").length;
    const chosen = new DataTransfer();
    for (const file of files) chosen.items.add(new File([Uint8Array.from(atob(file), (c) => c.charCodeAt(0))], "a"));
    one("#photos").files = chosen.files;
    one("#photos").dispatchEvent(new Event("change", { bubbles: true }));
    await until(() => one("#result") && !document.body.hasAttribute("data-stale"));
    const totals = [...document.querySelectorAll("#result td.total")].map((cell) => Number(cell.textContent));
    await until(() => document.documentElement.dataset.offline === "yes");
    one("#menu-print").click();
    await until(() => one("#preview")?.naturalWidth);
    return { before, totals };
})().then(done, (error) => done(String(error)));
"""


@pytest.mark.parametrize(
    "started",
    [
        pytest.param(firefox, marks=needs("firefox-esr")),
        pytest.param(webkit, marks=[needs("WebKitWebDriver"), needs("xvfb-run")]),
    ],
)
def test_a_game_goes_on_with_the_host_gone(host, started, tmp_path):
    large = photos.saved_as(photos.opened(photos.photo(1)).resize((4000, 3000)), "JPEG", quality=90)
    in_a_pdf = photos.saved_as(photos.opened(photos.photo(2)), "PDF")
    with started(tmp_path) as browser:
        browser.open(host.url)
        first = browser.run(PLAY, [b64encode(large).decode()])
        assert isinstance(first, dict), first
        host.stop()
        browser.open("about:blank")
        browser.open(host.url)
        second = browser.run(PLAY, [b64encode(in_a_pdf).decode()])
    assert second == {"before": 1, "totals": sorted(TOTALS.values(), reverse=True)}


@needs("chromium")
def test_a_game_as_on_ios_18_which_lacks_jspi_and_image_decoder_and_miscompiles_wasm_gc(browser, host):
    exif = Image.Exif()
    exif[0x0112] = 6
    large = photos.saved_as(photos.opened(photos.photo(1)).resize((8000, 6000)), "JPEG", exif=exif)
    with plain_context(browser) as context:
        in_the_worker(context, LIKE_IOS_18)
        choose(page := tab(context, host.url), large, photos.photo(2))
        assert totals(result(page)) == TOTALS
        assert page.workers[0].evaluate("[testsReferences, mostPixels]") == [False, 1500 * 2000]
