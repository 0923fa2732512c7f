"""A file's pictures, by content and not by extension, at no more resolution than is needed.

EXIF turns do not matter: the markers say which way is up, and whether the picture is mirrored.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Lock
from typing import TYPE_CHECKING

from ...engine.files import read_errors
from ...engine.messages import ErrorCode, InputError, refusal
from . import formats
from .formats import USUAL_PX, Bitmap, Decoder, Format, Picture, format_of
from .sources import PhotoFile
from .truncated import completed

if TYPE_CHECKING:
    from ..pixels import Pixels

_THUMBNAIL_PX = 512


class Photo:
    """One picture: a photo, or a page of a file with several."""

    def __init__(self, source: str, picture: Picture, decoder: Decoder) -> None:
        self.source = source
        self.picture = picture
        self._decoder = decoder
        self._decoded: Bitmap | None = None
        self._asked_for = 0
        self._is_wanted = True
        self._lock = Lock()

    def pixels(self, long_side: int, colour: bool = False) -> Pixels:
        """Returns the picture's darkest channel, or its colours.

        It is at least `long_side` pixels long and under twice that, unless the picture is smaller.
        """
        with self._lock, _decoding():
            bitmap = self._bitmap(long_side)
            from ..pixels import darkest_channel  # slow to import, so only once decoding is under way

            pixels = _fitted(bitmap.pixels(), long_side)
            if pixels.ndim == 2:
                return pixels[..., None].repeat(3, axis=2) if colour else pixels
            return pixels[..., :3] if colour else darkest_channel(pixels[..., :3])

    def decode_ahead(self) -> None:
        """Decodes the picture before it is asked for. An error is left for `pixels` to find again."""
        with self._lock, suppress(InputError), _decoding():
            if self._is_wanted and self._decoded is None:
                self._bitmap(USUAL_PX)

    def release(self) -> None:
        with self._lock:
            self._decoded, self._is_wanted = None, False

    def explained(self, error: InputError) -> InputError:
        """Returns the error to show. For a file that is cut short, that is the cause, and not how it was taken."""
        is_the_cause = self.picture.is_cut_short and error.code in (ErrorCode.NO_SHEET, ErrorCode.POOR_PHOTO)
        return _damaged() if is_the_cause else error

    def lost_room_for(self, side: float, pixels: Pixels) -> InputError | None:
        """Returns an error if something `side` pixels across could lie wholly in a part that is missing."""
        if not self.picture.is_cut_short:
            return None
        flat_lines = max((pixels.min(axis) == pixels.max(axis)).sum() for axis in (0, 1))  # it may have been turned
        return _damaged() if flat_lines >= side else None

    def _bitmap(self, long_side: int) -> Bitmap:
        wanted = min(long_side, max(self.picture.width, self.picture.height) or long_side)
        if self._decoded is None or max(self._decoded.width, self._decoded.height, self._asked_for) < wanted:
            self._decoded, self._asked_for = self._decoder.decode(self.picture, long_side), long_side
        return self._decoded


def photos_in(file: PhotoFile, decoder: Decoder | None = None) -> list[Photo]:
    """Lists the pictures in a file, without decoding them yet. Without a decoder, Pillow is used."""
    with _decoding():
        picture = _picture_in(file)
        decoder = _decoder_for(picture.format, decoder)
        pages = _without_thumbnails(decoder.pages(picture))
    formats.check_pages(len(pages))
    if not pages:
        raise refusal(ErrorCode.UNREADABLE, "errors.empty_file")
    formats.check_pixels(max(page.width * page.height for page in pages), picture.format)
    if len(pages) == 1:
        return [Photo(file.name, pages[0], decoder)]
    return [Photo(f"{file.name} ({number}/{len(pages)})", page, decoder) for number, page in enumerate(pages, 1)]


def _picture_in(file: PhotoFile) -> Picture:
    if not file.size():
        raise refusal(ErrorCode.UNREADABLE, "errors.empty_file")
    formats.check_bytes(file.size())
    with file.open() as stream:
        kind = format_of(stream)
        if kind is None:
            raise refusal(ErrorCode.UNREADABLE, "photos.not_a_picture")
        if kind is Format.ZIP:  # the outer one was opened by `photo_files`
            raise refusal(ErrorCode.UNREADABLE, "photos.zip_in_zip")
    return completed(Picture(file.open, kind))


def _decoder_for(kind: Format, given: Decoder | None) -> Decoder:
    if kind is Format.PDF:
        from .pdf import PdfDecoder

        return PdfDecoder()
    if given is None:
        from .pillow import PillowDecoder

        return PillowDecoder()
    return given


def _without_thumbnails(pages: Sequence[Picture]) -> Sequence[Picture]:
    """Leaves out the small pages of a file that has large ones, since not every program marks its thumbnails."""
    return [page for page in pages if max(page.width, page.height) > _THUMBNAIL_PX] or pages


def _fitted(pixels: Pixels, long_side: int) -> Pixels:
    import cv2

    if (shrink := max(pixels.shape[:2]) // long_side) <= 1:
        return pixels
    height, width = (max(1, side // shrink) for side in pixels.shape[:2])
    return cv2.resize(pixels[: height * shrink, : width * shrink], (width, height), interpolation=cv2.INTER_AREA)


def _damaged() -> InputError:
    return refusal(ErrorCode.UNREADABLE, "photos.damaged")


@contextmanager
def _decoding() -> Iterator[None]:
    with read_errors():
        try:
            yield
        except (InputError, FileNotFoundError, NotADirectoryError, PermissionError):
            raise
        except MemoryError:
            raise refusal(ErrorCode.TOO_LARGE, "photos.out_of_memory") from None
        except Exception as error:  # decoders raise nearly anything on damaged data
            raise _damaged() from error
