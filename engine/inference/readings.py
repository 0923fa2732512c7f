"""From a box's posterior to its reading, and to the answers that are offered if it stays open."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from .. import thresholds
from ..distributions import Distribution, Value
from ..rules.boxes import Box
from ..rules.sheet import Doubt, Entries, Reason

SomeEntries = TypeVar("SomeEntries", bound=Entries)


class Estimate(NamedTuple):
    reading: Value
    posterior: Distribution

    @property
    def risk(self) -> float:
        return 1 - self.posterior.get(self.reading, 0.0)


def with_estimates(entries: SomeEntries, estimates: Mapping[Box, Estimate], listed_above: float = -1) -> SomeEntries:
    """Each box gets its reading, and joins the unsure if its risk is high enough."""
    listed = (
        _doubt(box, estimate, entries.evidence[box].reason)
        for box, estimate in estimates.items()
        if estimate.risk > listed_above
    )
    read = entries.with_values({box: estimate.reading for box, estimate in estimates.items()})
    return replace(read, unsure=tuple(sorted((*entries.unsure, *listed), key=lambda doubt: doubt.box.field)))


def _doubt(box: Box, estimate: Estimate, reason: Reason) -> Doubt:
    reading, posterior = estimate
    confidence, is_hidden = posterior.get(reading, 0.0), reason is Reason.HIDDEN
    others = sorted((value for value in posterior if value != reading), key=lambda value: -posterior[value])
    most = thresholds.MOST_OFFERS_HIDDEN if is_hidden else thresholds.MOST_OFFERS
    offered = [value for value in others[:most] if posterior[value] >= thresholds.WORTH_OFFERING * posterior[others[0]]]
    if None in others and None not in offered and posterior[None] >= thresholds.EMPTY_WORTH_OFFERING:
        offered.append(None)
    # A hidden box is read as empty even where it cannot be, and that is then no answer to offer.
    is_placeholder = is_hidden and confidence < thresholds.HIDDEN_READING_WORTH_OFFERING
    ranked = sorted(offered if is_placeholder else [reading, *offered], key=lambda value: -posterior.get(value, 0))
    return Doubt(box, reading, round(confidence, 3), tuple(offered), reason, ranked=tuple(ranked))
