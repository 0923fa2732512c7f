"""One person writes each digit much alike, so an odd shape is read by the company that it keeps."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ...engine.options import Options
from ...engine.rules.boxes import Box, Tick, enterable, zone_of
from ...engine.rules.placement import allowed_numbers
from ..pixels import Floats
from ..reader.cell_input import CLASSES, NUMBERS, hand_of
from ..reader.read import Opinions, softmax
from .calibration import Calibration

# Fitted on the tuning writers.
_PASSES = 2
_UNRELATED = 0.13  # a likeness that speaks neither for a number nor against it
_STEEPNESS = 2.4  # a close likeness says far more than a loose one
_FEW = 0.16  # boxes; a number that fewer hold has less of a say
_ONLY_WHICH = 0.6  # a cancelled 4 looks like its writer's 4s too, so likeness says less of whether a number stands
_ERRATIC, _STEADY = 0.4, 0.75  # how alike a sheet's boxes of one number are
_ILLEGAL = 0.005  # the odds that a box teaches a number which its place does not allow


def in_own_hand(
    boxes: Sequence[Box], opinions: Opinions, unseen: Floats, options: Options, calibration: Calibration
) -> Floats:
    """The scores again, after comparing each box with the others that its writer filled in."""
    hands = defaultdict(list)
    for row in np.flatnonzero(opinions.shapes.any(axis=1) & ~unseen).tolist():
        if not isinstance(box := boxes[row], Tick):
            hands[hand_of(box)].append(row)
    scores = opinions.scores.copy()
    for rows in hands.values():
        odds = np.ones((len(rows), CLASSES))
        odds[:, :NUMBERS] = _ILLEGAL
        for place, row in enumerate(rows):
            allowed = allowed_numbers(zone, options) if (zone := zone_of(boxes[row])) else enterable(boxes[row])
            odds[place, allowed.start : allowed.stop] = 1
        own = Opinions(*(column[rows] for column in opinions))
        for _ in range(_PASSES):
            scores[rows] = _compared(own, softmax(scores[rows] + np.log(odds)), calibration)
    return scores


def _compared(own: Opinions, believed: Floats, calibration: Calibration) -> Floats:
    """A number gains by how like its other boxes this one is. No box is a witness to itself."""
    holds = believed[:, :NUMBERS]
    others = np.maximum(holds.sum(axis=0) - holds, 0)
    summed = own.shapes @ (own.shapes.T @ holds) - holds
    likeness = (summed - _UNRELATED * others) / (others + _FEW)
    trust = calibration.same_hand * _steadiness(summed, holds, others)
    before = own.scores[:, :NUMBERS]
    after = before + trust * likeness * (1 + _STEEPNESS * np.maximum(likeness, 0))
    gained = np.logaddexp.reduce(after, axis=1) - np.logaddexp.reduce(before, axis=1)
    return np.column_stack([after - _ONLY_WHICH * gained[:, None], own.scores[:, NUMBERS:]])


def _steadiness(summed: Floats, holds: Floats, others: Floats) -> float:
    """From 0 to 1. Where a parent has helped a child, or a hand wavers, likeness says little."""
    if not (weights := holds * (others > 0.5)).any():
        return 0
    usual = np.average(summed / np.maximum(others, 0.5), weights=weights)
    return float(np.interp(usual, (_ERRATIC, _STEADY), (0, 1)))
