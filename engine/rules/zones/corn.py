"""The corn field: a patch has one number, and the thick boxes list the patches' numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from math import perm, prod

from ... import thresholds
from ...distributions import Distribution, Value, normalised, product_of
from ...messages import message
from ..board import CORN_BOXES, FACES, Cell, Zone
from ..boxes import CORN_HEADER, Box, ThickBox
from ..faults import FaultCode, Violation
from ..sheet import Sheet
from .base import Numbers, Observations, broken, clash
from .field import Field

Patch = tuple[Cell, ...]
_Sets = dict[int, float]  # a weight for each set of numbers, which has one bit a number
_BITS: dict[Value, int] = {None: 0, **{n: 1 << n for n in FACES}}


class Corn(Field):
    def check(self, zone: Zone, sheet: Sheet) -> Iterator[Violation]:
        yield from super().check(zone, sheet)
        if sheet.has_corn_header:
            yield from _check_thick_boxes(sheet.numbers(zone.cells), sheet.row(CORN_HEADER))

    def misplaced(self, zone: Zone, numbers: Numbers) -> Iterator[Violation]:
        code = FaultCode.CORN_UNEQUAL_NEIGHBOUR
        if self.options.corn_match == "all":
            for a, b in self.touching_pairs(zone, numbers):
                if numbers[a] != numbers[b]:
                    yield clash(code, "corn_unequal", a, b, x=numbers[a], y=numbers[b])
        else:
            # Each cell copied a neighbour or touched the hamster, so each patch of one number reaches the hamster.
            attached = zone.spread(zone.hamsters, numbers, self.options)
            for number in sorted(set(numbers.values())):
                alike = {cell for cell in numbers if numbers[cell] == number and cell in attached}
                if unrooted := alike - zone.spread(zone.hamsters, alike, self.options):
                    yield broken(code, "corn_unrooted", sorted(unrooted), n=number)._replace(rests_on_empty_boxes=True)
        yield from self.detached(zone, numbers, FaultCode.CORN_DETACHED)

    def numbers_beside(self, zone: Zone, cell: Cell, around: frozenset[int]) -> frozenset[int]:
        if self.options.corn_match == "any":
            return self.any_number if cell in self.first_cells(zone) else around
        return around if len(around) == 1 else frozenset()

    def priors(self, zone: Zone, observed: Observations) -> Iterator[tuple[Box, Distribution]]:
        """Yields the priors of the corn field.

        Each patch is one variable. The patches and the thick boxes are solved together, exactly.
        """
        boxes: tuple[Box, ...] = (*zone.cells, *CORN_HEADER)
        if not any(observed[box].is_open for box in boxes):
            return
        odds, neighbours = self.growth_odds(zone, observed), zone.neighbours(self.options)
        patches = self._patches(zone, observed)
        patch_of = {cell: patch for patch in patches for cell in patch}
        binding = patch_of if self.options.corn_match == "all" else {}
        beside = {
            cell: sorted({binding[other] for other in neighbours[cell] if other in binding})
            for cell in odds
            if cell not in patch_of
        }
        patches += [(cell,) for cell, touching in beside.items() if not touching]
        emissions = {patch: [observed[cell].emission for cell in patch] for patch in patches}

        def prior(patch: Patch) -> Distribution:
            """Only a patch of one cell may turn out not to be there."""
            empty, written = odds.get(patch[0], (0, 1)) if len(patch) == 1 else (0, 1)
            return {None: empty, **{n: written * p for n, p in self._copied(zone, patch[0], observed).items()}}

        priors = {patch: prior(patch) for patch in patches}
        beliefs = {patch: product_of(priors[patch], *emissions[patch]) for patch in patches}
        thick = _ThickBoxes(beliefs, observed)
        yield from thick.priors()
        for patch in patches:
            for place, cell in enumerate(patch):
                if cell in odds:
                    rest = (*emissions[patch][:place], *emissions[patch][place + 1 :])
                    others = product_of(priors[patch], thick.likelihood(patch), *rest)
                    yield cell, others if len(patch) == 1 else _in_patches(*odds[cell], [others])
        for cell, touching in beside.items():
            if touching:
                around = [product_of(beliefs[patch], thick.likelihood(patch)) for patch in touching]
                yield cell, _in_patches(*odds[cell], around)

    def _patches(self, zone: Zone, observed: Observations) -> list[Patch]:
        """Returns the groups of cells that must share a number."""
        written = [cell for cell in zone.cells if observed[cell].empty < thresholds.JOINS_PATCHES]
        if self.options.corn_match == "any":
            return [(cell,) for cell in written]
        patches = []
        for patch in zone.patches(dict.fromkeys(written), self.options):
            tops = {cell: observed[cell].top for cell in patch}
            clear = Counter(top for cell, top in tops.items() if observed[cell].seen[top] > thresholds.CLEAR)
            is_several = sum(count > 1 for count in clear.values()) > 1  # one slip let two patches touch
            patches += zone.patches(tops, self.options) if is_several else [patch]
        return patches

    def _copied(self, zone: Zone, cell: Cell, observed: Observations) -> Distribution:
        """Returns a cell's prior under `corn_match=any`, where a cell away from the hamster copied a neighbour."""
        if self.options.corn_match == "all" or cell in self.first_cells(zone):
            return dict.fromkeys(FACES, 1 / len(FACES))
        around = [observed[other].seen for other in zone.neighbours(self.options)[cell]]
        return normalised({n: 1 - prod(1 - seen.get(n, 0) for seen in around) for n in FACES})


def _in_patches(empty: float, written: float, patches: Sequence[Distribution]) -> Distribution:
    numbers = [normalised({n: patch[n] for n in FACES}) for patch in patches]
    return {None: empty, **{n: written * prod(patch[n] for patch in numbers) for n in FACES}}


def _check_thick_boxes(numbers: Numbers, boxes: Sequence[int | None]) -> Iterator[Violation]:
    def fault(key: str, at: Sequence[ThickBox], n: object) -> Violation:
        return Violation(FaultCode.CORN_HEADER, tuple(at), message(f"rules.{key}", n=n), rests_on_empty_boxes=True)

    grown = set(numbers.values())
    for index, (box, number) in enumerate(zip(CORN_HEADER, boxes, strict=True)):
        if number is not None and number not in grown:
            yield fault("header_unused", [box], number)
        elif number is not None and number in boxes[:index]:
            yield fault("header_twice", [CORN_HEADER[boxes.index(number)], box], number)
    empty = [box for box, number in zip(CORN_HEADER, boxes, strict=True) if number is None]
    if CORN_BOXES - len(empty) < min(CORN_BOXES, len(grown)):
        missing = sorted(grown.difference(boxes))
        yield fault("header_missing", empty[: len(missing)], ", ".join(map(str, missing)))


class _ThickBoxes:
    """Marginalises over every set of numbers that the field may hold."""

    def __init__(self, patches: Mapping[tuple[Cell, ...], Distribution], observed: Observations) -> None:
        self._patches, self._observed = patches, observed
        self._likelihoods: dict[tuple[Cell, ...], Distribution] = {}
        is_used = any(observed[box].top is not None for box in CORN_HEADER)
        self._listed = self._listed_in(CORN_HEADER) if is_used else None

    def likelihood(self, patch: tuple[Cell, ...]) -> Distribution:
        """Returns how well each number for this patch agrees with the boxes and the other patches."""
        if (listed := self._listed) is None:
            return dict.fromkeys(_BITS, 1.0)
        if patch not in self._likelihoods:
            others = _sets_of((belief for other, belief in self._patches.items() if other != patch), repeats=True)
            self._likelihoods[patch] = {
                value: sum(
                    weight * p * listed.get(listing, 0)
                    for grown, weight in others.items()
                    for listing, p in _listings(grown | bit)
                )
                for value, bit in _BITS.items()
            }
        return self._likelihoods[patch]

    def priors(self) -> Iterator[tuple[Box, Distribution]]:
        """Yields, for each open box: what the field and the other boxes lead one to expect there."""
        if not (open_boxes := [box for box in CORN_HEADER if self._observed[box].is_open]):
            return
        called_for: _Sets = defaultdict(float)
        for grown, weight in _sets_of(self._patches.values(), repeats=True).items():
            for listing, p in _listings(grown):
                called_for[listing] += weight * p
        for box in open_boxes:
            others = self._listed_in(other for other in CORN_HEADER if other != box)
            yield (
                box,
                {
                    value: sum(weight * called_for[rest | bit] for rest, weight in others.items() if not rest & bit)
                    for value, bit in _BITS.items()
                },
            )

    def _listed_in(self, boxes: Iterable[Box]) -> _Sets:
        return _sets_of((self._observed[box].emission for box in boxes), repeats=False)


def _sets_of(choices: Iterable[Distribution], repeats: bool) -> _Sets:
    sets = {0: 1.0}
    for distribution in choices:
        larger: _Sets = defaultdict(float)
        for value, bit in _BITS.items():
            if p := distribution[value]:
                for numbers, weight in sets.items():
                    if repeats or not numbers & bit:
                        larger[numbers | bit] += weight * p
        sets = larger
    return sets


@cache
def _listings(grown: int) -> tuple[tuple[int, float], ...]:
    """Returns the sets that the boxes may show for this field, each with the probability of any one order of it."""
    bits = [bit for bit in _BITS.values() if grown & bit]
    shown = min(len(bits), CORN_BOXES)
    listings = [sum(some) for some in combinations(bits, shown)]
    return tuple((listing, 1 / len(listings) / perm(CORN_BOXES, shown)) for listing in listings)
