"""A simulated writer: someone's digits, with a pen and habits of size, slant and aim."""

from enum import Enum, auto
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from ...templates.geometry import Rect
from ..pixels import Floats
from . import strokes
from .ink import Ink, WritingPen, random_pen
from .strokes import Digits, Glyph


class Cancel(Enum):
    SCRIBBLE = auto()
    BLOT = auto()
    CROSS = auto()
    ONE_LINE = auto()
    LINES = auto()


class Hand(NamedTuple):
    digits: Digits
    pen: WritingPen
    height: float = 0.58  # of the box
    slant: float = 0.0
    stretch: float = 1.0
    wander: float = 0.06  # how far off centre, as a share of the box
    as_scanned: bool = False  # keep the stroke width of scanned digits, instead of retracing them with the pen
    boldness: float = 1.0  # how much wider a stroke is for being gone over
    reversed_digits: frozenset[int] = frozenset()  # written as in a mirror, as young children do

    def write(self, ink: Ink, number: int, box: Rect, rng: Generator) -> Rect:
        """Returns where the number stands."""
        glyphs = [self._shape(int(digit), rng) for digit in str(number)]
        height = box.height * self.height * rng.lognormal(0, 0.08) * (0.93 if number > 9 else 1)
        gap = rng.uniform(-0.03, 0.36)
        width = sum(glyph.width for glyph in glyphs) + gap * (len(glyphs) - 1)
        stretch = min(self.stretch, box.width * rng.uniform(0.8, 1.0) / (width * height + 1e-3))
        size = np.array([width * height * stretch, height])
        # Over the line by up to an eighth of the box, and always plainly in this box.
        leeway = np.clip(box.width * 0.62 - size / 2, 0, box.width * 0.29)
        x, y = box.centre + np.clip(rng.normal(0.01, self.wander, 2) * box.width, -leeway, leeway)
        left = x - size[0] / 2
        for glyph in glyphs:
            centre = (left + glyph.width * height * stretch / 2, y + height * rng.normal(0, 0.04 * (len(glyphs) > 1)))
            self._glyph(ink, glyph, centre, height * rng.lognormal(0, 0.04), stretch, rng)
            left += (glyph.width + gap) * height * stretch
        return Rect(x - size[0] / 2, y - size[1] / 2, *size)

    def mark(self, ink: Ink, lines: Floats, area: Rect) -> None:
        ink.draw(lines * (area.width, area.height) + area.centre, self.pen.width_mm)

    def colour_in(self, ink: Ink, area: Rect, rng: Generator) -> None:
        passes = area.width / self.pen.width_mm * rng.uniform(1.2, 4.5)
        self.mark(ink, strokes.shading(rng, int(min(max(passes, 8), 110))), area)

    def cancel(self, ink: Ink, written: Rect, rng: Generator, how: Cancel | None = None) -> None:
        how = how or list(Cancel)[rng.integers(len(Cancel))]
        area = around(written, max(written.width, written.height * 0.7), written.height)
        wide = around(written, *[max(written.width * 1.2, written.height) * rng.uniform(0.95, 1.35)] * 2)
        if how is Cancel.SCRIBBLE:
            self.mark(ink, strokes.scribble(rng), area)
        elif how is Cancel.BLOT:
            self.colour_in(ink, area.grown(area.height * rng.uniform(0, 0.2)), rng)
        elif how is Cancel.CROSS:
            self.mark(ink, strokes.cross(rng) * rng.uniform(1, 1.35), area)
        elif how is Cancel.ONE_LINE:
            self.mark(
                ink, strokes.through(rng, 1, strokes.slant(rng) if rng.random() < 0.7 else rng.normal(0, 0.1)), wide
            )
        else:
            angle = rng.normal(-0.03, 0.1) if rng.random() < 0.65 else strokes.slant(rng)
            self.mark(ink, strokes.through(rng, 2 + (rng.random() < 0.2), angle), wide)

    def cross_out(self, ink: Ink, number: int, box: Rect, rng: Generator, how: Cancel | None = None) -> None:
        self.cancel(ink, self.write(ink, number, box, rng), rng, how)

    def correct(self, ink: Ink, wrong: int, right: int, box: Rect, rng: Generator, how: Cancel | None = None) -> Rect:
        """Cancels a number, writes another, and returns where that stands.

        The new number is squeezed in beside the old one, usually on its right.
        """
        side = 1 if rng.random() < 0.8 else -1

        def part(across: float, down: float, size: float) -> Rect:
            place = box.moved(side * across * box.width, down * box.height)
            return around(place, size * box.width, size * box.height)

        careful = self._replace(height=rng.uniform(0.75, 1.0), wander=0.02)
        if rng.random() < 0.5:
            old = part(-rng.uniform(0.12, 0.26), rng.normal(0.04, 0.07), rng.uniform(0.42, 0.55))
            new = part(rng.uniform(0.25, 0.32), rng.uniform(-0.2, 0.15), rng.uniform(0.42, 0.55))
        else:  # the old one had the middle, which leaves a corner
            old = part(-rng.uniform(0.04, 0.14), rng.normal(0.05, 0.04), rng.uniform(0.5, 0.62))
            corner = -1 if side > 0 and rng.random() < 0.7 else 1
            new = part(rng.uniform(0.29, 0.36), corner * rng.uniform(0.15, 0.3), rng.uniform(0.38, 0.48))
        careful.cross_out(ink, wrong, old, rng, how)
        return careful.write(ink, right, new, rng)

    def overwrite(self, ink: Ink, number: int, under: Rect, rng: Generator) -> None:
        """Writes a number over another: larger than what is under it, and gone over until it is the bolder."""
        size = under.height * rng.uniform(1.05, 1.25) / 0.7
        bold = self._replace(height=0.7, wander=0.025, as_scanned=False, boldness=rng.uniform(1.9, 2.8))
        bold.write(ink, number, around(under, size, size), rng)

    def tick(self, ink: Ink, box: Rect, rng: Generator) -> None:
        shape = (strokes.tick, strokes.tick, strokes.cross, strokes.scribble)[rng.integers(4)]
        self.mark(ink, shape(rng), box.grown(-box.width * rng.uniform(0, 0.25)).moved(*rng.normal(0, 0.5, 2)))

    def _shape(self, digit: int, rng: Generator) -> Glyph:
        glyph = self.digits(digit, rng)
        if digit not in self.reversed_digits:
            return glyph
        return Glyph(glyph.lines * (-1, 1), glyph.width, None if glyph.scan is None else cv2.flip(glyph.scan, 1))

    def _glyph(
        self, ink: Ink, glyph: Glyph, centre: tuple[float, float], height: float, stretch: float, rng: Generator
    ) -> None:
        shear = np.array([[stretch, 0], [-self.slant - rng.normal(0, 0.04), 1]])
        shape = strokes.turned(shear, rng.normal(0, 0.05)) * height
        if self.as_scanned and glyph.scan is not None:
            rows, columns = glyph.scan.shape
            per_pixel = shape / max(rows, columns / 1.5)
            ink.stamp(
                glyph.scan, np.column_stack([per_pixel.T, centre - np.array([columns / 2, rows / 2]) @ per_pixel])
            )
        else:
            # Nobody writes small with a fat pen.
            ink.draw(glyph.lines @ shape + centre, min(self.pen.width_mm, height / 6.5) * self.boldness)


def around(middle: Rect, width: float, height: float) -> Rect:
    x, y = middle.centre
    return Rect(x - width / 2, y - height / 2, width, height)


def random_hand(digits: Digits, rng: Generator) -> Hand:
    return Hand(
        digits,
        random_pen(rng),
        height=rng.triangular(0.36, 0.58, 0.85),
        slant=rng.normal(0.03, 0.09),
        stretch=rng.lognormal(0, 0.1),
        wander=rng.uniform(0.03, 0.11),
        as_scanned=rng.random() < 0.35,
    )
