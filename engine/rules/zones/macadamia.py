"""The macadamia forest: one die or the sum of two, and each row is filled from the left without getting smaller."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ... import thresholds
from ..board import Cell, Zone
from ..faults import FaultCode, Violation
from .base import Numbers, Opening, broken
from .forest import Forest, LineState, StateWeights, next_cell


class Macadamia(Forest):
    dice = (1, 2)

    def misplaced(self, zone: Zone, numbers: Numbers) -> Iterator[Violation]:
        for line in zone.lines:
            yield from self.gap(line, numbers, FaultCode.MACADAMIA_GAP)
            for left, right in pairwise(cell for cell in line if cell in numbers):
                if (number := numbers[right]) < (before := numbers[left]):
                    yield broken(FaultCode.MACADAMIA_DECREASING, "decreasing", [right], left, x=number, y=before)

    def openings_after(self, zone: Zone, cell: Cell, numbers: Numbers) -> Iterable[Opening]:
        return [(right, self.any_number.difference(range(numbers[cell]))) for right in zone.onward[cell][:1]]

    def initial_states(self) -> StateWeights:
        return self._at_least(self.numbers.start)

    def transitions_after(self, number: int) -> dict[LineState, StateWeights]:
        return {LineState(number, number): self._at_least(number)}

    def _at_least(self, number: int) -> StateWeights:
        return next_cell({n: thresholds.STEP_UP**n for n in range(number, self.numbers.stop)})
