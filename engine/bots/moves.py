"""The legal moves on a sheet in play, and which of them a bot makes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from random import Random

from ..options import Options
from ..rules.board import ZONES, Board, Cell
from ..rules.zones import rules_of
from .heuristics import Heuristics, Payment

Offer = Mapping[str, Mapping[int, Payment]]  # by zone and number


class Farm:
    """A sheet in play. It keeps its legal moves up to date, because bots ask for them thousands of times."""

    def __init__(self, board: Board, options: Options) -> None:
        self.numbers: dict[Cell, int] = {}  # in the order written
        self.moves: list[tuple[Cell, int, frozenset[int]]] = []  # each with the numbers that its cell was open to
        self._zones = {zone.name: (zone, rules_of(zone.name, options)) for zone in board.zones}
        self.open = {
            name: dict.fromkeys(rules.first_cells(zone), rules.any_number)
            for name, (zone, rules) in self._zones.items()
        }

    def fork(self) -> Farm:
        other = copy(self)
        other.numbers, other.moves = dict(self.numbers), list(self.moves)
        other.open = {zone: dict(cells) for zone, cells in self.open.items()}
        return other

    def write(self, cell: Cell, number: int) -> None:
        (zone, rules), open_cells = self._zones[cell.zone], self.open[cell.zone]
        self.numbers[cell] = number
        self.moves.append((cell, number, open_cells.pop(cell)))
        for other, numbers in rules.openings_after(zone, cell, self.numbers):
            if numbers:
                open_cells[other] = numbers
            else:
                open_cells.pop(other, None)


class Payments:
    """What a full tray can pay for, once some of it is spent."""

    def __init__(self, heuristics: Heuristics, tray: Sequence[int]) -> None:
        self._ways: dict[str, list[tuple[int, Payment]]] = {}
        for zone in ZONES:
            ways = heuristics.rules[zone].makeable(heuristics.squares[zone], tray)
            dearest_first = sorted(ways, key=lambda way: heuristics.demand[way[1]], reverse=True)
            self._ways[zone] = [(number, heuristics.payments[used]) for number, used in dearest_first]
        self._offers: dict[int, Offer] = {}

    def offer(self, spent: int) -> Offer:
        """Returns the cheapest way to each number."""
        if spent not in self._offers:
            self._offers[spent] = {
                zone: {number: payment for number, payment in ways if not payment.squares & spent}
                for zone, ways in self._ways.items()
            }
        return self._offers[spent]


def spend(farm: Farm, heuristics: Heuristics, affordable: Payments, spent: int, noise: float, rng: Random) -> Farm:
    """Returns the farm after using the unspent dice, best move first.

    `noise` is how many points chance may add to a move.
    """
    farm = farm.fork()
    while move := _best_move(farm, heuristics, affordable.offer(spent), noise, rng):
        cell, number, payment = move
        spent |= payment.squares
        write(farm, heuristics, cell, number, noise, rng)
    return farm


def write(farm: Farm, heuristics: Heuristics, cell: Cell, number: int, noise: float, rng: Random) -> None:
    """Writes a number, with the free numbers that follow."""
    farm.write(cell, number)
    if cell in heuristics.free_numbers and (
        move := _best_move(farm, heuristics, heuristics.free_numbers[cell], noise, rng)
    ):
        write(farm, heuristics, move[0], move[1], noise, rng)


def _best_move(
    farm: Farm, heuristics: Heuristics, offer: Offer, noise: float, rng: Random
) -> tuple[Cell, int, Payment] | None:
    """Finds the best cell and number that the dice can pay for.

    Most of a simulation's time is spent here, hence the plain loops.
    """
    best, most, chance, known = None, -1e9, rng.random, heuristics.values
    for zone, payments in offer.items():
        if payments:
            bonus = heuristics.bonus[zone]
            for opening in farm.open[zone].items():
                ceiling, by_number = known[opening]
                if ceiling + bonus + noise > most:
                    for number, points in by_number.items():
                        if number in payments:
                            value = points / payments[number].dice + bonus + noise * chance()
                            if value > most:
                                best, most = (opening[0], number, payments[number]), value
    return best
