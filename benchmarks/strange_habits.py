"""Habits that no network, threshold or rule was fitted to: `python -m benchmarks.strange_habits SHARED`.

Each trial is a legal sheet with one habit in a few cells of a zone, or in all. Nobody has added up.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.boxes import Claim, Die
from farmster.scanner.simulation.hand import Hand, random_hand
from farmster.scanner.simulation.ink import Ink
from farmster.scanner.simulation.strokes import Digits
from farmster.templates.geometry import Rect
from training.habits import Habits

from .marks import any_writer, parser_with_a_group, photographed_outcome
from .sheets import BOARD, BOXES, SimulatedPlayer, Truth, written_board
from .tally import each, out_of, print_table

Draw = Callable[[Hand, Ink, int, Rect, Generator], object]


def _paths(*paths: list[tuple[float, float]]) -> Draw:
    """Returns a way to draw these paths, which are in shares of a cell from its centre."""

    def draw(hand: Hand, ink: Ink, _: int, cell: Rect, rng: Generator) -> None:
        for path in paths:
            points = np.array(path) + rng.normal(0, 0.02, (len(path), 2))
            hand.mark(ink, np.stack([points[:-1], points[1:]], axis=1), cell)

    return draw


def _loop(radius: float, turns: float = 1, inwards: float = 0) -> list[tuple[float, float]]:
    steps = np.linspace(0, 1, 40)
    radii, angles = radius * (1 - inwards * steps), 2 * np.pi * turns * steps
    return list(zip(radii * np.cos(angles), radii * np.sin(angles), strict=True))


def _tally(hand: Hand, ink: Ink, number: int, cell: Rect, rng: Generator) -> None:
    across = (np.arange(number) - (number - 1) / 2) * min(0.13, 0.7 / number)
    _paths(*([(x, -0.25), (x, 0.25)] for x in across))(hand, ink, number, cell, rng)


def _as_a_sum(hand: Hand, ink: Ink, number: int, cell: Rect, rng: Generator) -> None:
    for term, side in ((number // 2, -0.28), (number - number // 2, 0.28)):
        hand._replace(height=0.36, wander=0.01).write(ink, term, cell.moved(side * cell.width, 0), rng)
    _paths([(-0.08, 0), (0.08, 0)], [(0, -0.08), (0, 0.08)])(hand, ink, number, cell, rng)


def _tiny(hand: Hand, ink: Ink, number: int, cell: Rect, rng: Generator) -> None:
    hand._replace(height=0.22, wander=0.01).write(ink, number, cell.moved(*[0.3 * cell.width] * 2), rng)


class Habit(NamedTuple):
    draw: Draw
    where: str  # "instead" of a number, "over" one, or in an "empty" cell


HABITS = {
    "tally marks for numbers": Habit(_tally, "instead"),
    "numbers as sums": Habit(_as_a_sum, "instead"),
    "tiny numbers in a corner": Habit(_tiny, "instead"),
    "an equals sign for a number": Habit(_paths([(-0.25, -0.1), (0.25, -0.1)], [(-0.25, 0.1), (0.25, 0.1)]), "instead"),
    "cells coloured in for numbers": Habit(lambda hand, ink, _, cell, rng: hand.colour_in(ink, cell, rng), "instead"),
    "a triangle round numbers": Habit(_paths([(0, -0.45), (0.45, 0.4), (-0.45, 0.4), (0, -0.45)]), "over"),
    "hatching over numbers": Habit(_paths(*([(x - 0.2, 0.4), (x + 0.2, -0.4)] for x in (-0.2, 0, 0.2))), "over"),
    "spirals in empty cells": Habit(_paths(_loop(0.3, 2.5, 0.9)), "empty"),
    "question marks in empty cells": Habit(
        _paths([(-0.15, -0.15), (0, -0.3), (0.15, -0.15), (0, 0), (0, 0.12)], [(0, 0.26), (0, 0.28)]), "empty"
    ),
    "brackets in empty cells": Habit(_paths([(0.1, -0.3), (-0.1, -0.1), (-0.1, 0.1), (0.1, 0.3)]), "empty"),
    "an S in empty cells": Habit(
        _paths([(0.15, -0.25), (-0.1, -0.28), (-0.16, -0.1), (0.15, 0.08), (0.1, 0.27), (-0.16, 0.24)]), "empty"
    ),
    "small plans in empty cells": Habit(_tiny, "empty"),
}


def trial(seed: int, habit: Habit, digits_of: Callable[[Generator], Digits]) -> Counter[str]:
    rng, game = np.random.default_rng(seed), seeded_game(BOARD, 2, seed, strategy="greedy")
    game = replace(game, sheets=tuple(each.only(lambda box: not isinstance(box, Claim | Die)) for each in game.sheets))
    values, hand, share = game.sheets[0].values, random_hand(digits_of(rng), rng), rng.choice([0.2, 1])
    fitting = [
        cell for cell in BOARD.zones[seed % len(BOARD.zones)].cells if (cell in values) != (habit.where == "empty")
    ]
    cells = [cell for cell in fitting if rng.random() < share] or fitting[-1:]
    plain = {box: n for box, n in values.items() if box not in cells or habit.where == "over"}
    page, _ = written_board(SimulatedPlayer(Truth(1, plain, {}), hand, Habits()), rng)
    ink = Ink(page.pixels.shape, page.px_per_mm)
    for cell in cells:
        habit.draw(hand, ink, values.get(cell) or int(rng.integers(1, 7)), page.on_paper(BOXES[cell]), rng)
    page = page._replace(pixels=ink.onto(page.pixels, hand.pen, rng))
    outcome = photographed_outcome(game, page, Truth(1, values, {}), rng)
    return outcome.game + sum((counts for truth, counts in outcome.sheets if truth.seat == 1), Counter[str]())


def main() -> None:
    arguments = parser_with_a_group(__doc__, games=20).parse_args()
    digits_of, rows = any_writer(arguments), []
    for number, (name, habit) in enumerate(HABITS.items()):
        seeds = range(1000 * number, 1000 * number + arguments.games)
        counts = sum((trial(seed, habit, digits_of) for seed in seeds), Counter[str]())
        figures = (out_of(counts, key, "games") for key in ("unread", "final_but_wrong", "accused_unasked"))
        rows.append([name, *figures, each(counts, "taps", "games")])
    print_table(["habit", "photo refused", "final with a wrong total", "accused before a check", "taps"], rows)


if __name__ == "__main__":
    main()
