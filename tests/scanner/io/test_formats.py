import struct
import zlib
from functools import cache
from io import BytesIO

import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfWriter

import farmster
from support.damage import damaged
from support.photos import GAME, codes, on_board, opened, photo, saved_as, scan

pillow_heif.register_heif_opener()
TRUTH = [on_board(sheet) for sheet in GAME.sheets]


def with_exif_turn(image, orientation, turn, kind="JPEG", **settings):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return saved_as(image.transpose(turn), kind, exif=exif.tobytes(), **settings)


def ink_on_nothing(image):
    grey = np.asarray(image.convert("L"))
    return Image.fromarray(np.dstack([np.zeros_like(grey), 255 - grey]))


FORMATS = {
    "turned": lambda image: with_exif_turn(image, 6, Image.Transpose.ROTATE_90),
    "turned and mirrored": lambda image: with_exif_turn(image, 5, Image.Transpose.TRANSPOSE),
    "CMYK": lambda image: saved_as(image.convert("CMYK"), "JPEG"),
    "progressive": lambda image: saved_as(image, "JPEG", progressive=True),
    "MPO": lambda image: saved_as(image, "MPO", save_all=True, append_images=[image.reduce(8)]),
    "HEIC": lambda image: with_exif_turn(
        image, 6, Image.Transpose.ROTATE_90, "HEIF", enc_params={"preset": "ultrafast"}
    ),
    "alpha": lambda image: saved_as(ink_on_nothing(image), "PNG", compress_level=1),
    "16 bit": lambda image: saved_as(
        Image.fromarray(np.asarray(image.convert("L")) * np.uint16(257)), "PNG", compress_level=1
    ),
    "palette": lambda image: saved_as(image.quantize(64, Image.Quantize.FASTOCTREE), "PNG", compress_level=1),
    "WebP": lambda image: saved_as(image, "WEBP", method=0),
}


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_reads_the_same_whatever_it_is_called(kind):
    verdict = scan(FORMATS[kind](opened(photo(1))))
    assert [sheet.values for sheet in verdict.game.sheets] == TRUTH[:1] and not verdict.problems


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_every_page_is_read(kind):
    verdict = scan(saved_as(opened(photo(1)), kind, save_all=True, append_images=[opened(photo(2))]))
    assert [sheet.values for sheet in verdict.game.sheets] == TRUTH
    assert verdict.game.sheets[1].origin.source == "1.jpg (2/2)"


def test_a_200_megapixel_photo_is_read():
    huge = saved_as(opened(photo(1)).convert("L").resize((16320, 12240), Image.Resampling.NEAREST), "JPEG", quality=50)
    assert scan(huge).game.sheets[0].values == TRUTH[0]


def pdf_of(pages, password=None):
    writer, file = PdfWriter(), BytesIO()
    for _ in range(pages):
        writer.add_blank_page(200, 200)
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(file)
    return file.getvalue()


def png_claiming(width, height):
    png = bytearray(saved_as(Image.new("L", (1, 1)), "PNG"))
    png[16:24] = struct.pack(">II", width, height)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    return bytes(png)


BAD_FILES = {
    "empty": (lambda: b"", "unreadable", "empty"),
    "text": (lambda: b"hello", "unreadable", "not a picture"),
    "cut short": (lambda: photo(1)[:300], "unreadable", "cut short"),
    "a table": (lambda: saved_as(Image.effect_noise((900, 700), 40), "JPEG"), "no-sheet", "No Farmster sheet"),
    "a dot": (lambda: saved_as(Image.new("L", (1, 1)), "PNG"), "no-sheet", "too small"),
    "blank pages": (lambda: pdf_of(3), "no-sheet", "No Farmster sheet"),
    "locked": (lambda: pdf_of(1, "secret"), "unreadable", "password"),
    "pages": (lambda: pdf_of(101), "too-large", "100 pages"),
    "pixels": (lambda: png_claiming(16000, 16000), "too-large", "150 megapixels for PNG"),
    "a bomb": (lambda: png_claiming(90000, 90000), "too-large", "150 megapixels"),
}


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_named_with_its_cause_and_stops_no_other(kind, two_photos):
    make, code, says = BAD_FILES[kind]
    (two_photos / "0.jpg").write_bytes(make())
    result = farmster.scan(two_photos)
    (error,) = result["errors"]
    assert (error["source"], error["code"]) == ("0.jpg", code) and says in error["message"]
    assert len(result["players"]) == 2 and result["provisional"]


def test_missing_and_oversized_files_and_empty_folders(here):
    (here / "empty").mkdir()
    with (here / "huge.jpg").open("wb") as file:
        file.truncate(201 * 2**20)
    errors = farmster.scan(["gone.jpg", "huge.jpg", "empty", "*.heic"])["errors"]
    assert [error["code"] for error in errors] == ["not-found", "too-large", "not-found", "not-found"]


@cache
def small_picture(kind):
    return saved_as(opened(photo(1)).reduce(12), kind)


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=100)
@given(st.sampled_from(["JPEG", "PNG", "TIFF", "WEBP", "HEIF"]).flatmap(lambda kind: damaged(small_picture(kind), 400)))
def test_a_damaged_picture_gives_only_our_own_errors(content):
    found = codes(scan(content))
    assert found and set(found) <= {"unreadable", "too-large", "no-sheet", "poor-photo"}
