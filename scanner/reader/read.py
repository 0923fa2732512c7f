"""Stage 6: the networks' opinion of each box. A glance finds the writing, if there is any, and a close-up reads it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...engine.rules.boxes import Box
from ..pixels import Floats, Pixels
from .cell_input import BLANK, CLASSES, CORRECTED, COVERED, EXTRAS, SHAPE, Use, channels, halved, use_of, windows_round
from .cut import close_ups, cut_all
from .networks import Network, networks

MODEL = Path(__file__).with_name("reader.onnx")

# All chosen on the tuning writers.
_PLAIN = 0.995  # blank, or covered
_PLAIN_BOOST = 1.25  # the quick network is more modest about those than its record warrants
_QUICK_SAY, _CAREFUL_SAY = 0.22, 0.71
_WORTH_OTHER_VIEWS = 0.98
_MOST_VIEWED_AGAIN = 24
_OTHER_VIEWS = ((0.92, 0.06), (1.12, -0.06))  # zoom and turn


class Opinions(NamedTuple):
    """One row a box."""

    scores: Floats  # the logarithms of the classes' chances
    corrected: Floats  # the logit that the number stands beside or over a cancelled one
    shapes: Floats  # of length 1, and close together for one writer's way with one digit; zeros without writing


def read_boxes(grey: Pixels, corners: Floats, boxes: Sequence[Box]) -> Opinions:
    cuts, uses = cut_all(grey, corners), np.array([use_of(box) for box in boxes])
    quick, careful = networks(MODEL)
    glance = quick.answers(channels(halved(cuts)))
    first, corrected, shapes = _scores(glance, uses), glance[:, CORRECTED], np.zeros((len(cuts), SHAPE))
    scores = _PLAIN_BOOST * first
    # A covered box gets no close-up either: from there a coin can pass for a blot, and so for an empty cell.
    if (written := softmax(first)[:, [BLANK, COVERED]].max(axis=1) < _PLAIN).any():
        study = _studied(careful, cuts[written], windows_round(glance[written, EXTRAS:]), uses[written])
        scores[written] = _QUICK_SAY * first[written] + _CAREFUL_SAY * _scores(study, uses[written])
        corrected[written] = study[:, CORRECTED]
        shapes[written] = study[:, EXTRAS:] / np.linalg.norm(study[:, EXTRAS:], axis=1, keepdims=True)
    return Opinions(np.log(softmax(scores)), corrected, shapes)


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


def _studied(careful: Network, cuts: Pixels, windows: Floats, uses: Floats) -> Floats:
    """The hardest boxes get second opinions, from other views."""
    answers = careful.answers(channels(close_ups(cuts, windows)))
    sureness = softmax(_scores(answers, uses)).max(axis=1)
    if len(hard := np.argsort(sureness)[: min(_MOST_VIEWED_AGAIN, np.count_nonzero(sureness < _WORTH_OTHER_VIEWS))]):
        views = (close_ups(cuts[hard], windows[hard] * (1, 1, zoom, zoom), turn) for zoom, turn in _OTHER_VIEWS)
        answers[hard] = np.mean([answers[hard], *(careful.answers(channels(view)) for view in views)], axis=0)
    return answers


def _scores(answers: Floats, uses: Floats) -> Floats:
    by_use = answers[:, :CORRECTED].reshape(-1, len(Use), CLASSES)
    return by_use[np.arange(len(uses)), uses].astype(float)
