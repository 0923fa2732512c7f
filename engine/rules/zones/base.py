"""What every zone must define, and what follows from the dice that it takes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product

from ...distributions import Distribution, Observation
from ...messages import message
from ...options import Options
from ..board import FACES, Cell, Squares, Zone, pairs_among
from ..boxes import Box
from ..faults import FaultCode, Violation
from ..sheet import Sheet

Numbers = Mapping[Cell, int]
Observations = Mapping[Box, Observation]
Handful = tuple[int, ...]  # the squares whose dice are spent on one number
Opening = tuple[Cell, frozenset[int]]  # a cell, and the numbers that it would take


class ZoneRules(ABC):
    dice: tuple[int, ...]  # how many may be spent on one number

    def __init__(self, options: Options) -> None:
        self.options = options
        self._handfuls: dict[Squares, tuple[Handful, ...]] = {}

    @abstractmethod
    def misplaced(self, zone: Zone, numbers: Numbers) -> Iterator[Violation]: ...

    @abstractmethod
    def first_cells(self, zone: Zone) -> Iterable[Cell]:
        """Returns where the first number may go."""

    @abstractmethod
    def openings_after(self, zone: Zone, cell: Cell, numbers: Numbers) -> Iterable[Opening]:
        """Returns the empty cells whose legal numbers change once `cell` is written."""

    @abstractmethod
    def priors(self, zone: Zone, observed: Observations) -> Iterator[tuple[Box, Distribution]]:
        """Yields, for each open box: what the rules and the zone's other boxes lead one to expect there."""

    def number_from(self, *faces: int) -> int | None:
        return sum(faces)

    def check(self, zone: Zone, sheet: Sheet) -> Iterator[Violation]:
        numbers = sheet.numbers(zone.cells)
        for cell, number in numbers.items():
            if number not in self.numbers:
                name, low, high = message(f"terms.{zone.name}"), self.numbers[0], self.numbers[-1]
                yield broken(FaultCode.VALUE_RANGE, "range", [cell], zone=name, n=number, low=low, high=high)
        yield from self.misplaced(zone, numbers)

    @cached_property
    def dice_for(self) -> dict[int, tuple[int, ...]]:
        """Returns, for each number that the zone's dice can make: how many dice can make it, fewest first."""
        made = {n: {self.number_from(*faces) for faces in product(FACES, repeat=n)} for n in self.dice}
        return {
            number: tuple(n for n in made if number in made[n]) for some in made.values() for number in some if number
        }

    @cached_property
    def numbers(self) -> range:
        return range(min(self.dice_for), max(self.dice_for) + 1)

    @cached_property
    def any_number(self) -> frozenset[int]:
        return frozenset(self.numbers)

    def handfuls(self, squares: Squares) -> tuple[Handful, ...]:
        """Returns all that the zone may take from these squares, single dice first."""
        if squares not in self._handfuls:
            every = (*((square,) for square in sorted(squares)), *pairs_among(squares, self.options))
            self._handfuls[squares] = tuple(handful for handful in every if len(handful) in self.dice)
        return self._handfuls[squares]

    def makeable(self, squares: Squares, tray: Sequence[int]) -> Iterator[tuple[int, Handful]]:
        """Yields each number that a full tray can make here, with the squares that it takes."""
        for used in self.handfuls(squares):
            if number := self.number_from(*[tray[square] for square in used]):
                yield number, used


def broken(code: FaultCode, key: str, offending: Sequence[Cell], *related: Cell, **values: object) -> Violation:
    what = message(f"rules.{key}", cells=tuple(offending), other=related, **values)
    return Violation(code, (*offending, *related), what, tuple(offending))


def clash(code: FaultCode, key: str, a: Cell, b: Cell, **values: object) -> Violation:
    return broken(code, key, [a, b], a=a, b=b, **values)._replace(is_clash=True)
