"""Reads a sheet's boxes together: each posterior comes from the photo, the rules, and the answers given so far."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from .. import thresholds
from ..distributions import Distribution, Observation, Value, likeliest, normalised, over_all_values
from ..options import Options
from ..rules.board import Board, Cell
from ..rules.boxes import CORN_HEADER, Box, zone_of
from ..rules.score import score_alone
from ..rules.sheet import Reason, Sheet
from ..rules.zones import check_placement, rules_of
from ..rules.zones.base import Observations
from .logs import with_dice_and_ticks
from .own_sums import own_sums_differ, with_own_sums
from .readings import Estimate, with_estimates


class Inference(NamedTuple):
    sheet: Sheet  # with each box at its new reading, and the open ones among the unsure
    estimates: dict[Box, Estimate]  # of the open cells and thick boxes
    observed: Observations

    def may_be_miscounted(self, box: Box) -> bool:
        """Taken for empty though it may hold a number, or the other way round."""
        is_empty = box not in self.sheet.values
        return isinstance(box, Cell) and abs(self.observed[box].empty - is_empty) > thresholds.MISCOUNTED


def infer(board: Board, options: Options, sheet: Sheet) -> Inference:
    """Inference is slow, so plain boxes are taken as seen, unless their zone has a fault or an own sum differs."""
    seen = with_dice_and_ticks(sheet.before_inference())
    sureness = {box: evidence.sureness for box, evidence in seen.evidence.items() if zone_of(box)}
    faulty = {zone_of(fault.boxes[0]) for fault in check_placement(board, seen, options)}
    for suspect in (faulty, {zone.name for zone in board.zones}):
        unsettled = [
            box
            for box, p in sureness.items()
            if p < (thresholds.CERTAIN if zone_of(box) in suspect else thresholds.PLAIN)
        ]
        estimates, observed = estimate_zones(board, options, seen, unsettled)
        read = seen.with_values({box: estimate.reading for box, estimate in estimates.items()})
        score = score_alone(board, read)
        read = with_own_sums(read, score, options)
        if not (sums_differ := own_sums_differ(read, score)):
            break

    inference = Inference(read, estimates, observed)
    accused = {box for fault in check_placement(board, read, options) for box in fault.boxes}
    still_open = {
        box: estimate
        for box, estimate in estimates.items()
        if seen.evidence[box].reason is Reason.HIDDEN
        or estimate.reading != observed[box].top  # the rules never overrule a photo in silence
        or estimate.risk > (thresholds.ACCUSING if box in accused else thresholds.LISTED)
        or (sums_differ and inference.may_be_miscounted(box))
    }
    return Inference(with_estimates(read, still_open), still_open, observed)


def estimate_zones(
    board: Board, options: Options, sheet: Sheet, unsettled: Iterable[Box]
) -> tuple[dict[Box, Estimate], Observations]:
    in_zones: tuple[Box, ...] = (*board.cells, *CORN_HEADER)
    observed = {box: _certain(sheet.values.get(box), thresholds.SLIP) for box in in_zones}
    for doubt in sheet.uncertain:  # without evidence, each of its offers is as likely
        if zone_of(doubt.box):
            observed[doubt.box] = Observation(normalised(dict.fromkeys(doubt.offers, 1.0)), is_open=False)
    observed |= {box: Observation(_with_answers(box, sheet), is_open=True) for box in unsettled}
    for group in linked_boxes(board, options, observed, {box: each.top for box, each in observed.items()}):
        observed |= _tempered(group, observed)
    estimates = {}
    for zone in board.zones:
        for box, prior in rules_of(zone.name, options).priors(zone, observed):
            posterior = observed[box].posterior(prior)
            estimates[box] = Estimate(_reading(box, sheet, posterior), posterior)
    return dict(sorted(estimates.items(), key=lambda pair: pair[0].field)), observed


def linked_boxes(
    board: Board, options: Options, observed: Observations, values: Mapping[Box, Value]
) -> Iterator[tuple[Box, ...]]:
    for zone in board.zones:
        yield from rules_of(zone.name, options).linked(zone, observed, values)


@lru_cache(maxsize=256)
def _certain(value: Value, _slip: float) -> Observation:
    """Shared, since its emission is slow to work out. That depends on the slip rate, which the tuner varies."""
    return Observation({value: 1.0}, is_open=False)


def _with_answers(box: Box, sheet: Sheet) -> Distribution:
    """An answer about a similar box is evidence for this one."""
    answered = sheet.corrected.difference(doubt.box for doubt in sheet.doubts)
    answers = {sheet.values.get(other) for other in sheet.evidence[box].similar if other in answered}
    seen = over_all_values(sheet.evidence[box].likelihoods)
    return normalised({value: p * (thresholds.ANSWER_ODDS if value in answers else 1) for value, p in seen.items()})


def _tempered(group: Iterable[Box], observed: Observations) -> dict[Box, Observation]:
    """One writer repeats one odd shape, so boxes that look alike and must be alike are not independent evidence."""
    written = {box: observed[box] for box in group if observed[box].is_open and observed[box].top is not None}
    alike = Counter(each.top for each in written.values())
    return {
        box: Observation(each.seen, is_open=True, weight=1 / (1 + thresholds.REPEAT * (alike[each.top] - 1)))
        for box, each in written.items()
        if alike[each.top] > 1
    }


def _reading(box: Box, sheet: Sheet, posterior: Distribution) -> Value:
    """Finding illegal moves is the product's job, so the rules never overrule a clear photo, nor invent a number."""
    evidence = sheet.evidence[box]
    top = likeliest(over_all_values(evidence.likelihoods))
    if evidence.reason is Reason.HIDDEN:
        return top if evidence.sureness > thresholds.MADE_OUT else None
    return top if evidence.sureness > thresholds.CLEAR else likeliest(posterior)
