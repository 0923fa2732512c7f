"""Remakes the ready-made kits and the README's pictures: `python scripts/ready_made.py [kits|pictures]`.

The screenshots are of the demo's report and the sample game, so they need the test extra and Chromium.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from werkzeug.serving import make_server

from farmster.app.cli.main import main
from farmster.app.views.pictures import page_png
from farmster.app.web.app import create_app
from farmster.engine.files import write_whole
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.templates.built_in import built_in_board

DOCS = Path(__file__).resolve().parent.parent / "docs"
KITS = {
    **{f"farmster-{paper}.pdf": KitOrder(built_in_board(), paper=paper) for paper in ("a4", "letter")},
    **{
        f"farmster-{lang}-{players}.pdf": KitOrder(built_in_board(), players, lang, dice="written")
        for lang in ("ko", "en")
        for players in (2, 3, 4)
    },
    **{
        f"farmster-kids-{lang}{suffix}.pdf": KitOrder(
            built_in_board("kids").with_rounds(3), players, lang, dice="written"
        )
        for lang in ("ko", "en")
        for players, suffix in ((2, "-2"), (3, "-3"), (4, ""))  # links to the first kit of four still work
    },
}


def result_picture(lang: str) -> bytes:
    from playwright.sync_api import sync_playwright

    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        main(["demo", "-o", folder, "--lang", lang])
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 600})
        page.goto(Path(folder, "report.html").as_uri())
        page.add_style_tag(
            content="main { max-width: none; display: grid; grid-template-columns: 2fr 3fr; gap: 0 12px }"
        )
        page.add_style_tag(content="h1 { grid-column: 1 / -1 } section:nth-of-type(n + 3), main > p { display: none }")
        return page.screenshot(full_page=True, type="jpeg", quality=85)


def phone_picture(lang: str) -> bytes:
    from playwright.sync_api import sync_playwright

    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = make_server("127.0.0.1", 0, create_app(Path(folder)), threaded=True)
        Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--no-proxy-server"])
        page = browser.new_page(viewport={"width": 390, "height": 700}, device_scale_factor=1.5, locale=lang)
        page.goto(f"http://127.0.0.1:{server.port}/")
        page.click("#sample")
        page.click("#everyone")
        page.wait_for_selector("#right")
        page.reload()  # without the notice
        return page.screenshot(type="jpeg", quality=85)


if __name__ == "__main__":
    for name, order in () if sys.argv[1:] == ["pictures"] else KITS.items():
        write_whole(DOCS / "kits" / name, make_kit(order).pdf)
    write_whole(DOCS / "pictures" / "board.png", page_png(make_kit(KitOrder(built_in_board(), dice="written")).pdf))
    for language in () if sys.argv[1:] == ["kits"] else ("en", "ko"):
        write_whole(DOCS / "pictures" / f"result-{language}.jpg", result_picture(language))
        write_whole(DOCS / "pictures" / f"phone-{language}.jpg", phone_picture(language))
