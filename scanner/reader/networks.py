"""The two networks, run by OpenCV. The small one reads every box, and the large one close-ups of the hard ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

import cv2
import numpy as np

from ...engine.rules.board import FACES
from ...engine.rules.boxes import Box
from ...templates.geometry import Rect
from .. import thresholds
from ..pixels import Floats, Pixels
from .ink import Ink, as_if_in_usual_pen, ink_in, pen_darkness
from .inputs import (
    BLANK,
    CLASSES,
    CORRECTED,
    COVERED,
    CROSSED,
    EMBEDDING,
    EXTRAS,
    NUMBERS,
    Use,
    as_input,
    channels,
    close_ups,
    cut_all,
    halved,
    hand_of,
    rows_by_hand,
    use_of,
    windows_round,
)

MODEL = Path(__file__).with_name("reader.onnx")

_OTHER_VIEWS = ((0.92, 0.06), (1.12, -0.06))  # zoom and turn
_ASYMMETRIC = np.array([2, 3, 4, 5, 6, 7, 9])


class Network:
    """Loaded when first asked. A loaded copy serves one thread at a time, so there may be several."""

    def __init__(self, file: Path, batch: int) -> None:
        self.file, self._batch = file, batch
        self._idle: SimpleQueue[cv2.dnn.Net] = SimpleQueue()

    def run(self, inputs: Pixels) -> Floats:
        # Always a full batch: OpenCV plans the network again whenever the input's shape changes.
        padded = np.concatenate([inputs, np.zeros((-len(inputs) % self._batch, *inputs.shape[1:]), np.uint8)])
        try:
            loaded = self._idle.get_nowait()
        except Empty:
            # From bytes, because OpenCV cannot open a Korean path on Windows.
            loaded = cv2.dnn.readNetFromONNX(np.frombuffer(self.file.read_bytes(), np.uint8))
        outputs = []
        for start in range(0, len(padded), self._batch):
            loaded.setInput(as_input(padded[start : start + self._batch]))
            outputs.append(loaded.forward().copy())
        self._idle.put(loaded)
        return np.concatenate(outputs)[: len(inputs)]


class Networks(NamedTuple):
    quick: Network
    careful: Network


@cache
def networks(model: Path) -> Networks:
    """Loads the two networks. `model` is the careful one's file, and the quick one's lies beside it."""
    return Networks(Network(model.with_name("glance.onnx"), batch=8), Network(model, batch=4))


class NetworkOutput(NamedTuple):
    """One row a box."""

    logits: Floats  # the classes' log probabilities
    corrected: Floats  # the logit that the number stands beside or over a cancelled one
    embeddings: Floats  # of length 1, and close together for one writer's way with one digit; zeros without a close-up
    as_die: Floats  # the logits if it were a die, whose number is read through any stroke
    ink: Ink


def read_boxes(
    grey: Pixels, corners: Floats, boxes: Sequence[Box], badges: Sequence[Sequence[Rect]] = ()
) -> NetworkOutput:
    """Runs the networks on each box, and measures its ink. `badges` are printed in it, in shares of the box."""
    cuts, uses = cut_all(grey, corners), np.array([use_of(box) for box in boxes])
    quick, careful = networks(MODEL)
    glance = quick.run(inputs := channels(halved(cuts)))
    ink = ink_in(inputs[:, 0], badges)
    is_written = (softmax(_logits(glance, uses))[:, BLANK] < 0.9) & (uses != Use.TICK)
    if 0 < (pen := pen_darkness(ink.darkness, is_written)) < thresholds.FAINT_PEN:
        cuts = as_if_in_usual_pen(cuts, pen)
        glance = quick.run(channels(halved(cuts)))
    as_die = _logits(glance, np.full_like(uses, Use.DIE))
    first, corrected, embeddings = _logits(glance, uses), glance[:, CORRECTED], np.zeros((len(cuts), EMBEDDING))
    logits = thresholds.GLANCE_WEIGHT_ALONE * first
    if closer := list(_worth_a_close_up(softmax(first), boxes)):
        close = _read_close_ups(careful, cuts[closer], windows_round(glance[closer, EXTRAS:]), uses[closer])
        logits[closer] = thresholds.GLANCE_WEIGHT * first[closer] + thresholds.CLOSE_UP_WEIGHT * _logits(
            close, uses[closer]
        )
        as_die[closer] = thresholds.GLANCE_WEIGHT * as_die[closer] + thresholds.CLOSE_UP_WEIGHT * _logits(
            close, np.full(len(closer), Use.DIE)
        )
        corrected[closer] = close[:, CORRECTED]
        embeddings[closer] = close[:, EXTRAS:] / np.linalg.norm(close[:, EXTRAS:], axis=1, keepdims=True)
    probabilities, areas = softmax(logits), glance[:, EXTRAS:]
    for rows in rows_by_hand(boxes):
        probabilities[rows] = _with_reversed_digits(careful, cuts[rows], areas[rows], uses[rows], probabilities[rows])
    return NetworkOutput(np.log(probabilities), corrected, embeddings, as_die, ink)


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return probabilities


def _worth_a_close_up(at_a_glance: Floats, boxes: Sequence[Box]) -> Iterator[int]:
    """Yields the boxes to read again. A plainly covered one is left out: from close up a coin can pass for a blot."""
    seen: Counter[tuple[int | None, int]] = Counter()
    kinds, are_plain = (
        at_a_glance.argmax(axis=1).tolist(),
        (at_a_glance.max(axis=1) > thresholds.PLAIN_AT_A_GLANCE).tolist(),
    )
    for row, (box, kind, is_plain) in enumerate(zip(boxes, kinds, are_plain, strict=True)):
        if not is_plain or kind == CROSSED:
            yield row
        elif kind not in (BLANK, COVERED) and seen[hand_of(box), kind] < thresholds.REFERENCE_BOXES:
            seen[hand_of(box), kind] += 1
            yield row


def _read_close_ups(careful: Network, cuts: Pixels, windows: Floats, uses: Floats) -> Floats:
    """Reads boxes from close up. The hardest boxes get the mean of several views."""
    outputs = careful.run(channels(close_ups(cuts, windows)))
    sureness = softmax(_logits(outputs, uses)).max(axis=1)
    if len(
        hard := np.argsort(sureness)[
            : min(thresholds.MOST_VIEWED_AGAIN, np.count_nonzero(sureness < thresholds.PLAIN_CLOSE_UP))
        ]
    ):
        views = (close_ups(cuts[hard], windows[hard] * (1, 1, zoom, zoom), turn) for zoom, turn in _OTHER_VIEWS)
        outputs[hard] = np.mean([outputs[hard], *(careful.run(channels(view)) for view in views)], axis=0)
    return outputs


def _with_reversed_digits(careful: Network, cuts: Pixels, areas: Floats, uses: Floats, read: Floats) -> Floats:
    """Reads hard boxes again in a mirror, for a digit that a young child always writes reversed."""

    def mirrored(rows: Floats) -> Floats:
        outputs = careful.run(channels(close_ups(cuts[rows], windows_round(areas[rows]) * (1, 1, -1, 1))))
        return softmax(_logits(outputs, uses[rows]))[:, missing]

    missing = _ASYMMETRIC[(read[:, _ASYMMETRIC] > thresholds.PLAIN_CLOSE_UP).sum(axis=0) <= 1]
    sureness = read[:, :NUMBERS].max(axis=1)
    written = np.flatnonzero(read[:, [BLANK, CROSSED, COVERED]].sum(axis=1) < 0.5)
    # Many a sheet has no 7 or 9, but nearly all have every face of a die.
    is_hard = sureness < (thresholds.PLAIN_AT_A_GLANCE if (missing <= FACES[-1]).any() else thresholds.PLAIN_CLOSE_UP)
    hard = written[is_hard[written]]
    if len(hard) < thresholds.FEWEST_HARD or not len(missing):
        return read
    sample = hard[np.argsort(sureness[hard])][:: -(-len(hard) // thresholds.MIRRORED_FIRST)]
    if mirrored(sample).max() < thresholds.PLAIN_CLOSE_UP:
        return read
    in_mirror, either = mirrored(written), read.copy()
    in_mirror *= (in_mirror[is_hard[written]] > thresholds.PLAIN_CLOSE_UP).any(axis=0)
    odds = in_mirror / (1.001 - in_mirror) * (1.001 - sureness[written, None])
    either[written[:, None], missing] += np.minimum(odds, thresholds.MOST_REVERSED_ODDS)
    return np.asarray(either / either.sum(axis=1, keepdims=True))


def _logits(outputs: Floats, uses: Floats) -> Floats:
    by_use = outputs[:, :CORRECTED].reshape(-1, len(Use), CLASSES)
    return by_use[np.arange(len(uses)), uses].astype(float)
