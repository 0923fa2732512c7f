"""Printed pages as pictures, and writing a game on them."""

from collections.abc import Mapping
from typing import NamedTuple

from numpy.random import Generator

from ...engine.rules.boxes import Box, Tick
from ...templates.geometry import PAPERS, Rect, frame_origin
from ..io.pdf import page_bitmap
from ..pixels import Pixels
from .hand import Hand
from .ink import Ink


class Page(NamedTuple):
    pixels: Pixels  # RGB
    px_per_mm: float
    paper: str = "a4"

    def on_paper(self, rect: Rect) -> Rect:
        """Moves a rectangle from the layout's frame to the paper's corner."""
        return rect.moved(*frame_origin(self.paper))


def printed_page(pdf: bytes, index: int, px_per_mm: float = 10, paper: str = "a4") -> Page:
    return Page(page_bitmap(pdf, index, PAPERS[paper][0] * px_per_mm - 0.01).pixels(), px_per_mm, paper)


def filled(page: Page, boxes: Mapping[Box, Rect], values: Mapping[Box, int], hand: Hand, rng: Generator) -> Page:
    """Writes each value that has a box on this page."""
    ink = Ink(page.pixels.shape, page.px_per_mm)
    for box, value in values.items():
        if box in boxes and isinstance(box, Tick):
            hand.tick(ink, page.on_paper(boxes[box]), rng)
        elif box in boxes:
            hand.write(ink, value, page.on_paper(boxes[box]), rng)
    return page._replace(pixels=ink.onto(page.pixels, hand.pen, rng))
