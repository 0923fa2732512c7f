"""One box written in by some hand, among erased pencil, stray dots and what its neighbours spill."""

from collections import defaultdict, deque
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from farmster.scanner.pixels import Pixels
from farmster.scanner.reader.inputs import BLANK, Use
from farmster.scanner.simulation import strokes
from farmster.scanner.simulation.hand import Hand, random_hand
from farmster.scanner.simulation.ink import Ink, WritingPen, random_pen, segments, smooth_noise
from farmster.scanner.simulation.strokes import Digits

from .backgrounds import BOX, PX_PER_MM, TILE_PX, Background
from .contents import Label, Pens, any_number, fill

_PITCHES = {Use.TICK: (15.3, 99.0), Use.TOTAL: (12.0, 13.7)}  # to the next box across and down, where they do not touch


class Written(NamedTuple):
    pixels: Pixels
    own_ink: Pixels  # without the neighbours'
    label: Label


class Scribe:
    """Remembers its last few boxes, which serve as the next ones' neighbours at no cost."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._recent: defaultdict[Use, deque[tuple[float, Pixels]]] = defaultdict(lambda: deque(maxlen=24))

    def write(self, background: Background, digits: Digits) -> Written:
        rng, page = self._rng, background.pixels
        hand = _any_hand(digits, BOX.width / background.box_mm, rng)
        if rng.random() < 0.08:
            page = _erased(page, hand, rng)
        ink = Ink(page.shape, PX_PER_MM)
        is_other_pen = rng.random() < 0.2
        later_pen = random_pen(rng) if is_other_pen else hand.pen
        later_pen = later_pen._replace(width_mm=min(1.3, later_pen.width_mm * rng.lognormal(0.08, 0.22)))
        later = Ink(page.shape, PX_PER_MM) if is_other_pen else ink
        label = fill(Pens(ink, hand, later, hand._replace(pen=later_pen)), background, rng)
        own_ink = np.maximum(ink.cover, later.cover)
        self._spill(ink, hand, background.use)
        if label.answer != BLANK and (background.use is not Use.TOTAL or label.answer < 10):
            self._recent[background.use].append((hand.pen.width_mm, own_ink))
        _strays(ink, hand, background.use, rng)
        page = ink.onto(page, hand.pen, rng)
        return Written(later.onto(page, later_pen, rng) if is_other_pen else page, own_ink, label)

    def _spill(self, ink: Ink, hand: Hand, use: Use) -> None:
        """Neighbours lean towards this box, since only what crosses into it matters."""
        rng = self._rng
        alike = sorted(self._recent[use], key=lambda each: abs(each[0] - hand.pen.width_mm))[:6]
        across, down = _PITCHES.get(use, (BOX.width, BOX.height))
        for right, below in ((across, 0), (-across, 0), (0, down), (0, -down)):
            if alike and rng.random() < 0.45:
                lean = PX_PER_MM * (1 - rng.uniform(0, 0.05))
                shift = np.array([[1, 0, round(right * lean)], [0, 1, round(below * lean)]], float)
                _, cover = alike[rng.integers(len(alike))]
                moved = cv2.warpAffine(cover, shift, (TILE_PX, TILE_PX), flags=cv2.INTER_NEAREST)
                np.maximum(ink.cover, moved, out=ink.cover)


def _any_hand(digits: Digits, zoom: float, rng: Generator) -> Hand:
    """Some are wilder in every way than the hands of the benchmark. A small box is enlarged, and its pen with it."""
    hand = random_hand(digits, rng)
    pen = hand.pen
    if rng.random() < 0.05:
        grey = int(rng.uniform(150, 195))  # hard pencil, or yellow
        pen = WritingPen(rng.uniform(0.4, 1.0), (grey, grey, grey), rng.uniform(0, 0.3))
    hand = hand._replace(pen=pen._replace(width_mm=pen.width_mm * zoom))
    if rng.random() < 0.7:
        return hand
    return hand._replace(
        height=rng.triangular(0.29, 0.58, 1.0),
        slant=rng.normal(0.03, 0.14),
        stretch=rng.lognormal(0, 0.17),
        wander=rng.uniform(0.03, 0.15),
        boldness=rng.uniform(1.2, 1.9) if rng.random() < 0.08 else 1,
    )


def _strays(ink: Ink, hand: Hand, use: Use, rng: Generator) -> None:
    for _ in range(rng.integers(1, 4) if rng.random() < 0.15 else 0):
        dot = rng.uniform(2, 18, 2)
        ink.draw(segments(np.array([dot, dot + rng.normal(0, 0.35, 2)])), hand.pen.width_mm)
    for x in (BOX.right + 2.6, BOX.x - 3) if use is Use.DIE else ():
        if rng.random() < 0.2:  # the tracker's circle for a spent die
            spot = BOX._replace(x=x - 2, y=8, width=4, height=4).grown(rng.uniform(-0.5, 0.8))
            hand.mark(ink, (strokes.scribble, strokes.tick, strokes.cross)[rng.integers(3)](rng), spot)


def _erased(page: Pixels, hand: Hand, rng: Generator) -> Pixels:
    ghost = Ink(page.shape, PX_PER_MM)
    hand.write(ghost, any_number(rng), BOX, rng)
    trace = cv2.GaussianBlur(ghost.cover, (0, 0), rng.uniform(0.8, 2.5)).astype(np.float32)
    smudge = cv2.blur(trace, (25, 25))
    patchy = np.clip(0.8 + 0.3 * smooth_noise(page.shape, 14, rng), 0, 1.1)
    left = trace / max(1, trace.max()) * rng.uniform(0.03, 0.12) + smudge / max(1, smudge.max()) * rng.uniform(0, 0.1)
    faded: Pixels = (page * (1 - left * patchy)).astype(np.uint8)
    return faded
