"""Pictures whose end is missing. What is there is kept and the rest is cropped off, so that it counts as hidden."""

from __future__ import annotations

import math
import os
import struct
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING

from . import jpeg
from .formats import Format, Picture

if TYPE_CHECKING:
    from ..pixels import Pixels

_JPEG_END = b"\xff\xd9"
_JPEG_BLOCK_PX = 16
_BRIGHTEST_FILLER = 140  # decoders paint what is missing mid-grey, which comes out darker from CMYK
_COARSE_DETAIL, _ALL_DETAIL = set(range(6)), set(range(64))  # a JPEG block's coefficients
_PNG_END = b"IEND\xaeB`\x82"
_PNG_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
_INFLATED_AT_ONCE = 2**14
_HEIC_SHARE_NEEDED = 0.98
_MOST_BOXES = 16


def repaired(picture: Picture) -> Picture:
    """The picture as it is, or one that any decoder accepts. Raises ValueError if too little is left."""
    mend = {Format.JPEG: _repaired_jpeg, Format.PNG: _repaired_png}.get(picture.format)
    if picture.format is Format.HEIC:
        _check_heic(picture)
    if mend is None:
        return picture

    def mended_data() -> bytes | None:
        with picture.open() as stream:
            return mend(stream.read())

    if mended_data() is None:
        return picture
    return picture._replace(open=lambda: BytesIO(mended_data() or b""), is_cut_short=True)


def without_filler(pixels: Pixels, picture: Picture) -> Pixels:
    """Crops the rows that a JPEG decoder made up, and the row of blocks in which the data ended."""
    if not picture.is_cut_short or picture.format is not Format.JPEG or pixels[-1, -1].max() > _BRIGHTEST_FILLER:
        return pixels
    rows, filler = pixels.reshape(len(pixels), -1), int(pixels[-1, -1].max())
    is_real = (rows.min(axis=1) < filler - 2) | (rows.max(axis=1) > filler + 2)
    real_rows = len(pixels) - int(is_real[::-1].argmax()) if is_real.any() else 0
    whole_rows = real_rows - math.ceil(_JPEG_BLOCK_PX * len(pixels) / picture.height) - 2  # colour bleeds a row
    if whole_rows < 1:
        raise ValueError("no whole row")
    return pixels[:whole_rows]


def _check_heic(picture: Picture) -> None:
    """libheif paints lost tiles black, wherever the picture's turn puts them, so there is nothing to crop."""
    with picture.open() as stream:
        size, end = stream.seek(0, os.SEEK_END), 0
        for _ in range(_MOST_BOXES):
            stream.seek(end)
            header = stream.read(16)
            length = int.from_bytes(header[8:] if header[:4] == b"\0\0\0\1" else header[:4])
            end += length
            if header[4:8] == b"mdat" and size < end * _HEIC_SHARE_NEEDED:
                raise ValueError("too little is left")
            if not length or end >= size:
                return


def _repaired_jpeg(data: bytes) -> bytes | None:
    if data.endswith(_JPEG_END):
        return None
    data = data.rstrip(b"\0")  # a broken download may have its full length already
    segments = list(jpeg.segments(data))
    if segments and segments[-1].kind == jpeg.END:  # some phones add more after it
        return None
    scans = [each for each in segments if each.kind == jpeg.SCAN and each.end < len(data)]
    if not scans or not _holds_enough(jpeg.frame(data), scans):
        raise ValueError("too little is left")
    end = next((each.start for each in segments if each.start > scans[-1].start), len(data))
    # Without its EXIF turn, which a browser would apply, the missing part is at the bottom.
    kept = (data[each.start : each.end] for each in segments[: segments.index(scans[0])] if each.kind != jpeg.METADATA)
    return b"".join((data[:2], *kept, data[scans[0].start : end].rstrip(b"\xff"), _JPEG_END))


def _holds_enough(frame: jpeg.Segment, scans: list[jpeg.Segment]) -> bool:
    """A progressive JPEG loses sharpness instead of rows. Its brightness must have got as far as its finest detail."""
    if frame.kind != jpeg.PROGRESSIVE:
        return frame.kind in jpeg.SEQUENTIAL

    def detail_in(some: list[jpeg.Segment]) -> set[int]:
        of_brightness = (scan.body for scan in some if frame.body[6] in scan.body[1:-3:2])
        return {coefficient for body in of_brightness for coefficient in range(body[-3], body[-2] + 1)}

    return detail_in(scans[:-1]) >= _COARSE_DETAIL and detail_in(scans) >= _ALL_DETAIL


def _repaired_png(data: bytes) -> bytes | None:
    """The same picture, only as tall as its whole rows."""
    if data.endswith(_PNG_END):
        return None
    chunks = list(_png_chunks(data.rstrip(b"\0")))
    kinds = [kind for kind, _ in chunks]
    if b"IEND" in kinds:
        return None
    width, height, depth, colours, _, _, is_interlaced = struct.unpack_from(">IIBBBBB", data, 16)
    packed = b"".join(body for kind, body in chunks if kind == b"IDAT")
    row_bytes = 1 + math.ceil(width * depth * _PNG_CHANNELS[colours] / 8)
    rows = height if is_interlaced else _inflated_size(packed, height * row_bytes) // row_bytes
    if not rows:
        raise ValueError("no whole row")
    header = (b"IHDR", struct.pack(">II", width, rows) + data[24:29])
    kept = (header, *chunks[1 : kinds.index(b"IDAT")], (b"IDAT", packed), (b"IEND", b""))
    return data[:8] + b"".join(
        len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4) for kind, body in kept
    )


def _png_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = 8
    while start + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        if not kind.isalpha():
            return
        yield kind, data[start + 8 : start + 8 + length]
        start += length + 12


def _inflated_size(packed: bytes, most: int) -> int:
    inflater, size = zlib.decompressobj(), 0
    for start in range(0, len(packed), _INFLATED_AT_ONCE):
        size += len(inflater.decompress(packed[start : start + _INFLATED_AT_ONCE]))
        if size >= most:
            return most
    return size
