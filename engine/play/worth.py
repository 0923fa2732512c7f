"""A bot's rough idea of what each cell is worth, in points."""

from ..board import FIELD_ZONES, WHEEL, Board, Cell
from ..options import Options

_FREE_NUMBER = {"P": 1.2, "C": 1.3, "M": 1.7, "N": 2.6, WHEEL: 2.6}
_CORN_MAJORITY_SHARE = 0.45
_STEP_TOWARDS_NOTHING_YET = 0.3


def immediate_worth(board: Board) -> dict[Cell, float]:
    """What writing there gives at once."""

    def worth(cell: Cell) -> float:
        points = board.almonds(cell) + (cell.zone in FIELD_ZONES) + _CORN_MAJORITY_SHARE * (cell.zone == "corn")
        return points + _FREE_NUMBER.get(board.token(cell), 0.0) or _STEP_TOWARDS_NOTHING_YET

    return {cell: worth(cell) for cell in board.cells}


def eventual_worth(board: Board, options: Options) -> dict[Cell, float]:
    """Also counts what a cell leads to: a forest cell is worth the best average of a run that starts with it."""
    now = immediate_worth(board)
    worth = {}
    for zone in board.zones:
        if zone.name in FIELD_ZONES:
            neighbours = zone.neighbours(options)
            for cell in zone.cells:
                worth[cell] = now[cell] + 0.15 * max([0.0, *(now[other] - now[cell] for other in neighbours[cell])])
            continue
        for line in zone.lines:
            for start, cell in enumerate(line):
                ends = range(start + 1, len(line) + 1)
                worth[cell] = max(sum(now[other] for other in line[start:end]) / (end - start) for end in ends)
    return worth
