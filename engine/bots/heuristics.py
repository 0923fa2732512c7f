"""A bot's estimate of each cell's value in points, and the lookup tables that it builds once for a board."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..options import Options
from ..rules.board import FIELD_ZONES, ICON_ZONES, TRAY_DICE, WHEEL, ZONES, Board, Cell, Zone
from ..rules.zones import rules_of
from ..rules.zones.base import Opening

_FREE_NUMBER = {"P": 1.2, "C": 1.3, "M": 1.7, "N": 2.6, WHEEL: 2.6}
_CORN_MAJORITY_SHARE = 0.15  # of a majority's points, for each cell
_STEP_TOWARDS_NOTHING_YET = 0.3
_STEP_FROM_THE_EASIEST = 0.3
_COMMONEST_SUM = 7


_FAVOURITE_ZONE_BONUS = 10.0  # for each die


def difficulty(cell: Cell, number: int, open_to: Collection[int], options: Options) -> float:
    """Returns how much harder this number makes the rest of its line."""
    if cell.zone == "macadamia":
        return _STEP_FROM_THE_EASIEST * (number - min(open_to))
    if cell.zone == "pine" and options.pine_dice == "sum" and len(open_to) > 1:
        return _STEP_FROM_THE_EASIEST * abs(number - _COMMONEST_SUM)
    return 0.0


def immediate_values(board: Board, options: Options) -> dict[Cell, float]:
    """Returns what writing in each cell gives at once."""

    def value(cell: Cell) -> float:
        majority = _CORN_MAJORITY_SHARE * options.points_a_majority * (cell.zone == "corn")
        points = board.almonds(cell) + (cell.zone in FIELD_ZONES) + majority
        return points + _FREE_NUMBER.get(board.icon(cell) or "", 0.0) or _STEP_TOWARDS_NOTHING_YET

    return {cell: value(cell) for cell in board.cells}


def eventual_values(board: Board, options: Options) -> dict[Cell, float]:
    """Returns what each cell is worth with what it leads to: the best average of a run of cells that starts with it."""
    now = immediate_values(board, options)
    values = {}
    for zone in board.zones:
        onward = _outwards(zone, options) if zone.name in FIELD_ZONES else _along_lines(zone)
        for cell in zone.cells:
            values[cell] = max(total / length for length, total in enumerate(_best_runs(cell, onward, now), 1))
    return values


def _best_runs(start: Cell, onward: Mapping[Cell, Sequence[Cell]], now: Mapping[Cell, float]) -> Iterator[float]:
    """Yields the most that a run of one cell from here can give, then of two, and so on."""
    ends = {start: now[start]}
    while ends:
        yield max(ends.values())
        # In rising order, so that the best way to each cell is the one that stays.
        ends = {
            cell: ends[end] + now[cell] for end in sorted(ends, key=ends.__getitem__) for cell in onward.get(end, ())
        }


def _along_lines(zone: Zone) -> dict[Cell, list[Cell]]:
    return {cell: [after] for line in zone.lines for cell, after in pairwise(line)}


def _outwards(zone: Zone, options: Options) -> dict[Cell, list[Cell]]:
    """Returns each cell's neighbours that are one step further from the hamster."""
    neighbours = zone.neighbours(options)
    onward: dict[Cell, list[Cell]] = {}
    ring, seen = list(zone.hamsters), set(zone.hamsters)
    while ring:
        onward |= {cell: [other for other in neighbours[cell] if other not in seen] for cell in ring}
        ring = sorted({other for cell in ring for other in onward[cell]})
        seen.update(ring)
    return onward


class Payment(NamedTuple):
    squares: int  # a bit for each square of the tray that it empties
    dice: int  # that share the number's values


_FREE = Payment(0, 1)


class _OpeningValues(dict[Opening, tuple[float, dict[int, float]]]):
    """The most that an opening is worth, and its worth with each number."""

    def __init__(self, of_cells: Mapping[Cell, float], options: Options) -> None:
        self._of_cells, self._options = of_cells, options

    def __missing__(self, opening: Opening) -> tuple[float, dict[int, float]]:
        cell, numbers = opening
        by_number = {n: self._of_cells[cell] - difficulty(cell, n, numbers, self._options) for n in sorted(numbers)}
        self[opening] = max(0.0, *by_number.values()), by_number
        return self[opening]


class Heuristics:
    def __init__(self, board: Board, options: Options, values: Mapping[Cell, float], favourite: str | None) -> None:
        self.options = options
        self.rules = {zone: rules_of(zone, options) for zone in ZONES}
        self.values = _OpeningValues(values, options)
        self.bonus = {zone: _FAVOURITE_ZONE_BONUS * (zone == favourite) for zone in ZONES}
        free = {zone: dict.fromkeys(self.rules[zone].numbers, _FREE) for zone in ZONES}
        icons = {cell: icon for cell in board.cells if (icon := board.icon(cell))}
        self.free_numbers = {cell: {zone: free[zone] for zone in ICON_ZONES[icon]} for cell, icon in icons.items()}

        self.squares = {zone: board.squares(zone, options) for zone in ZONES}
        self.zones_at = [[zone for zone in ZONES if at in self.squares[zone]] for at in range(TRAY_DICE)]
        taken = {zone: self.rules[zone].handfuls(self.squares[zone]) for zone in ZONES}
        self.partners = {  # for each square, those whose die may be spent with its own
            zone: [{other for used in taken[zone] if at in used for other in used} - {at} for at in range(TRAY_DICE)]
            for zone in ZONES
        }
        every = [used for zone in ZONES for used in taken[zone]]
        self.payments = {used: Payment(sum(1 << at for at in used), len(used)) for used in every}
        self.demand = {used: (len(used), sum(len(self.zones_at[at]) for at in used)) for used in every}
