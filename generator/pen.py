"""Draws on a PDF page in the layout's millimetres, in the kit's languages and ink."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Literal

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas  # type: ignore[attr-defined]  # the stubs lack it

from ..templates.geometry import PAPERS, Rect, frame_origin
from ..templates.palette import INK, MONO, TONES, WHITE, Tones
from ..templates.words import Words
from .art import PICTURES, Curve
from .fonts import SMALLEST_PT, printable, runs, width_mm, wrap

Align = Literal["left", "centre", "right"]
BLACK = "#000000"

_SHARE_LEFT_OF_ANCHOR = {"left": 0.0, "centre": 0.5, "right": 1.0}
_TIGHT = 1.15  # line spacing
_MIDDLE_TO_BASELINE = 0.34  # of the font size
_parsed = cache(HexColor)  # reportlab is slow at it


class Pen:
    def __init__(self, canvas: Canvas, paper: str, languages: Sequence[str], mono: bool) -> None:
        self._canvas = canvas
        self._left, top = frame_origin(paper)
        self._top = PAPERS[paper][1] - top
        self.languages = tuple(languages)
        self.mono = mono
        self.ink = self.colour(INK)

    def colour(self, colour: str) -> str:
        return BLACK if self.mono else colour

    def tones(self, zone: str = "neutral") -> Tones:
        return MONO if self.mono else TONES[zone]

    def each(self, key: str, /, **values: object) -> list[str]:
        """Returns the wording in each of the page's languages."""
        return [Words(lang)(key, **values) for lang in self.languages]

    def lines(self, key: str, /, **values: object) -> str:
        """Returns the wording with one language to a line."""
        return "\n".join(self.each(key, **values))

    def box(
        self, rect: Rect, fill: str | None, outline: str | None = None, line: float = 0.3, radius: float = 0
    ) -> None:
        self._paint(fill, outline, line)
        place = (*self._at(rect.x, rect.bottom), rect.width * mm, rect.height * mm)
        if radius:
            self._canvas.roundRect(*place, radius * mm, stroke=bool(outline), fill=bool(fill))
        else:
            self._canvas.rect(*place, stroke=bool(outline), fill=bool(fill))

    def disc(self, x: float, y: float, radius: float, fill: str | None, outline: str | None = None) -> None:
        self._paint(fill, outline, 0.25)
        self._canvas.circle(*self._at(x, y), radius * mm, stroke=bool(outline), fill=bool(fill))

    def stroke(self, points: Sequence[tuple[float, float]], colour: str, line: float) -> None:
        self._paint(None, colour, line)
        path = self._canvas.beginPath()
        path.moveTo(*self._at(*points[0]))
        for point in points[1:]:
            path.lineTo(*self._at(*point))
        self._canvas.drawPath(path)

    def modules(self, rect: Rect, rows: Sequence[Iterable[int]]) -> None:
        """Draws a square code, as one black path: separate squares would show hairlines between them."""
        size = rect.width / len(rows)
        path = self._canvas.beginPath()
        for y, row in enumerate(rows):
            for run in re.finditer("1+", "".join("1" if dark else "0" for dark in row)):
                corner = self._at(rect.x + run.start() * size, rect.y + (y + 1) * size)
                path.rect(*corner, len(run[0]) * size * mm, size * mm)
        self._paint(BLACK, None, 0)
        self._canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)

    def text(
        self,
        text: str,
        x: float,
        middle: float,
        size: float = SMALLEST_PT,
        colour: str | None = None,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> float:
        """Returns where the text ends."""
        width = width_mm(text, size, bold)
        left = x - width * _SHARE_LEFT_OF_ANCHOR[align]
        self._canvas.setFillColor(_parsed(colour or self.ink))
        line = self._canvas.beginText(*self._at(left, middle + _MIDDLE_TO_BASELINE * size / mm))
        for font, run in runs(text, bold):
            line.setFont(font.fontName, size)
            line.textOut(run)
        self._canvas.drawText(line)
        return left + width

    def upright_text(self, text: str, x: float, y: float, colour: str) -> None:
        """Draws small text that reads from the bottom up, centred on x, y."""
        across, up = self._at(x, y)
        self._canvas.saveState()
        self._canvas.transform(0, 1, -1, 0, across + up, up - across)
        self.text(text, x, y, colour=colour, align="centre")
        self._canvas.restoreState()

    def paragraph(
        self,
        text: str,
        rect: Rect,
        size: float = SMALLEST_PT,
        colour: str | None = None,
        *,
        bold: bool = False,
        align: Align = "left",
        spacing: float = 1.2,
        from_top: bool = False,
    ) -> float:
        """Wraps the text and shrinks it until it fits, never under 7 pt. Returns where its last line ends."""
        while len(lines := wrap(text, rect.width, size, bold)) * (pitch := size * spacing / mm) > rect.height:
            if size <= SMALLEST_PT:
                raise ValueError(f"no room for {text!r} in {rect}")
            size = max(SMALLEST_PT, size - 0.25)
        top = rect.y if from_top else rect.centre[1] - len(lines) * pitch / 2
        x = rect.x + rect.width * _SHARE_LEFT_OF_ANCHOR[align]
        for index, line in enumerate(lines):
            self.text(line, x, top + (index + 0.5) * pitch, size, colour, bold=bold, align=align)
        return top + len(lines) * pitch

    def users_text(self, text: str, rect: Rect, size: float, align: Align = "left") -> None:
        """Draws a user's text so that it fits: if it is too long even at 7 pt, its letters are narrowed."""
        text, stretch = printable(text), 1.0
        while len(wrap(text, rect.width * stretch, SMALLEST_PT)) * SMALLEST_PT * _TIGHT / mm > rect.height:
            stretch += 0.05
        self._canvas.saveState()
        self._canvas.transform(1 / stretch, 0, 0, 1, self._at(rect.x, 0)[0] * (1 - 1 / stretch), 0)
        self.paragraph(text, rect._replace(width=rect.width * stretch), size, align=align, spacing=_TIGHT)
        self._canvas.restoreState()

    def repeated(self, name: str, draw: Callable[[], None]) -> None:
        """Stores what `draw` draws only once in the file, however many pages show it."""
        if not self._canvas.hasForm(name):
            self._canvas.beginForm(name)
            draw()
            self._canvas.endForm()
        self._canvas.doForm(name)

    def picture(self, name: str, rect: Rect) -> None:
        canvas, picture = self._canvas, PICTURES[name]
        if not canvas.hasForm(name):
            canvas.beginForm(name, -10, -10, 110, 110)
            for shape in picture.shapes:
                self._shape(shape)
            canvas.endForm()
        canvas.saveState()
        canvas.translate(*self._at(*rect.centre))
        canvas.scale(rect.width * mm / 100, -rect.height * mm / 100)
        canvas.rotate(picture.turn)
        canvas.translate(-50, -50)
        canvas.doForm(name)
        canvas.restoreState()

    def _shape(self, shape: Curve) -> None:
        path = self._canvas.beginPath()
        steps = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
        for command, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", shape.path):
            steps[command](*map(float, numbers.split()))  # type: ignore[operator]
        fill = (BLACK if shape.solid else WHITE) if self.mono and shape.fill else shape.fill
        self._paint(fill, self.ink, shape.outline / mm)
        self._canvas.drawPath(path, stroke=bool(shape.outline), fill=bool(fill), fillMode=FILL_NON_ZERO)

    def _paint(self, fill: str | None, outline: str | None, line: float) -> None:
        if fill:
            self._canvas.setFillColor(_parsed(fill))
        if outline:
            self._canvas.setStrokeColor(_parsed(outline))
            self._canvas.setLineWidth(line * mm)
            self._canvas.setLineCap(1)
            self._canvas.setLineJoin(1)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return (self._left + x) * mm, (self._top - y) * mm
