"""Measures the ink in each box directly. The networks are trained to overlook its darkness, and most doodles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...templates.geometry import Rect
from .. import thresholds
from ..pixels import Floats, Pixels, ranked
from .inputs import GLANCE_PX, MARGIN, ink_darkness

_INSIDE = slice(10, GLANCE_PX - 10)  # clear of the box's outline
_DOWN, _ACROSS = (np.mgrid[_INSIDE, _INSIDE].reshape(2, -1) + 0.5) * ((1 + 2 * MARGIN) / GLANCE_PX) - MARGIN
_POWERS = np.column_stack([np.ones_like(_DOWN), _ACROSS, _DOWN, _ACROSS**2, _DOWN**2, _ACROSS * _DOWN])
# A neighbour's number may overrun a fifth of the box, though hardly in a corner.
_NEAREST, _FURTHEST = np.sort(np.abs([_DOWN - 0.5, _ACROSS - 0.5]), axis=0)
_OWN = (_FURTHEST < 0.3) | (_NEAREST > 0.2)
_BADGE_REACH = 0.8  # of its width, from its centre
_DARKEST_PX = 3
_PAPER_RANK = 0.67


class Ink(NamedTuple):
    """One row a box."""

    darkness: Floats  # the share of the light that it takes
    slant: Floats  # in degrees, clockwise from upright
    is_straight: Floats


def ink_in(pictures: Pixels, badges: Sequence[Sequence[Rect]]) -> Ink:
    """Measures the quick network's ink channel, without the printed badges, which are given in shares of their box."""
    inside = pictures[:, _INSIDE, _INSIDE].reshape(len(pictures), -1) * _OWN
    for row, printed in enumerate(badges):
        for badge in printed:
            inside[row, np.hypot(_ACROSS - badge.centre[0], _DOWN - badge.centre[1]) < _BADGE_REACH * badge.width] = 0
    darkest = np.sort(inside, kind="stable")[:, -_DARKEST_PX]
    # A stroke's slant and breadth follow from its image moments.
    sums = (inside > 0.7 * darkest[:, None]) @ _POWERS
    _, x, y, xx, yy, xy = (sums / np.maximum(sums[:, :1], 1)).T
    xx, yy, xy = xx - x * x, yy - y * y, xy - x * y
    spread, difference = xx + yy, np.hypot(yy - xx, 2 * xy)
    is_straight = spread - difference < thresholds.STRAIGHT**2 * (spread + difference)
    slant = np.degrees(np.arctan2(-2 * xy, yy - xx)) / 2
    return Ink(ink_darkness(darkest), slant, is_straight)


def pen_darkness(darkness: Floats, is_number: Floats) -> float:
    """Returns how dark the sheet's pen writes, or 0 if nothing is written."""
    return float(ranked(darkness[is_number], thresholds.PEN_RANK)) if is_number.any() else 0


def as_if_in_usual_pen(cuts: Pixels, pen: float) -> Pixels:
    """Darkens faint writing by a gamma curve that leaves the paper as it is: the networks take it for rubbed out."""
    gamma = min(thresholds.MOST_GAMMA, np.log(1 - thresholds.USUAL_PEN) / np.log(1 - pen))
    curve = np.linspace(0, 1, 256, dtype=np.float32) ** np.float32(gamma)
    paper = np.maximum(ranked(cuts[:, ::8, ::8].reshape(len(cuts), -1), _PAPER_RANK), 1)
    return np.array(
        [np.minimum(curve * (at / curve[at]), 255).astype(np.uint8)[cut] for cut, at in zip(cuts, paper, strict=True)]
    )
