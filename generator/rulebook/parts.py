"""What several sections of the rules draw: headings, running text, and a piece of a zone."""

from collections.abc import Collection, Mapping, Sequence

from reportlab.lib.units import mm

from ...engine.rules.board import CORN_BOXES, PLAIN, Cell, Zone, badges_of
from ...templates.geometry import Rect
from ...templates.layouts import badge_rect
from ...templates.palette import WHITE
from ..fonts import SMALLEST_PT, wrap
from ..parts import BALLPOINT, draw_cell, draw_cross, draw_number
from ..pen import Pen

HEADING_MM = 6.8  # with the gap beneath it

_LARGEST_PT, _SPACING, _PARAGRAPH_GAP, _INSET_MM = 9.0, 1.3, 0.9, 1.3


def draw_heading(pen: Pen, text: str, area: Rect) -> Rect:
    """Draws a heading across the top of the area, and returns the rest of it."""
    tones = pen.tones()
    pen.box(area._replace(height=5.8), tones.mid, tones.dark if pen.mono else None, 0.2, radius=1.5)
    pen.text(text, area.x + 2, area.y + 2.9, 10, tones.dark, bold=True)
    return area.below(area.y + HEADING_MM)


def draw_prose(pen: Pen, text: str, area: Rect, size: float | None = None) -> Rect:
    """Draws text from the top, as large as fits, and returns the rest of the area."""
    size = size or largest_size([text], area)
    for paragraph in text.split("\n"):
        room = area._replace(x=area.x + _INSET_MM, width=area.width - 2 * _INSET_MM)
        area = area.below(pen.paragraph(paragraph, room, size, spacing=_SPACING, from_top=True) + _PARAGRAPH_GAP)
    return area


def largest_size(texts: Sequence[str], area: Rect) -> float:
    """Returns the largest type size at which all of them fit the area together."""

    def height(size: float) -> float:
        lines = sum(len(wrap(text, area.width - 2 * _INSET_MM, size)) for text in texts)
        return lines * size * _SPACING / mm + sum(text.count("\n") + 1 for text in texts) * _PARAGRAPH_GAP

    size = _LARGEST_PT
    while size > SMALLEST_PT and height(size) > area.height:
        size -= 0.25
    return size


def draw_piece(
    pen: Pen,
    zone: Zone,
    first: Rect,
    numbers: Mapping[Cell, int],
    stressed: Collection[Cell] = (),
    colour: str = BALLPOINT,
) -> None:
    """Draws a piece of a zone, from its top left cell. Used icons are crossed off, and stressed numbers are bold."""
    for cell in (*zone.cells, *zone.hamsters):
        rect = first.moved(cell.column * first.width, cell.row * first.width)
        draw_cell(pen, rect, zone.token(cell), zone.name)
        if cell in numbers:
            if badges_of(zone.token(cell))[1]:
                draw_cross(pen, badge_rect(rect).grown(-0.4), pen.colour(BALLPOINT), 0.25)
            clear_of_badge = rect if zone.token(cell) == PLAIN else rect.moved(1.4, 1.2)
            draw_number(pen, clear_of_badge, numbers[cell], colour if cell in stressed else None)


def draw_thick_boxes(pen: Pen, first: Rect, numbers: Sequence[int]) -> None:
    for index in range(CORN_BOXES):
        box = first.moved(index * (first.width + 1.2), 0)
        pen.box(box, WHITE, pen.tones("corn").dark, 0.7)
        if index < len(numbers):
            draw_number(pen, box, numbers[index])
