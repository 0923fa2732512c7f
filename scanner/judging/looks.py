"""From the network's classes to what each box may hold, by its look alone."""

from typing import NamedTuple

import numpy as np

from ...engine.rules.doubts import Looks, Reason
from ..pixels import Floats
from ..reader.cell_input import BLANK, COVERED, CROSSED, NUMBERS, OTHER
from ..reader.read import softmax
from .calibration import Calibration

EMPTY = NUMBERS  # the last column of `values`

_BLANK_ODDS = 4  # in play, against in training
_VAGUER = 3  # as a temperature
_FAINT_HINT = 20  # of a number in a cancelled box; one in 10,000 makes it three times as likely as none does
_SEEMS_COVERED = 0.3
_UNSEEN_IS_EMPTY, _DOODLE_IS_EMPTY = 0.3, 0.5
_MADE_OUT = 0.9  # how far a number is believed that shows in a hidden box
_MOST_LISTED = 6
_DIGITS = 6


class Appearance(NamedTuple):
    """One row a box."""

    classes: Floats
    values: Floats  # the chances of 0 to 19, and of an empty box
    hidden: Floats
    corrected: Floats

    def looks(self, index: int) -> Looks:
        row = self.values[index]
        listed = [at for at in np.argsort(-row, kind="stable")[:_MOST_LISTED].tolist() if row[at] > 2 * row.min()]
        looks = ((value_at(at), round(float(row[at]), _DIGITS)) for at in listed or [EMPTY])
        return tuple(look for look in looks if look[1])

    def reason(self, index: int) -> Reason:
        if self.hidden[index]:
            return Reason.HIDDEN
        kind = self.classes[index].argmax()
        return Reason.CROSSED_OUT if kind == CROSSED or (kind < NUMBERS and self.corrected[index]) else Reason.UNCLEAR


def value_at(column: int) -> int | None:
    return None if column == EMPTY else column


def appearance(scores: Floats, corrected: Floats, unseen: Floats, calibration: Calibration) -> Appearance:
    odds = np.ones(scores.shape[1])
    odds[[BLANK, CROSSED]] = _BLANK_ODDS, calibration.crossed_odds
    odds[[OTHER, COVERED]] = calibration.other_odds
    classes = softmax(scores.astype(float) / calibration.temperature + np.log(odds))
    classes = _allowing_for_odd_hands(classes, scores, calibration)
    hidden = unseen.astype(bool) | (classes[:, COVERED] > _SEEMS_COVERED)
    numbers = classes[:, :NUMBERS] * np.where(hidden, _MADE_OUT, 1)[:, None]
    plainly_empty = np.where(hidden, 0, classes[:, BLANK] + classes[:, CROSSED])
    unknown = np.maximum(0, 1 - numbers.sum(axis=1) - plainly_empty)
    empty_share = np.where(hidden, _UNSEEN_IS_EMPTY, _DOODLE_IS_EMPTY)
    any_number = unknown * (1 - empty_share) / NUMBERS
    values = np.column_stack([numbers + any_number[:, None], plainly_empty + unknown * empty_share])
    return Appearance(classes, values, hidden, corrected > 0)


def _allowing_for_odd_hands(classes: Floats, scores: Floats, calibration: Calibration) -> Floats:
    """The networks have not met every hand, so their least chances are too small, though in the right order."""
    as_number = classes[:, :NUMBERS].sum(axis=1)
    mistaken = classes[:, CROSSED] * calibration.not_cancelled * (1 + _FAINT_HINT * as_number**0.25)
    guessed = (mistaken + calibration.odd_hand * as_number)[:, None] * softmax(scores[:, :NUMBERS] / _VAGUER)
    allowed = classes.copy()
    allowed[:, :NUMBERS] = (1 - calibration.odd_hand) * classes[:, :NUMBERS] + guessed
    allowed[:, CROSSED] -= mistaken
    return allowed
