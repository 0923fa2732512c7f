"""Marks that are not numbers never change a final total: `python -m benchmarks.marks SHARED`.

Each trial is a legal sheet with any of the simulator's marks, in any amount, and with no own sums to give them away.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.boxes import Claim, Die
from farmster.engine.rules.game import Game
from farmster.engine.rules.sheet import Origin, Sheet
from farmster.scanner.reader.evidence import entries_of
from farmster.scanner.simulation.camera import as_jpeg, ordinary_camera, photograph
from farmster.scanner.simulation.hand import random_hand
from farmster.scanner.simulation.paper import Page
from farmster.scanner.simulation.strokes import Digits
from training.habits import Habits, any_habits
from training.handwriting import Samples, writers

from .games import evidence_in, parser_for
from .outcomes import Outcome, outcome_of
from .sheets import BOARD, SimulatedPlayer, Truth, as_decoded, written_board
from .tally import print_figures


def marked_outcome(
    seed: int,
    digits_of: Callable[[Generator], Digits],
    habits_of: Callable[[Generator], Habits] = any_habits,
    without: type | tuple[type, ...] = (Claim, Die),
    befallen: Callable[[Page, Generator], Page] = lambda page, _: page,
) -> Outcome:
    """Plays a game, and writes seat 1's sheet without some kinds of box."""
    rng, game = np.random.default_rng(seed), seeded_game(BOARD, 2, seed, strategy="greedy")
    game = replace(game, sheets=tuple(sheet.only(lambda box: not isinstance(box, without)) for sheet in game.sheets))
    player = SimulatedPlayer(Truth(1, game.sheets[0].values, {}), random_hand(digits_of(rng), rng), habits_of(rng))
    page, truth = written_board(player, rng)
    return photographed_outcome(game, befallen(page, rng), truth, rng)


def photographed_outcome(game: Game, page: Page, truth: Truth, rng: Generator) -> Outcome:
    """Photographs and scores seat 1's page. Its rival is typed."""
    photo, rival = as_jpeg(photograph([page], as_decoded(ordinary_camera(rng)), rng)), game.sheets[1]
    read = [Sheet(1, origin=Origin("simulated", 1)).joined(entries_of(boxes)) for _, boxes in evidence_in(photo)]
    return outcome_of(replace(game, sheets=(*read, rival)), [truth, Truth(2, rival.values, {})])


def trial(seed: int, digits_of: Callable[[Generator], Digits]) -> Counter[str]:
    outcome = marked_outcome(seed, digits_of)
    return sum((counts for each, counts in outcome.sheets if each.seat == 1), outcome.game)


def parser_with_a_group(description: str | None, games: int) -> argparse.ArgumentParser:
    parser = parser_for(description, games)
    parser.add_argument("--group", choices=("test", "tune"), default="test", help="which held-out writers")
    return parser


def any_writer(arguments: argparse.Namespace) -> Callable[[Generator], Digits]:
    groups = [writers(arguments.shared / "handwriting", source, arguments.group) for source in arguments.sources]

    def someones(rng: Generator) -> Digits:
        people = groups[rng.integers(len(groups))]
        return Samples(people[int(rng.integers(len(people)))])

    return someones


def main() -> None:
    arguments = parser_with_a_group(__doc__, games=300).parse_args()
    counts, digits_of = Counter[str](), any_writer(arguments)
    for number in range(arguments.games):
        counts += (found := trial(seed := 2 * number + (arguments.group == "test"), digits_of))
        if found["final_but_wrong"]:
            print(f"Seed {seed} is final but wrong {'at once' if found['wrong_unasked'] else 'after its check'}.")
    print_figures({"any marks": counts})


if __name__ == "__main__":
    main()
