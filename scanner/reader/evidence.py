"""From the networks' logits to the likelihoods of each box. What the rules make of them is the engine's business."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from ...engine.distributions import Likelihoods
from ...engine.options import Options
from ...engine.rules.board import FACES, Cell
from ...engine.rules.boxes import TICKED, Box, Claim, Die, Tick, enterable, zone_of
from ...engine.rules.sheet import Entries, Evidence, Look, Reason
from ...engine.rules.zones import allowed_numbers
from ...engine.thresholds import PLAIN
from .. import thresholds
from ..pixels import Floats
from .ink import pen_darkness
from .inputs import BLANK, CLASSES, COVERED, CROSSED, NUMBERS, OTHER, rows_by_hand
from .networks import NetworkOutput, softmax

_EMPTY = NUMBERS  # the column after the numbers
_DECIMALS = 6


class ReadBoxes(NamedTuple):
    """One row a box."""

    boxes: Sequence[Box]
    output: NetworkOutput
    unseen: Floats  # covered, burnt out or outside the picture
    washed_out: Floats  # faint writing would not show there


def entries_of(read: ReadBoxes) -> Entries:
    """Returns the evidence of every box, except those that are plainly blank."""
    output, classes = read.output, _class_probabilities(in_own_hand(read))
    is_cell, kinds = np.array([isinstance(box, Cell) for box in read.boxes]), classes.argmax(axis=1)
    darkness = output.ink.darkness - output.ink.darkness.min()  # less the paper's grain
    is_inked = is_cell & (darkness > thresholds.INKED)
    # What is far fainter than the sheet's pen was rubbed out, or shows through.
    is_faint = darkness < thresholds.FAINT * pen_darkness(darkness, is_cell & (kinds < NUMBERS))
    is_number = (classes[:, :NUMBERS].sum(axis=1) > 0.5) & ~is_faint
    is_covered = read.unseen | (classes[:, COVERED] > thresholds.SEEMS_COVERED)
    is_hidden = is_covered | (is_cell & read.washed_out & ~is_number)
    is_mark = ~is_number & is_cell & (is_inked | (kinds != BLANK))
    usual_slant = median(output.ink.slant[is_number & ~output.ink.is_straight].tolist() or [0])
    is_slash = output.ink.is_straight & (output.ink.slant > max(0, usual_slant) + thresholds.SLANTED)
    is_cancelled = (kinds == CROSSED) | ((kinds < NUMBERS) & (output.corrected > 0))
    classes[is_faint & ~is_cell & ~is_hidden & [not isinstance(box, Tick) for box in read.boxes]] = np.eye(CLASSES)[
        BLANK
    ]

    evidence: dict[Box, Evidence] = {}
    for row in np.flatnonzero(is_hidden | is_mark | (classes[:, BLANK] < PLAIN)).tolist():
        box = read.boxes[row]
        reason = Reason.HIDDEN if is_hidden[row] else Reason.CROSSED_OUT if is_cancelled[row] else Reason.UNCLEAR
        if isinstance(box, Tick | Claim):  # a cancelling means nothing of its own in these
            likelihoods = (_sum_digit if isinstance(box, Claim) else _tick)(classes[row], is_hidden[row])
            evidence[box] = Evidence(likelihoods, reason if is_hidden[row] else Reason.UNCLEAR)
        elif isinstance(box, Die):
            evidence[box] = Evidence(_die(classes[row]), reason)
        elif is_hidden[row]:
            evidence[box] = Evidence(_hidden_cell(classes[row]), reason)
        elif is_mark[row]:
            evidence[box] = Evidence(_mark(output.logits[row], output.as_die[row], is_faint[row]), reason, Look.MARK)
        else:
            evidence[box] = Evidence(_cell(classes[row], is_slash[row]), reason)
    return Entries(evidence=evidence).before_inference()


def in_own_hand(read: ReadBoxes) -> Floats:
    """Returns the logits again, after comparing each box's embedding with those of its writer's other boxes."""
    logits, has_a_close_up = read.output.logits.copy(), read.output.embeddings.any(axis=1) & ~read.unseen
    hands = ([row for row in rows if has_a_close_up[row]] for rows in rows_by_hand(read.boxes))
    for rows in filter(None, hands):
        odds = np.ones((len(rows), CLASSES))
        odds[:, :NUMBERS] = thresholds.OUT_OF_RANGE_ODDS
        for place, row in enumerate(rows):
            usual = _usual_numbers(read.boxes[row])
            odds[place, usual.start : usual.stop] = 1
        own = read.output.logits[rows], read.output.embeddings[rows]
        for _ in range(thresholds.SAME_HAND_PASSES):
            logits[rows] = _compared(*own, softmax(logits[rows] + np.log(odds)))
    return logits


def _usual_numbers(box: Box) -> range:
    """Returns what a box of its kind takes under any rule options, since a reading must not depend on them."""
    if not (zone := zone_of(box)):
        return enterable(box)
    return range(FACES.start, allowed_numbers(zone, Options()).stop)


def _compared(logits: Floats, embeddings: Floats, believed: Floats) -> Floats:
    """Raises each number's logit by this box's mean similarity to the writer's other boxes that hold it."""
    holds = believed[:, :NUMBERS]
    others = np.maximum(holds.sum(axis=0) - holds, 0)
    summed = embeddings @ (embeddings.T @ holds) - holds
    similarity = (summed - thresholds.UNRELATED * others) / (others + thresholds.FEW_BOXES)
    weight = thresholds.SAME_HAND * _steadiness(summed, holds, others)
    before = logits[:, :NUMBERS]
    after = before + weight * similarity * (1 + thresholds.STEEPNESS * np.maximum(similarity, 0))
    gained = np.logaddexp.reduce(after, axis=1) - np.logaddexp.reduce(before, axis=1)
    return np.column_stack([after - thresholds.ONLY_WHICH * gained[:, None], logits[:, NUMBERS:]])


def _steadiness(summed: Floats, holds: Floats, others: Floats) -> float:
    """Rates from 0 to 1 how alike a writer's digits are. Where a parent has helped a child, similarity says little."""
    if not (weights := holds * (others > 0.5)).any():
        return 0
    usual = np.average(summed / np.maximum(others, 0.5), weights=weights)
    return float(np.interp(usual, (thresholds.ERRATIC, thresholds.STEADY), (0, 1)))


def _class_probabilities(logits: Floats) -> Floats:
    """Applies play's class priors in place of training's, and smooths for hands that the networks have not met."""
    odds = np.ones(CLASSES)
    odds[[BLANK, CROSSED]] = thresholds.BLANK_ODDS, thresholds.CROSSED_ODDS
    odds[[OTHER, COVERED]] = thresholds.OTHER_ODDS
    classes = softmax(logits.astype(float) + np.log(odds))
    vague = softmax(logits[:, :NUMBERS] / thresholds.VAGUE_TEMPERATURE)
    classes[:, :NUMBERS] += thresholds.ODD_HAND * (
        classes[:, :NUMBERS].sum(axis=1, keepdims=True) * vague - classes[:, :NUMBERS]
    )
    return classes


def _cell(classes: Floats, is_slash: bool) -> Likelihoods:
    """Returns the likelihoods of a blank or a number. The less it is like any two numbers, the likelier it is none."""
    numbers = classes[:NUMBERS]
    is_odd = thresholds.SHAPELESS * np.sort(numbers)[:-2].sum()
    numbers = numbers * (1 - (thresholds.SHAPELESS if is_slash and numbers.argmax() == 1 else is_odd))
    return _ranked(np.append(numbers, 1 - numbers.sum()), thresholds.MOST_LIKELIHOODS)


def _mark(as_cell: Floats, as_die: Floats, is_faint: bool) -> Likelihoods:
    """Returns the first guess at ink that is no ordinary number. A die's logits read through a stroke, up to 6."""
    is_struck = not is_faint and 1 < as_die.argmax() < NUMBERS  # to them, a bare X or tick is a struck 1
    counts = thresholds.STRUCK_COUNTS if is_struck else thresholds.MARK_COUNTS
    numbers = softmax(np.stack([as_cell, as_die])[:, :NUMBERS]).mean(axis=0)
    return _ranked(np.append(counts * numbers, 1 - counts), thresholds.MOST_LIKELIHOODS)


def _hidden_cell(classes: Floats) -> Likelihoods:
    """Returns what can be made out of a number. The rest may be anything."""
    numbers = classes[:NUMBERS] * thresholds.HIDDEN_NUMBER_TRUSTED
    values = np.append(numbers * (numbers > 1 / NUMBERS), thresholds.HIDDEN_IS_EMPTY * (1 - numbers.sum()))
    return _ranked(values, thresholds.MOST_LIKELIHOODS)


def _die(classes: Floats) -> Likelihoods:
    """Returns the likelihoods of the faces and of a blank. What is missing from 1 is a scribble."""
    values = np.zeros(_EMPTY + 1)
    values[FACES.start : FACES.stop], values[_EMPTY] = classes[FACES.start : FACES.stop], classes[BLANK]
    return _ranked(values, len(FACES) + 1)


def _sum_digit(classes: Floats, is_hidden: bool) -> Likelihoods:
    """Returns the likelihoods of a digit. What is missing from 1 is writing across the boxes, or two digits in one."""
    whole = classes.sum() + classes[OTHER] * (1 / thresholds.OTHER_ODDS - 1)
    values = np.append(classes[:NUMBERS], classes[BLANK] + classes[CROSSED]) / whole
    values *= thresholds.NEGLIGIBLE if is_hidden else 1
    return _ranked(values, thresholds.MOST_LIKELIHOODS)


def _tick(classes: Floats, is_hidden: bool) -> Likelihoods:
    """Returns the likelihoods of a tick, which any mark is, and of a blank."""
    marked = 1 - classes[[BLANK, COVERED, OTHER]].sum() + classes[OTHER] / thresholds.OTHER_ODDS
    values = np.zeros(_EMPTY + 1)
    values[[TICKED, _EMPTY]] = marked, classes[BLANK] + classes[COVERED] * is_hidden
    return _ranked(values / values.sum(), 2)


def _ranked(values: Floats, most: int) -> Likelihoods:
    """Returns the likeliest values with their probabilities: at least one, and none of zero."""
    each = values.tolist()
    listed = [at for at in (-values).argsort(kind="stable")[:most].tolist() if each[at] > thresholds.NEGLIGIBLE] or [
        _EMPTY
    ]
    rounded = [(None if at == _EMPTY else at, round(each[at], _DECIMALS)) for at in listed]
    return tuple(pair for pair in rounded if pair[1]) or ((None, 10**-_DECIMALS),)
