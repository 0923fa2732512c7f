"""Stage 6: the networks' opinion of each box. Most are plain at a glance, and the rest get a close-up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...engine.rules.boxes import Box
from ..pixels import Floats, Pixels
from .cell_input import (
    BLANK,
    CLASSES,
    CORRECTED,
    COVERED,
    CROSSED,
    EXTRAS,
    SHAPE,
    Use,
    channels,
    halved,
    hand_of,
    use_of,
    windows_round,
)
from .cut import close_ups, cut_all
from .networks import Network, networks

MODEL = Path(__file__).with_name("reader.onnx")

# All chosen on the tuning writers.
_PLAIN = 0.995
_PLAIN_BOOST = 1.25  # the quick network is more modest about plain boxes than its record warrants
_WITNESSES = 2  # plain boxes of each number, whose shapes the others are compared with
_QUICK_SAY, _CAREFUL_SAY = 0.22, 0.71
_WORTH_OTHER_VIEWS = 0.98
_MOST_VIEWED_AGAIN = 24
_OTHER_VIEWS = ((0.92, 0.06), (1.12, -0.06))  # zoom and turn


class Opinions(NamedTuple):
    """One row a box."""

    scores: Floats  # the logarithms of the classes' chances
    corrected: Floats  # the logit that the number stands beside or over a cancelled one
    shapes: Floats  # of length 1, and close together for one writer's way with one digit; zeros without a close-up


def read_boxes(grey: Pixels, corners: Floats, boxes: Sequence[Box]) -> Opinions:
    cuts, uses = cut_all(grey, corners), np.array([use_of(box) for box in boxes])
    quick, careful = networks(MODEL)
    glance = quick.answers(channels(halved(cuts)))
    first, corrected, shapes = _scores(glance, uses), glance[:, CORRECTED], np.zeros((len(cuts), SHAPE))
    scores = _PLAIN_BOOST * first
    if closer := list(_worth_a_close_up(softmax(first), boxes)):
        study = _studied(careful, cuts[closer], windows_round(glance[closer, EXTRAS:]), uses[closer])
        scores[closer] = _QUICK_SAY * first[closer] + _CAREFUL_SAY * _scores(study, uses[closer])
        corrected[closer] = study[:, CORRECTED]
        shapes[closer] = study[:, EXTRAS:] / np.linalg.norm(study[:, EXTRAS:], axis=1, keepdims=True)
    return Opinions(np.log(softmax(scores)), corrected, shapes)


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


def _worth_a_close_up(at_a_glance: Floats, boxes: Sequence[Box]) -> Iterator[int]:
    """A plainly covered box is not: from close up a coin can pass for a blot, and so for an empty cell."""
    seen: Counter[tuple[int | None, int]] = Counter()
    kinds, are_plain = at_a_glance.argmax(axis=1).tolist(), (at_a_glance.max(axis=1) > _PLAIN).tolist()
    for row, (box, kind, is_plain) in enumerate(zip(boxes, kinds, are_plain, strict=True)):
        if not is_plain or kind == CROSSED:
            yield row
        elif kind not in (BLANK, COVERED) and seen[hand_of(box), kind] < _WITNESSES:
            seen[hand_of(box), kind] += 1
            yield row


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
