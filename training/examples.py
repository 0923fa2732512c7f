"""Labelled simulated boxes, in the hands of one group of writers."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from farmster.scanner.pixels import Floats, Pixels
from farmster.scanner.reader.inputs import COVERED, Use
from farmster.scanner.simulation.strokes import Digits
from farmster.templates.geometry import Rect

from .backgrounds import BOX, Background, backgrounds
from .forms import typed_digits, varied
from .handwriting import FONTS, WITHOUT_WRITERS, Samples, Writer, writers
from .imaging import photographed, printed
from .obstacles import obstructed
from .writing import Scribe

SHARES = {
    "mnist": 0.46,
    "numbers": 0.17,
    "pendigits": 0.17,
    "korean_fonts": 0.09,
    FONTS: 0.05,
    "bhmsds": 0.02,
    "optdigits": 0.04,
}
NOBODY = -1

_USES = {Use.CELL: 0.64, Use.DIE: 0.27, Use.TICK: 0.015, Use.TOTAL: 0.075}
_TYPED_SHARE, _WITH_HABITS_SHARE = 0.01, 0.4
_ROUGH_SHARE = 0.55  # the others meet no bad printer, light or obstacle, so that a digit's shape gets its due


class Examples(NamedTuple):
    """One row a box."""

    cuts: Pixels
    uses: Floats
    labels: Floats
    corrected: Floats
    areas: Floats  # where the writing is: left, top, width and height, in shares of the cut
    writers: Floats  # whose own way of writing it shows, by their place among the writers


def writers_by_share(handwriting: Path, fonts: Path | None, group: str, without: str | None) -> dict[Writer, float]:
    folders = {source: fonts if source == FONTS else handwriting for source in SHARES if source != without}
    found = {source: writers(folder, source, group) for source, folder in folders.items() if folder}
    whole = sum(SHARES[source] for source, people in found.items() if people)
    return {writer: SHARES[source] / whole / len(people) for source, people in found.items() for writer in people}


def make_examples(shares: dict[Writer, float], count: int, rng: Generator) -> Examples:
    people, scribe = list(shares), Scribe(rng)
    made = []
    for person, use in zip(
        rng.choice(len(people), count, p=list(shares.values())),
        rng.choice(len(_USES), count, p=list(_USES.values())),
        strict=True,
    ):
        digits, is_own_way = _digits_of(people[person], rng)
        made.append((*_example(scribe, digits, Use(use), rng), person if is_own_way else NOBODY))
    return Examples(*map(np.array, zip(*made, strict=True)))


def _digits_of(writer: Writer, rng: Generator) -> tuple[Digits, bool]:
    """And whether they are one person's, with nothing added."""
    if writer.group != "train":
        return _samples(writer), True
    if rng.random() < _TYPED_SHARE:
        return typed_digits, False
    with_habits = rng.random() < _WITH_HABITS_SHARE
    return varied(_samples(writer), with_habits), not with_habits and writer.source not in WITHOUT_WRITERS


@cache
def _samples(writer: Writer) -> Samples:
    return Samples(writer)


@cache
def _backgrounds_for(use: Use, is_rough: bool) -> list[Background]:
    """Two badges leave little room to write, and few boards have such a cell."""
    return [each for each in backgrounds() if each.use is use and (is_rough or len(each.badges) < 2)]


def _example(scribe: Scribe, digits: Digits, use: Use, rng: Generator) -> tuple[Pixels, int, int, bool, Rect]:
    is_rough = rng.random() < _ROUGH_SHARE
    choices = _backgrounds_for(use, is_rough)
    empty = choices[rng.integers(len(choices))]
    box = scribe.write(empty._replace(pixels=printed(empty.pixels, rng)) if is_rough else empty, digits)
    tile, (answer, corrected, area) = box.pixels * np.float32(1 / 255), box.label
    # A covered round box must be told from a coloured one.
    if is_rough and rng.random() < (0.4 if use is Use.TICK else 0.1):
        tile, is_hidden = obstructed(tile, box.own_ink, rng)
        if is_hidden:
            answer, corrected, area = COVERED, False, BOX
    cut, in_cut = photographed(tile.astype(np.float32), area or BOX, empty.box_mm, is_rough, rng)
    return cut, use, answer, corrected, in_cut
