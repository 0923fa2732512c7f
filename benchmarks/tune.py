"""Each threshold of judging and asking, cross-validated over the tuning writers: `python -m benchmarks.tune SHARED`."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from farmster.engine.asking.caution import CAUTION, Caution
from farmster.scanner.judging.calibration import CALIBRATION, Calibration
from farmster.scanner.judging.judge import judge

from .games import Seen, judged, parser_for, seen_games
from .outcomes import outcome_of
from .sheets import BOARD
from .tally import each, print_figures, print_table

TRIED: dict[str, tuple[float, ...]] = {
    "temperature": (0.9, 1.0, 1.15),
    "crossed_odds": (0.5, 1.5),
    "other_odds": (0.03, 0.1),
    "odd_hand": (0, 0.003, 0.01),
    "not_cancelled": (0, 0.001, 0.003),
    "same_hand": (0, 2.5, 3.4, 4.5),
    "twin_likeness": (0.75, 1),
    "listed": (0.005, 0.01, 0.02),
    "accusing": (0.01, 0.03, 0.1),
    "listed_digit": (0.1, 0.3),
    "listed_die": (0.005, 0.01, 0.03),
    "slip": (0.003, 0.01, 0.03),
    "repeat": (0.4, 0.7),
    "clear": (0.8, 0.9, 0.98),
    "answer_odds": (5, 20),
    "own_sum_odds": (1, 20),
    "miscounted": (0.0009, 1),
    "wrong_total": (0.01, 0.02),
    "illegal": (0.02, 0.05, 0.1),
}

# What each mishap costs, in questions.
_COSTS = {"questions": 1, "unsure": 0.1, "unlisted": 10, "unlisted_dice": 3, "accused_unasked": 30, "wrong_total": 100}
_MISSES = {"written": 1, "planted": 20, "misadded": 2}
_FOLDS = 5

Folds = list[Counter[str]]


def main() -> None:
    parser = parser_for(__doc__, games=120)
    parser.add_argument("--only", nargs="+", choices=TRIED, default=TRIED, metavar="THRESHOLD")
    arguments = parser.parse_args()
    games = list(seen_games(arguments, "tune"))
    in_use = _by_fold(games, {})
    print_figures({"tuning writers": sum(in_use, Counter())})
    heading = ["setting", "questions", "unsure", "silent", "accused", "wrong totals", "cost", "folds that pick it"]
    print_table([*heading, "held-out cost"], (row for name in arguments.only for row in _rows(name, games, in_use)))
    print_table(["confidence", "cells", "mean confidence", "right"], _calibration(games))


def _rows(name: str, games: Sequence[Seen], in_use: Folds) -> Iterator[list[object]]:
    """Each fold of writers is scored with the value that the other folds pick."""
    used = {**CALIBRATION._asdict(), **CAUTION._asdict()}[name]
    tried = {value: in_use if value == used else _by_fold(games, {name: value}) for value in TRIED[name]}
    costs = {value: [_cost(fold) for fold in folds] for value, folds in tried.items()}
    picks = [min(costs, key=lambda value: sum(costs[value]) - costs[value][fold]) for fold in range(_FOLDS)]
    held_out = sum(costs[pick][fold] for fold, pick in enumerate(picks))
    for value, folds in tried.items():
        counts = sum(folds, Counter[str]())
        yield [
            f"{name} = {value}{' (in use)' * (value == used)}",
            *(each(counts, key, "sheets") for key in ("questions", "unsure")),
            *(counts[key] for key in ("unlisted", "accused_unasked", "wrong_total")),
            round(sum(costs[value])),
            picks.count(value),
            round(held_out),
        ]


def _by_fold(games: Sequence[Seen], changes: Mapping[str, Any]) -> Folds:
    calibration = Calibration(**{name: value for name, value in changes.items() if name in Calibration._fields})
    caution = Caution(**{name: value for name, value in changes.items() if name in Caution._fields})
    folds: Folds = [Counter() for _ in range(_FOLDS)]
    for game in games:
        for truth, counts in outcome_of(judged(game, calibration, caution), game.truths, caution).sheets:
            folds[zlib.crc32(f"{truth.source} {truth.writer}".encode()) % _FOLDS] += counts
    return folds


def _cost(counts: Counter[str]) -> float:
    missed = (cost * (counts[key] - counts[f"{key}_right"] - counts[f"{key}_found"]) for key, cost in _MISSES.items())
    return sum(cost * counts[key] for key, cost in _COSTS.items()) + sum(missed)


def _calibration(games: Sequence[Seen]) -> Iterator[list[object]]:
    pairs = []
    for game in games:
        for truth in (truth for truth in game.truths if truth.seat in game.evidence):
            values, _, confidences = judge(game.evidence[truth.seat], BOARD, BOARD.options)
            pairs += [(confidences[cell], values.get(cell) == truth.values.get(cell)) for cell in BOARD.cells]
    confidence, right = np.array(pairs).T
    for low, high in pairwise((0, 0.7, 0.9, 0.99, 0.999, 0.9999, 1)):
        if (band := (low < confidence) & (confidence <= high)).any():
            yield [f"{low} to {high}", band.sum(), f"{confidence[band].mean():.3%}", f"{right[band].mean():.3%}"]


if __name__ == "__main__":
    main()
