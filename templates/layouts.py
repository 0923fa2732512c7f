"""Where each box stands on a board and on a tracker, in millimetres. Frozen: printed sheets depend on it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from ..engine.rules.board import ROUNDS, TRAY_DICE, ZONES, Board, Cell, Zone
from ..engine.rules.boxes import CLAIMED, CORN_HEADER, NAME, SCORE_PARTS, Box, TrackerDie, dice_log, round_ticks
from .built_in import built_in_board
from .geometry import FRAME, Rect
from .markers import Kind, PrintoutId

NAME_BOX = Rect(62, 0.5, 60, 11)
BOARD_CODE = Rect(114, 15.5, 36, 36)
CODES = {1: BOARD_CODE, 2: Rect(111, 15, 42, 42)}
TRAY = Rect(105, 71, 54, 54)
WRITTEN_TRAYS = Rect(90.5, 59.5, 83, 66.5)
SCORE_PAD = Rect(105, 127, 54, 53)
BADGE_MM = 4.3
HEADING_MM = 15.5  # a zone's title and rule reminder

_GUTTERS = {1: 14.0, 2: 0.0}  # on a panel's outer side, for its almonds and the marker
_PANELS_TOP, _PANELS_HEIGHT, _PANEL_WIDTH, _PANEL_GAP = 14.0, 166.0, 89.0, 2.0
_GRID_WIDTH, _LABELS_MM, _PADDING, _BOX_GAP = 84.0, 3.5, 1.5, 2.0
_LARGEST_CELL, _BADGE_INSET = 14.0, 0.35
_ALMOND_SLIPS = {1: (1.0, 251.0, 15.0, 151.0), 2: (91.0, 161.0, 14.0, 152.0)}  # left and right x, upper and lower y
_DIE_MM, _TRAY_PITCH, _TRAY_TOPS = 8.5, 27.5, (70.0, 100.0)

ROUNDS_AREA = Rect(14.5, 14.0, 235.0, 166.5)

_ROUND_GAP, _LOG_MM, _SEAT_PITCH, _LOGS_BOTTOM = 1.25, 30.0, 32.0, 179.0
_USUAL_DIE, _SMALL_DIE = (10.0, 14.75), (8.5, 12.4)  # side and pitch


class ZoneLayout(NamedTuple):
    panel: Rect
    grid: Rect
    cell_mm: float
    gutter_mm: float

    @property
    def on_the_left(self) -> bool:
        return self.panel.x == 0

    def rect(self, cell: Cell) -> Rect:
        size = self.cell_mm
        return Rect(self.grid.x + cell.column * size, self.grid.y + cell.row * size, size, size)


class BoardLayout(NamedTuple):
    zones: dict[str, ZoneLayout]
    boxes: dict[Box, Rect]

    @property
    def fields(self) -> dict[str, Rect]:
        return {box.field: rect for box, rect in self.boxes.items()}


@lru_cache(maxsize=16)
def board_layout(board: Board, layout: int = 1) -> BoardLayout:
    peanut, pine, macadamia, corn = board.zones
    gutter = _GUTTERS[layout]
    right = FRAME.width - _PANEL_WIDTH - gutter
    zones = dict((*_column(peanut, pine, 0, gutter), *_column(macadamia, corn, right, gutter)))
    boxes: dict[Box, Rect] = {cell: zones[cell.zone].rect(cell) for cell in board.cells}
    boxes |= _corn_boxes(zones["corn"])
    boxes |= {tick: Rect(238 - 11.5 * (board.rounds - tick.round), 3, 9, 9) for tick in round_ticks(board.rounds)}
    boxes[NAME] = NAME_BOX
    for row, part in enumerate(SCORE_PARTS):
        top = SCORE_PAD.y + 1 + 10.25 * row + (part == "total")
        boxes |= {box: Rect(131 + 9 * index, top, 9, 9) for index, box in enumerate(CLAIMED[part])}
    if layout == 2:
        for dice, tray in zip(dice_log(board.rounds), written_trays(board.rounds), strict=False):
            boxes |= {die: tray.ninth(die.place) for die in dice}
    return BoardLayout(zones, boxes)


def written_trays(rounds: int) -> list[Rect]:
    """Returns where the dice are written on a board: two rows of trays.

    With an odd number of rounds, the last is spare.
    """
    columns = ceil(rounds / 2)
    lefts = [WRITTEN_TRAYS.centre[0] + (at - (columns - 1) / 2) * _TRAY_PITCH - 1.5 * _DIE_MM for at in range(columns)]
    return [Rect(left, top, 3 * _DIE_MM, 3 * _DIE_MM) for top in _TRAY_TOPS for left in lefts]


def almond_slips(layout: int) -> dict[str, Rect]:
    """Returns where each zone's almonds are added up. These are not scanned, and so may move."""
    places = product(_ALMOND_SLIPS[layout][:2], _ALMOND_SLIPS[layout][2:])
    return {zone: Rect(x, y, 12, 28) for zone, (x, y) in zip(ZONES, places, strict=True)}


def badge_rect(cell: Rect, second: bool = False) -> Rect:
    """Returns a badge's place: top left, or bottom right beside an almond. Slanted handwriting leaves these corners."""
    if second:
        return Rect(cell.right - _BADGE_INSET - BADGE_MM, cell.bottom - _BADGE_INSET - BADGE_MM, BADGE_MM, BADGE_MM)
    return Rect(cell.x + _BADGE_INSET, cell.y + _BADGE_INSET, BADGE_MM, BADGE_MM)


def _column(upper: Zone, lower: Zone, x: float, gutter: float) -> Iterator[tuple[str, ZoneLayout]]:
    """Lays out two zones that share one side of the page, and the height left over."""
    has_boxes = lower.name == "corn"
    fixed = HEADING_MM + _LABELS_MM + _PADDING
    room = _PANELS_HEIGHT - _PANEL_GAP - 2 * fixed - _BOX_GAP * has_boxes
    fits = min(
        _LARGEST_CELL, room / (upper.rows + lower.rows + has_boxes), _GRID_WIDTH / max(upper.columns, lower.columns)
    )
    size = floor(fits * 4) / 4
    spare = (room - size * (upper.rows + lower.rows + has_boxes)) / 2
    top = _PANELS_TOP
    for zone in (upper, lower):
        boxes = size + _BOX_GAP if zone.name == "corn" else 0
        width, height = zone.columns * size, zone.rows * size
        panel = Rect(x, top, _PANEL_WIDTH + gutter, fixed + boxes + height + spare)
        left = x + _LABELS_MM + (gutter if x == 0 else 0.75) + (_GRID_WIDTH - width) / 2
        grid = Rect(left, top + HEADING_MM + boxes + _LABELS_MM + spare / 2, width, height)
        yield zone.name, ZoneLayout(panel, grid, size, gutter)
        top = panel.bottom + _PANEL_GAP


def _corn_boxes(corn: ZoneLayout) -> dict[Box, Rect]:
    size = corn.cell_mm
    pitch = size + _BOX_GAP
    left = corn.panel.right - corn.gutter_mm - len(CORN_HEADER) * pitch
    top = corn.grid.y - _LABELS_MM - _BOX_GAP / 2 - size
    return {box: Rect(left + index * pitch, top, size, size) for index, box in enumerate(CORN_HEADER)}


def round_column(round_index: int, rounds: int) -> Rect:
    pitch = (ROUNDS_AREA.width + _ROUND_GAP) / rounds
    return ROUNDS_AREA._replace(x=ROUNDS_AREA.x + round_index * pitch, width=pitch - _ROUND_GAP)


def log_top(players: int, seat: int) -> float:
    """Returns the top of a seat's log.

    The logs stand at the foot of the page; fewer players leave more room for the passes above.
    """
    return _LOGS_BOTTOM - _LOG_MM - (players - seat) * _SEAT_PITCH


def tracker_boxes(players: int, rounds: int = ROUNDS) -> dict[Box, Rect]:
    side, pitch = _USUAL_DIE if rounds <= ROUNDS else _SMALL_DIE
    boxes: dict[Box, Rect] = {}
    for seat, round_index, place in product(range(1, players + 1), range(rounds), range(TRAY_DICE)):
        x = round_column(round_index, rounds).centre[0] + 0.375 + (place % 3 - 1.5) * pitch
        y = log_top(players, seat) + _LOG_MM / 2 + (place // 3 - 1.5) * side
        boxes[TrackerDie(round_index + 1, place, seat)] = Rect(x, y, side, side)
    return boxes


def used_spot(die: Rect) -> Rect:
    """Returns the spot to mark a die as used: beside the die's box, so that nobody need strike the number out."""
    size = 0.28 * die.width
    return Rect(die.right + 0.08 * die.width, die.centre[1] - size / 2, size, size)


def kind_of_board(board: Board) -> Kind:
    default = built_in_board()
    if board == default:
        return Kind.DEFAULT_BOARD
    return Kind.HOUSE_RULES if replace(board, options=default.options) == default else Kind.CUSTOM_BOARD


def boxes_on(printout: PrintoutId, board: Board | None = None) -> dict[Box, Rect]:
    """Returns where a printout's boxes are.

    A tracker needs no board. That of layout 2 is only a guide, and has no boxes.
    """
    if printout.kind is not Kind.TRACKER:
        return board_layout(board or built_in_board(), printout.layout).boxes
    return tracker_boxes(printout.number, printout.rounds) if printout.layout == 1 else {}
