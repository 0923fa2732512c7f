"""The pine forest: two dice a number, and each column is filled from the bottom up with one number."""

from collections.abc import Iterable, Iterator

from ..board import Cell, Zone
from ..faults import FaultCode, Violation
from .base import Numbers, Opening, broken
from .forest import Forest, LineState, StateWeights, next_cell


class Pine(Forest):
    dice = (2,)

    def number_from(self, *faces: int) -> int | None:
        if self.options.pine_dice == "pair":
            return faces[0] if len(set(faces)) == 1 else None
        return sum(faces)

    def misplaced(self, zone: Zone, numbers: Numbers) -> Iterator[Violation]:
        for line in zone.lines:
            if self.options.pine_gaps == "no" or line[0] not in numbers:
                yield from self.gap(line, numbers, FaultCode.PINE_GAP)
            written = [cell for cell in line if cell in numbers]
            for cell in written[1:]:
                if (number := numbers[cell]) != (bottom := numbers[written[0]]):
                    yield broken(FaultCode.PINE_MISMATCH, "pine_mismatch", [cell], written[0], x=number, y=bottom)

    def openings_after(self, zone: Zone, cell: Cell, numbers: Numbers) -> Iterable[Opening]:
        above = zone.onward[cell] if self.options.pine_gaps == "yes" else zone.onward[cell][:1]
        return [(other, frozenset([numbers[cell]])) for other in above if other not in numbers]

    def initial_states(self) -> StateWeights:
        return next_cell(dict.fromkeys(self.numbers, 1))

    def transitions_after(self, number: int) -> dict[LineState, StateWeights]:
        written, gap = LineState(number, number), LineState(None, number)
        if self.options.pine_gaps == "yes":
            return dict.fromkeys((written, gap), next_cell({number: 1}, empty=gap))
        return {written: next_cell({number: 1})}
