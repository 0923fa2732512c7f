"""Pictures whose end is missing. Decoders fill the gap with one flat colour, in which every cell counts as unseen."""

import re
from functools import partial
from io import BytesIO

from .formats import Format, Picture

_JPEG_END = b"\xff\xd9"
_HEIGHT_AT_THE_END = re.compile(rb"\xff\xdc\x00\x04(..)\xff\xd9", re.DOTALL)
_FRAME_HEIGHT = re.compile(rb"(?<=\xff[\xc0-\xc2]\x00.\x08)..", re.DOTALL)
_PNG_END = b"IEND\xaeB`\x82"


def completed(picture: Picture) -> Picture:
    """Returns the picture, marked if it is cut short, and with a JPEG's end as decoders need it."""
    if picture.format not in (Format.JPEG, Format.PNG, Format.HEIC):
        return picture
    with picture.open() as stream:
        data = stream.read()
    if picture.format is Format.PNG:
        return picture._replace(is_cut_short=_PNG_END not in data)
    if picture.format is Format.HEIC:
        box = data.find(b"mdat") - 4  # it holds the tiles, and begins with its length
        length = int.from_bytes(data[box : box + 4])
        length = int.from_bytes(data[box + 8 : box + 16]) if length == 1 else length
        return picture._replace(is_cut_short=box + length > len(data))
    start = 2
    while b"\xff\xe0" <= data[start : start + 2] <= b"\xff\xfe":  # metadata, with thumbnails that have their own ends
        start += 2 + int.from_bytes(data[start + 2 : start + 4])
    if data.find(_JPEG_END, start) < 0:  # a broken download may have its full length already, in zeros
        return picture._replace(open=partial(BytesIO, data.rstrip(b"\0") + _JPEG_END), is_cut_short=True)
    if height := _HEIGHT_AT_THE_END.search(data, len(data) - 64):  # as a sheet feeder gives it
        rest = _FRAME_HEIGHT.sub(lambda _: height[1], data[start : height.start()], count=1)
        return picture._replace(open=partial(BytesIO, data[:start] + rest + _JPEG_END))
    return picture
