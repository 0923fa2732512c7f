"""Pins every box to its own printed outline. Markers alone leave wrinkled paper millimetres out."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...templates.geometry import FRAME, Rect
from ..pixels import Floats, Pixels, ranked
from .warp import Warp, flatten

_PX_PER_MM = 3
_AREA = FRAME.grown(8)
_REACH_PX = 16  # under half a cell, or a box could settle on its neighbour's lines
_SIDE_PX = 19  # the middle of a side, clear of the badge
_FAINTEST_OUTLINE, _PLAIN_FIT, _BENT_MM = 3, 2.7, 1.5
_STRIDES = (1.1, 1.1, 1.4, 2.0, np.inf, np.inf)  # how unsure of a box's place we may be and still pin it, in mm
_STEPS_TRUSTED, _MOST_STEPS = (0.85, 1.0, 1.2, 1.6, np.inf), 8
_LOGARITHM = (48 * np.log(np.arange(256) + 6.0) - 48 * np.log(6)).astype(np.uint8)  # so that shadows do not matter
_OFFSETS = np.arange(-_REACH_PX, _REACH_PX + 1, dtype=np.float32) / _PX_PER_MM


class Alignment(NamedTuple):
    warp: Warp
    sides: Floats  # for each box, how plainly its four sides show: 1 is usual for this photo


class _Outlines(NamedTuple):
    """How well each box fits at each offset from where a guess puts it."""

    guess: Warp
    sides: Floats
    fit: Floats


def align(grey: Pixels, by_markers: Warp, boxes: Sequence[Rect]) -> Alignment:
    rects = np.array(boxes, np.float32)
    centres = rects[:, :2] + rects[:, 2:] / 2
    outlines = _outlines(grey, by_markers, rects)
    warp = _at_a_stride(outlines, by_markers, centres)
    if _moved(warp, by_markers, centres) > _BENT_MM:
        outlines, warp = _step_by_step(grey, outlines, by_markers, rects)
    return Alignment(warp, _strongest_near(outlines.sides, warp.shift_at(centres) - outlines.guess.shift_at(centres)))


def _at_a_stride(outlines: _Outlines, by_markers: Warp, centres: Floats) -> Warp:
    """Fits the warp to all boxes in one step, which is enough for paper that is nearly flat."""
    warp = by_markers
    for trusted_spread in _STRIDES:
        pinned, shifts = _pins(outlines, warp, centres, trusted_spread)
        warp = by_markers.pinned(centres[pinned], shifts[pinned])
        if pinned.mean() > 0.97:
            break
    return _without_strays(warp, by_markers)


def _step_by_step(grey: Pixels, outlines: _Outlines, by_markers: Warp, rects: Floats) -> tuple[_Outlines, Warp]:
    """Outwards from the markers, never far from a box that is certain: a leap can land a whole cell out."""
    centres, warp, most = rects[:, :2] + rects[:, 2:] / 2, by_markers, 0
    for trusted_spread in _STEPS_TRUSTED:
        for _ in range(_MOST_STEPS):
            if _moved(warp, outlines.guess, centres) > _BENT_MM:  # outlines that are far out also slope
                outlines = _outlines(grey, warp, rects)
            pinned, shifts = _pins(outlines, warp, centres, trusted_spread)
            warp = _without_strays(by_markers.pinned(centres[pinned], shifts[pinned]), by_markers)
            if pinned.sum() <= most:
                break
            most = pinned.sum()
        if pinned.all():
            break
    return outlines, warp


def _moved(warp: Warp, before: Warp, centres: Floats) -> float:
    return float(np.abs(warp.shift_at(centres) - before.shift_at(centres)).max())


def _outlines(grey: Pixels, guess: Warp, rects: Floats) -> _Outlines:
    sides = _side_strengths(flatten(grey, guess, _AREA, _PX_PER_MM), rects)
    usual = float(ranked(sides.min(axis=0).max(axis=(1, 2)), 0.7))
    sides = sides / max(usual, _FAINTEST_OUTLINE)
    # Saturating, so that one bold pen stroke cannot outweigh two printed lines.
    return _Outlines(guess, sides, (1.5 * sides / (sides + 0.5)).sum(axis=0))


def _pins(outlines: _Outlines, warp: Warp, centres: Floats, trusted_spread: float) -> tuple[Floats, Floats]:
    """Returns which boxes are plain to see where the warp is sure enough, and every box's shift."""
    spread, expected = warp.spread_at(centres), warp.shift_at(centres) - outlines.guess.shift_at(centres)
    offsets, strength = _best_offsets(outlines.fit, expected, spread + 0.7)
    columns, rows = (np.rint(offsets * _PX_PER_MM).astype(int) + _REACH_PX).T
    *_, second, first = np.sort(outlines.sides[:, np.arange(len(centres)), rows, columns], axis=0)
    is_plain = (strength > _PLAIN_FIT) & (second > first / 4)  # one bold edge, as of a box coloured in, is no outline
    return is_plain & (spread < trusted_spread), offsets + outlines.guess.shift_at(centres + offsets)


def _without_strays(warp: Warp, by_markers: Warp) -> Warp:
    boxes = slice(len(by_markers.anchors), None)
    for limit in (6, 4.5):
        if not (kept := warp.surprises()[boxes] <= limit).all():
            warp = by_markers.pinned(warp.anchors[boxes][kept], warp.shifts[boxes][kept])
    return warp


def _side_strengths(flat: Pixels, rects: Floats) -> Floats:
    """Returns how much darker each side is than the box's inside, at every offset: side, box, down, across."""
    level = cv2.LUT(flat, _LOGARITHM)
    left, top = ((rects[:, :2] - (_AREA.x, _AREA.y)) * _PX_PER_MM - 0.5).T
    right, bottom = left + rects[:, 2] * _PX_PER_MM, top + rects[:, 3] * _PX_PER_MM
    middle_x, middle_y = (left + right) / 2, (top + bottom) / 2
    size = 2 * _REACH_PX + 1
    found = []
    for x, y, inwards in (
        (middle_x, top, (2, 0)),
        (middle_x, bottom, (-2, 0)),
        (left, middle_y, (0, 2)),
        (right, middle_y, (0, -2)),
    ):
        along = cv2.blur(level, (3, 1) if inwards[0] else (1, 3))
        darker = cv2.subtract(np.roll(along, np.negative(inwards), (0, 1)), along)
        line = cv2.boxFilter(darker, cv2.CV_32F, (_SIDE_PX, 1) if inwards[0] else (1, _SIDE_PX))
        # Rounding inwards for opposite sides alike keeps the box centred.
        rows, columns = (np.rint(at + np.sign(way) * 0.01).astype(int) for at, way in zip((y, x), inwards, strict=True))
        found.append(sliding_window_view(line, (size, size))[rows - _REACH_PX, columns - _REACH_PX])
    return np.stack(found)


def _best_offsets(fit: Floats, expected: Floats, spread: Floats) -> tuple[Floats, Floats]:
    across, down = (((_OFFSETS - expected[:, axis, None]) / spread[:, None]) ** 2 for axis in (0, 1))
    likely = fit - 0.12 * (down[:, :, None] + across[:, None, :]).astype(np.float32)
    rows, columns = np.divmod(likely.reshape(len(fit), -1).argmax(axis=1), len(_OFFSETS))
    return np.column_stack([_OFFSETS[columns], _OFFSETS[rows]]), fit[np.arange(len(fit)), rows, columns]


def _strongest_near(sides: Floats, offsets: Floats) -> Floats:
    columns, rows = np.clip(np.rint(offsets * _PX_PER_MM).astype(int) + _REACH_PX, 2, 2 * _REACH_PX - 2).T
    around = sliding_window_view(sides, (5, 5), (2, 3))[:, np.arange(len(offsets)), rows - 2, columns - 2]
    strongest: Floats = around.max(axis=(2, 3)).T
    return strongest
