"""What players do with a pen besides writing and cancelling numbers."""

from collections.abc import Callable, Sequence
from enum import Enum, auto

import numpy as np
from numpy.random import Generator

from farmster.scanner.pixels import Floats
from farmster.scanner.simulation import strokes
from farmster.scanner.simulation.hand import Cancel, Hand, around
from farmster.scanner.simulation.ink import Ink
from farmster.templates.geometry import Rect


class RoundMark(Enum):
    TICK = auto()
    CROSS = auto()
    SLASH = auto()
    RING = auto()
    SCRIBBLE = auto()
    SOLID = auto()


class Sign(Enum):
    """Drawn in a cell, or over its number."""

    CROSS = auto()
    TICK = auto()
    SLASH = auto()  # steep enough to pass for a 1
    STROKE = auto()
    DITTO = auto()
    ARROW = auto()
    RING = auto()
    WAVE = auto()
    STAR = auto()


def sign(ink: Ink, hand: Hand, box: Rect, rng: Generator, which: Sign) -> None:
    shapes: dict[Sign, Callable[[Generator], Floats]] = {
        Sign.CROSS: strokes.cross,
        Sign.TICK: strokes.tick,
        Sign.SLASH: lambda rng: strokes.through(rng, 1, rng.normal(-1.05, 0.09)),
        Sign.STROKE: lambda rng: strokes.through(rng, 1, rng.normal(-0.7, 0.1)),
        Sign.DITTO: lambda rng: strokes.through(rng, 2, rng.normal(-1.3, 0.1)) * (0.9, 0.45),
        Sign.ARROW: lambda rng: strokes.shaky(rng, [(0, 0.5), (0, -0.5)], [(-0.3, -0.1), (0, -0.5), (0.3, -0.1)]),
        Sign.RING: strokes.ring,
        Sign.WAVE: lambda rng: strokes.wave(rng, 1.5) * (1, 0.3),
        Sign.STAR: strokes.star,
    }
    area = box.grown(-box.width * rng.uniform(0.12, 0.24)).moved(*rng.normal(0, 0.04 * box.width, 2))
    hand.mark(ink, shapes[which](rng), area)


def rule_through(ink: Ink, hand: Hand, first: Rect, last: Rect, rng: Generator, is_wavy: bool) -> None:
    """One stroke along a row or a column."""
    start, end = (np.add(box.centre, rng.normal(0, 0.06 * box.width, 2)) for box in (first, last))
    cells = float(np.linalg.norm(end - start)) / first.width + rng.uniform(0.7, 1.1)
    path = strokes.wave(rng, cells * 1.2 if is_wavy else 0.7) * (cells, 0.3 if is_wavy else 0.08) * first.width
    across, down = end - start
    ink.draw(strokes.turned(path, np.arctan2(down, across)) + (start + end) / 2, hand.pen.width_mm)


def ring(ink: Ink, hand: Hand, written: Rect, box: Rect, rng: Generator) -> None:
    """Close round the number or out at the box's sides; now and then square."""
    if rng.random() < 0.55:
        height = min(written.height * rng.uniform(1.25, 1.7), max(box.height * 1.1, written.height * 1.2))
        area = around(written, max(written.width * 1.4, height * rng.uniform(0.75, 1.08)), height)
    else:
        size = box.width * rng.uniform(0.72, 1.08)
        middle = box.moved(*np.subtract(written.centre, box.centre) * rng.random())
        area = around(middle, max(size * rng.uniform(0.88, 1.05), written.width * 1.1), max(size, written.height * 1.1))
    shape = strokes.ring(rng) if rng.random() < 0.92 else strokes.frame(rng) * 1.1
    hand.mark(ink, shape, area.moved(*rng.normal(0, 0.025 * box.width, 2)))


def underline(ink: Ink, hand: Hand, written: Rect, box: Rect, rng: Generator) -> None:
    width = max(written.width * rng.uniform(1, 1.4), box.width * rng.uniform(0.4, 0.75))
    line = around(written, width, width / 2).moved(0, written.height / 2 + box.height * rng.uniform(0.06, 0.14))
    hand.mark(ink, strokes.through(rng, 1 + (rng.random() < 0.2), rng.normal(-0.05, 0.1)) / 1.2, line)


def tick_beside(ink: Ink, hand: Hand, written: Rect, box: Rect, rng: Generator) -> None:
    """A small tick or star."""
    shape = strokes.tick(rng) if rng.random() < 0.85 else strokes.star(rng)
    hand.mark(ink, shape, _beside(written, box, box.width * rng.uniform(0.18, 0.38), rng))


def dot_beside(ink: Ink, hand: Hand, written: Rect, box: Rect, rng: Generator) -> None:
    """As counting cells with the pen leaves."""
    for _ in range(1 + (rng.random() < 0.25)):
        hand.mark(ink, strokes.scribble(rng), _beside(written, box, box.width * rng.uniform(0.02, 0.1), rng))


def mark_badge(ink: Ink, hand: Hand, badge: Rect, rng: Generator) -> None:
    """An icon that has been used, or an almond that is counted or hoped for."""
    chance, area = rng.random(), badge.moved(*rng.normal(0, 0.07 * badge.width, 2))
    if chance < 0.4:
        hand.mark(ink, strokes.ring(rng), area.grown(badge.width * rng.uniform(0, 0.22)))
    elif chance < 0.9:
        shape = (strokes.tick(rng), strokes.cross(rng), strokes.through(rng, 1, strokes.slant(rng)))[rng.integers(3)]
        hand.mark(ink, shape, area.grown(badge.width * rng.uniform(-0.08, 0.12)))
    else:
        hand.colour_in(ink, area, rng)


def rule_out(ink: Ink, hand: Hand, box: Rect, rng: Generator) -> None:
    """A cell that can no longer be filled: an X, a dash, hatching, or a stroke from corner to corner."""
    chance = rng.random()
    area = box.grown(-box.width * rng.uniform(0.02, 0.3)).moved(*rng.normal(0, 0.04 * box.width, 2))
    if chance < 0.7:
        hand.mark(ink, strokes.cross(rng), area)
    elif chance < 0.8:
        hand.mark(ink, strokes.through(rng, 1, rng.normal(0, 0.08)) / 1.3, area)
    elif chance < 0.9:
        hand.mark(ink, strokes.through(rng, int(rng.integers(3, 6)), rng.normal(-0.8, 0.1)), area)
    else:
        hand.mark(ink, strokes.through(rng, 1, rng.choice([-0.78, 0.78]) + rng.normal(0, 0.04)), box.grown(0.3))


def spend(ink: Ink, hand: Hand, written: Rect, box: Rect, rng: Generator, angle: float) -> None:
    """One stroke through a die: through its number, or across its box wherever the number is."""
    if rng.random() < 0.5:
        area = around(written, *[written.height * rng.uniform(0.95, 1.45)] * 2)
    else:
        area = around(box, *[box.width * rng.uniform(0.65, 1.1)] * 2)
    hand.mark(ink, strokes.through(rng, 1, angle + rng.normal(0, 0.08)), area)


def spend_otherwise(ink: Ink, hand: Hand, written: Rect, rng: Generator) -> None:
    """An X, two lines or a large tick over a die."""
    if rng.random() < 0.3:
        hand.mark(ink, strokes.tick(rng), around(written, written.height * 1.1, written.height * 1.1))
    else:
        hand.cancel(ink, written, rng, Cancel.CROSS if rng.random() < 0.6 else Cancel.LINES)


def mark_round(ink: Ink, hand: Hand, box: Rect, rng: Generator, how: RoundMark) -> None:
    if how is RoundMark.SOLID:
        hand.colour_in(ink, box.grown(box.width * rng.uniform(-0.12, 0.04)), rng)
        return
    shapes = {
        RoundMark.TICK: strokes.tick,
        RoundMark.CROSS: strokes.cross,
        RoundMark.SLASH: lambda rng: strokes.through(rng, 1, rng.normal(-0.8, 0.15)),
        RoundMark.RING: strokes.ring,
        RoundMark.SCRIBBLE: strokes.scribble,
    }
    area = box.grown(box.width * rng.uniform(-0.25, 0.1)).moved(*rng.normal(0, 0.055 * box.width, 2))
    hand.mark(ink, shapes[how](rng), area)


def spots_across(row: Sequence[Rect], digits: int, rng: Generator) -> list[Rect]:
    """Where each digit goes when a number is written over a row of boxes as if it had no lines."""
    first, last = row[0], row[-1]
    pitch = first.width * rng.uniform(0.45, 0.8)
    left = rng.uniform(first.x + first.width * 0.1, last.right - first.width * 0.1 - pitch * digits)
    return [first._replace(x=left + pitch * (place + 0.5) - first.width / 2) for place in range(digits)]


def _beside(written: Rect, box: Rect, size: float, rng: Generator) -> Rect:
    """Usually on the right, and inside the box as far as there is room."""
    side = 1 if rng.random() < 0.8 else -1
    x = written.centre[0] + side * (written.width / 2 + size / 2 + box.width * rng.uniform(0.03, 0.2))
    y = box.centre[1] + box.height * rng.choice([-1, 1]) * rng.uniform(0.1, 0.36)
    return Rect(min(max(x, box.x + size / 3), box.right - size / 3) - size / 2, y - size / 2, size, size)
