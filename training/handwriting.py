"""The public digit sets as writers, each kept to one of three groups: train, tune or test."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from farmster.scanner.pixels import Floats
from farmster.scanner.simulation.ink import segments
from farmster.scanner.simulation.strokes import Glyph, from_path

from .fonts import font_digits
from .tracing import from_scan

WITH_WRITERS = ("numbers", "mnist", "pendigits", "korean_fonts")
WITHOUT_WRITERS = ("bhmsds", "optdigits")  # nobody can be held out of these, so they only train
FONTS = "fonts"  # these only train too, and have a folder of their own

_NUMBERS_HELD_OUT = {"tune": (4, 11, 18), "test": (2, 8, 13, 16, 20)}  # all have written every digit
_ANONYMOUS_BATCHES = 20


class Writer(NamedTuple):
    folder: Path
    source: str
    id: int
    group: str


class Samples:
    """One writer's digits, traced when first used. For a digit they never wrote, a peer's stands in."""

    def __init__(self, writer: Writer) -> None:
        self._data = _load(writer.folder, writer.source)
        self._traced: dict[int, Glyph] = {}
        ids, labels = self._data["writers"], self._data["labels"]
        peers = np.isin(ids, [each.id for each in writers(writer.folder, writer.source, writer.group)])
        own = [np.flatnonzero((ids == writer.id) & (labels == digit)) for digit in range(10)]
        self._by_digit = [
            found if len(found) else np.flatnonzero(peers & (labels == digit)) for digit, found in enumerate(own)
        ]

    def __call__(self, digit: int, rng: Generator) -> Glyph:
        index = int(self._by_digit[digit][rng.integers(len(self._by_digit[digit]))])
        if index not in self._traced:
            is_path = "points" in self._data
            self._traced[index] = self._path(index) if is_path else from_scan(self._data["images"][index])
        return self._traced[index]

    def _path(self, index: int) -> Glyph:
        start, end = np.searchsorted(self._data["sample_ids"], [index, index + 1])
        points, strokes = self._data["points"][start:end].astype(float), self._data["stroke_ids"][start:end]
        return from_path(segments(*(points[strokes == stroke] for stroke in np.unique(strokes))))


@cache
def writers(folder: Path, source: str, group: str) -> Sequence[Writer]:
    return [writer for writer in _all_writers(folder, source) if writer.group == group]


def _all_writers(folder: Path, source: str) -> Iterator[Writer]:
    data = _load(folder, source)
    official_test = set(data["writers"][data["official_test"].astype(bool)].tolist()) if source == "mnist" else set()
    for place, id_ in enumerate(np.unique(data["writers"]).tolist()):
        group = "train"
        if source == "numbers":
            group = next((name for name, ids in _NUMBERS_HELD_OUT.items() if id_ in ids), "train")
        elif (
            id_ in official_test
            or (source == "pendigits" and id_ >= 100)
            or (source == "korean_fonts" and place % 3 == 0)
        ):
            group = "tune" if place % 5 in (1, 3) else "test"
        yield Writer(folder, source, id_, group)


@cache
def _load(folder: Path, source: str) -> dict[str, Floats]:
    if source == FONTS:
        return font_digits(folder)
    with np.load(folder / f"{source}.npz") as file:
        data = dict(file)
    if source in WITHOUT_WRITERS:
        data["writers"] = np.arange(len(data["labels"])) % _ANONYMOUS_BATCHES
    return data
