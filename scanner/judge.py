"""Stage 7: from the network's opinions to readings and doubts.

Finding illegal moves is the product's job, so the rules never overrule a clear reading, and never any in silence.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.board import Board
from ..engine.fields import TICKED, kind_of
from ..engine.options import Options
from ..engine.sheet import CROSSED_OUT, HIDDEN, UNCLEAR, Doubt, Sheet
from .cell_input import BLANK, COVERED, CROSSED, NUMBERS, OTHER
from .pixels import Floats
from .plausibility import faults_around, in_range
from .read import Opinions, softmax
from .same_writer import likeness


class Caution(NamedTuple):
    """Chosen on the tuning writers, by `python -m benchmarks.tune`."""

    temperature: float = 0.9
    writer_weight: float = 4.0
    rule_odds: float = 0.03  # of a reading that breaks a rule, against one that does not
    clear: float = 0.9  # by its look alone, above this a reading stands whatever the rules say
    legible: float = 0.7  # by its look alone, below this a reading is a doubt whatever the rules say
    sure: float = 0.97  # all things considered, below this a reading is a doubt


class Evidence(NamedTuple):
    fields: Sequence[str]
    opinions: Opinions
    unseen: Floats


class Readings(NamedTuple):
    values: dict[str, int]
    doubts: tuple[Doubt, ...]
    confidence: dict[str, float]


_TUNED = Caution()
_POSSIBLE = 0.0005
_RARER_THAN_IN_TRAINING = {CROSSED: 0.3, OTHER: 0.15, COVERED: 0.15}


def judge(evidence: Evidence, board: Board | None, options: Options, caution: Caution = _TUNED) -> Readings:
    looks = _by_look(evidence, caution, one_writer=board is not None)
    first = {field: _value(field, int(look.argmax())) for field, look in zip(evidence.fields, looks, strict=True)}
    sheet = Sheet(0).with_values(first)
    doubts, confidence = {}, {}
    # The least sure go first, so that a misreading is mended before it makes its neighbours look wrong.
    for index in np.argsort(looks.max(axis=1), kind="stable").tolist():
        field, look = evidence.fields[index], looks[index]
        weighed = look if look.max() > 1 - _POSSIBLE else _with_rules(field, look, sheet, board, options, caution)
        is_hidden = bool(evidence.unseen[index] or look[COVERED] > 0.3)
        chosen = int((look if look.max() > caution.clear else weighed).argmax())
        reading = _value(field, chosen)
        is_no_die = kind_of(field) == "dice" and reading is not None and not in_range(field, reading, options)
        if is_no_die:
            chosen = OTHER
        if is_no_die or (is_hidden and look[chosen] < 0.5):
            reading = None
        if reading != first[field]:
            sheet = sheet.with_values({field: reading})
        confidence[field] = 0.0 if is_hidden or chosen == OTHER != _tick_class(field) else float(weighed[chosen])
        is_corrected = chosen < NUMBERS and evidence.opinions.corrected[index] > 0.5
        if is_hidden:
            reason = HIDDEN
        elif chosen == CROSSED or is_corrected:
            reason = CROSSED_OUT
        elif confidence[field] < caution.sure or look[chosen] < caution.legible:
            reason = UNCLEAR
        else:
            continue
        others = _alternatives(field, reading, (look + weighed) / 2, options)
        doubts[field] = Doubt(field, reading, round(confidence[field], 3), others, reason)
    return Readings(
        dict(sheet.values), tuple(doubts[field] for field in evidence.fields if field in doubts), confidence
    )


def _by_look(evidence: Evidence, caution: Caution, one_writer: bool) -> Floats:
    scores = evidence.opinions.scores.astype(float) / caution.temperature
    is_tick = np.array([kind_of(field) == "round" for field in evidence.fields])
    for kind, odds in _RARER_THAN_IN_TRAINING.items():
        scores[~is_tick | (kind == COVERED), kind] += np.log(odds)
    if one_writer:
        scores += caution.writer_weight * likeness(softmax(scores) * ~is_tick[:, None], evidence.opinions.features)
    looks = softmax(scores)
    # Any mark in a round's box is a tick.
    ticks = np.zeros_like(looks[is_tick])
    ticks[:, [BLANK, COVERED]] = looks[is_tick][:, [BLANK, COVERED]]
    ticks[:, OTHER] = 1 - ticks.sum(axis=1)
    looks[is_tick] = ticks
    return looks


def _with_rules(
    field: str, look: Floats, sheet: Sheet, board: Board | None, options: Options, caution: Caution
) -> Floats:
    candidates = np.flatnonzero(look > _POSSIBLE / 4).tolist()
    if len(candidates) < 2 or kind_of(field) == "round":
        return look
    faults = np.ones(len(look))
    for candidate in candidates:
        value = _value(field, candidate)
        faults[candidate] = faults_around(field, sheet.with_values({field: value}), board, options)
    faults[candidates] = np.minimum(faults[candidates] - faults[candidates].min(), 1.5)
    faults[:NUMBERS] += [not in_range(field, number, options) for number in range(NUMBERS)]
    weighed: Floats = look * caution.rule_odds ** np.minimum(faults, 1.5)
    return weighed / float(weighed.sum())


def _tick_class(field: str) -> int | None:
    return OTHER if kind_of(field) == "round" else None


def _value(field: str, answer: int) -> int | None:
    if answer == _tick_class(field):
        return TICKED
    return answer if answer < NUMBERS else None


def _alternatives(field: str, reading: int | None, chances: Floats, options: Options) -> tuple[int | None, ...]:
    """The likeliest first. There is always one, so that a person has something to choose."""
    if kind_of(field) == "round":
        return (None if reading else TICKED,)
    ranked = [answer for answer in np.argsort(-chances).tolist() if _value(field, answer) != reading]
    likely = [_value(field, answer) for answer in ranked if chances[answer] > max(0.004, chances[ranked[0]] / 30)]
    fallback = next(answer for answer in ranked if answer >= NUMBERS or in_range(field, answer, options))
    return tuple(dict.fromkeys(likely or [_value(field, fallback)]))[:3]
