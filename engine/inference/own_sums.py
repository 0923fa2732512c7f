"""A player's own sums: read where they are plain, and then used as evidence. Nobody is ever asked about one."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from math import prod

from .. import thresholds
from ..distributions import Distribution, Value, likeliest
from ..options import Options
from ..rules.board import FACES
from ..rules.boxes import CLAIMED, SCORE_PARTS, Claim
from ..rules.score import Score
from ..rules.sheet import Sheet
from .readings import Estimate, with_estimates

_Digits = tuple[Value, ...]
_PARTS_OF_ONE_SHEET = ("almonds", "peanut", "corn")


def with_own_sums(sheet: Sheet, score: Score, options: Options) -> Sheet:
    """`score` is without majorities. A row that is not one digit to a box is left empty."""
    rows = {part: [_seen(sheet, box) for box in boxes] for part, boxes in CLAIMED.items()}
    as_seen = {part: _number([likeliest(seen) for seen in row]) for part, row in rows.items() if _across(row) < 0.5}
    for part, boxes in CLAIMED.items():
        if part not in as_seen:
            sheet = sheet.with_values({box: None for box in boxes if box in sheet.evidence})
        elif any(box in sheet.evidence for box in boxes):
            expected = _expected(part, score, as_seen, options)
            estimates = _estimates(rows[part], expected)
            listed = _listed_above(_number([each.reading for each in estimates]), expected)
            for box, seen, estimate in zip(boxes, rows[part], estimates, strict=True):
                if box in sheet.evidence:
                    sheet = with_estimates(sheet, {box: estimate}, listed if estimate.reading == likeliest(seen) else 0)
    return sheet


def _listed_above(own: Value, expected: Collection[int]) -> float:
    """A digit on the line between two boxes is easily missed, so a part of the right sum is never called wrong."""
    if own is None or own in expected:
        return thresholds.LISTED_DIGIT
    return -1 if any(str(own) in str(right) for right in expected) else thresholds.ACCUSING


def unread_parts(sheet: Sheet) -> set[str]:
    """Own sums with a digit that is not certain."""
    return {doubt.box.part for doubt in sheet.uncertain if isinstance(doubt.box, Claim)}


def own_sums_differ(sheet: Sheet, alone: Score) -> bool:
    """From a score without majorities. A total that stands by itself can be checked only in the whole game."""
    own = _legible(sheet, SCORE_PARTS, alone)
    agreed = [own[part] == getattr(alone, part) for part in _PARTS_OF_ONE_SHEET if part in own]
    if len(agreed) < len(_PARTS_OF_ONE_SHEET) and "total" in own:
        agreed.append(own["total"] - own.get("majority", 0) == alone.total)
    return not all(agreed)


def own_sums_vouch(sheet: Sheet, read: Score, other: Score) -> bool:
    """For `read`, in every part in which `other` differs. Both are without majorities."""
    own = _legible(sheet, SCORE_PARTS, read)
    if "total" in own and own["total"] - own.get("majority", 0) == read.total and not own_sums_differ(sheet, read):
        return True
    return all(getattr(read, part) in (getattr(other, part), own.get(part)) for part in _PARTS_OF_ONE_SHEET)


def own_sum_odds(sheet: Sheet, read: Score, other: Score, is_final: bool) -> float:
    """For the other score. A step towards the player's sums counts, since several cells may be misread."""
    gained = 0
    for part, own in _legible(sheet, SCORE_PARTS if is_final else _PARTS_OF_ONE_SHEET, read).items():
        now, then = getattr(read, part), getattr(other, part)
        gained += 0 if then == now else 1 if min(now, own) <= then <= max(now, own) else -1
    return thresholds.OWN_SUM_ODDS if gained > 0 else 1 / thresholds.OWN_SUM_ODDS if gained < 0 else 1


def _legible(sheet: Sheet, parts: Collection[str], ours: Score) -> dict[str, int]:
    """An unsure sum may have been read to suit ours, so it counts only where it differs, and is likely read right."""
    unsure = unread_parts(sheet)
    shaky = (doubt.box for doubt in sheet.uncertain if doubt.confidence < thresholds.SUM_LIKELY_READ)
    unlikely = {box.part for box in shaky if isinstance(box, Claim)}
    return {
        part: own
        for part in parts
        if (own := sheet.claimed(part)) is not None and part not in (unsure if own == getattr(ours, part) else unlikely)
    }


def _seen(sheet: Sheet, box: Claim) -> Distribution:
    return dict(sheet.evidence[box].likelihoods) if box in sheet.evidence else {sheet.values.get(box): 1.0}


def _across(row: Sequence[Distribution]) -> float:
    """The probability that the row is covered, crammed into one box, or written across the lines."""
    return max(0.0, 1 - prod(sum(seen.values()) for seen in row))


def _expected(part: str, score: Score, as_seen: Mapping[str, Value], options: Options) -> dict[int, float]:
    """The priors of the right sums. Majorities are not known here, but the last two rows should agree on them."""
    base: int = getattr(score, part)
    if part in _PARTS_OF_ONE_SHEET:
        return {base: thresholds.SUM_RIGHT}
    possible = (base + won * options.points_a_majority for won in range(len(FACES) + 1))
    expected = dict.fromkeys(possible, thresholds.SUM_WITH_OTHER_MAJORITY)
    if (other := as_seen.get("total" if part == "majority" else "majority")) is not None:
        agreeing = other - score.total if part == "majority" else base + other
        expected |= {agreeing: thresholds.SUM_RIGHT} if agreeing in expected else {}
    return expected


def _estimates(row: Sequence[Distribution], expected: Mapping[int, float]) -> list[Estimate]:
    """The likeliest digits that overrule no clear box, with each box's marginal."""
    joint = {
        digits: _prior(digits, expected) * prod(seen[value] for seen, value in zip(row, digits, strict=True))
        for digits in product(*row)
    }
    across = thresholds.SUM_ACROSS_BOXES * _across(row)
    whole = across + sum(joint.values())
    allowed = ([value for value, p in seen.items() if p > thresholds.CLEAR] or list(seen) for seen in row)
    best = max(product(*allowed), key=joint.__getitem__)
    marginals: list[Distribution] = [defaultdict(float) for _ in row]
    for digits, weight in joint.items():
        for marginal, value in zip(marginals, digits, strict=True):
            marginal[value] += weight / whole
    # One open digit leaves the whole sum unchecked, so the shakiest bears the risk that it is written across.
    shakiest = min(range(len(row)), key=lambda place: (marginals[place][best[place]], best[place] is None))
    for place, value in enumerate(best):
        marginals[place][None if place == shakiest and value is not None else value] += across / whole
    return [Estimate(value, dict(marginal)) for value, marginal in zip(best, marginals, strict=True)]


def _prior(digits: _Digits, expected: Mapping[int, float]) -> float:
    number = _number(digits)
    if number is None:
        return thresholds.SUM_LEFT_OUT
    if number in expected:
        return expected[number]
    if any(abs(number - right) <= thresholds.MISADDED_BY for right in expected):
        return thresholds.SUM_MISADDED
    is_usual = all(value is None or value < 10 for value in digits) and len(str(number)) >= len(str(min(expected)))
    return thresholds.SUM_FAR_OUT if is_usual else thresholds.SUM_STRANGE


def _number(digits: Sequence[Value]) -> Value:
    text = "".join(str(value) for value in digits if value is not None)
    return int(text) if text else None
