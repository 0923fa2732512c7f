"""A game's ranking as one page in the kit's style, for sharing as a picture."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..engine.rules.boxes import SCORE_PARTS
from ..engine.rules.score import Score
from ..templates.geometry import FRAME, PAPERS, Rect
from ..templates.palette import WHITE
from .art import PART_PICTURES
from .fonts import DRAWING
from .pen import Pen

_COLUMN_MM = 28
_COLUMNS = {part: 120 + _COLUMN_MM * index for index, part in enumerate(SCORE_PARTS)}  # their left edges


class Standing(NamedTuple):
    place: int
    name: str
    status: str
    score: Score
    has_won: bool


def result_card(lang: str, title: str, headline: str, standings: Sequence[Standing], small_print: str) -> bytes:
    """Draws a game's result as a PDF."""
    file = BytesIO()
    with DRAWING:
        canvas = Canvas(file, pagesize=(PAPERS["a4"][0] * mm, PAPERS["a4"][1] * mm))
        pen = Pen(canvas, "a4", [lang], mono=False)
        pen.box(FRAME.grown(30), pen.tones().pale)
        pen.picture("farmer", Rect(0, 4, 42, 42))
        pen.users_text(title, Rect(50, 2, 214, 11), 20)
        pen.users_text(headline, Rect(50, 14, 214, 30), 32)
        for part, left in _COLUMNS.items():
            if part in PART_PICTURES:
                pen.picture(PART_PICTURES[part], Rect(left + _COLUMN_MM / 2 - 5, 46, 10, 10))
            pen.users_text(pen.lines(f"terms.part_{part}"), Rect(left + 1, 56, _COLUMN_MM - 2, 10), 12, "centre")
        pitch = min(36.0, 110 / max(1, len(standings)))
        for index, standing in enumerate(standings):
            _row(pen, standing, Rect(0, 67 + pitch * index, FRAME.width, pitch - 3))
        pen.users_text(small_print, Rect(0, 177, FRAME.width, 17), 15)
        canvas.save()
    return file.getvalue()


def _row(pen: Pen, standing: Standing, area: Rect) -> None:
    tones = pen.tones("corn" if standing.has_won else "neutral")
    middle = area.centre[1]
    pen.box(area, tones.mid if standing.has_won else WHITE, tones.dark, 0.7, radius=5)
    pen.disc(14, middle, 8.5, tones.dark)
    pen.text(str(standing.place), 14, middle, 30, WHITE, bold=True, align="centre")
    pen.users_text(standing.name, Rect(28, middle - 11, 90, 14), 30)
    pen.users_text(standing.status, Rect(28, middle + 3, 90, 8), 13)
    for (part, left), points in zip(_COLUMNS.items(), standing.score, strict=True):
        is_total = part == "total"
        pen.text(str(points), left + _COLUMN_MM / 2, middle, 40 if is_total else 26, bold=is_total, align="centre")
