"""The peanut field: a number differs from every written neighbour."""

from collections.abc import Iterator

from ... import thresholds
from ...distributions import Distribution, product_of
from ..board import FACES, Cell, Zone
from ..boxes import Box
from ..faults import FaultCode, Violation
from .base import Numbers, Observations, clash
from .field import Field


class Peanut(Field):
    def misplaced(self, zone: Zone, numbers: Numbers) -> Iterator[Violation]:
        for a, b in self.touching_pairs(zone, numbers):
            if numbers[a] == numbers[b]:
                yield clash(FaultCode.PEANUT_EQUAL_NEIGHBOUR, "peanut_equal", a, b, n=numbers[a])
        yield from self.detached(zone, numbers, FaultCode.PEANUT_DETACHED)

    def numbers_beside(self, zone: Zone, cell: Cell, around: frozenset[int]) -> frozenset[int]:
        return self.any_number - around

    def priors(self, zone: Zone, observed: Observations) -> Iterator[tuple[Box, Distribution]]:
        """Yields the field's priors by belief propagation, which is exact unless the open cells form a ring."""
        odds, neighbours = self.growth_odds(zone, observed), zone.neighbours(self.options)
        near = {other for cell in odds for other in neighbours[cell]}.union(odds)
        alone = {cell: product_of(_any_face(1, 1), observed[cell].emission) for cell in near}

        def prior(path: tuple[Cell, ...]) -> Distribution:
            expected = _any_face(*odds[path[-1]])
            for other in neighbours[path[-1]]:
                if other not in path:
                    goes_on = other in odds and len(path) < thresholds.PEANUT_REACH
                    belief = product_of(prior((*path, other)), observed[other].emission) if goes_on else alone[other]
                    for face in FACES:
                        expected[face] *= 1 - belief[face]
            return expected

        for cell in odds:
            yield cell, prior((cell,))


def _any_face(empty: float, written: float) -> Distribution:
    return {None: empty, **{face: written / len(FACES) for face in FACES}}
