"""Turns a scanned digit into a pen path, so that it can be redrawn with any pen."""

import cv2
import numpy as np

from farmster.scanner.pixels import Floats, Pixels
from farmster.scanner.simulation.ink import segments
from farmster.scanner.simulation.strokes import Glyph, from_path

_TRACED_PX = 64


def from_scan(image: Pixels) -> Glyph:
    from skimage.morphology import skeletonize  # the benchmarks' own tests run without it

    ink = _ink(image)
    solid = (ink > (140 if image.shape[0] < 40 else 90)).astype(np.uint8)
    centre = skeletonize(solid)
    paths = _outlines(centre.astype(np.uint8))
    # A loop that ran full of ink has only a line for a centre: keep its rim as well.
    depth = cv2.distanceTransform(solid, cv2.DIST_L2, 3)
    paths += _outlines((depth > 1.35 * np.median(depth[centre]) + 1).astype(np.uint8))
    x, y, width, height = cv2.boundingRect(solid)
    scan = ink[max(0, y - 1) : y + height + 1, max(0, x - 1) : x + width + 1]
    return from_path(segments(*paths))._replace(scan=scan.copy())


def _ink(image: Pixels) -> Pixels:
    """White on black at full contrast, without far-off specks."""
    large = cv2.resize(
        255 - image, None, fx=(scale := _TRACED_PX / image.shape[0]), fy=scale, interpolation=cv2.INTER_CUBIC
    )
    dark = cv2.GaussianBlur(large.astype(np.float32), (0, 0), 0.7)
    dark -= np.percentile(dark, 30)
    strong = np.percentile(dark[dark > dark.max() * 0.3], 75)
    ink = np.pad(np.clip(dark / strong * 255, 0, 255).astype(np.uint8), 2)
    _, pieces, stats, _ = cv2.connectedComponentsWithStats((ink > 40).astype(np.uint8))
    areas = stats[:, cv2.CC_STAT_AREA]
    ink[(areas < 0.04 * areas[1:].max())[pieces] | (ink < 20)] = 0
    return ink


def _outlines(mask: Pixels) -> list[Floats]:
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    simplified = (cv2.approxPolyDP(contour, 0.8, True)[:, 0] for contour in contours)
    return [np.concatenate([points, points[:1]]).astype(np.float32) for points in simplified]
