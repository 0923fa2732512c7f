"""The player's own sums: read where they are plain, and otherwise ignored. Nobody is ever asked about one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

import numpy as np

from ...engine.asking.caution import Caution
from ...engine.asking.chances import Chances, Value, likeliest
from ...engine.options import Options
from ...engine.rules.boxes import CLAIMED, Claim
from ...engine.rules.doubts import Reason
from ...engine.rules.score import Score
from ...engine.rules.table import FACES
from ..reader.cell_input import BLANK, CROSSED, NUMBERS, OTHER
from .alone import read_alone
from .calibration import Calibration
from .looks import Appearance, value_at
from .readings import Reading

Row = tuple[Value, ...]

# How likely each kind of row is before looking.
_RIGHT, _LEFT_OUT, _OTHER_MAJORITY, _LOOSE = 0.8, 0.1, 0.02, 0.004
_MISADDED, _FAR_OUT, _STRANGE = 0.004, 0.0002, 0.00001
_NEAR = 10  # points
_MOST_CANDIDATES = 4
_POSSIBLE = 1e-5


def read_own_sums(
    claims: Mapping[Claim, int],
    seen: Appearance,
    score: Score,
    options: Options,
    calibration: Calibration,
    caution: Caution,
) -> Iterator[Reading]:
    """`score` is without majorities."""
    looks = {part: [_look(claims[box], seen, calibration) for box in boxes] for part, boxes in CLAIMED.items()}
    by_look = {part: _number([likeliest(look) for look in row]) for part, row in looks.items() if _loose(row) < 0.5}
    for part, boxes in CLAIMED.items():
        if part in by_look:
            yield from _read_row(boxes, looks[part], _expected(part, score, by_look, options), calibration, caution)
        else:
            yield from (Reading(box, None, 0.0) for box in boxes)


def _look(index: int, seen: Appearance, calibration: Calibration) -> Chances:
    """What is missing from 1 is the chance that this is no box with a number of its own."""
    classes = seen.classes[index].copy()
    classes[OTHER] /= calibration.other_odds  # it is as common here as in training
    values = np.append(classes[:NUMBERS], classes[BLANK] + classes[CROSSED]) / classes.sum()
    values *= _POSSIBLE if seen.hidden[index] else 1
    first, *others = np.argsort(-values, kind="stable")[:_MOST_CANDIDATES].tolist()
    return {value_at(at): float(values[at]) for at in (first, *others) if at == first or values[at] > _POSSIBLE}


def _loose(looks: Sequence[Chances]) -> float:
    """The chance that the row is covered, crammed into one box, or written across the lines."""
    return max(0.0, 1 - prod(sum(look.values()) for look in looks))


def _expected(part: str, score: Score, by_look: Mapping[str, Value], options: Options) -> dict[int, float]:
    """The sums that would be right. Majorities are not known here, but the two last rows should agree on them."""
    base: int = getattr(score, part)
    if part not in ("majority", "total"):
        return {base: _RIGHT}
    expected = {base + won * options.points_a_majority: _OTHER_MAJORITY for won in range(len(FACES) + 1)}
    if (other := by_look.get("total" if part == "majority" else "majority")) is not None:
        agreeing = other - score.total if part == "majority" else base + other
        expected |= {agreeing: _RIGHT} if agreeing in expected else {}
    return expected


def _read_row(
    boxes: Sequence[Claim],
    looks: Sequence[Chances],
    expected: Mapping[int, float],
    calibration: Calibration,
    caution: Caution,
) -> Iterator[Reading]:
    rows = {
        row: _prior(row, expected) * prod(look[value] for look, value in zip(looks, row, strict=True))
        for row in product(*looks)
    }
    loose = _LOOSE * _loose(looks)
    whole = loose + sum(rows.values())
    allowed = ([value for value, chance in look.items() if chance > caution.clear] or list(look) for look in looks)
    best = max(product(*allowed), key=rows.__getitem__)
    chances: list[Chances] = [defaultdict(float) for _ in boxes]
    for row, weight in rows.items():
        for place, value in enumerate(row):
            chances[place][value] += weight / whole
    # One open digit leaves the whole sum unchecked, so the shakiest bears the chance of a loose row.
    shakiest = min(range(len(boxes)), key=lambda place: (chances[place][best[place]], best[place] is None))
    listed = calibration.listed_digit if _number(best) in (None, *expected) else calibration.accusing
    for place, (box, value) in enumerate(zip(boxes, best, strict=True)):
        chances[place][None if place == shakiest and value is not None else value] += loose / whole
        least_risk = listed if value == likeliest(looks[place]) else 0
        yield read_alone(box, value, chances[place], Reason.UNCLEAR, least_risk)


def _prior(row: Row, expected: Mapping[int, float]) -> float:
    number = _number(row)
    if number is None:
        return _LEFT_OUT
    if number in expected:
        return expected[number]
    if any(abs(number - right) <= _NEAR for right in expected):
        return _MISADDED
    is_digit_a_box = all(value is None or value < 10 for value in row)
    return _FAR_OUT if is_digit_a_box and len(str(number)) >= len(str(min(expected))) else _STRANGE


def _number(row: Sequence[Value]) -> Value:
    digits = "".join(str(value) for value in row if value is not None)
    return int(digits) if digits else None
