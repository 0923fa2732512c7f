import subprocess
import sys
import textwrap
from io import BytesIO
from zipfile import ZipFile

import imagesize
import numpy as np
import pillow_heif
import pytest
from PIL import Image
from PIL.TiffImagePlugin import AppendingTiffWriter

from farmster.scanner.io.formats import Bitmap
from farmster.scanner.io.load import photos_in
from farmster.scanner.io.sources import PhotoFile
from support.photos import saved_as

pillow_heif.register_heif_opener()


def test_a_tiffs_thumbnail_is_no_photo():
    page, file = Image.new("L", (2000, 1500)), BytesIO()
    with AppendingTiffWriter(file) as tiff:
        for picture, tags in ((page.reduce(2), {254: 1}), (page, {}), (page.reduce(10), {})):
            picture.save(tiff, "TIFF", tiffinfo=tags)
            tiff.newFrame()
    (only,) = photos_in(PhotoFile("scan.tif", file.getvalue()))
    assert (only.source, only.pixels(1800).shape) == ("scan.tif", (1500, 2000))


def test_an_avif_opens_whatever_its_main_brand():
    avif = saved_as(Image.new("L", (64, 48), 200), "AVIF", speed=10)
    (only,) = photos_in(PhotoFile("a.avif", avif[:8] + b"mif1" + avif[12:]))
    assert only.pixels(1800).shape == (48, 64) and abs(only.pixels(1800).mean() - 200) < 3


@pytest.mark.parametrize(
    ("kind", "settings"),
    [*((kind, {}) for kind in ("JPEG", "PNG", "GIF", "BMP", "WEBP", "HEIF", "AVIF")), ("WEBP", {"lossless": True})],
)
@pytest.mark.parametrize("mode", ["L", "RGBA"])
def test_the_site_knows_a_pictures_size_from_its_header(kind, settings, mode):
    stream = BytesIO(saved_as(Image.new("L" if kind == "JPEG" else mode, (320, 200)), kind, **settings))
    assert imagesize.get(stream, exif_rotation=False) == (320, 200)


def test_a_large_picture_is_reduced_by_averaging():
    picture = Image.effect_noise((7300, 100), 60)
    (only,) = photos_in(PhotoFile("wide.png", saved_as(picture, "PNG", compress_level=0)))
    assert np.abs(only.pixels(3600).astype(int) - np.asarray(picture.reduce(2))).max() <= 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_a_lack_of_memory_is_called_that_though_the_codec_says_damaged(here):
    Image.new("L", (8000, 8000)).save("large.jpg", progressive=True)
    program = """
        import resource
        from farmster.scanner.io.load import photos_in
        from farmster.scanner.io.sources import photo_files
        (photo,) = photos_in(photo_files("large.jpg")[0])
        cap = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + 60 * 2**20
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        photo.pixels(1800)
    """
    ran = subprocess.run([sys.executable, "-c", textwrap.dedent(program)], capture_output=True, text=True)
    assert "photos.out_of_memory" in ran.stderr.splitlines()[-1]


class OnlyRgba:
    """Like a browser's decoder."""

    def __init__(self):
        self.asked = []

    def pages(self, picture):
        return [picture._replace(width=400, height=300)]

    def decode(self, picture, long_side):
        self.asked.append(picture.format.value)
        image = Image.open(picture.open()).convert("RGBA")
        return Bitmap(image.tobytes(), *image.size, 4)


def test_a_decoder_that_is_passed_in_is_asked_once_for_every_size_and_colour():
    decoder, picture = OnlyRgba(), Image.new("RGB", (400, 300), (255, 0, 0))
    (only,) = photos_in(PhotoFile("a", saved_as(picture, "PNG")), decoder)
    grey, colour = only.pixels(200), only.pixels(3600, colour=True)
    assert (grey.shape, grey[0, 0], colour.shape, tuple(colour[0, 0])) == ((150, 200), 0, (300, 400, 3), (255, 0, 0))
    assert decoder.asked == ["image/png"]


def test_zips_limits_and_pdf_pages_need_no_pillow(here):
    with ZipFile(here / "album.zip", "w") as album:
        album.writestr("1.pdf", saved_as(Image.new("RGB", (40, 30), (200, 0, 0)), "PDF"))
        album.writestr("2.gif", b"GIF89a\xff\xff\xff\xff")
    program = """
        import sys
        sys.modules["PIL"] = sys.modules["pillow_heif"] = None
        from farmster.scanner.io.load import photos_in
        from farmster.scanner.io.sources import photo_files
        pdf, gif = photo_files("album.zip")
        print(photos_in(pdf, object())[0].pixels(100, colour=True)[9, 9] > 100, flush=True)
        class StatesItsSize:
            def pages(self, picture):
                return [picture._replace(width=65535, height=65535)]
        photos_in(gif, StatesItsSize())
    """
    ran = subprocess.run([sys.executable, "-c", textwrap.dedent(program)], capture_output=True, text=True)
    assert ran.stdout.strip() == "[ True False False]" and "too-large" in ran.stderr.splitlines()[-1]
