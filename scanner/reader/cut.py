"""Stage 5: each box as a small square with a margin, and close-ups of what is written in it."""

from collections.abc import Iterator

import cv2
import numpy as np

from ..pixels import Floats, Pixels
from .cell_input import CLOSE_UP_PX, CUT_PX, MARGIN, halved

_MAPPED_BACK = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


def cut(grey: Pixels, corners: Floats, size: int = CUT_PX, margin: float = MARGIN) -> Pixels:
    return next(_cut_each(grey, corners[None], size, margin))


def cut_all(grey: Pixels, corners: Floats) -> Pixels:
    return np.array(list(_cut_each(grey, corners, CUT_PX, MARGIN)))


def close_ups(cuts: Pixels, windows: Floats, turn: float = 0) -> Pixels:
    """A window is a centre and a size, in shares of its cut."""
    size = 2 * CLOSE_UP_PX
    steps = windows[:, 2:, None] * np.array([(1, turn), (-turn, 1)]) * (CUT_PX / size)
    starts = windows[:, :2] * CUT_PX - 0.5 - steps.sum(axis=2) * (size - 1) / 2
    return halved(np.array([_warped(*each, size) for each in zip(cuts, np.dstack([steps, starts]), strict=True)]))


def _cut_each(grey: Pixels, corners: Floats, size: int, margin: float) -> Iterator[Pixels]:
    top_left, top_right, bottom_right, bottom_left = corners.transpose(1, 0, 2)
    per_pixel = (1 + 2 * margin) / size / 2
    across = (top_right - top_left + bottom_right - bottom_left) * per_pixel
    down = (bottom_left - top_left + bottom_right - top_right) * per_pixel
    centres = corners.mean(axis=1)
    # Each from its own small window, since OpenCV in a browser copies whatever it is given.
    reach, last = (np.abs(across) + np.abs(down)) * size / 2 + 2, np.array(grey.shape[::-1]) - 1
    starts, ends = (np.clip(edge, 0, last).astype(int) for edge in (centres - reach, centres + reach))
    maps = np.stack([across, down, centres - (across + down) * (size - 1) / 2 - starts], axis=2)
    for to_window, (left, top), (right, bottom) in zip(maps, starts.tolist(), ends.tolist(), strict=True):
        yield _warped(grey[top : bottom + 1, left : right + 1], to_window, size)


def _warped(picture: Pixels, to_picture: Floats, size: int) -> Pixels:
    return cv2.warpAffine(picture, to_picture, (size, size), flags=_MAPPED_BACK, borderMode=cv2.BORDER_REPLICATE)
