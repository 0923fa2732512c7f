"""A player's own sums: the one witness that does not pass through the reading of the cells."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import prod

from .. import thresholds
from ..distributions import Value
from ..rules.boxes import CLAIMED, SCORE_PARTS, Claim
from ..rules.score import Score
from ..rules.sheet import Doubt, Sheet

_FEEDS = {"peanut": {"almonds", "peanut"}, "corn": {"almonds", "corn"}}  # a forest feeds only the almonds


def with_own_sums(sheet: Sheet, right: Mapping[str, Collection[int]]) -> Sheet:
    """Reads each own sum from its digits. It is unsure if it cannot be read, or may be one of the `right` ones."""
    for part, boxes in CLAIMED.items():
        read = [box for box in boxes if box in sheet.evidence]
        row = [dict(sheet.evidence[box].likelihoods) if box in read else {sheet.values.get(box): 1.0} for box in boxes]
        odds = {digits: prod(map(dict.__getitem__, row, digits)) for digits in product(*row)}
        fitting = {digits: p for digits, p in odds.items() if _number(digits) in right[part]}
        may_be_right = sum(fitting.values()) > thresholds.MAY_BE_RIGHT
        digits = max(fitting if may_be_right else odds, key=odds.__getitem__)
        # A part of the right sum is what shows of two digits in one box, or of one on the line between two.
        is_part = not may_be_right and any(str(_number(digits)) in str(each) for each in right[part])
        is_unread = is_part or sum(odds.values()) < 0.5
        values = {box: None if is_unread else digit for box, digit in zip(boxes, digits, strict=True) if box in read}
        sheet = sheet.with_values(values)
        if is_unread or (may_be_right and sum(fitting.values()) < 0.5):
            unsure = (Doubt(box, values[box], round(odds[digits], 3), (), sheet.evidence[box].reason) for box in read)
            sheet = replace(sheet, unsure=(*sheet.unsure, *unsure))
    return sheet


def unread_parts(sheet: Sheet) -> set[str]:
    """Returns the own sums that have an uncertain digit."""
    return {doubt.box.part for doubt in sheet.uncertain if isinstance(doubt.box, Claim)}


def agreeing_parts(sheet: Sheet, score: Score) -> set[str]:
    return {part for part in SCORE_PARTS if sheet.claimed(part) == getattr(score, part)} - unread_parts(sheet)


def vouch_for(zone: str, agreeing: set[str]) -> bool:
    """Says whether these own sums, which agree with ours, would show any cell of the zone that is counted wrongly."""
    return "total" in agreeing or _FEEDS.get(zone, {"almonds"}) <= agreeing


def _number(digits: Sequence[Value]) -> Value:
    text = "".join(str(value) for value in digits if value is not None)
    return int(text) if text else None
