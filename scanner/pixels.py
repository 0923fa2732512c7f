"""Array types for pictures and points, and small things that every stage does with them."""

from typing import Any, TypeAlias

import cv2
import numpy as np

# OpenCV's own annotations do not keep an array's element type, so these say it by name alone.
Pixels: TypeAlias = np.ndarray[Any, np.dtype[Any]]  # uint8; grey, or RGB
Floats: TypeAlias = np.ndarray[Any, np.dtype[Any]]

_EVERY_PX, _PAPER_RANK = 16, 0.95  # samples enough to find the paper, which is the brightest large thing in a photo
_MOST_GAIN = 3
_STRIP_ROWS = 128  # so that no second copy of the colours is held


def projected(homography: Floats, points: Floats) -> Floats:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2).astype(np.float32), homography).reshape(-1, 2)


def ranked(values: Floats, share: float) -> Floats:
    """Returns a percentile along the last axis.

    NumPy's own imports masked arrays, which costs more than finding a sheet.
    """
    return np.sort(values)[..., int(share * (values.shape[-1] - 1))]


def brightened(picture: Pixels, gains: Floats) -> Pixels:
    """Multiplies each colour channel by its own gain."""
    levels = np.arange(256, dtype=np.float32)[:, None, None] * gains.astype(np.float32)
    return cv2.LUT(picture, np.minimum(levels.round(), 255).astype(np.uint8))


def darkest_channel(picture: Pixels) -> Pixels:
    """Returns each pixel's darkest colour channel after white balance. In it, a pen of any colour is dark."""
    paper = np.maximum(ranked(picture[::_EVERY_PX, ::_EVERY_PX].reshape(-1, 3).T, _PAPER_RANK), 1).astype(float)
    gains, darkest = np.minimum(paper.max() / paper, _MOST_GAIN), np.empty(picture.shape[:2], np.uint8)
    for rows in (slice(top, top + _STRIP_ROWS) for top in range(0, len(picture), _STRIP_ROWS)):
        red, green, blue = brightened(picture[rows], gains).transpose(2, 0, 1)
        np.minimum(np.minimum(red, green), blue, out=darkest[rows])
    return darkest


def shrunk(picture: Pixels, by: float) -> Pixels:
    """Halves while it can, which is fast and averages well, and interpolates the rest."""
    while by > 1.7 and min(picture.shape[:2]) >= 2:
        picture, by = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), by / 2
    if 0.8 < by < 1.15:
        return picture
    return cv2.resize(picture, (max(1, round(picture.shape[1] / by)), max(1, round(picture.shape[0] / by))))
