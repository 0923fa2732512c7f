"""From the network's opinions of one printout to its readings, and the boxes that stay open."""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.asking.caution import CAUTION, Caution
from ...engine.asking.own_sums import may_differ
from ...engine.options import Options
from ...engine.rules.board import Board
from ...engine.rules.boxes import Box, Claim, Die, Tick, zone_of
from ...engine.rules.score import score_alone
from ...engine.rules.sheet import Sheet
from ..pixels import Floats
from ..reader.read import Opinions
from .calibration import CALIBRATION, Calibration
from .dice import read_dice
from .looks import appearance
from .own_sums import read_own_sums
from .readings import Readings, together
from .same_hand import in_own_hand
from .ticks import read_ticks
from .zones import still_open, weigh_zones, zone_readings

__all__ = ["Evidence", "Readings", "judge"]


class Evidence(NamedTuple):
    boxes: Sequence[Box]
    opinions: Opinions
    unseen: Floats


def judge(
    evidence: Evidence,
    board: Board | None,
    options: Options,
    calibration: Calibration = CALIBRATION,
    caution: Caution = CAUTION,
) -> Readings:
    """A tracker has no board."""
    opinions, rows = evidence.opinions, {box: row for row, box in enumerate(evidence.boxes)}
    scores = in_own_hand(evidence.boxes, opinions, evidence.unseen, options, calibration)
    seen = appearance(scores, opinions.corrected, evidence.unseen, calibration)
    found = [
        *read_ticks({box: row for box, row in rows.items() if isinstance(box, Tick)}, seen, calibration),
        *read_dice({box: row for box, row in rows.items() if isinstance(box, Die)}, seen, calibration),
    ]
    if board:
        in_zones = {box: row for box, row in rows.items() if zone_of(box)}
        claims = {box: row for box, row in rows.items() if isinstance(box, Claim)}
        for is_suspect in (False, True):  # look closer if the player's own sums disagree
            weighed = weigh_zones(in_zones, seen, board, options, caution, is_suspect)
            score = score_alone(board, weighed.sheet)
            own = list(read_own_sums(claims, seen, score, options, calibration, caution))
            if not (differs := may_differ(_as_sheet(together(own)), score)):
                break
        opened = still_open(weighed, board, options, calibration, caution, differs)
        found += [*zone_readings(in_zones, weighed, opened, opinions.shapes, calibration), *own]
    return together(sorted(found, key=lambda reading: rows[reading.box]))


def _as_sheet(readings: Readings) -> Sheet:
    return Sheet(0, values=readings.values, doubts=readings.doubts)
