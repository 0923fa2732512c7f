"""Pen paths: digits' shapes, and marks that are not digits. The reader is not trained on the digits drawn here."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..pixels import Floats, Pixels
from .ink import segments

# Each digit's forms; each form's strokes, apart by `|`; each stroke's points as xy digits, y downwards.
_FORMS = (
    ("30 11 04 18 39 58 64 51 30",),
    ("30 25 29", "12 30 35 39"),
    ("02 20 40 52 35 09 09 38 69",),
    ("11 30 51 43 24 24 45 57 39 08",),
    ("20 13 06 06 36 66|41 45 49", "40 23 06 06 36 66|40 45 49"),
    ("10 12 04 04 33 55 57 39 08|10 30 60",),
    ("40 22 06 18 39 57 45 25 17",),
    ("03 00 00 30 50 50 44 39", "00 30 60 60 44 29|15 35 55"),
    ("51 30 11 23 45 57 39 18 16 34 51",),
    ("51 30 11 03 24 43 51 51 55 49",),
)


class Glyph(NamedTuple):
    lines: Floats  # the pen's path as segments, 1 high and centred on the origin
    width: float
    scan: Pixels | None = None  # the original ink, cut to the same box


Digits = Callable[[int, Generator], Glyph]


def from_path(lines: Floats) -> Glyph:
    low, high = lines.min(axis=(0, 1)), lines.max(axis=(0, 1))
    width, height = high - low
    size = max(height, width / 1.5, 1e-3)
    return Glyph((lines - (low + high) / 2) / size, float(width / size))


def curve_through(points: Floats) -> Floats:
    """Returns a Catmull-Rom spline. A repeated point makes a corner."""
    padded = np.concatenate([points[:1], points, points[-1:]])
    a, b, c, d = (padded[start : len(padded) - 3 + start, None] for start in range(4))
    t = np.linspace(0, 1, 6)[:, None]
    curve: Floats = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return curve.reshape(-1, 2)


def drawn_digits(rng: Generator) -> Digits:
    """Returns one simulated writer, who keeps to one form of each digit."""
    habits = [forms[rng.integers(len(forms))] for forms in _FORMS]

    def digit(value: int, rng: Generator) -> Glyph:
        wobble = rng.normal(0, 0.16, (10, 10, 2))  # by position, so that strokes that meet still meet
        strokes = (
            np.array([[int(x), int(y)] for x, y in map(tuple, stroke.split())]) for stroke in habits[value].split("|")
        )
        return from_path(segments(*(curve_through(xy + wobble[xy[:, 0], xy[:, 1]]) for xy in strokes)))

    return digit


def turned(lines: Floats, angle: float) -> Floats:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(lines @ np.array([[cos, sin], [-sin, cos]]))


def shaky(rng: Generator, *strokes: list[tuple[float, float]], by: float = 0.05) -> Floats:
    return segments(*(np.array(stroke) + rng.normal(0, by, (len(stroke), 2)) for stroke in strokes))


def cross(rng: Generator) -> Floats:
    return shaky(rng, [(-0.5, -0.5), (0, 0), (0.5, 0.5)], [(0.5, -0.5), (0, 0), (-0.5, 0.5)])


def tick(rng: Generator) -> Floats:
    start = rng.uniform(-0.3, 0.15)
    return shaky(rng, [(-0.5, start), (-0.15, 0.45), (0.1, 0), (0.55, -0.5)])


def scribble(rng: Generator) -> Floats:
    """Zigzags or loops, dense enough to cancel what is under them."""
    passes = int(rng.integers(6, 20))
    if rng.random() < 0.3:
        angles = np.linspace(0, np.pi * passes, 8 * passes)
        radii = np.interp(angles, np.linspace(0, angles[-1], passes), rng.uniform(0.08, 0.55, passes))
        return segments(radii[:, None] * np.stack([np.cos(angles), np.sin(angles)], axis=1))
    along = np.linspace(-0.5, 0.5, passes)
    reach = 0.55 * np.sqrt(1.15 - 3 * along**2) * (-1) ** np.arange(passes)
    points = np.stack([reach, along], axis=1) + rng.normal(0, 0.04, (passes, 2))
    path = curve_through(points) if rng.random() < 0.5 else points
    return turned(segments(path), rng.choice([0.0, -0.7, np.pi / 2]) + rng.normal(0, 0.3))


def through(rng: Generator, count: int, angle: float) -> Floats:
    """Returns parallel strokes, a little bowed, that run past both sides of what they strike."""
    heights = (np.arange(count) - (count - 1) / 2) * rng.uniform(0.14, 0.36) / max(1, count - 1) ** 0.6
    bow = rng.normal(0, 0.035)
    lines = shaky(rng, *([(-0.6, y), (-0.2, y + bow), (0.2, y + bow), (0.6, y)] for y in heights), by=0.014)
    return turned(lines, angle) + rng.normal(0, 0.04, 2)


def slant(rng: Generator) -> float:
    """Returns a stroke's angle: most rise to the right, as a right hand draws them."""
    return float((-0.8, -0.8, -0.8, -0.6, 0.75, 0.0)[rng.integers(6)] + rng.normal(0, 0.13))


def ring(rng: Generator) -> Floats:
    """Returns seldom closed neatly: it stops short, runs past its start, or goes round again."""
    turns = rng.uniform(0.88, 1.18) if rng.random() < 0.88 else rng.uniform(1.7, 2.2)
    along = np.linspace(0, 1, int(22 * turns))
    angles = rng.uniform(0, 7) + 2 * np.pi * turns * along
    radii = 0.5 + rng.normal(0, 0.035) * (along - 0.5) + rng.normal(0, 0.02) * np.sin(2 * angles + rng.uniform(0, 7))
    return segments(radii[:, None] * np.stack([np.cos(angles), np.sin(angles)], axis=1))


def wave(rng: Generator, cycles: float) -> Floats:
    along = np.linspace(-0.5, 0.5, int(12 * cycles) + 4)
    return segments(np.stack([along, np.sin(2 * np.pi * cycles * along + rng.uniform(0, 7)) / 2], axis=1))


def frame(rng: Generator) -> Floats:
    return shaky(rng, [(-0.45, -0.45), (0.45, -0.45), (0.45, 0.45), (-0.45, 0.45), (-0.45, -0.45)], by=0.025)


def star(rng: Generator) -> Floats:
    return shaky(rng, [(0, -0.5), (0.3, 0.5), (-0.5, -0.15), (0.5, -0.15), (-0.3, 0.5), (0, -0.5)], by=0.035)


def shading(rng: Generator, passes: int) -> Floats:
    """Returns colouring in: to and fro, out to the square's edges or to a blot's."""
    along = np.linspace(-0.7, 0.7, passes)
    points = np.stack([0.7 * (-1) ** np.arange(passes), along], axis=1)
    lines = turned(segments(points), rng.choice([0.0, -0.8, np.pi / 2]) + rng.normal(0, 0.15))
    steps = np.linspace(0, 1, 5)[:, None, None]
    path = (lines[:, 0] + steps * (lines[:, 1] - lines[:, 0])).transpose(1, 0, 2).reshape(-1, 2)
    reach = np.linalg.norm(path, ord=(2, 4, np.inf)[rng.integers(3)], axis=1, keepdims=True)
    return segments(path / np.maximum(2 * reach, 1) + rng.normal(0, rng.uniform(0, 0.02), path.shape))
