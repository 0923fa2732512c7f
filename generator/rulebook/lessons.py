"""The rules' worked examples, for adults and for children. The first round is played by the engine's own rules."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations
from typing import NamedTuple

from ...engine.rules.board import (
    FIELD_ZONES,
    ICON_ZONES,
    PASSES,
    PLAIN,
    TRAY_DICE,
    WHEEL,
    ZONES,
    Board,
    Cell,
    Zone,
    badges_of,
    pairs_among,
    picking_order,
)
from ...engine.rules.zones import allowed_numbers, rules_of
from ...templates.built_in import built_in_board

_TAKING_ORDER = (4, 0, 7, 2, 5, 8, 1, 6, 3)  # of a player's dice, counted in the order that they are spent
_LEFT_OVER = ((1,), (2,), (1,), (3,), (2, 5, 1))


class Lesson(NamedTuple):
    age: int
    pieces: tuple[str, ...]  # a small farm, zone by zone
    plans: tuple[str, ...]  # of each player: the zones that their nine dice go to
    almonds: tuple[int, ...]  # this and the rest are a last score
    peanut: int
    corn: int
    majorities: tuple[int, ...]


_ADULTS = Lesson(
    age=8,
    pieces=(". . . / H . .", "M P / A1 .", ". P A5", ". . H ."),
    plans=(
        "peanut 3, peanut 5, macadamia 2, macadamia 4, macadamia 6, pine 1 6, corn 4, corn 2",
        "pine 3 5, pine 2 6, corn 6, corn 6, peanut 4, macadamia 3, macadamia 5",
    ),
    almonds=(4, 12, 8),
    peanut=15,
    corn=10,
    majorities=(4, 6),
)
_CHILDREN = Lesson(
    age=6,
    pieces=("A1 H . / W . .", "A4 A2 / A1 A1", ". A1 .", ". . H ."),
    plans=(
        "pine 1 3, pine 2 2, macadamia 1, macadamia 2, corn 5, corn 5, peanut 6",
        "pine 2 3, peanut 2, peanut 4, macadamia 1, macadamia 4, corn 3, corn 3, corn 6",
    ),
    almonds=(1, 5, 2),
    peanut=6,
    corn=4,
    majorities=(5,),
)


class Move(NamedTuple):
    cell: Cell
    number: int
    dice: tuple[int, ...] = ()  # none for a free number


class Player(NamedTuple):
    taken: list[int]  # in that order
    tray: list[int]  # row by row
    moves: Sequence[Move]
    spent: set[int]  # places on the tray

    @property
    def numbers(self) -> dict[Cell, int]:
        return {move.cell: move.number for move in self.moves}

    @property
    def thick_boxes(self) -> list[int]:
        return list(dict.fromkeys(move.number for move in self.moves if move.cell.zone == "corn"))


class Roll(NamedTuple):
    picks: list[tuple[int, int]]  # seat and die
    left_over: tuple[int, ...]


class FirstRound(NamedTuple):
    farm: Board
    rolls: list[Roll]
    players: dict[int, Player]


def lesson_for(board: Board) -> Lesson:
    return _CHILDREN if board.zones == built_in_board("kids").zones else _ADULTS


def first_round(board: Board) -> FirstRound:
    """Plays the teaching example on a little farm with that board's options and tray, and no icon that it lacks."""

    def shown(token: str) -> str:
        almonds, icon = badges_of(token)
        if icon:
            return next((each for each in (icon, WHEEL) if each in board.icons), PLAIN)
        return PLAIN if almonds and not board.has_almonds else token

    lesson = lesson_for(board)
    grids = (tuple(tuple(map(shown, row.split())) for row in piece.split("/")) for piece in lesson.pieces)
    farm = replace(board, zones=tuple(map(Zone, ZONES, grids)))
    players = {seat: _player(farm, plan) for seat, plan in enumerate(lesson.plans, 1)}
    waiting = {seat: iter(player.taken) for seat, player in players.items()}
    rolls = [
        Roll([(seat, next(waiting[seat])) for seat in picking_order(len(players), 0, index)], _LEFT_OVER[index])
        for index in range(PASSES)
    ]
    return FirstRound(farm, rolls, players)


def _player(farm: Board, plan: str) -> Player:
    """Follows a plan, and takes every free number. A die that cannot go where it was meant to goes elsewhere."""
    moves, spare = list[Move](), list[int]()

    def spend(zones: Sequence[str], *dice: int) -> bool:
        before, choices = len(moves), [(zone, rules_of(zone, farm.options).number_from(*dice)) for zone in zones]
        while move := max(_legal(farm, moves, choices, dice), key=lambda each: _worth(farm, each.cell), default=None):
            moves.append(move)
            gives = ICON_ZONES.get(farm.icon(move.cell) or "", ())
            choices, dice = [(zone, n) for zone in gives for n in allowed_numbers(zone, farm.options)], ()
        return len(moves) > before

    for zone, *faces in map(str.split, plan.split(",")):
        dice = [4, 4] if zone == "pine" and farm.options.pine_dice == "pair" else [*map(int, faces)]
        spare += [] if spend([zone], *dice) else dice
    unused = [die for die in spare if not spend([*FIELD_ZONES, "macadamia"], die)]
    dice, places = [*(die for move in moves for die in move.dice), *unused], _places(farm, moves) or ()
    others = [place for place in range(TRAY_DICE) if place not in places]
    tray = [die for _, die in sorted(zip((*places, *others), dice, strict=True))]
    return Player([dice[index] for index in _TAKING_ORDER], tray, moves, set(places))


def _legal(
    farm: Board, moves: Sequence[Move], choices: Iterable[tuple[str, int | None]], dice: tuple[int, ...]
) -> Iterator[Move]:
    """Yields each way to write one of these numbers in its zone, that the zone's rule and the tray allow."""
    for name, number in choices:
        zone, written = farm.zone(name), {move.cell: move.number for move in moves if move.cell.zone == name}
        for move in (Move(cell, number, dice) for cell in zone.cells if number and cell not in written):
            faults = rules_of(name, farm.options).misplaced(zone, written | {move.cell: move.number})
            if not any(faults) and (not dice or _places(farm, [*moves, move]) is not None):
                yield move


def _worth(farm: Board, cell: Cell) -> int:
    return farm.almonds(cell) + (cell.zone in FIELD_ZONES) + 2 * bool(farm.icon(cell))


def _places(farm: Board, moves: Sequence[Move]) -> tuple[int, ...] | None:
    """Finds a square for each die that is spent: in the order of taking, where the rules allow that."""

    @cache
    def rest(done: int, free: frozenset[int]) -> tuple[int, ...] | None:
        if done == len(moves):
            return ()
        count, spent = len(moves[done].dice), TRAY_DICE - len(free)
        usual = tuple(_TAKING_ORDER.index(spent + index) for index in range(count))
        allowed = free & farm.squares(moves[done].cell.zone)
        choices = pairs_among(allowed, farm.options) if count == 2 else permutations(allowed, count)
        for choice in sorted(choices, key=lambda each: (set(each) != set(usual), each)):
            if (later := rest(done + 1, free - set(choice))) is not None:
                return (*(usual if set(choice) == set(usual) else choice), *later)
        return None

    return rest(0, frozenset(range(TRAY_DICE)))
