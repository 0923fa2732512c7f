"""More ways to write each digit than the data holds: bends, national habits, and type."""

from functools import cache

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from farmster.generator.fonts import font_file
from farmster.scanner.pixels import Floats
from farmster.scanner.simulation.strokes import Digits, Glyph, from_path, shaky

from .tracing import from_scan


def varied(digits: Digits, with_habits: bool) -> Digits:
    def digit(value: int, rng: Generator) -> Glyph:
        glyph = digits(value, rng)
        lines = _loosened(glyph.lines, rng) if with_habits else glyph.lines
        extra = _habit(value, lines.reshape(-1, 2), glyph.width, rng) if with_habits else None
        if extra is not None:
            return from_path(_bent(np.concatenate([lines, extra]), rng))
        if rng.random() < 0.06:  # the pen left the paper for a moment
            gap = lines[rng.integers(len(lines)), 0]
            kept = np.linalg.norm(lines - gap, axis=2).max(axis=1) > 0.09
            lines = lines[kept] if kept.any() else lines
        return from_path(_bent(lines, rng))._replace(scan=glyph.scan)

    return digit


def _loosened(lines: Floats, rng: Generator) -> Floats:
    """Each stroke lands a little apart from where it did, so that the bar of a 4 or a 5 falls short or runs through."""
    strokes = np.cumsum(np.append(False, (lines[1:, 0] != lines[:-1, 1]).any(axis=1)))
    loosened: Floats = lines + rng.normal(0, 0.045, (strokes[-1] + 1, 1, 2))[strokes]
    return loosened


def _bent(lines: Floats, rng: Generator) -> Floats:
    """A few slow waves, which change a digit's proportions and leave its strokes joined."""
    directions = rng.normal(0, 3.2, (2, 4))
    waves = np.sin(lines @ directions + rng.uniform(0, 7, 4))
    bent: Floats = lines + waves @ rng.normal(0, rng.uniform(0.008, 0.04), (4, 2))
    return bent


def _habit(value: int, points: Floats, width: float, rng: Generator) -> Floats | None:
    """Korean hooks and European bars on a 7; flags and feet on a plain 1."""
    chance = rng.uniform(0, 0.5)
    if value == 7 and chance < 0.22 and width > 0.4:
        upper = points[points[:, 1] < -0.25]
        x, y = upper[upper[:, 0].argmin()] if len(upper) else points[0]
        return shaky(
            rng, [(x, y - rng.uniform(0, 0.08)), (x - rng.normal(0.03, 0.04), y + rng.uniform(0.18, 0.45))], by=0.008
        )
    if value == 7 and chance < 0.34:
        x, y = points[np.abs(points[:, 1] - 0.08).argmin()]
        return shaky(rng, [(x - 0.22, y + 0.02), (x + 0.24, y - 0.02)], by=0.03)
    if value == 1 and chance < 0.3:
        top, (x, y) = points[points[:, 1].argmin()], points[points[:, 1].argmax()]
        flag = [tuple(top), (top[0] - rng.uniform(0.12, 0.4), top[1] + rng.uniform(0.15, 0.45))]
        if chance > 0.24:  # the flag reaches nearly to the line, like a tent
            flag = [tuple(top), (min(x, top[0]) - rng.uniform(0.25, 0.6), top[1] + rng.uniform(0.55, 1.0))]
        elif chance > 0.21:  # it starts nearly level, a little under the top
            flag = [(top[0] - 0.03, top[1] + 0.12), (top[0] - rng.uniform(0.15, 0.3), top[1] + rng.uniform(0.2, 0.3))]
        foot = [(x - rng.uniform(0.15, 0.32), y), (x + rng.uniform(0.15, 0.32), y)]
        is_plain = np.ptp(points[:, 0] - points[:, 1] * (x - top[0])) < 0.16
        strokes = ([flag] if is_plain else []) + ([foot] if chance < 0.13 else [])
        return shaky(rng, *strokes, by=0.012) if strokes else None
    return None


def typed_digits(value: int, rng: Generator) -> Glyph:
    """For sheets filled in on a screen."""
    return _typed(value, int(rng.integers(3)))


@cache
def _typed(value: int, face: int) -> Glyph:
    font = ImageFont.load_default(64) if face == 2 else ImageFont.truetype(font_file(bold=bool(face)), 64)
    image = Image.new("L", (64, 64), 255)
    ImageDraw.Draw(image).text((32, 32), str(value), 0, font, anchor="mm")
    return from_scan(np.array(image))
