"""Rectangles in millimetres, from the top left corner of the frame. Paper size only moves the frame."""

from __future__ import annotations

from typing import NamedTuple


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[tuple[float, float], ...]:
        """Returns the corners, clockwise from the top left."""
        return (self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)

    def grown(self, by: float) -> Rect:
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def moved(self, right: float, down: float) -> Rect:
        return Rect(self.x + right, self.y + down, self.width, self.height)

    def below(self, y: float) -> Rect:
        return Rect(self.x, y, self.width, self.bottom - y)

    def ninth(self, place: int) -> Rect:
        """Returns one square of a tray, counted row by row."""
        width, height = self.width / 3, self.height / 3
        return Rect(self.x + place % 3 * width, self.y + place // 3 * height, width, height)


FRAME = Rect(0, 0, 264, 194)
PAPERS = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}


def frame_origin(paper: str) -> tuple[float, float]:
    width, height = PAPERS[paper]
    return (width - FRAME.width) / 2, (height - FRAME.height) / 2
