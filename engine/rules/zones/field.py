"""What the two fields share: they take one die a number, and grow outwards from a hamster."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator

from ... import thresholds
from ...messages import message
from ..board import Cell, Zone
from ..faults import FaultCode, Violation
from .base import Numbers, Observations, Opening, ZoneRules, broken


class Field(ZoneRules):
    dice = (1,)

    @abstractmethod
    def numbers_beside(self, zone: Zone, cell: Cell, around: frozenset[int]) -> frozenset[int]:
        """Returns what an empty cell may take, given the numbers that its neighbours hold."""

    def first_cells(self, zone: Zone) -> list[Cell]:
        return [cell for hamster in zone.hamsters for cell in zone.neighbours(self.options)[hamster]]

    def openings_after(self, zone: Zone, cell: Cell, numbers: Numbers) -> Iterable[Opening]:
        neighbours = zone.neighbours(self.options)
        return [
            (other, self.numbers_beside(zone, other, self.any_number.intersection(map(numbers.get, neighbours[other]))))
            for other in neighbours[cell]
            if other not in numbers
        ]

    def touching_pairs(self, zone: Zone, numbers: Numbers) -> Iterator[tuple[Cell, Cell]]:
        neighbours = zone.neighbours(self.options)
        return ((a, b) for a in numbers for b in neighbours[a] if a < b and b in numbers)

    def detached(self, zone: Zone, numbers: Numbers, code: FaultCode) -> Iterator[Violation]:
        attached = zone.spread(zone.hamsters, numbers, self.options)
        for island in zone.patches(dict.fromkeys(numbers.keys() - attached), self.options):
            fault = broken(code, "detached", island, zone=message(f"terms.{zone.name}"))
            yield fault._replace(rests_on_empty_boxes=True)

    def growth_odds(self, zone: Zone, observed: Observations) -> dict[Cell, tuple[float, float]]:
        """Returns each open cell's odds of being empty and of holding a number, by what it connects."""
        perhaps_written = {cell for cell in zone.cells if observed[cell].empty < 1 - thresholds.SURELY_WRITTEN}
        written = {cell for cell in zone.cells if observed[cell].empty < thresholds.SURELY_WRITTEN}

        def odds(cell: Cell) -> tuple[float, float]:
            others = perhaps_written - {cell}
            attached = zone.spread(zone.hamsters, others, self.options)
            if not any(cell in zone.neighbours(self.options)[other] for other in attached | written):
                return 1, thresholds.SLIP**2
            joins_others = not written.isdisjoint(zone.spread([cell], others - attached, self.options) - {cell})
            return thresholds.EMPTY_SHARE * (thresholds.SLIP if joins_others else 1), 1 - thresholds.EMPTY_SHARE

        return {cell: odds(cell) for cell in zone.cells if observed[cell].is_open}
