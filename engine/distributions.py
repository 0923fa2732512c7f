"""The observation model: a player means a legal value, now and then slips and writes another, and a photo shows that.

One slip may break several rules, and is paid for once.
"""

from collections.abc import Mapping
from functools import cached_property
from math import prod
from typing import TypeVar

from . import thresholds

Value = int | None  # None is an empty box
Distribution = dict[Value, float]
Likelihoods = tuple[tuple[Value, float], ...]  # likeliest first; the values left out share what is missing from 1

_Key = TypeVar("_Key")

VALUES: tuple[Value, ...] = (None, *range(20))
_SLIPS: Distribution = {
    None: thresholds.SLIP_TO_EMPTY,
    **{n: thresholds.SLIP_TO_USUAL if 1 <= n <= 12 else thresholds.SLIP_TO_OTHER for n in range(20)},
}


def normalised(weights: Mapping[_Key, float]) -> dict[_Key, float]:
    whole = sum(weights.values())
    return {key: weight / whole if whole else 1 / len(weights) for key, weight in weights.items()}


def likeliest(distribution: Distribution) -> Value:
    return max(distribution, key=distribution.__getitem__)


def product_of(first: Distribution, *factors: Distribution) -> Distribution:
    return normalised({value: p * prod(factor[value] for factor in factors) for value, p in first.items()})


def over_all_values(likelihoods: Likelihoods) -> Distribution:
    listed = dict(likelihoods)
    rest = (1 - sum(listed.values())) / max(1, len(VALUES) - len(listed))
    return {value: max(thresholds.FLOOR, listed.get(value, rest)) for value in VALUES}


class Observation:
    """What the photo says of one box."""

    def __init__(self, seen: Distribution, is_open: bool) -> None:
        self.seen, self.is_open, self.top = seen, is_open, likeliest(seen)

    @property
    def empty(self) -> float:
        return self.seen.get(None, 0.0)

    @cached_property
    def emission(self) -> Distribution:
        """Returns the likelihood of the photo, for each value that the player may have meant."""
        likelihood = self._likelihood
        slipped = thresholds.SLIP * sum(_SLIPS.get(value, thresholds.FLOOR) * p for value, p in likelihood.items())
        emission = {value: (1 - thresholds.SLIP) * likelihood.get(value, 0) + slipped for value in VALUES}
        emission[None] -= (1 - thresholds.STRAY) * slipped
        return normalised(emission)

    def posterior(self, prior: Distribution) -> Distribution:
        """Returns the probabilities of what is written here, from those of what the rules and other boxes call for."""
        meant = normalised(prior)
        slip = thresholds.SLIP * (1 - (1 - thresholds.STRAY) * meant.get(None, 0))
        written = {value: (1 - slip) * meant.get(value, 0) + slip * _SLIPS[value] for value in self.seen}
        return product_of(self._likelihood, written)

    @cached_property
    def _likelihood(self) -> Distribution:
        """Returns what was seen, with the networks' own prior divided out."""
        return {value: p * (1 if value is None else thresholds.EMPTY_ODDS) for value, p in self.seen.items()}
