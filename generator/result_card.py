"""A game's ranking as one page in the kit's style, for sharing as a picture."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..templates.geometry import FRAME, PAPERS, Rect
from ..templates.palette import WHITE
from .fonts import DRAWING
from .pen import Pen


class Standing(NamedTuple):
    place: int
    name: str
    detail: str
    total: int
    has_won: bool


def result_card(lang: str, title: str, headline: str, standings: Sequence[Standing], small_print: str) -> bytes:
    """A PDF."""
    file = BytesIO()
    with DRAWING:
        canvas = Canvas(file, pagesize=(PAPERS["a4"][0] * mm, PAPERS["a4"][1] * mm))
        pen = Pen(canvas, "a4", [lang], mono=False)
        pen.box(FRAME.grown(30), pen.tones().pale)
        pen.picture("farmer", Rect(0, 4, 42, 42))
        pen.users_text(title, Rect(50, 2, 214, 11), 20)
        pen.users_text(headline, Rect(50, 14, 214, 34), 32)
        pitch = min(40.0, 120 / max(1, len(standings)))
        for index, standing in enumerate(standings):
            _row(pen, standing, Rect(0, 55 + pitch * index, FRAME.width, pitch - 4))
        pen.users_text(small_print, Rect(0, 175, FRAME.width, 19), 15)
        canvas.save()
    return file.getvalue()


def _row(pen: Pen, standing: Standing, area: Rect) -> None:
    tones = pen.tones("corn" if standing.has_won else "neutral")
    middle = area.centre[1]
    pen.box(area, tones.mid if standing.has_won else WHITE, tones.dark, 0.7, radius=5)
    pen.disc(14, middle, 8.5, tones.dark)
    pen.text(str(standing.place), 14, middle, 30, WHITE, bold=True, align="centre")
    pen.users_text(standing.name, Rect(28, middle - 12, 190, 14), 30)
    pen.users_text(standing.detail, Rect(28, middle + 2, 195, 10), 15)
    pen.text(str(standing.total), area.right - 8, middle, 48, bold=True, align="right")
