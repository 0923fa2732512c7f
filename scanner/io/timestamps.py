"""When a photo was taken, or else sent: from its metadata, or from the name that a phone or a chat app gave it."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, BinaryIO, NamedTuple

from . import formats
from .formats import Format, format_of
from .sources import PhotoFile

_EXIF_DETAILS, _TAKEN, _DIGITISED, _CHANGED = 0x8769, 0x9003, 0x9004, 0x0132
_DAY = r"(?<!\d)(?P<year>20\d\d)(?P<gap>[-_.: ]?)(?P<month>\d\d)(?P=gap)(?P<day>\d\d)"
_HALF = "AM|PM|오전|오후"
_SPACED_TIME = rf"(?:[-_ T]|\sat\s)+(?:(?P<before>{_HALF})\s?)?(?P<hour>\d\d?)[-_.:](?P<minute>\d\d)[-_.:]"
_PATTERNS = (
    _DAY + _SPACED_TIME + rf"(?P<second>\d\d)(?:\s?(?P<after>{_HALF}))?",  # WhatsApp Image 2026-12-24 at 8.15.30 PM
    _DAY + r"[-_ T]?(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d)",  # KakaoTalk_20261224_201530123, IMG_, PXL_
    _DAY + r"(?!\d)",  # IMG-20261224-WA0003
)
_EPOCH_MS = r"(?<![\da-f])1[5-9]\d{11}(?![\da-f])"  # KakaoTalk and WeChat on Android


class PhotoTime(NamedTuple):
    moment: datetime  # by the local clock, with no zone
    is_day_only: bool = False


def photo_time(file: PhotoFile) -> PhotoTime | None:
    """Returns when a photo was taken, with Pillow. A file's own date is not used: it tells when it was copied."""
    with suppress(Exception):  # a file that cannot be read is reported when it is scanned
        formats.check_bytes(file.size())
        with file.open() as stream:
            if stated := _in_text(_in_metadata(stream)):
                return stated
    return time_in_name(file.name)


def time_in_name(name: str) -> PhotoTime | None:
    name = re.split(r"[/\\]", name)[-1]
    if stated := _in_text(name):
        if name.upper().startswith("PXL_") and not stated.is_day_only:  # Pixel phones name photos in UTC
            return stated._replace(moment=datetime.fromtimestamp(stated.moment.replace(tzinfo=UTC).timestamp()))
        return stated
    stamp = re.search(_EPOCH_MS, name)
    return PhotoTime(datetime.fromtimestamp(int(stamp[0]) // 1000)) if stamp else None


def _in_metadata(stream: BinaryIO) -> str:
    from PIL import Image

    from .pillow import opened, opened_heic

    kind = format_of(stream)
    if kind is None:
        return ""
    if kind is Format.PDF:
        from .pdf import opened_pdf

        with opened_pdf(stream) as document:
            return str(document.get_metadata_value("CreationDate"))
    image: Any = opened_heic(stream) if kind is Format.HEIC else opened(stream, kind)
    exif = image.getexif() if kind is Format.TIFF else Image.Exif()  # a PNG's getexif() would decode it
    if image.info.get("exif"):
        exif.load(image.info["exif"])
    details = exif.get_ifd(_EXIF_DETAILS)
    return str(details.get(_TAKEN) or details.get(_DIGITISED) or exif.get(_CHANGED) or "")


def _in_text(text: str) -> PhotoTime | None:
    for pattern in _PATTERNS:
        for found in re.finditer(pattern, text, re.IGNORECASE):
            parts = found.groupdict()
            year, month, day, hour, minute, second = (
                int(parts.get(name) or 0) for name in ("year", "month", "day", "hour", "minute", "second")
            )
            if half := parts.get("before") or parts.get("after"):
                hour = hour % 12 + 12 * (half.upper() in ("PM", "오후"))
            with suppress(ValueError):
                return PhotoTime(datetime(year, month, day, hour, minute, second), "hour" not in parts)
    return None
