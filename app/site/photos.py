"""Reads photos in a browser, one after another. Its decoder is asynchronous, so each stage's input is fetched first."""

from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from typing import Any

import imagesize

from ...engine.messages import InputError, message
from ...scanner.batch import Batch
from ...scanner.io.formats import CLOSE_PX, USUAL_PX, Bitmap, Format, Picture, cannot_decode
from ...scanner.io.load import Photo
from ...scanner.io.sources import PhotoFile
from ...scanner.results import Failure, PhotoResult, Settings
from .browser import browser, load

_EVERY_BROWSER_DECODES = (Format.JPEG, Format.PNG, Format.WEBP)


class BrowserDecoder:
    """Holds one picture, which `prepare` has decoded."""

    def __init__(self) -> None:
        self._decoded: Any = None  # also if the browser could not

    async def prepare(self, picture: Picture, long_side: int) -> None:
        if picture.format is Format.PDF:  # which Python renders itself
            return
        self.close()
        with picture.open() as stream:
            content = stream.read()
        stored, shown = (picture.width, picture.height), imagesize.get(BytesIO(content))
        try:
            self._decoded = await browser().decode(content, picture.format.value, stored, shown, long_side)
        except Exception as error:
            if "RangeError" not in str(error):
                raise
            raise MemoryError from error

    def close(self) -> None:
        if self._decoded:
            self._decoded.close()
        self._decoded = None

    def pages(self, picture: Picture) -> Sequence[Picture]:
        with picture.open() as stream:
            width, height = imagesize.get(stream, exif_rotation=False)
        return [picture._replace(width=max(0, width), height=max(0, height))]

    def decode(self, picture: Picture, long_side: int) -> Bitmap:
        if not self._decoded:
            raise ValueError("damaged") if picture.format in _EVERY_BROWSER_DECODES else cannot_decode(picture.format)
        width, height, channels = self._decoded.width, self._decoded.height, 3
        pixels = bytearray(width * height * channels)
        self._decoded.copyTo(pixels)
        return Bitmap(memoryview(pixels), width, height, channels)


async def read_photos(files: Sequence[PhotoFile], settings: Settings) -> list[PhotoResult]:
    await load("scanner", *("pdf" for file in files if file.format() is Format.PDF))
    decoder = BrowserDecoder()
    batch = Batch(files, decoder)
    try:
        results = batch.by_file([await _read(photo, decoder, settings) for photo in batch.photos])
    finally:
        decoder.close()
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
