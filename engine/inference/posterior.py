"""Reads a sheet's boxes together: each posterior comes from the photo, the rules, and the answers given so far."""

from functools import lru_cache
from typing import NamedTuple

from .. import thresholds
from ..distributions import Distribution, Observation, Value, likeliest, normalised, over_all_values
from ..options import Options
from ..rules.board import Board
from ..rules.boxes import CORN_HEADER, Box, zone_of
from ..rules.sheet import Evidence, Look, Sheet
from ..rules.zones import rules_of
from .logs import with_dice_and_ticks
from .readings import Estimate, with_estimates


class Inference(NamedTuple):
    sheet: Sheet  # with each box at its new reading, and the uncertain ones among the unsure
    estimates: dict[Box, Estimate]  # of the cells and thick boxes that the photo alone does not settle


def infer(board: Board, options: Options, sheet: Sheet) -> Inference:
    """Makes the first guess at a sheet, from its evidence alone."""
    seen = with_dice_and_ticks(sheet.before_inference())
    estimates = estimate_zones(board, options, seen)
    return Inference(with_estimates(seen, estimates), estimates)


def estimate_zones(board: Board, options: Options, sheet: Sheet) -> dict[Box, Estimate]:
    """Returns the posterior of each cell and thick box. Inference is slow, so plain ones are taken as seen."""
    in_zones: tuple[Box, ...] = (*board.cells, *CORN_HEADER)
    observed = {box: _certain(sheet.values.get(box), thresholds.SLIP) for box in in_zones}
    for doubt in sheet.uncertain:  # without evidence, each of its values is as likely
        if zone_of(doubt.box):
            values = dict.fromkeys((doubt.reading, *doubt.alternatives), 1.0)
            observed[doubt.box] = Observation(normalised(values), is_open=False)
    for box, seen in sheet.evidence.items():
        if zone_of(box) and seen.sureness < thresholds.PLAIN:
            observed[box] = Observation(over_all_values(seen.likelihoods), is_open=True)
    estimates = {}
    for zone in board.zones:
        for box, prior in rules_of(zone.name, options).priors(zone, observed):
            posterior = observed[box].posterior(prior)
            estimates[box] = Estimate(_reading(sheet.evidence[box], observed[box].top, posterior), posterior)
    return estimates


@lru_cache(maxsize=256)
def _certain(value: Value, _slip: float) -> Observation:
    """Returns a shared observation, whose emission is slow to work out and depends on the slip rate."""
    return Observation({value: 1.0}, is_open=False)


def _reading(seen: Evidence, top: Value, posterior: Distribution) -> Value:
    """Picks a box's reading. Finding illegal moves is the product's job, so the rules seldom overrule the photo."""
    if seen.look is Look.COUNTED:
        return likeliest({**posterior, None: 0})
    stands = seen.sureness > thresholds.CLEAR or (posterior[top] > thresholds.STANDS and seen.look is Look.PLAIN)
    return top if stands else likeliest(posterior)
