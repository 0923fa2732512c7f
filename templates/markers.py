"""The corner markers: where they stand, and what their ids say about the printout.

Printed paper outlives releases, so none of this may change.

- Ids 0-149: each of the 15 plainest printouts has ten of its own.
- Ids 150-559: each of the ten spots has 41 ids, and any other printout is a straight line through them, modulo 41. So
  any two markers name a printout with its table, and every further one confirms it.
- Free for later versions: the lines that are left over, and the ids from 560.
"""

from collections import defaultdict
from enum import Enum
from functools import cache
from itertools import product
from typing import NamedTuple

from ..engine.rules.board import PLAYER_COUNTS, ROUNDS, SEATS
from .geometry import Rect

DICTIONARY = "DICT_APRILTAG_36h11"  # no marker's mirror image is a valid id
MARKER_MM = 12.0
MARKER_MODULES = 8  # with the black border
QUIET_MM = 1.8
LAYOUTS = {"tray": 1, "written": 2}  # by where a player keeps the dice
TABLES = range(1, 31)

_ALONG_TOP_AND_BOTTOM = ((0, 0), (126, 0), (252, 0), (0, 182), (126, 182), (252, 182))
_ON_A_BOARD = {
    1: (*_ALONG_TOP_AND_BOTTOM, (0, 91), (252, 91), (106, 56), (146, 56)),
    2: (*_ALONG_TOP_AND_BOTTOM, (91, 128), (161, 128), (91, 44), (161, 44)),
}
_ON_A_TRACKER = (*_ALONG_TOP_AND_BOTTOM, (0, 79), (252, 79), (0, 143), (252, 143))
MARKERS_PER_PRINTOUT = len(_ON_A_TRACKER)
_IDS_A_SPOT = 41  # a prime, so that two lines cross only once


class Kind(Enum):
    DEFAULT_BOARD = "default"
    CUSTOM_BOARD = "custom"  # the QR code holds the board
    HOUSE_RULES = "house-rules"  # the default board; the QR code holds its rule options
    TRACKER = "tracker"


class PrintoutId(NamedTuple):
    kind: Kind
    number: int  # a board's seat, or a tracker's player count
    layout: int = 1
    table: int | None = None
    rounds: int = ROUNDS  # of a tracker; a board's are in its QR code

    @property
    def markers(self) -> dict[int, Rect]:
        return _markers(self)


_BOARDS = tuple(product((Kind.DEFAULT_BOARD, Kind.CUSTOM_BOARD, Kind.HOUSE_RULES), SEATS))
_TRACKERS = tuple(product((Kind.TRACKER,), PLAYER_COUNTS))
_PLAINEST = tuple(PrintoutId(*each) for each in (*_BOARDS, *_TRACKERS))
_OF_A_TABLE = (
    *(PrintoutId(*board, layout) for layout in (1, 2) for board in _BOARDS),
    *(
        PrintoutId(*tracker, layout, None, rounds)
        for layout, rounds, tracker in product((1, 2), (3, 4, 5, 6), _TRACKERS)
    ),
)
_FIRST_SHARED_ID = len(_PLAINEST) * MARKERS_PER_PRINTOUT


def sheet_of(marker_id: int) -> PrintoutId | None:
    """Returns the printout that has this id to itself, if there is one."""
    return _PLAINEST[marker_id // MARKERS_PER_PRINTOUT] if marker_id < _FIRST_SHARED_ID else None


def printouts_with(marker_id: int) -> list[PrintoutId]:
    return [owner] if (owner := sheet_of(marker_id)) else _sharing().get(marker_id, [])


@cache
def _markers(printout: PrintoutId) -> dict[int, Rect]:
    spots = _ON_A_TRACKER if printout.kind is Kind.TRACKER else _ON_A_BOARD[printout.layout]
    return {id_: Rect(x, y, MARKER_MM, MARKER_MM) for id_, (x, y) in zip(_ids(printout), spots, strict=True)}


def _ids(printout: PrintoutId) -> tuple[int, ...]:
    spots = range(MARKERS_PER_PRINTOUT)
    if printout in _PLAINEST:
        return tuple(_PLAINEST.index(printout) * MARKERS_PER_PRINTOUT + spot for spot in spots)
    line = (printout.table or 0) * len(_OF_A_TABLE) + _OF_A_TABLE.index(printout._replace(table=None))
    slope, start = divmod(line, _IDS_A_SPOT)
    return tuple(_FIRST_SHARED_ID + spot * _IDS_A_SPOT + (start + slope * spot) % _IDS_A_SPOT for spot in spots)


@cache
def _sharing() -> dict[int, list[PrintoutId]]:
    sharing = defaultdict(list)
    for table, each in product((None, *TABLES), _OF_A_TABLE):
        for id_ in _ids(printout := each._replace(table=table)):
            sharing[id_].append(printout)
    return sharing
