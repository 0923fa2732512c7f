"""From the networks' logits to the likelihoods of each box. What the rules make of them is the engine's business."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...engine.distributions import Likelihoods
from ...engine.options import Options
from ...engine.rules.board import FACES, Cell
from ...engine.rules.boxes import TICKED, Box, Claim, Die, Tick, enterable, zone_of
from ...engine.rules.sheet import Entries, Evidence, Mark, Reason, Shape
from ...engine.rules.zones import allowed_numbers
from ...engine.thresholds import CERTAIN, PLAIN
from .. import thresholds
from ..pixels import Floats
from .inputs import BLANK, CLASSES, COVERED, CROSSED, NUMBERS, OTHER, rows_by_hand
from .networks import NetworkOutput, softmax
from .pen import pen_darkness

_EMPTY = NUMBERS  # the column after the numbers
_DECIMALS = 6
_USUAL = np.isin(range(NUMBERS), range(1, 2 * FACES[-1] + 1))


class ReadBoxes(NamedTuple):
    """One row a box."""

    boxes: Sequence[Box]
    output: NetworkOutput
    unseen: Floats


def entries_of(read: ReadBoxes) -> Entries:
    """Every box has evidence, except those that are certainly empty."""
    classes = _class_probabilities(in_own_hand(read))
    hidden = read.unseen.astype(bool) | (classes[:, COVERED] > thresholds.SEEMS_COVERED)
    darkness = _against_the_pen(read, classes)
    is_faint = (darkness < thresholds.FAINT) & ~hidden
    # What shows at all may be a number, whatever the networks say.
    shows = is_faint & (darkness > thresholds.SHOWS) & [isinstance(box, Cell) for box in read.boxes]
    classes[shows] = np.pad(softmax(read.output.logits[shows, :NUMBERS]), ((0, 0), (0, CLASSES - NUMBERS)))
    marks = _marks(read, classes, is_faint)
    classes[is_faint] *= thresholds.FAINT_COUNTS
    classes[is_faint, BLANK] += 1 - thresholds.FAINT_COUNTS
    as_cells, kinds = _cell_likelihoods(classes, hidden), classes.argmax(axis=1)
    is_cancelled = (kinds == CROSSED) | ((kinds < NUMBERS) & (read.output.corrected > 0))
    is_open = ~hidden & (as_cells.max(axis=1) < PLAIN) & [zone_of(box) is not None for box in read.boxes]
    similarity = read.output.embeddings @ read.output.embeddings.T - np.eye(len(read.boxes))
    are_similar = (similarity > thresholds.SIMILAR) & is_open & is_open[:, None]

    evidence = {}
    for row in np.flatnonzero(hidden | (classes[:, BLANK] < CERTAIN)).tolist():
        box = read.boxes[row]
        reason = Reason.HIDDEN if hidden[row] else Reason.CROSSED_OUT if is_cancelled[row] else Reason.UNCLEAR
        if zone_of(box):
            similar = tuple(read.boxes[other] for other in np.flatnonzero(are_similar[row]).tolist())
            likelihoods = _ranked(as_cells[row], thresholds.MOST_LIKELIHOODS, above=2 * as_cells[row].min())
            evidence[box] = Evidence(likelihoods, reason, similar, None if hidden[row] else marks.get(row))
        elif isinstance(box, Die):
            evidence[box] = Evidence(_die(classes[row]), reason)
        else:  # a cancelling means nothing of its own in these
            likelihoods = (_sum_digit if isinstance(box, Claim) else _tick)(classes[row], hidden[row])
            evidence[box] = Evidence(likelihoods, reason if hidden[row] else Reason.UNCLEAR)
    return Entries(evidence=evidence).before_inference()


def _against_the_pen(read: ReadBoxes, classes: Floats) -> Floats:
    """Each box's darkness as a share of the sheet's numbers'. What is far fainter was rubbed out or shows through."""
    darkness = read.output.strokes.darkness - read.output.strokes.darkness.min()  # less the paper's grain
    is_number = (classes[:, :NUMBERS].sum(axis=1) > 0.5) & [isinstance(box, Cell) for box in read.boxes]
    if not (pen := pen_darkness(darkness, is_number)):
        return np.ones(len(darkness))
    return np.where([isinstance(box, Tick) for box in read.boxes], 1, darkness / pen)


def _marks(read: ReadBoxes, classes: Floats, is_faint: Floats) -> dict[int, Mark]:
    """By row, for the cells that may hold something else than they seem to."""
    output, seen = read.output, classes.argmax(axis=1)
    zones = np.array([box.zone if isinstance(box, Cell) else "" for box in read.boxes])
    is_written = (zones != "") & (classes[:, BLANK] < 1 - thresholds.FAINTLY_WRITTEN)
    is_crossed = classes[:, CROSSED] + classes[:, OTHER] > thresholds.PERHAPS_CROSSED
    is_slanted = (output.strokes.breadth < thresholds.STRAIGHT) & (output.strokes.slant > thresholds.SLANTED)
    is_slash = is_written & (seen == 1) & is_slanted
    may_be_a_slash = (seen == 1) & (is_slash.sum() >= thresholds.MANY_SLASHES)
    may_be_a_sign = (seen == 0) | ((zones == "pine") & ((seen == 1) | (seen == 11)))  # a ring, a line, a ditto mark

    def mark(row: int) -> Mark:
        if is_faint[row]:
            return Mark(Shape.FAINT, _if_it_counts(softmax(output.logits[row, :NUMBERS])))
        if is_crossed[row] and not is_slash[row]:
            return _crossing(zones[row], output.logits[row], output.as_die[row])
        return Mark(Shape.STROKE, ((int(seen[row]), 1.0),), round(float(output.strokes.slant[row] * is_slash[row])))

    is_marked = is_written & (is_faint | is_crossed | is_slash | may_be_a_slash | may_be_a_sign)
    return {row: mark(row) for row in np.flatnonzero(is_marked).tolist()}


def _crossing(zone: str, as_cell: Floats, as_die: Floats) -> Mark:
    """A die's logits read through a stroke best, but know only 1 to 6. To them, a bare X or tick is a struck 1."""
    own = softmax(as_cell[:NUMBERS])
    trust = 1 if zone == "pine" else own[FACES.stop :].sum() if zone == "macadamia" else 0
    numbers = trust * own + (1 - trust) * softmax(as_die[:NUMBERS] + thresholds.CELL_WEIGHT_STRUCK * as_cell[:NUMBERS])
    if as_die.argmax() >= NUMBERS:
        return Mark(Shape.BLOT, _if_it_counts(numbers, thresholds.BARE_SAYS_NOTHING))
    if as_die.argmax() == 1:
        return Mark(Shape.CROSS, _if_it_counts(numbers, thresholds.BARE_SAYS_NOTHING))
    return Mark(Shape.STRUCK, _if_it_counts(numbers))


def _if_it_counts(numbers: Floats, vagueness: float = 0) -> Likelihoods:
    """Never so clear that the rules have no say."""
    vagueness = max(vagueness, thresholds.MARKED_MISREAD)
    values = (1 - vagueness) * numbers + vagueness * _USUAL / _USUAL.sum()
    return _ranked(values, NUMBERS, above=thresholds.MARKED_MISREAD / NUMBERS)


def in_own_hand(read: ReadBoxes) -> Floats:
    """The logits again, after comparing each box's embedding with those of its writer's other boxes."""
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
    """What a box of its kind takes under any rule options, since a reading must not depend on them."""
    if not (zone := zone_of(box)):
        return enterable(box)
    return range(FACES.start, allowed_numbers(zone, Options()).stop)


def _compared(logits: Floats, embeddings: Floats, believed: Floats) -> Floats:
    """A number's logit gains by this box's mean similarity to the others that hold it, leaving the box itself out."""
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
    """From 0 to 1. Where a parent has helped a child, or a hand wavers, similarity says little."""
    if not (weights := holds * (others > 0.5)).any():
        return 0
    usual = np.average(summed / np.maximum(others, 0.5), weights=weights)
    return float(np.interp(usual, (thresholds.ERRATIC, thresholds.STEADY), (0, 1)))


def _class_probabilities(logits: Floats) -> Floats:
    """With play's class priors in place of training's, and smoothed for hands that the networks have not met."""
    odds = np.ones(CLASSES)
    odds[[BLANK, CROSSED]] = thresholds.BLANK_ODDS, thresholds.CROSSED_ODDS
    odds[[OTHER, COVERED]] = thresholds.OTHER_ODDS
    if not (logits.argmax(axis=1) == CROSSED).any():
        odds[CROSSED] *= thresholds.FIRST_CANCELLING
    classes = softmax(logits.astype(float) / thresholds.TEMPERATURE + np.log(odds))
    as_number = classes[:, :NUMBERS].sum(axis=1)
    mistaken = classes[:, CROSSED] * thresholds.NOT_CANCELLED * (1 + thresholds.FAINT_HINT * as_number**0.25)
    vague = softmax(logits[:, :NUMBERS] / thresholds.VAGUE_TEMPERATURE)
    classes[:, :NUMBERS] *= 1 - thresholds.ODD_HAND
    classes[:, :NUMBERS] += (mistaken + thresholds.ODD_HAND * as_number)[:, None] * vague
    classes[:, CROSSED] -= mistaken
    return classes


def _cell_likelihoods(classes: Floats, hidden: Floats) -> Floats:
    """Of 0 to 19, and of an empty box. A doodle or a cover may be over anything."""
    numbers = classes[:, :NUMBERS] * np.where(hidden, thresholds.HIDDEN_NUMBER_TRUSTED, 1)[:, None]
    plainly_empty = np.where(hidden, 0, classes[:, BLANK] + classes[:, CROSSED])
    unknown = np.maximum(0, 1 - numbers.sum(axis=1) - plainly_empty)
    empty_share = np.where(hidden, thresholds.HIDDEN_IS_EMPTY, thresholds.DOODLE_IS_EMPTY)
    any_number = unknown * (1 - empty_share) / NUMBERS
    return np.column_stack([numbers + any_number[:, None], plainly_empty + unknown * empty_share])


def _die(classes: Floats) -> Likelihoods:
    """What is missing from 1 is a scribble."""
    values = np.zeros(_EMPTY + 1)
    values[FACES.start : FACES.stop], values[_EMPTY] = classes[FACES.start : FACES.stop], classes[BLANK]
    return _ranked(values, len(FACES) + 1, above=thresholds.NEGLIGIBLE)


def _sum_digit(classes: Floats, is_hidden: bool) -> Likelihoods:
    """What is missing from 1 is writing across the boxes, which is as common here as in training."""
    whole = classes.sum() + classes[OTHER] * (1 / thresholds.OTHER_ODDS - 1)
    values = np.append(classes[:NUMBERS], classes[BLANK] + classes[CROSSED]) / whole
    values *= thresholds.NEGLIGIBLE if is_hidden else 1
    return _ranked(values, thresholds.MOST_SUM_DIGITS, above=thresholds.NEGLIGIBLE)


def _tick(classes: Floats, is_hidden: bool) -> Likelihoods:
    """Any mark is a tick. A doodle is rare in a cell, but not here."""
    marked = 1 - classes[[BLANK, COVERED, OTHER]].sum() + classes[OTHER] / thresholds.OTHER_ODDS
    values = np.zeros(_EMPTY + 1)
    values[[TICKED, _EMPTY]] = marked, classes[BLANK] + classes[COVERED] * is_hidden
    return _ranked(values / values.sum(), 2, above=thresholds.NEGLIGIBLE)


def _ranked(values: Floats, most: int, above: float) -> Likelihoods:
    """Never empty, and never zero."""
    each = values.tolist()
    listed = [at for at in (-values).argsort(kind="stable")[:most].tolist() if each[at] > above] or [_EMPTY]
    rounded = [(None if at == _EMPTY else at, round(each[at], _DECIMALS)) for at in listed]
    return tuple(pair for pair in rounded if pair[1]) or ((None, 10**-_DECIMALS),)
