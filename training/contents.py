"""What people put in each kind of box, and the label that goes with it."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from farmster.scanner.reader.inputs import BLANK, CROSSED, NUMBERS, OTHER, Use
from farmster.scanner.simulation import strokes
from farmster.scanner.simulation.hand import Cancel, Hand
from farmster.scanner.simulation.ink import Ink, segments
from farmster.scanner.simulation.strokes import curve_through
from farmster.templates.geometry import Rect

from . import gestures
from .backgrounds import BOX, Background

_NUMBER_WEIGHTS = np.array([2.5, 12, 10, 11, 12, 11, 11, 9, 6.5, 7, 3.5, 4.5, 3.5, 0.7, 0.7, 0.5, 0.5, 0.8, 0.4, 0.4])
_NUMBER_ODDS = np.cumsum(_NUMBER_WEIGHTS) / _NUMBER_WEIGHTS.sum()
_DOODLES: tuple[list[list[tuple[float, float]]], ...] = (
    [[(0, -0.5), (0.5, 0.4), (-0.5, 0.4), (0, -0.5)]],
    [[(-0.5, 0), (0.5, 0)], [(0.2, -0.3), (0.5, 0), (0.2, 0.3)]],
    [[(0, -0.2), (0.25, -0.5), (0.5, -0.2), (0, 0.5), (-0.5, -0.2), (-0.25, -0.5), (0, -0.2)]],
    [[(-0.3, -0.3), (0, -0.5), (0.3, -0.3), (0, 0), (0, 0.2)], [(0, 0.48), (0, 0.5)]],
    [[(-0.4, 0.5), (0, -0.5), (0.4, 0.5)], [(-0.25, 0.15), (0.25, 0.15)]],
    [[(-0.5, 0.5), (-0.3, -0.5), (0, 0.2), (0.3, -0.5), (0.5, 0.5)]],
    [[(-0.3, -0.5), (-0.3, 0.5)], [(0.3, -0.5), (-0.3, 0), (0.3, 0.5)]],
)


class Label(NamedTuple):
    answer: int
    corrected: bool = False
    area: Rect | None = None  # what must be seen to give that answer; None for all that was written


class Pens(NamedTuple):
    """Marks are added later than numbers: more boldly, more lightly, or with another pen."""

    ink: Ink
    hand: Hand
    later_ink: Ink
    later_hand: Hand


def fill(pens: Pens, background: Background, rng: Generator) -> Label:
    label = {Use.CELL: _cell, Use.DIE: _die, Use.TICK: _tick, Use.TOTAL: _total}[background.use](pens, rng)
    label = label._replace(area=label.area or _inked(pens.ink, pens.later_ink))
    for badge in background.badges:
        if rng.random() < (0.35 if label.answer == BLANK else 0.12):
            gestures.mark_badge(pens.later_ink, pens.later_hand, badge, rng)
    return label


def any_number(rng: Generator) -> int:
    return min(int(np.searchsorted(_NUMBER_ODDS, rng.random())), NUMBERS - 1)


def _inked(*inks: Ink) -> Rect:
    bounds = cv2.boundingRect(np.maximum.reduce([ink.cover for ink in inks]))
    return Rect(*(pixels / inks[0].px_per_mm for pixels in bounds)) if bounds[2] else BOX


def _cell(pens: Pens, rng: Generator) -> Label:
    ink, hand, later_ink, later_hand = pens
    chance, number = rng.random(), any_number(rng)
    if chance < 0.09:
        return Label(BLANK)
    if chance < 0.165:
        later_hand.cancel(later_ink, hand.write(ink, number, BOX, rng), rng)
        return Label(CROSSED)
    if chance < 0.19:
        gestures.rule_out(ink, hand, BOX, rng)
        return Label(CROSSED)
    if chance < 0.27:
        return _changed(pens, any_number(rng), number, rng)
    if chance < 0.285:
        _no_number(ink, hand, rng)
        return Label(OTHER)
    written, area = hand.write(ink, number, BOX, rng), _inked(ink)
    if chance < 0.44:
        _adorn(pens, written, rng)
    return Label(number, area=area)


def _die(pens: Pens, rng: Generator) -> Label:
    ink, hand, later_ink, later_hand = pens
    chance, face = rng.random(), int(rng.integers(1, 7))
    if chance < 0.05:
        return Label(BLANK)
    if chance < 0.08:
        hand.cross_out(ink, face, BOX, rng, Cancel.SCRIBBLE if chance < 0.07 else Cancel.BLOT)
        return Label(CROSSED)
    if chance < 0.095:
        hand.write(ink, number := int(rng.choice([0, 7, 8, 9])), BOX, rng)
        return Label(number)
    if chance < 0.135:
        label = _changed(pens, int(rng.integers(1, 7)), face, rng)
        if rng.random() < 0.3:
            gestures.spend(later_ink, later_hand, BOX.grown(-2), BOX, rng, strokes.slant(rng))
        return label
    written, area = hand.write(ink, face, BOX, rng), _inked(ink)
    if chance < 0.67:
        gestures.spend(later_ink, later_hand, written, BOX, rng, strokes.slant(rng))
    elif chance < 0.72:
        gestures.spend_otherwise(later_ink, later_hand, written, rng)
    elif chance < 0.76:
        _adorn(pens, written, rng)
    return Label(face, area=area)


def _tick(pens: Pens, rng: Generator) -> Label:
    chance = rng.random()
    if chance < 0.3:
        return Label(BLANK)
    if chance < 0.35:
        pens.hand.write(pens.ink, int(rng.integers(1, 7)), BOX, rng)
    else:
        ways = [*gestures.RoundMark, gestures.RoundMark.SOLID, gestures.RoundMark.SOLID]
        gestures.mark_round(pens.ink, pens.hand, BOX, rng, ways[rng.integers(len(ways))])
    return Label(OTHER, area=BOX)


def _total(pens: Pens, rng: Generator) -> Label:
    ink, hand, _, _ = pens
    chance, digit = rng.random(), int(rng.integers(10))
    if chance < 0.12:
        return Label(BLANK)
    if chance < 0.17:
        hand.cross_out(ink, digit, BOX, rng)
        return Label(CROSSED)
    if chance < 0.21:
        return _changed(pens, int(rng.integers(10)), digit, rng)
    if chance < 0.36:
        hand.write(ink, number := int(rng.integers(10, 20) if chance < 0.25 else rng.integers(20, 140)), BOX, rng)
        return Label(number if number < NUMBERS else OTHER)
    if chance < 0.56:
        return _across(ink, hand, rng)._replace(area=BOX)
    written, area = hand.write(ink, digit, BOX, rng), _inked(ink)
    if chance < 0.6:
        _adorn(pens, written, rng)
    return Label(digit, area=area)


def _across(ink: Ink, hand: Hand, rng: Generator) -> Label:
    """Part of a number that was written over the row. The box holds a number only if no digit straddles its sides."""
    digits = rng.integers(10, size=2 + (rng.random() < 0.2)).tolist()
    first = int(rng.integers(-2, 1))
    row = [BOX.moved(BOX.width * place, 0) for place in range(first, first + 3)]
    steady, inside, straddles = hand._replace(wander=0.03), "", False
    for digit, spot in zip(digits, gestures.spots_across(row, len(digits), rng), strict=True):
        written = steady.write(ink, digit, spot, rng).grown(0.4)
        share = (min(written.right, BOX.right) - max(written.x, BOX.x)) / written.width
        inside += str(digit) if share >= 0.72 else ""
        straddles |= 0.28 < share < 0.72
    if straddles or (len(inside) > 1 and not 10 <= int(inside) < NUMBERS):
        return Label(OTHER)
    return Label(int(inside) if inside else BLANK)


def _changed(pens: Pens, wrong: int, right: int, rng: Generator) -> Label:
    if rng.random() < 0.6:
        pens.hand.correct(pens.ink, wrong, right, BOX, rng)
        return Label(right, corrected=True)
    pens.hand.overwrite(pens.ink, right, pens.hand.write(pens.ink, wrong, BOX, rng), rng)
    return Label(right, corrected=wrong != right)


def _adorn(pens: Pens, written: Rect, rng: Generator) -> None:
    ways = (*[gestures.ring] * 5, gestures.underline, gestures.underline, gestures.tick_beside, gestures.tick_beside)
    for _ in range(1 + (rng.random() < 0.08)):
        adorn = (*ways, gestures.dot_beside)[rng.integers(len(ways) + 1)]
        adorn(pens.later_ink, pens.later_hand, written, BOX, rng)


def _no_number(ink: Ink, hand: Hand, rng: Generator) -> None:
    chance = rng.random()
    if chance < 0.3:
        hand.write(ink, int(rng.integers(NUMBERS, 100)), BOX, rng)
        return
    if chance < 0.55:
        shape = strokes.tick(rng) if chance < 0.45 else strokes.star(rng)
    elif chance < 0.92:
        shape = strokes.shaky(rng, *_DOODLES[rng.integers(len(_DOODLES))], by=0.035)
    else:
        shape = segments(*(curve_through(rng.uniform(-0.5, 0.5, (5, 2))) for _ in range(3)))
    hand.mark(ink, shape, BOX.grown(-rng.uniform(1, 3.2)).moved(*rng.normal(0, 0.8, 2)))
