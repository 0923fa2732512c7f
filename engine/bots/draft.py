"""Which die a bot takes, and where it puts it."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from ..rules.board import FACES, TRAY_DICE, ZONES, Cell
from .heuristics import Heuristics
from .moves import Farm, write

_HALF_A_PAIR = 0.55  # a die that waits for a second one is worth this much of the number that it hopes for
_DICE_TO_WAIT_FOR = 2  # with fewer still to come, that hope fades
_EACH_ZONE_SERVED = 0.5  # what later dice lose when a square is filled
_NOISE = 0.05


class _Use(NamedTuple):
    gain: float
    face: int
    square: int
    zone: str | None = None  # None while the die waits
    number: int = 0
    partner: int | None = None


class _ZoneOpenings:
    """What one zone of the plan has room for."""

    def __init__(self, zone: str, plan: Farm, heuristics: Heuristics) -> None:
        self.values: dict[int, float] = {}
        self.cell: dict[int, Cell] = {}
        for opening in plan.open[zone].items():
            for number, points in heuristics.values[opening][1].items():
                if points > self.values.get(number, 0.0):
                    self.values[number], self.cell[number] = points, opening[0]
        self._zone, self._heuristics = zone, heuristics
        self._expected: dict[int, float] = {}

    def expected_gain(self, face: int) -> float:
        """Returns the value of a die that waits here for a second one."""
        if face not in self._expected:
            numbers = (self._heuristics.rules[self._zone].number_from(face, other) for other in FACES)
            bonus = 2 * self._heuristics.bonus[self._zone]
            self._expected[face] = _HALF_A_PAIR * _likely_best(
                self.values[n] + bonus for n in numbers if n in self.values
            )
        return self._expected[face]


class Draft:
    """One player's round. Each die is planned as it is taken, so that the next is judged by what is left."""

    def __init__(self, farm: Farm, heuristics: Heuristics) -> None:
        self.tray = [0] * TRAY_DICE
        self.plan = farm.fork()
        self.spent = 0  # a bit for each square that the plan uses
        self._heuristics = heuristics
        self._free = list(range(TRAY_DICE))
        self._waiting: dict[int, float] = {}  # by square, what the die there hopes for
        self._openings = {zone: _ZoneOpenings(zone, farm, heuristics) for zone in ZONES}

    def take(self, offered: Sequence[int], rng: Random, picks: bool, places: bool) -> int:
        """Takes one of these faces. What it does not do with care, it does at random."""
        places_matter = self._heuristics.options.places_matter
        faces = sorted(set(offered)) if picks else [rng.choice(offered)]
        use = self._best_use(faces, self._free if places_matter else self._free[:1], rng)
        if places_matter and not places:
            use = self._best_use([use.face], [rng.choice(self._free)], rng)
        self.tray[use.square] = use.face
        self._free.remove(use.square)
        if use.zone is None:
            self._waiting[use.square] = use.gain
            return use.face
        self.spent |= 1 << use.square
        if use.partner is not None:
            self.spent |= 1 << use.partner
            del self._waiting[use.partner]
        cell = self._openings[use.zone].cell[use.number]
        write(self.plan, self._heuristics, cell, use.number, _NOISE, rng)
        for zone in ZONES if cell in self._heuristics.free_numbers else [use.zone]:
            self._openings[zone] = _ZoneOpenings(zone, self.plan, self._heuristics)
        return use.face

    def _best_use(self, faces: Sequence[int], squares: Sequence[int], rng: Random) -> _Use:
        costs = {square: _EACH_ZONE_SERVED * len(self._heuristics.zones_at[square]) for square in squares}
        uses = [use for square in squares for use in self._uses(faces, square)]
        return max(uses, key=lambda use: use.gain - costs[use.square] + _NOISE * rng.random())

    def _uses(self, faces: Sequence[int], square: int) -> Iterable[_Use]:
        """Yields each face's best use on this square: alone, with a die that waits, or waiting itself."""
        heuristics, patience = self._heuristics, min(1.0, (len(self._free) - 1) / _DICE_TO_WAIT_FOR)
        best = {face: _Use(0.0, face, square) for face in faces}
        for zone in heuristics.zones_at[square]:
            openings, bonus, partners = self._openings[zone], heuristics.bonus[zone], heuristics.partners[zone][square]
            if 1 in heuristics.rules[zone].dice:
                for face in faces:
                    if face in openings.values and (gain := openings.values[face] + bonus) > best[face].gain:
                        best[face] = _Use(gain, face, square, zone, face)
            if 2 not in heuristics.rules[zone].dice:
                continue
            for other in sorted(partners.intersection(self._waiting)):
                for face in faces:
                    if (number := heuristics.rules[zone].number_from(face, self.tray[other])) in openings.values:
                        gain = openings.values[number] + 2 * bonus - patience * self._waiting[other]
                        if gain > best[face].gain:
                            best[face] = _Use(gain, face, square, zone, number, other)
            if not partners.isdisjoint(self._free):
                for face in faces:
                    if (gain := patience * openings.expected_gain(face)) > best[face].gain:
                        best[face] = _Use(gain, face, square)
        return best.values()


def _likely_best(values: Iterable[float]) -> float:
    """Returns the best of these to expect, when each is on offer about half the time."""
    expected = 0.0
    for value in sorted(values):
        expected = (expected + value) / 2
    return expected
