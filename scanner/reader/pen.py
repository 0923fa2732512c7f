"""What the networks are trained to overlook: how dark a box's writing is, and whether it is one slanted stroke."""

from typing import NamedTuple

import numpy as np

from .. import thresholds
from ..pixels import Floats, Pixels, ranked
from .inputs import GLANCE_PX, ink_darkness

_INSIDE = slice(GLANCE_PX * 5 // 24, GLANCE_PX * 19 // 24)  # clear of the box's outline
_DOWN, _ACROSS = np.mgrid[_INSIDE, _INSIDE].reshape(2, -1).astype(np.float32)
_OFF_THE_BADGE = np.hypot(_DOWN / GLANCE_PX - 0.27, _ACROSS / GLANCE_PX - 0.27) > 0.195
_POWERS = np.column_stack([np.ones_like(_DOWN), _ACROSS, _DOWN, _ACROSS**2, _DOWN**2, _ACROSS * _DOWN])
_DARKEST_PX = 3
_PAPER_RANK = 0.67


class Strokes(NamedTuple):
    """One row a box."""

    darkness: Floats  # the share of the light that the ink takes
    slant: Floats  # in degrees, clockwise from upright
    breadth: Floats  # against its length; near 0 for a straight line


def strokes_in(ink: Pixels) -> Strokes:
    """From the quick network's ink channel, by image moments."""
    inside = ink[:, _INSIDE, _INSIDE].reshape(len(ink), -1) * _OFF_THE_BADGE
    darkest = np.sort(inside, kind="stable")[:, -_DARKEST_PX]
    sums = (inside > 0.7 * darkest[:, None].astype(np.float32)).astype(np.float32) @ _POWERS
    _, x, y, xx, yy, xy = (sums / np.maximum(sums[:, :1], 1)).T
    xx, yy, xy = xx - x * x, yy - y * y, xy - x * y
    spread, difference = xx + yy, np.hypot(yy - xx, 2 * xy)
    breadth = np.sqrt(np.maximum(spread - difference, 0) / np.maximum(spread + difference, 1))
    return Strokes(ink_darkness(darkest), np.degrees(np.arctan2(-2 * xy, yy - xx)) / 2, breadth)


def pen_darkness(darkness: Floats, is_number: Floats) -> float:
    """One sheet has one pen. 0 if too little is written to tell."""
    return (
        float(ranked(darkness[is_number], thresholds.PEN_RANK)) if is_number.sum() >= thresholds.FEWEST_FOR_A_PEN else 0
    )


def as_if_in_usual_pen(cuts: Pixels, pen: float) -> Pixels:
    """A gamma curve that leaves the paper as it is. The networks take hard pencil for rubbed out."""
    gamma = min(thresholds.MOST_GAMMA, np.log(1 - thresholds.USUAL_PEN) / np.log(1 - pen))
    curve = np.linspace(0, 1, 256, dtype=np.float32) ** np.float32(gamma)
    paper = np.maximum(ranked(cuts[:, ::8, ::8].reshape(len(cuts), -1), _PAPER_RANK), 1)
    return np.array(
        [np.minimum(curve * (at / curve[at]), 255).astype(np.uint8)[cut] for cut, at in zip(cuts, paper, strict=True)]
    )
