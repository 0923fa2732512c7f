"""Reads photos in a browser, one after another. Its decoder is asynchronous, so each stage's input is fetched first."""

from collections.abc import Sequence
from contextlib import closing, suppress
from io import BytesIO

import imagesize

from ...engine.messages import InputError, message
from ...scanner.batch import Batch
from ...scanner.io.formats import CLOSE_PX, USUAL_PX, Bitmap, Format, Picture, cannot_decode
from ...scanner.io.load import Photo
from ...scanner.io.sources import PhotoFile
from ...scanner.results import Failure, PhotoResult, Settings
from .browser import browser, load

_EVERY_BROWSER_DECODES = (Format.JPEG, Format.PNG, Format.WEBP)
_RGB = 3


class BrowserDecoder:
    """Holds one picture, which `prepare` has decoded."""

    def __init__(self) -> None:
        self._decoded: Bitmap | None = None  # also if the browser could not

    async def prepare(self, picture: Picture, long_side: int) -> None:
        if picture.format is Format.PDF:  # which Python renders itself
            return
        self._decoded = None
        with picture.open() as stream:
            content = stream.read()
        stored, shown = (picture.width, picture.height), imagesize.get(BytesIO(content))
        try:
            if held := await browser().decode(content, picture.format.value, stored, shown, long_side):
                with closing(held):
                    held.copyTo(pixels := bytearray(held.width * held.height * _RGB))
                self._decoded = Bitmap(memoryview(pixels), held.width, held.height, _RGB)
        except Exception as error:
            if "RangeError" not in str(error):
                raise
            raise MemoryError from error

    def pages(self, picture: Picture) -> Sequence[Picture]:
        with picture.open() as stream:
            width, height = imagesize.get(stream, exif_rotation=False)
        return [picture._replace(width=max(0, width), height=max(0, height))]

    def decode(self, picture: Picture, long_side: int) -> Bitmap:
        if not self._decoded:
            raise ValueError("damaged") if picture.format in _EVERY_BROWSER_DECODES else cannot_decode(picture.format)
        return self._decoded


async def read_photos(files: Sequence[PhotoFile], settings: Settings) -> list[PhotoResult]:
    await load("scanner", *("pdf" for file in files if file.format() is Format.PDF))
    decoder = BrowserDecoder()
    batch = Batch(files, decoder)
    results = batch.by_file([await _read(photo, decoder, settings) for photo in batch.photos])
    return [result._replace(failures=[*map(_reworded, result.failures)]) for result in results]


def _reworded(failure: Failure) -> Failure:
    """Rewords a failure for the site, since the usual advice names formats that few browsers decode."""
    error = failure.error
    if error.messages != (message("photos.not_a_picture"),):
        return failure
    return failure._replace(error=InputError(error.code, message("site.not_a_picture"), source=error.source))


async def _read(photo: Photo, decoder: BrowserDecoder, settings: Settings) -> PhotoResult:
    from ...scanner.pipeline import load_and_find, read_photo

    found = None
    with suppress(InputError):  # `read_photo` meets the same error, and reports it
        await decoder.prepare(photo.picture, USUAL_PX)
        found = load_and_find(photo)
    if found and found.has_codes:
        await load("codes")
    if found and found.may_need_more_pixels:
        await decoder.prepare(photo.picture, CLOSE_PX)
    return read_photo(photo, settings, found)
