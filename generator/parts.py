"""Small things that several pages draw: markers, codes, dice, arrows, cells, badges and signs."""

import cv2
import segno

from ..engine.rules.board import HAMSTER, badges_of
from ..templates.geometry import Rect
from ..templates.layouts import badge_rect
from ..templates.markers import DICTIONARY, MARKER_MODULES, QUIET_MM, PrintoutId
from ..templates.palette import WHITE
from .art import ICON_PICTURES
from .pen import Pen

CELL_LINE_MM, THICK_LINE_MM = 0.35, 0.9
BALLPOINT = "#23408e"

_CORNER_PIPS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_PIPS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: _CORNER_PIPS,
    5: (*_CORNER_PIPS, (0, 0)),
    6: (*_CORNER_PIPS, (-1, 0), (1, 0)),
}


def draw_markers(pen: Pen, printout: PrintoutId) -> None:
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))
    for marker_id, rect in printout.markers.items():
        pen.box(rect.grown(QUIET_MM), WHITE, radius=1)
        pen.modules(rect, (dictionary.generateImageMarker(marker_id, MARKER_MODULES) == 0).tolist())


def square(x: float, y: float, size: float) -> Rect:
    """Returns a square centred on x, y."""
    return Rect(x - size / 2, y - size / 2, size, size)


def draw_die(pen: Pen, rect: Rect, face: int, colour: str) -> None:
    pen.box(rect, WHITE, colour, 0.25, radius=rect.width / 5)
    x, y = rect.centre
    for across, down in _PIPS[face]:
        pen.disc(x + across * rect.width / 4, y + down * rect.width / 4, rect.width / 11, colour)


def draw_arrow(pen: Pen, x: float, y: float, right: float, down: float, colour: str) -> None:
    """Draws an arrow from x, y, pointing along (right, down)."""
    length = abs(right + down)
    dx, dy = 0.9 * right / length, 0.9 * down / length
    tip_x, tip_y = x + right, y + down
    pen.stroke([(x, y), (tip_x, tip_y)], colour, 0.35)
    pen.stroke([(tip_x - dx - dy, tip_y - dy - dx), (tip_x, tip_y), (tip_x - dx + dy, tip_y - dy + dx)], colour, 0.35)


def draw_cell(pen: Pen, rect: Rect, token: str, zone: str) -> None:
    tones = pen.tones(zone)
    pen.box(rect, tones.mid if token == HAMSTER else WHITE, tones.dark, CELL_LINE_MM)
    if token == HAMSTER:
        pen.picture("hamster", rect.grown(-rect.width / 14))
        return
    almonds, icon = badges_of(token)
    if almonds:
        draw_almond(pen, badge_rect(rect), almonds)
    if icon:
        pen.picture(ICON_PICTURES[icon], badge_rect(rect, second=bool(almonds)))


def draw_badge(pen: Pen, rect: Rect, token: str) -> None:
    """Draws one almond or one icon."""
    almonds, icon = badges_of(token)
    if icon:
        pen.picture(ICON_PICTURES[icon], rect)
    else:
        draw_almond(pen, rect, almonds)


def draw_almond(pen: Pen, rect: Rect, points: int) -> None:
    pen.picture("almond", rect)
    size = (8.5 if points < 10 else 7) * max(1, rect.width / 5)
    pen.text(str(points), rect.centre[0], rect.y + rect.height * 0.59, size, WHITE, bold=True, align="centre")


def draw_seat(pen: Pen, seat: int, x: float, y: float, radius: float, filled: bool = True) -> None:
    dark = pen.tones().dark
    pen.disc(x, y, radius, dark if filled else WHITE, dark)
    pen.text(str(seat), x, y, max(7, radius * 3.8), WHITE if filled else dark, bold=True, align="centre")


def draw_title(pen: Pen, texts: list[str], x: float, middle: float, size: float, colour: str) -> float:
    """Draws the first language large, and a second one smaller beside it. Returns where they end."""
    for index, text in enumerate(texts):
        scale = 0.75 if index else 1.0
        x = pen.text(text, x, middle + size * (1 - scale) / 9, size * scale, colour, bold=True) + 1.5
    return x


def draw_table_sign(pen: Pen, rect: Rect, table: int) -> None:
    tones = pen.tones("pine")
    pen.box(rect, tones.mid, tones.dark, 0.5, radius=2.5)
    pen.paragraph(pen.lines("terms.table", table=table), rect.grown(-1), 11.5, tones.dark, bold=True, align="centre")


def draw_address_code(pen: Pen, rect: Rect, url: str) -> None:
    pen.box(rect.grown(QUIET_MM), WHITE, radius=1)
    pen.modules(rect, segno.make_qr(url, error="l", encoding="utf-8").matrix)


def draw_number(pen: Pen, rect: Rect, number: int, stress: str | None = None) -> None:
    size = max(7.0, min(14.0, rect.width * (2.1 if stress else 1.8)))
    pen.text(str(number), *rect.centre, size, pen.colour(stress or BALLPOINT), bold=bool(stress), align="centre")


def draw_correction(pen: Pen, cell: Rect) -> None:
    """Draws a number scribbled out, and the new one beside it."""
    pen.box(cell, WHITE, pen.tones().dark, CELL_LINE_MM)
    (x, y), unit = cell.centre, cell.width / 12
    zigzag = [(-1.2 if turn % 2 else -4.8, turn * 0.5 - turn % 2 - 2.8) for turn in range(14)]
    pen.stroke([(x + across * unit, y + down * unit) for across, down in zigzag], pen.colour(BALLPOINT), 0.45 * unit)
    draw_number(pen, cell.moved(2.8 * unit, 0), 5)


def draw_cross(pen: Pen, rect: Rect, colour: str, line: float = 0.4) -> None:
    for start in (0, 1):
        pen.stroke(rect.corners[start::2], colour, line)
