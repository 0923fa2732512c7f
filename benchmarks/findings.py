"""How often a study finds a planted truth, and reports one that is not there: `python -m benchmarks.findings`.

Each board's games are played once, by look-ahead bots. A run draws its games from them, with replacement, and reads
what the product would print. The "people" are those bots' games, some with a planted slip, as the referee judges them.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from farmster.app.playtest.games import VersionTally
from farmster.app.studies.figures import BoardFigures, board_figures, group_figures, study_of
from farmster.app.studies.findings import findings
from farmster.app.studies.simulation import Batch, Plan, bots_figures, play
from farmster.app.studies.statistics import Tally
from farmster.engine.board_file import board_from_table, board_table
from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.board import Board
from farmster.engine.rules.boxes import Claim
from farmster.engine.verdict.referee import Verdict, referee
from farmster.templates.built_in import built_in_board
from farmster.templates.words import Words

from .tally import print_table

_SIZES = (2, 10, 50)
_POOL = 400  # games of each board
_FAIR = built_in_board()
_CORNERS = _FAIR.with_rules({"tray": "corners"})
_PINES = "- - A12 A12 - -\n- A8 A4 A4 A8 -\nA7 A4 W W A4 A7\nP M A1 A1 M P\nA1 . . . . A1"  # the two highest were 9
_RICHER_PINES = board_from_table({**board_table(_FAIR), "pine": {"grid": _PINES}})

_Draw = Callable[[Random, int], BoardFigures]


class Case(NamedTuple):
    name: str
    is_planted: bool
    says: str  # a part of the sentence that is looked for
    versions: Sequence[_Draw]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=400)
    runs = parser.parse_args().runs
    print_table(
        ["case", "should be", *(f"{games} games" for games in _SIZES)],
        (
            [case.name, "found" if case.is_planted else "silent", *(f"{_rate(case, n, runs):.1%}" for n in _SIZES)]
            for case in _cases()
        ),
    )


def _cases() -> Iterator[Case]:
    fair, differs = _people(_FAIR), " in B than in A"
    yield Case("`tray=corners` against `any`", True, "Score: lower", [fair, _people(_CORNERS)])
    mixed = [_people(_FAIR, 0.8), _people(_CORNERS, 0.2)]
    yield Case("The same, 80% against 20% two-player games", True, "Score: lower", mixed)
    yield Case("Two pine almonds of 12 against 9", True, "Pine forest points: higher", [fair, _people(_RICHER_PINES)])
    yield Case("One board twice", False, differs, [fair, fair])
    yield Case("The same, with bots' games beside people's", False, differs, [_with_bots(fair)] * 2)
    yield Case("The same, 80% against 20% two-player games", False, differs, [_people(_FAIR, 0.8), _people(_FAIR, 0.2)])
    yield Case("A rule broken in 60% of games", True, "broken: Pine columns fill", [_slipping(0.6, 0.1)])
    yield Case("Two rules broken in 20% each", False, "often broken", [_slipping(0.2, 0.2)])
    yield Case("Picking, under `tray=corners`", True, "Picking", [_without(_CORNERS, "picking")])
    yield Case("Placing, under `tray=corners`", True, "Placing", [_without(_CORNERS, "placing")])
    yield Case("Placing, where it has no effect", False, "matters", [_without(_FAIR, "placing")])


def _rate(case: Case, games: int, runs: int) -> float:
    """Returns the share of runs that print the sentence."""
    rng, words = Random(f"{case.name} {case.says} {games}"), Words("en")
    studies = (
        study_of([_FAIR] * len(case.versions), [draw(rng, games) for draw in case.versions]) for _ in range(runs)
    )
    return sum(any(case.says in words.say(each) for each in findings(study)) for study in studies) / runs


@cache
def _pool(board: Board, players: int, quirk: str | None = None) -> list[tuple[Batch, Tally]]:
    batches = [Batch(Plan(board, players, _POOL), "lookahead", quirk, range(n, n + 1)) for n in range(_POOL)]
    return [(batch, play(batch)) for batch in batches]


def _people(board: Board, in_pairs: float = 1.0) -> _Draw:
    """Draws games of which a share `in_pairs` have two players, and the rest four."""

    def draw(rng: Random, games: int) -> BoardFigures:
        tally = Tally()
        for _ in range(games):
            tally.absorb(rng.choice(_pool(board, 2 if rng.random() < in_pairs else 4))[1])
        return board_figures(board, [group_figures("people", tally, board)])

    return draw


def _with_bots(people: _Draw) -> _Draw:
    """Adds as many bots' games as `playtest` does, which give chance a second try."""

    def draw(rng: Random, games: int) -> BoardFigures:
        figures = people(rng, games)
        figures["groups"] += bots_figures(_FAIR, rng.choices(_pool(_FAIR, 2), k=100))["groups"]
        return figures

    return draw


def _without(board: Board, skill: str) -> _Draw:
    """Draws games in which one bot does without a skill."""
    return lambda rng, games: bots_figures(board, [_pool(board, 2)[0], *rng.choices(_pool(board, 2, skill), k=games)])


def _slipping(pine: float, macadamia: float) -> _Draw:
    """Draws games in which, at these rates, the whole table leaves a gap in a forest."""

    def draw(rng: Random, games: int) -> BoardFigures:
        version = VersionTally("A", _FAIR)
        for _ in range(games):
            zones = tuple(zone for zone, rate in (("pine", pine), ("macadamia", macadamia)) if rng.random() < rate)
            version.add(_with_gaps(rng.randrange(_POOL // 10), zones))
        return version.figures()

    return draw


@cache
def _with_gaps(seed: int, zones: tuple[str, ...]) -> Verdict:
    game = seeded_game(_FAIR, 2, seed)
    for sheet in game.sheets:
        begun = (line for zone in _FAIR.zones if zone.name in zones for line in zone.lines if line[1] in sheet.values)
        sums = (box for box in sheet.values if isinstance(box, Claim))
        game = game.with_sheet(
            sheet.with_values(dict.fromkeys(line[0] for line in begun)).with_values(dict.fromkeys(sums))
        )
    return referee(game)


if __name__ == "__main__":
    main()
