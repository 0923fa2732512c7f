"""Printed pages as pictures, and writing a game on them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pypdfium2
from numpy.random import Generator

from ...engine.fields import kind_of
from ...scanner.pdf_pages import PDFIUM
from ...scanner.pixels import Pixels
from ...templates.geometry import Rect, frame_origin
from .hand import Hand
from .ink import Ink


class Page(NamedTuple):
    pixels: Pixels  # RGB
    px_per_mm: float
    paper: str = "a4"

    def on_paper(self, rect: Rect) -> Rect:
        """From the layout's frame to the paper's corner."""
        return rect.moved(*frame_origin(self.paper))


def printed_pages(pdf: bytes, px_per_mm: float = 10, paper: str = "a4") -> Iterator[Page]:
    with PDFIUM:
        document = pypdfium2.PdfDocument(pdf)
        count = len(document)
    try:
        for index in range(count):
            with PDFIUM:
                pixels = np.array(document[index].render(px_per_mm * 25.4 / 72).to_pil().convert("RGB"))
            yield Page(pixels, px_per_mm, paper)
    finally:
        with PDFIUM:
            document.close()


def filled(page: Page, boxes: Mapping[str, Rect], values: Mapping[str, int], hand: Hand, rng: Generator) -> Page:
    """Writes each value that has a box on this page."""
    ink = Ink(page.pixels.shape, page.px_per_mm)
    for field, value in values.items():
        if field in boxes and kind_of(field) == "round":
            hand.tick(ink, page.on_paper(boxes[field]), rng)
        elif field in boxes:
            hand.write(ink, value, page.on_paper(boxes[field]), rng)
    return page._replace(pixels=ink.onto(page.pixels, hand.pen, rng))
