"""The networks' inputs and classes: each box cut out, and close-ups. Training imports this, so the two cannot drift."""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum

import cv2
import numpy as np

from ...engine.rules.boxes import Box, Claim, Die, Tick, TrackerDie
from ..pixels import Floats, Pixels

GLANCE_PX, CLOSE_UP_PX = 48, 32
CUT_PX = 2 * GLANCE_PX  # a box is cut this large, and both networks' pictures are made from that
MARGIN = 1 / 6  # of the box, on each side, because people write over lines

NUMBERS = 20  # classes 0-19 are those numbers: a 13 is illegal, and must be reported as written
BLANK, CROSSED, OTHER, COVERED = range(NUMBERS, NUMBERS + 4)
CLASSES = COVERED + 1
EMBEDDING = 48  # dimensions

_REACH_PX = 4  # further than half a stroke's width
_WINDOW = np.ones((2 * _REACH_PX + 1,) * 2, np.uint8)
_LEVELS = np.arange(256) / 255
_FAINT_INK_BOOSTED = (255 * 1.4 * (1 - _LEVELS) / (1.4 - _LEVELS)).round().astype(np.uint8)

_MAPPED_BACK = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


class Use(IntEnum):
    """What a box is for. One stroke cancels a cell's number and only spends a die, so each use has its own logits."""

    CELL = 0
    DIE = 1
    TICK = 2
    TOTAL = 3


CORRECTED = len(Use) * CLASSES  # after the logits: whether the number stands beside or over a cancelled one
EXTRAS = CORRECTED + 1  # from here, the quick network says where the writing is, and the careful one its embedding


def use_of(box: Box) -> Use:
    match box:
        case Die():
            return Use.DIE
        case Tick():
            return Use.TICK
        case Claim():
            return Use.TOTAL
    return Use.CELL


def hand_of(box: Box) -> int | None:
    """Returns who writes in a box. One person writes a board, and each player their own row of the tracker."""
    return box.seat if isinstance(box, TrackerDie) else None


def rows_by_hand(boxes: Sequence[Box]) -> list[list[int]]:
    """Returns where each writer's numbers are in the list."""
    hands = defaultdict(list)
    for row, box in enumerate(boxes):
        if not isinstance(box, Tick):
            hands[hand_of(box)].append(row)
    return list(hands.values())


def windows_round(areas: Floats) -> Floats:
    """Returns what a close-up shows of each area. Both are a centre and a size, in shares of the cut."""
    sizes = np.clip(1.16 * areas[:, 2:] + 0.085, 0.32, 1)
    return np.column_stack([areas[:, :2], np.maximum(sizes, sizes[:, ::-1] * (0.85, 0.7))])


def halved(pictures: Pixels) -> Pixels:
    """Halves pictures, which are made at twice their size so that no thin stroke falls between the samples."""
    size = pictures.shape[2] // 2
    strip = cv2.resize(pictures.reshape(-1, 2 * size), (size, size * len(pictures)), interpolation=cv2.INTER_AREA)
    return strip.reshape(-1, size, size)


def channels(crops: Pixels) -> Pixels:
    """Returns two channels for each crop: ink with the light divided out, and brightness, which shows glare."""
    size = crops.shape[2]
    strip = crops.reshape(-1, size)
    floor = np.full_like(strip, 4)
    through = cv2.divide(cv2.add(strip, floor), cv2.add(_paper(crops).reshape(strip.shape), floor), scale=255)
    ink = cv2.LUT(through, _FAINT_INK_BOOSTED).reshape(crops.shape)
    usual = np.sort(crops[:, ::2, ::2].reshape(len(crops), -1), kind="stable")[:, size**2 // 6]
    bright = crops * (np.float32(180) / np.maximum(usual, 20))[:, None, None]
    return np.stack([ink, cv2.convertScaleAbs(bright.reshape(strip.shape)).reshape(crops.shape)], axis=1)


def ink_darkness(ink: Pixels) -> Floats:
    """Returns the share of the light that was taken, for levels of the ink channel."""
    return np.asarray(np.interp(ink, _FAINT_INK_BOOSTED[::-1], _LEVELS))


def _paper(crops: Pixels) -> Pixels:
    """Returns the crops with their strokes closed over. They are done as one strip, with gaps that keep them apart."""
    size = crops.shape[2]
    apart = np.zeros((len(crops), size + _REACH_PX, size), np.uint8)
    apart[:, :size] = crops
    lightest = cv2.dilate(apart.reshape(-1, size), _WINDOW).reshape(apart.shape)
    lightest[:, size:] = 255
    return cv2.erode(lightest.reshape(-1, size), _WINDOW).reshape(apart.shape)[:, :size]


def as_input(batch: Pixels) -> Floats:
    return batch.astype(np.float32) * np.float32(1 / 128)


def cut(grey: Pixels, corners: Floats, size: int = CUT_PX, margin: float = MARGIN) -> Pixels:
    picture: Pixels = cut_all(grey, corners[None], size, margin)[0]
    return picture


def cut_all(grey: Pixels, corners: Floats, size: int = CUT_PX, margin: float = MARGIN) -> Pixels:
    top_left, top_right, bottom_right, bottom_left = corners.transpose(1, 0, 2)
    per_pixel = (1 + 2 * margin) / size / 2
    across = (top_right - top_left + bottom_right - bottom_left) * per_pixel
    down = (bottom_left - top_left + bottom_right - top_right) * per_pixel
    starts = corners.mean(axis=1) - (across + down) * (size - 1) / 2
    return np.array([_warped(grey, each, size) for each in np.stack([across, down, starts], axis=2)])


def close_ups(cuts: Pixels, windows: Floats, turn: float = 0) -> Pixels:
    """Cuts a close-up from each picture. A window is a centre and a size, in shares of its cut."""
    size = 2 * CLOSE_UP_PX
    steps = windows[:, 2:, None] * np.array([(1, turn), (-turn, 1)]) * (CUT_PX / size)
    starts = windows[:, :2] * CUT_PX - 0.5 - steps.sum(axis=2) * (size - 1) / 2
    return halved(np.array([_warped(*each, size) for each in zip(cuts, np.dstack([steps, starts]), strict=True)]))


def _warped(picture: Pixels, to_picture: Floats, size: int) -> Pixels:
    return cv2.warpAffine(picture, to_picture, (size, size), flags=_MAPPED_BACK, borderMode=cv2.BORDER_REPLICATE)
