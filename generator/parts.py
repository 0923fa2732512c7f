"""Small things that several pages draw: markers, codes, dice, arrows, cells, badges and signs."""

from collections.abc import Iterable, Sequence
from itertools import cycle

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

_CORNER_PIPS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_PIPS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: _CORNER_PIPS,
    5: (*_CORNER_PIPS, (0, 0)),
    6: (*_CORNER_PIPS, (-1, 0), (1, 0)),
}
_CROP_MM, _CROP_PITCH, _BED_MM = 10.0, 12.0, 11.5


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


def draw_crop_beds(pen: Pen, zones: Sequence[str], strip: Rect, obstacles: Iterable[Rect]) -> None:
    """Draws rows of plants down a strip, clear of the obstacles. Each bed grows the next zone's crop."""
    x, stretches = strip.centre[0], [(strip.y, strip.bottom)]
    for rect in obstacles:
        if rect.x < x < rect.right:
            stretches = [part for a, b in stretches for part in ((a, min(b, rect.y)), (max(a, rect.bottom), b))]
    beds = [(start, end) for start, end in stretches if end - start >= _CROP_PITCH]
    for (start, end), zone in zip(beds, cycle(zones)):
        pen.box(Rect(x - _BED_MM / 2, start, _BED_MM, end - start), pen.tones(zone).mid, radius=2.4)
        count = int((end - start) / _CROP_PITCH)
        for index in range(count):
            pen.picture(zone, square(x, start + (index + 0.5) * (end - start) / count, _CROP_MM))


def around_markers(printout: PrintoutId) -> list[Rect]:
    return [rect.grown(QUIET_MM + 0.8) for rect in printout.markers.values()]


def draw_sprout(pen: Pen, rect: Rect, round_index: int, rounds: int) -> None:
    """Draws a sprout that grows from round to round. A crop's picture would seem to say which zone the round is for."""
    size = rect.width * (0.6 + 0.4 * round_index / (rounds - 1))
    pen.picture("sprout", Rect(rect.centre[0] - size / 2, rect.bottom - size, size, size))
