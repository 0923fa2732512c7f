"""Each kind of file, and each way through the scanner, gives on the site what it gives natively."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image, ImageEnhance, ImageFilter, ImageOps
from playwright.sync_api import expect

import farmster
from benchmarks.site.agreement import Agreement
from benchmarks.site.host import FileHost
from farmster.engine.bots.match import seeded_game
from farmster.templates.built_in import built_in_board
from support import photos
from support.browser import choose, phone
from support.programs import needs
from support.site import delete_the_game, result, settles

pytestmark = needs("chromium")


def first():
    return photos.opened(photos.photo(1))


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return photos.saved_as(first().resize((4000, 3000)), "JPEG", exif=exif)


def see_through():
    picture = Image.new("RGBA", first().size)
    picture.putalpha(ImageOps.invert(first().convert("L")))
    return photos.saved_as(picture, "PNG", compress_level=1)


def album():
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, content in enumerate((photos.photo(1), photos.photo(2), photos.shoot(photos.tracker(photos.GAME)))):
            archive.writestr(f"{name}.jpg", content)
    return file.getvalue()


def custom_board():
    board = built_in_board("expert")
    return photos.shoot(photos.written(seeded_game(board, 2, 1).sheets[0], board), size=(2400, 1800))


def heic():
    return b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(2000)


READABLE = {
    "a large JPEG that is turned": turned,
    "a PNG on nothing": see_through,
    "a mirrored WebP": lambda: photos.saved_as(ImageOps.mirror(first()), "WEBP", quality=90, method=0),
    "a dim JPEG with no end marker": lambda: photos.saved_as(ImageEnhance.Brightness(first()).enhance(0.4), "JPEG")[
        :-2
    ],
    "a PDF": lambda: photos.saved_as(first(), "PDF"),
    "a zip with the tracker": album,
    "a custom board": custom_board,
    "two far sheets": lambda: photos.shoot(*map(photos.written, photos.GAME.sheets), size=(4000, 3000), fill=0.6),
}


@pytest.fixture(scope="module")
def opened(browser, site):
    with FileHost(site) as host, phone(browser, host.url) as opened:
        settles(opened)
        yield opened


@pytest.fixture
def page(opened):
    """The same sheet, sent after New game, would be a retake for the game before."""
    yield opened
    opened.locator("#menu-history").click()
    expect(opened.locator("#site-backup")).to_be_visible()
    if opened.locator(".saved").count():
        delete_the_game(opened)
    opened.locator("#menu-score").click()
    expect(opened.locator("#photos")).to_be_attached()


@pytest.mark.parametrize("kind", READABLE)
def test_it_is_read_as_it_is_natively(page, kind):
    choose(page, content := READABLE[kind]())
    native, ours = farmster.scan([content]), result(page)
    agreement = Agreement.of(native, ours)
    assert agreement.sheets == agreement.same_totals > 0 and agreement.silent_differences == 0
    assert ours.get("board") == native.get("board")


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (heic, "HEIC pictures cannot be opened here"),
        (lambda: b"a shopping list", "Use a JPEG, PNG, WebP or PDF file"),
        (lambda: photos.saved_as(first(), "PNG")[:60] + bytes(500), "damaged"),
        (lambda: photos.saved_as(first().filter(ImageFilter.GaussianBlur(14)), "JPEG"), "blurred"),
    ],
)
def test_what_cannot_be_read_is_explained(page, make, said):
    choose(page, make())
    settles(page)
    expect(page.locator(".question")).to_contain_text(said)
    page.get_by_role("button", name="Go on without it").click()
    expect(page.locator(".question")).to_have_count(0)
