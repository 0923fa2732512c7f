"""One person writes each digit much alike, so an odd shape is read by the company that it keeps."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ...engine.options import Options
from ...engine.rules.board import Cell
from ...engine.rules.boxes import Box, Claim, Tick
from ...engine.rules.placement import allowed_numbers
from ...engine.rules.table import FACES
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
            allowed = _allowed(boxes[row], options)
            odds[place, allowed.start : allowed.stop] = 1
        own = Opinions(*(column[rows] for column in opinions))
        for _ in range(_PASSES):
            scores[rows] = _compared(own, softmax(scores[rows] + np.log(odds)), calibration)
    return scores


def _allowed(box: Box, options: Options) -> range:
    return (
        allowed_numbers(box.zone, options) if isinstance(box, Cell) else range(10) if isinstance(box, Claim) else FACES
    )


def _compared(own: Opinions, believed: Floats, calibration: Calibration) -> Floats:
    """A number gains by how like its other boxes this one is. No box is a witness to itself."""
    holds = believed[:, :NUMBERS]
    others = np.maximum(holds.sum(axis=0) - holds, 0)
    likeness = (own.shapes @ (own.shapes.T @ holds) - holds - _UNRELATED * others) / (others + _FEW)
    before = own.scores[:, :NUMBERS]
    after = before + calibration.same_hand * likeness * (1 + _STEEPNESS * np.maximum(likeness, 0))
    gained = np.logaddexp.reduce(after, axis=1) - np.logaddexp.reduce(before, axis=1)
    return np.column_stack([after - _ONLY_WHICH * gained[:, None], own.scores[:, NUMBERS:]])
