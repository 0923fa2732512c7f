"""Digits cut from photos of real forms, with their ink as it was photographed."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from farmster.scanner.pixels import Pixels
from farmster.scanner.simulation.hand import Hand, random_hand
from farmster.scanner.simulation.ink import WritingPen
from farmster.scanner.simulation.strokes import Glyph

FORMS = {"test": ("sudoku_phone", "golf"), "tune": ("nsysu", "saral")}

_AS_IT_IS = WritingPen(0.4, (0, 0, 0), 0)
_NEAREST = 5  # samples of a digit to choose from


class _Sample(NamedTuple):
    digit: int
    page: int
    strength: float
    glyph: Glyph


def real_hand(handwriting: Path, form: str, rng: Generator) -> Hand:
    """One page's digits, and then those nearest to its pen's strength. A 0 may come from the group's other form."""
    samples, group = _samples(handwriting, form), next(forms for forms in FORMS.values() if form in forms)
    one = samples[rng.integers(len(samples))]
    page = one.page  # negative if it is not known
    strength = np.median([each.strength for each in samples if each.page == page]) if page >= 0 else one.strength

    def nearest(digit: int) -> list[_Sample]:
        found = [each for each in samples if each.digit == digit]
        found = found or [each for other in group for each in _samples(handwriting, other) if each.digit == digit]
        return sorted(found, key=lambda each: abs(each.strength - strength) + 0.1 * (each.page != page))[:_NEAREST]

    choices = [nearest(digit) for digit in range(10)]
    hand = random_hand(lambda digit, rng: choices[digit][rng.integers(len(choices[digit]))].glyph, rng)
    return hand._replace(pen=_AS_IT_IS, as_scanned=True)


@cache
def _samples(handwriting: Path, form: str) -> list[_Sample]:
    with np.load(handwriting / "forms" / f"{form}.npz") as file:
        rows = zip(map(_ink, file["images"]), file["labels"].tolist(), file["writers"].tolist(), strict=True)
    return [
        _Sample(digit, page, float(np.percentile(ink, 97)) / 255, Glyph(np.zeros((0, 2, 2)), _width(ink), ink))
        for ink, digit, page in rows
    ]


def _width(ink: Pixels) -> float:
    return float(min(1.5, ink.shape[1] / ink.shape[0]))


def _ink(box: Pixels) -> Pixels:
    """The light that the ink took, cut to the digit, and without the form's own lines."""
    paper = cv2.morphologyEx(cv2.GaussianBlur(box, (0, 0), 1), cv2.MORPH_CLOSE, np.ones((19, 19), np.uint8))
    ink = 255 - cv2.divide(box, paper, scale=255)
    for line in ((1, 75), (85, 1)):
        ink = cv2.subtract(ink, cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(line, np.uint8)))
    strokes = cv2.dilate((ink > 0.4 * np.percentile(ink, 99)).astype(np.uint8), np.ones((5, 5), np.uint8))
    _, parts, stats, _ = cv2.connectedComponentsWithStats(strokes)
    central = np.bincount(parts[16:-16, 16:-16].ravel(), minlength=len(stats))[1:]
    left, top, width, height = cv2.boundingRect(
        np.isin(parts, 1 + np.flatnonzero(central >= central.max() / 5)).astype(np.uint8)
    )
    return np.ascontiguousarray(ink[top : top + height, left : left + width])
