"""Pens, and a layer of ink that they draw on."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from ...templates.geometry import Rect
from ..pixels import Floats, Pixels

_SUBPIXEL_BITS = 4
_DARK_INKS = ((25, 25, 30), (25, 25, 30), (30, 45, 140), (20, 70, 190))
_BRIGHT_INKS = ((205, 35, 40), (25, 135, 70), (120, 50, 165), (240, 125, 20), (240, 90, 160), (40, 165, 220))


class WritingPen(NamedTuple):
    width_mm: float
    colour: tuple[int, int, int]
    grain: float  # 0 for even ink; towards 1 it skips, as a pencil does


def random_pen(rng: Generator) -> WritingPen:
    """Returns ballpoint, gel, felt or pencil."""
    inks = _DARK_INKS if rng.random() < 0.65 else _BRIGHT_INKS
    colour = inks[rng.integers(len(inks))]
    kind = rng.random()
    if kind < 0.4:
        return WritingPen(rng.uniform(0.25, 0.5), colour, rng.uniform(0.1, 0.45))
    if kind < 0.6:
        return WritingPen(rng.uniform(0.35, 0.7), colour, 0.05)
    if kind < 0.77:
        return WritingPen(rng.uniform(0.7, 1.2), colour, 0.1)
    grey = int(rng.uniform(70, 150))
    return WritingPen(rng.uniform(0.35, 0.8), (grey, grey, grey), rng.uniform(0.3, 0.6))


def segments(*strokes: Floats) -> Floats:
    """Joins paths of points as one array of (start, end) pairs."""
    return np.concatenate([np.stack([stroke[:-1], stroke[1:]], axis=1) for stroke in strokes]).astype(np.float32)


def smooth_noise(shape: tuple[int, ...], feature_px: float, rng: Generator) -> Floats:
    """Hills and hollows about `feature_px` wide, roughly between -2 and 2."""
    coarse = rng.standard_normal((int(shape[0] / feature_px) + 2, int(shape[1] / feature_px) + 2), np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


class Ink:
    """How much of each pixel is covered. Positions are in millimetres from the layer's top left corner."""

    def __init__(self, shape: tuple[int, ...], px_per_mm: float) -> None:
        self.cover: Pixels = np.zeros(shape[:2], np.uint8)
        self.px_per_mm = px_per_mm

    def draw(self, lines: Floats, width_mm: float) -> None:
        fixed = np.rint((lines * self.px_per_mm - 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32)
        thickness = max(1, round(width_mm * self.px_per_mm) - 1)  # smoothing adds about a pixel
        cv2.polylines(self.cover, list(fixed), False, (255,), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)

    def stamp(self, scan: Pixels, to_mm: Floats) -> None:
        """Lays down scanned ink. `to_mm` is the 2×3 map from its pixels."""
        height, width = scan.shape
        to_px = to_mm * self.px_per_mm
        corners = np.array([[0, 0, 1], [width, 0, 1], [0, height, 1], [width, height, 1]]) @ to_px.T
        left, top = np.maximum(corners.min(axis=0).astype(int) - 1, 0)
        right, bottom = np.maximum(corners.max(axis=0).astype(int) + 2, 0)
        window = self.cover[top:bottom, left:right]
        if window.size:
            to_px[:, 2] -= left, top
            np.maximum(window, cv2.warpAffine(scan, to_px, (window.shape[1], window.shape[0])), out=window)

    def rub_out(self, left: float, smear_mm: float, rng: Generator) -> None:
        """Rubs the ink out. An eraser or a cloth leaves this share of the ink, smeared more one way than the other."""
        across, down = smear_mm * self.px_per_mm * rng.permutation([1, rng.uniform(1, 3)])
        smeared = cv2.GaussianBlur(self.cover, (0, 0), across, sigmaY=down)
        self.cover = cv2.addWeighted(self.cover, left / 2, smeared, left, 0)

    def onto(self, page: Pixels, pen: WritingPen, rng: Generator) -> Pixels:
        """Returns the grey or RGB page with this ink on it."""
        rows, columns = np.divmod(np.flatnonzero(self.cover > 0), self.cover.shape[1])
        # Pressure drifts along a stroke, and paper's tooth breaks it up.
        drift = np.sin(rows * (0.9 / self.px_per_mm) + rng.uniform(0, 7)) * np.sin(
            columns * (1.3 / self.px_per_mm) + rng.uniform(0, 7)
        )
        skipped = pen.grain * (0.35 + 0.35 * drift + 0.5 * rng.random(len(rows)))
        cover = self.cover[rows, columns] / 255 * (1 - skipped)
        absorbed = 1 - np.array(pen.colour) / 255
        inked = page.copy()
        if page.ndim == 2:
            inked[rows, columns] = page[rows, columns] * (1 - cover * (absorbed @ (0.299, 0.587, 0.114)))
        else:
            inked[rows, columns] = page[rows, columns] * (1 - cover[:, None] * absorbed)
        return inked


def with_tape(page: Pixels, areas: Sequence[Rect], px_per_mm: float, rng: Generator) -> Pixels:
    """Strips of correction tape. They hide the print too, and their edges cast a thin shadow."""
    taped = page.copy()
    for area in areas:
        corners = np.rint((np.array(area.corners) + rng.normal(0, 0.4, (4, 2))) * px_per_mm).astype(np.int32)
        cv2.fillConvexPoly(taped, corners, (250, 250, 244))
        cv2.polylines(taped, [corners], True, (int(rng.uniform(190, 235)),) * 3, 1, cv2.LINE_AA)
    return taped
