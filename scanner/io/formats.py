"""File formats, told by content; the limits on each; and what the scanner asks of a decoder."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from enum import Enum
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, Protocol

from ...engine.messages import ErrorCode, InputError, refusal

if TYPE_CHECKING:
    from ..pixels import Pixels

_START_BYTES = 1024
_HEIC_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"}

MAX_MEGABYTES = 200
MAX_PAGES = 100
MAX_ENTRIES = 2000  # files to read in a folder or a zip, with all that is inside it
MAX_UNPACKED_GIGABYTES = 8

USUAL_PX = 1800  # on the long side: enough for one sheet
CLOSE_PX = 3600  # enough for four


class Format(Enum):
    """The values are media types."""

    JPEG = "image/jpeg"
    HEIC = "image/heic"
    AVIF = "image/avif"
    PNG = "image/png"
    WEBP = "image/webp"
    TIFF = "image/tiff"
    BMP = "image/bmp"
    GIF = "image/gif"
    PDF = "application/pdf"
    ZIP = "application/zip"


_SIGNATURES = {
    Format.JPEG: rb"\xff\xd8",
    Format.PNG: rb"\x89PNG",
    Format.WEBP: rb"RIFF....WEBP",
    Format.TIFF: rb"II[*+]\0|MM\0[*+]",
    Format.BMP: rb"BM.{12}[\x0c-\x7c]\0\0\0",
    Format.GIF: rb"GIF8[79]a",
    Format.ZIP: rb"PK(\x03\x04|\x05\x06|\x07\x08)",
    Format.PDF: rb".*%PDF-",  # last, since anything may come before it
}


def format_of(stream: BinaryIO) -> Format | None:
    start = stream.read(_START_BYTES)
    stream.seek(0)
    if start[4:8] == b"ftyp":  # a main brand such as mif1 names no codec, but the compatible ones do
        brands = {start[at : at + 4] for at in range(8, min(int.from_bytes(start[:4]), len(start)), 4)}
        return Format.AVIF if brands & {b"avif", b"avis"} else Format.HEIC if brands & _HEIC_BRANDS else None
    return next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, start, re.DOTALL)), None)


# Phones make JPEG and HEIC of up to 200 megapixels, and a flatbed at 1200 dpi 140. The rest take more memory a pixel.
MAX_MEGAPIXELS = {
    **dict.fromkeys((Format.JPEG, Format.HEIC), 250),
    **dict.fromkeys((Format.PNG, Format.TIFF, Format.BMP, Format.GIF, Format.PDF), 150),
    **dict.fromkeys((Format.WEBP, Format.AVIF), 65),
}


def check_bytes(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise refusal(ErrorCode.TOO_LARGE, "photos.too_many_bytes", limit=MAX_MEGABYTES)


def check_pixels(pixels: float, kind: Format) -> None:
    if pixels > MAX_MEGAPIXELS[kind] * 10**6:
        raise too_many_pixels(kind)


def too_many_pixels(kind: Format) -> InputError:
    return refusal(ErrorCode.TOO_LARGE, "photos.too_many_pixels", limit=MAX_MEGAPIXELS[kind], kind=kind.name)


def check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise refusal(ErrorCode.TOO_LARGE, "photos.too_many_pages", limit=MAX_PAGES)


def check_entries(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise too_many_entries()


def too_many_entries() -> InputError:
    return refusal(ErrorCode.TOO_LARGE, "photos.too_many_entries", limit=MAX_ENTRIES)


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_GIGABYTES * 2**30:
        raise refusal(ErrorCode.TOO_LARGE, "photos.unpacks_too_large", limit=MAX_UNPACKED_GIGABYTES)


class Picture(NamedTuple):
    """A picture that is still encoded."""

    open: Callable[[], BinaryIO]
    format: Format
    width: int = 0  # as its header states it, before any turn
    height: int = 0
    frame: int = 0
    is_cut_short: bool = False


class Bitmap(NamedTuple):
    """Rows from the top, with no padding. Anything transparent is already laid on white."""

    data: bytes | memoryview
    width: int
    height: int
    channels: int  # 1 for grey, 3 for RGB, and 4 for RGB with a byte that is ignored

    def pixels(self) -> Pixels:
        import numpy as np

        rows = np.frombuffer(self.data, np.uint8).reshape(self.height, self.width, self.channels)
        return rows[..., 0] if self.channels == 1 else rows


class Decoder(Protocol):
    """Any Exception but an InputError or a MemoryError means that the file is damaged."""

    def pages(self, picture: Picture) -> Sequence[Picture]:
        """Returns the picture itself, or each of its frames that is a page, with its size. It decodes nothing."""

    def decode(self, picture: Picture, long_side: int) -> Bitmap:
        """Decodes the picture at least `long_side` long, unless it is smaller. A larger one serves later requests."""


def cannot_decode(kind: Format) -> InputError:
    return refusal(ErrorCode.UNREADABLE, "photos.cannot_decode", kind=kind.name)
