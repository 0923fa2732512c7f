"""Each threshold of reading and asking, cross-validated over the tuning writers: `python -m benchmarks.tune SHARED`."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from types import ModuleType
from unittest.mock import patch

import numpy as np

from farmster.engine import thresholds as engine_thresholds
from farmster.engine.inference.posterior import estimate_zones
from farmster.scanner import thresholds as scanner_thresholds

from .games import ReadGame, parser_for, seated, seen_games, without_own_sums
from .outcomes import outcome_of
from .sheets import BOARD
from .tally import each, print_figures, print_table, share

TRIED: dict[str, tuple[float, ...]] = {
    "CROSSED_ODDS": (0.5, 1.5),
    "OTHER_ODDS": (0.03, 0.1),
    "ODD_HAND": (0, 0.003, 0.01),
    "SAME_HAND": (0, 3.4),
    "INKED": (0.04, 0.06, 0.15),
    "FAINT": (0.25, 0.45, 0.6),
    "MARK_COUNTS": (0.01, 0.1),
    "STRUCK_COUNTS": (0.1, 0.7),
    "SLANTED": (12, 25, 90),
    "SHAPELESS": (0, 0.3, 1),
    "SLIP": (0.003, 0.01, 0.03),
    "CLEAR": (0.75, 0.9, 0.98),
    "STANDS": (0.03, 0.1, 0.5),
    "WRONG_TOTAL": (0.005, 0.02, 0.1, 0.5),
    "LISTED": (0.005, 0.01, 0.02),
    "MAY_BE_RIGHT": (0.002, 0.01, 0.1),
}

# What each mishap costs, in taps.
_COSTS = {"taps": 1, "unsure": 0.1, "unlisted": 10, "unlisted_dice": 3, "accused_unasked": 30, "wrong_total": 100}
_MISSES = {"written": 1, "planted": 20, "misadded": 2}
_FOLDS = 5

Folds = list[Counter[str]]


def main() -> None:
    parser = parser_for(__doc__, games=120)
    parser.add_argument("--only", nargs="+", choices=TRIED, default=TRIED, metavar="THRESHOLD")
    parser.add_argument("--no-own-sums", action="store_true", help="as if nobody had added up")
    arguments = parser.parse_args()
    games = [without_own_sums(game) if arguments.no_own_sums else game for game in seen_games(arguments, "tune")]
    in_use = _by_fold(games)
    print_figures({"tuning writers": sum(in_use, Counter())})
    heading = [
        "setting",
        "neat sheets checked",
        "taps",
        "silent",
        "accused",
        "wrong totals",
        "cost",
        "folds that pick it",
    ]
    print_table([*heading, "held-out cost"], (row for name in arguments.only for row in _rows(name, games, in_use)))
    print_table(["confidence", "cells", "mean confidence", "right"], _calibration(games))


def _rows(name: str, games: Sequence[ReadGame], in_use: Folds) -> Iterator[list[object]]:
    """Each fold of writers is scored with the value that the other folds pick."""
    used = getattr(_home(name), name)
    tried = {value: in_use if value == used else _varied(games, name, value) for value in TRIED[name]}
    costs = {value: [_cost(fold) for fold in folds] for value, folds in tried.items()}
    picks = [min(costs, key=lambda value: sum(costs[value]) - costs[value][fold]) for fold in range(_FOLDS)]
    held_out = sum(costs[pick][fold] for fold, pick in enumerate(picks))
    for value, folds in tried.items():
        counts = sum(folds, Counter[str]())
        yield [
            f"{name} = {value}{' (in use)' * (value == used)}",
            share(counts, "neat_checked", "neat", 1),
            each(counts, "taps", "sheets"),
            *(counts[key] for key in ("unlisted", "accused_unasked", "wrong_total")),
            round(sum(costs[value])),
            picks.count(value),
            round(held_out),
        ]


def _home(name: str) -> ModuleType:
    return engine_thresholds if hasattr(engine_thresholds, name) else scanner_thresholds


def _varied(games: Sequence[ReadGame], name: str, value: float) -> Folds:
    with patch.object(_home(name), name, value):
        return _by_fold(games)


def _by_fold(games: Sequence[ReadGame]) -> Folds:
    folds: Folds = [Counter() for _ in range(_FOLDS)]
    for game in games:
        for truth, counts in outcome_of(seated(game), game.truths).sheets:
            folds[zlib.crc32(f"{truth.source} {truth.writer}".encode()) % _FOLDS] += counts
    return folds


def _cost(counts: Counter[str]) -> float:
    missed = (cost * (counts[key] - counts[f"{key}_right"] - counts[f"{key}_found"]) for key, cost in _MISSES.items())
    return sum(cost * counts[key] for key, cost in _COSTS.items()) + sum(missed)


def _calibration(games: Sequence[ReadGame]) -> Iterator[list[object]]:
    pairs = []
    for game in games:
        truths = {truth.seat: truth.values for truth in game.truths}
        for sheet in seated(game).sheets:
            estimates = estimate_zones(BOARD, BOARD.options, sheet)
            read = {cell: (1.0, sheet.values.get(cell)) for cell in BOARD.cells}
            read |= {cell: (1 - each.risk, each.reading) for cell in read if (each := estimates.get(cell))}
            pairs += [(p, value == truths[sheet.seat].get(cell)) for cell, (p, value) in read.items()]
    confidence, right = np.array(pairs).T
    for low, high in pairwise((0, 0.7, 0.9, 0.99, 0.999, 0.9999, 1)):
        if (band := (low < confidence) & (confidence <= high)).any():
            yield [f"{low} to {high}", band.sum(), f"{confidence[band].mean():.3%}", f"{right[band].mean():.3%}"]


if __name__ == "__main__":
    main()
