"""A JPEG's outline: its segments, without decoding any."""

import re
from collections.abc import Iterator
from typing import NamedTuple

SEQUENTIAL = (0xC0, 0xC1)
PROGRESSIVE = 0xC2
END = 0xD9
SCAN = 0xDA
METADATA = 0xE1

_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")  # the bytes left out also follow 0xFF inside a scan
_HEIGHT = 0xDC
_HEIGHT_AT_THE_END = re.compile(rb"\xff\xdc\x00\x04..\xff\xd9", re.DOTALL)
_MOST_SEGMENTS = 10_000


class Segment(NamedTuple):
    kind: int
    start: int
    body: bytes  # a scan's coded data follows it

    @property
    def end(self) -> int:
        return self.start + 4 + len(self.body)


def segments(data: bytes) -> Iterator[Segment]:
    """Up to the end marker, or to the end of the data, where the last may be incomplete."""
    position = 2
    for _ in range(_MOST_SEGMENTS):
        if not (marker := _MARKER.search(data, position)):
            return
        kind, after = marker[0][1], marker.end()
        position = after + max(2, int.from_bytes(data[after : after + 2]))
        yield Segment(kind, marker.start(), data[after + 2 : position])
        if kind == END:
            return
    raise ValueError("too many segments")


def gives_height_last(tail: bytes) -> bool:
    """In a DNL segment, as a sheet feeder does. `tail` is the file's last bytes."""
    return bool(_HEIGHT_AT_THE_END.search(tail))


def with_height_first(data: bytes) -> bytes:
    """Decoders know no DNL segment."""
    height, at = next(each for each in segments(data) if each.kind == _HEIGHT), frame(data).start + 5
    return data[:at] + height.body + data[at + 2 : height.start] + data[height.end :]


def frame(data: bytes) -> Segment:
    for segment in segments(data):
        if segment.kind in _FRAMES:
            return segment
    raise ValueError("no frame")
