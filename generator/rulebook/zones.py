"""Each zone's rule, with three pictures: the first number, a right one, and a wrong one."""

from typing import NamedTuple

from ...engine.options import Options
from ...engine.rules.board import HAMSTER, PLAIN, Board, Cell, Zone
from ...templates.geometry import Rect
from ...templates.palette import FAULT, GOOD
from ...templates.words import Words, zone_rule
from ..parts import draw_cross, square
from ..pen import Pen
from .parts import draw_piece, draw_prose, draw_thick_boxes

_CELL_MM, _THICK_MM, _CAPTION_MM = 5.6, 4.6, 6.6
_NEWEST = "!"
_DRAWINGS = {
    "peanut": (". . . . / . H 3! . / . . . .", ". . 5 6! / . H 3 2 / . . . .", ". . 5 5! / . H 3 2 / . . . ."),
    "pine": (". . . / . . . / . 6! .", ". . . / . 6! . / 4 6 .", ". 5! . / . 6 . / 4 6 ."),
    "macadamia": ("2! . . . / . . . .", "2 5 5! . / 1 9 . .", "2 5 3! . / 1 9 . ."),
    "corn": (
        ". . . . . / . 4! H . . / . . . . .",
        ". 4 . . . / 4 4 H 2! . / . . . . .",
        ". 4 2! . . / 4 4 H 2 . / . . . . .",
    ),
}
_ASTRAY_CORN = ". 4 . . . / 4 4 H 2 . / 2! . . . ."  # wrong even where one equal neighbour is enough


class Example(NamedTuple):
    name: str
    zone: Zone
    numbers: dict[Cell, int]
    newest: Cell
    is_right: bool

    @property
    def thick_boxes(self) -> list[int]:
        return list(dict.fromkeys(self.numbers.values())) if self.zone.name == "corn" else []


def examples(zone: str, options: Options) -> list[Example]:
    first, right, wrong = _DRAWINGS[zone]
    last = ("astray", _ASTRAY_CORN) if zone == "corn" and options.corn_match == "any" else ("wrong", wrong)
    return [_example(zone, "first", first, True), _example(zone, "right", right, True), _example(zone, *last, False)]


def draw_zone_rules(pen: Pen, words: Words, zone: str, board: Board, panel: Rect) -> None:
    tones, shown = pen.tones(zone), examples(zone, board.options)
    pen.box(panel, tones.pale, tones.dark if pen.mono else tones.mid, 0.3, radius=3)
    pen.picture(zone, square(panel.x + 5.5, panel.y + 4.4, 6.4))
    pen.text(words(f"terms.{zone}"), panel.x + 10, panel.y + 4.4, 12, tones.dark, bold=True)
    inner = panel.grown(-1.5).below(panel.y + 8.2)
    height = shown[0].zone.rows * _CELL_MM + _CAPTION_MM + (_THICK_MM + 1.4) * bool(shown[0].thick_boxes)
    draw_prose(pen, zone_rule(words, zone, board.options), inner._replace(height=inner.height - height))
    width = inner.width / len(shown)
    for index, example in enumerate(shown):
        _picture(pen, words, example, Rect(inner.x + index * width, inner.bottom - height + 0.8, width, height))


def _example(zone: str, name: str, drawing: str, is_right: bool) -> Example:
    rows = [row.split() for row in drawing.split("/")]
    piece = Zone(zone, tuple(tuple(HAMSTER if each == HAMSTER else PLAIN for each in row) for row in rows))
    written = {cell: text for cell in piece.cells if (text := rows[cell.row][cell.column]) != PLAIN}
    (newest,) = (cell for cell, text in written.items() if text.endswith(_NEWEST))
    return Example(name, piece, {cell: int(text.rstrip(_NEWEST)) for cell, text in written.items()}, newest, is_right)


def _picture(pen: Pen, words: Words, example: Example, area: Rect) -> None:
    zone, colour = example.zone, GOOD if example.is_right else FAULT
    left, top = area.centre[0] - zone.columns * _CELL_MM / 2, area.bottom - _CAPTION_MM - zone.rows * _CELL_MM
    if example.thick_boxes:
        draw_thick_boxes(pen, Rect(area.centre[0] - 11, area.y, _THICK_MM, _THICK_MM), example.thick_boxes)
    draw_piece(pen, zone, Rect(left, top, _CELL_MM, _CELL_MM), example.numbers, [example.newest], colour)
    caption = Rect(area.x + 6, area.bottom - _CAPTION_MM + 0.3, area.width - 6, _CAPTION_MM - 0.3)
    _verdict(pen, area.x + 3.6, caption.centre[1], example.is_right, pen.colour(colour))
    pen.paragraph(words(f"rulebook.{zone.name}_{example.name}"), caption, 7.5, spacing=1.1)


def _verdict(pen: Pen, x: float, y: float, is_right: bool, colour: str) -> None:
    if is_right:  # the font has no tick
        pen.stroke([(x - 1.4, y), (x - 0.4, y + 1.2), (x + 1.5, y - 1.3)], colour, 0.6)
    else:
        draw_cross(pen, square(x, y, 2.4), colour, 0.6)
