"""From a box's posterior to its reading, and to the other values that it may hold."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from .. import thresholds
from ..distributions import Distribution, Value
from ..rules.boxes import Box
from ..rules.sheet import Doubt, Entries, Evidence, Look, Reason

SomeEntries = TypeVar("SomeEntries", bound=Entries)


class Estimate(NamedTuple):
    reading: Value
    posterior: Distribution

    @property
    def risk(self) -> float:
        return 1 - self.posterior.get(self.reading, 0.0)

    def as_doubt(self, box: Box, reason: Reason) -> Doubt:
        others = sorted((value for value in self.posterior if value != self.reading), key=lambda v: -self.posterior[v])
        offered = [value for value in others[: thresholds.MOST_OFFERS] if self.posterior[value] > thresholds.LISTED]
        alternatives = offered or [value for value in others if value is not None][:1]
        return Doubt(box, self.reading, round(1 - self.risk, 3), tuple(alternatives), reason)


def with_estimates(entries: SomeEntries, estimates: Mapping[Box, Estimate]) -> SomeEntries:
    """Gives each box its reading, and lists it as unsure unless the photo shows it well and the rules agree."""

    def is_sure(estimate: Estimate, seen: Evidence) -> bool:
        is_shown = seen.reason is not Reason.HIDDEN and seen.look is not Look.MARK
        is_overruled = seen.look is Look.PLAIN and seen.value != estimate.reading
        return is_shown and not is_overruled and estimate.risk <= thresholds.LISTED

    listed = (
        estimate.as_doubt(box, entries.evidence[box].reason)
        for box, estimate in estimates.items()
        if not is_sure(estimate, entries.evidence[box])
    )
    read = entries.with_values({box: estimate.reading for box, estimate in estimates.items()})
    return replace(read, unsure=tuple(sorted((*entries.unsure, *listed), key=lambda doubt: doubt.box.field)))
