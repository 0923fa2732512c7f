"""How much a reading goes against the game: the rules as a prior."""

from ..engine.board import ZONES, Board
from ..engine.fields import CORN_HEADER, kind_of
from ..engine.options import Options
from ..engine.rules import allowed_numbers, check_zone
from ..engine.score import score_alone
from ..engine.sheet import Sheet
from ..engine.table import FACES, MAJORITY_POINTS


def in_range(field: str, number: int, options: Options) -> bool:
    kind = kind_of(field)
    if kind in ZONES:
        return number in allowed_numbers(kind, options)
    return number < 10 if kind == "claimed" else number in FACES


def faults_around(field: str, sheet: Sheet, board: Board | None, options: Options) -> int:
    """Broken rules that this field could have a part in, ranges aside. A tracker has no board, and none."""
    kind = kind_of(field).removesuffix("_header")
    if board and kind in ZONES:
        has_boxes = any(box in sheet.values for box in CORN_HEADER)  # many players skip them
        faults = check_zone(board.zone(kind), sheet, options)
        return sum(fault.code != "value-range" and (has_boxes or fault.code != "corn-header") for fault in faults)
    if board and kind == "claimed":
        return _is_misadded(field.split(".")[1], sheet, board)
    return 0


def _is_misadded(part: str, sheet: Sheet, board: Board) -> bool:
    claimed, majority = sheet.claimed(part), sheet.claimed("majority")
    if claimed is None:
        return False
    extra: int = claimed - getattr(score_alone(board, sheet), part)
    if part == "total" and majority is not None:
        return extra != majority
    if part in ("total", "majority"):
        return extra not in range(0, MAJORITY_POINTS * len(FACES) + 1, MAJORITY_POINTS)
    return extra != 0
