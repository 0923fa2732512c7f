"""Whether a photo is good enough to read, why not, and which boxes it does not show."""

from typing import NamedTuple

import cv2
import numpy as np

from ...engine.messages import ErrorCode, InputError, refusal
from ...templates.geometry import FRAME
from ...templates.layouts import SCORE_PAD
from ...templates.markers import MARKER_MM
from .. import thresholds
from ..pixels import Floats, Pixels, projected, ranked, shrunk
from ..reader.inputs import cut
from .markers import LocatedPrintout
from .warp import Warp

_MARKER_PX_PER_MM = 6
_BURNT_OUT = 252  # of 255
_PALE_PRINT = SCORE_PAD._replace(width=25, height=40).grown(-1)  # the palest tint that every board has
_ITS_PAPER = SCORE_PAD._replace(x=SCORE_PAD.x + 26, width=27).grown(-2)


class Quality(NamedTuple):
    px_per_mm: float
    blur_mm: float  # of an edge, as a standard deviation
    paper: float  # brightness, of 255
    black: float  # the darkest marker's, as a share of the paper's

    @property
    def rating(self) -> float:
        """Rates the photo, for choosing between two of one sheet. Higher is better."""
        return round(min(1.0, self.paper / 150) / (0.2 + self.blur_mm), 3)


def measure(grey: Pixels, located: LocatedPrintout) -> Quality:
    """Measures a photo's quality on the markers, whose edges are known to be black against white."""
    blurs, papers, blacks = [], [], []
    for marker in located.markers:
        crop = cut(grey, marker.corners, round(MARKER_MM * 1.2 * _MARKER_PX_PER_MM), 0.1)
        black, white = np.sort(crop[::3, ::3], axis=None)[[crop.size // 45, crop.size // 10]].astype(float)
        steepest = []
        for along, dx, dy in (((1, 7), 1, 0), ((7, 1), 0, 1)):  # a shaken photo is blurred one way only
            slopes = np.abs(cv2.Sobel(cv2.blur(crop, along), cv2.CV_16S, dx, dy, ksize=1)) / 2
            steepest.append(float(slopes.max(axis=dx)[12:-12].mean()))
        blurs.append((white - black) / max(min(steepest), 0.1) / np.sqrt(2 * np.pi) / _MARKER_PX_PER_MM)
        papers.append(white)
        blacks.append(black / max(white, 1))
    return Quality(
        located.px_per_mm,
        float(sorted(blurs)[len(blurs) * 2 // 3]),
        float(sorted(papers)[len(papers) // 2]),
        float(min(blacks)),
    )


def check(quality: Quality) -> None:
    if quality.px_per_mm < thresholds.FEWEST_PX_PER_MM:
        raise refusal(ErrorCode.POOR_PHOTO, "photos.small")
    if quality.paper < thresholds.DIMMEST_PAPER:
        raise refusal(ErrorCode.POOR_PHOTO, "photos.dark")
    if quality.blur_mm > thresholds.MOST_BLUR_MM:
        raise refusal(ErrorCode.POOR_PHOTO, "photos.blurred")


def why_no_sheet(grey: Pixels) -> InputError:
    if max(grey.shape) < thresholds.SMALLEST_PICTURE_PX or min(grey.shape) < thresholds.SMALLEST_PICTURE_PX / 4:
        return refusal(ErrorCode.NO_SHEET, "photos.no_sheet_small", width=grey.shape[1], height=grey.shape[0])
    small = shrunk(grey, max(grey.shape) / 500)
    paper = float(np.percentile(small, 97))
    if paper < thresholds.DIMMEST_PAPER * 1.4:
        return refusal(ErrorCode.POOR_PHOTO, "photos.dark")
    if _looks_like_a_sheet(small, paper) and _has_no_sharp_edge(shrunk(grey, max(1, max(grey.shape) / 1000))):
        return refusal(ErrorCode.POOR_PHOTO, "photos.blurred")
    return refusal(ErrorCode.NO_SHEET, "photos.no_sheet")


def _looks_like_a_sheet(small: Pixels, paper: float) -> bool:
    """Says whether a picture shows much bright paper with several dark blots on it."""
    around = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((41, 41), np.uint8))
    blots = ((small < 0.68 * around) & (around > 0.7 * paper)).astype(np.uint8)
    sizes = cv2.connectedComponentsWithStats(blots)[2][1:, cv2.CC_STAT_AREA]
    return bool((small > 0.75 * paper).mean() > 0.2 and (sizes > 25).sum() >= 4)


def _has_no_sharp_edge(grey: Pixels) -> bool:
    """Says whether a photo is blurred.

    A sharp edge makes most of its change within one pixel. A shaken photo keeps its edges in one direction.
    """

    def change(lines: Pixels, over: int) -> float:
        return float(np.percentile(cv2.absdiff(lines[over:], lines[:-over]), 99.7))

    return any(change(lines, 1) < 0.33 * change(lines, 8) for lines in (grey, grey.T.copy()))


def unseen_boxes(grey: Pixels, corners: Floats, sides: Floats) -> Floats:
    """Marks each box that is outside the picture, has lost its outline, or lies in glare."""
    centres = corners.mean(axis=1, keepdims=True)
    writing_area = centres + 0.8 * (corners - centres)
    outside = ((writing_area < 0) | (writing_area > grey.shape[::-1])).any(axis=(1, 2))
    without_outline = ((sides < thresholds.FAINT_SIDE) & ~_inked_up_to(grey, corners)).sum(axis=1) >= 2
    unseen: Floats = outside | without_outline | _in_glare(grey, writing_area, sides)
    return unseen


def washed_out(grey: Pixels, warp: Warp, corners: Floats, sides: Floats) -> Floats:
    """Returns True for each box in which writing could have been lost, judged by what is printed in and round it.

    Its outline is weak, or it is brighter than its surroundings, or it is pure white where pale print is lost too.
    """
    centres = corners.mean(axis=1, keepdims=True)
    paper = ranked(_samples(grey, centres + 0.7 * (corners - centres)), 0.5)
    beside = (corners + 0.7 * (corners[:, [side]] + corners[:, [side - 1]] - 2 * centres) for side in range(4))
    around = np.sort([ranked(_samples(grey, area), 0.8) for area in beside], axis=0)[-2]
    pale, white = ranked(_samples(grey, warp.corners_of([_PALE_PRINT, _ITS_PAPER])), 0.6)
    is_burnt = (paper >= _BURNT_OUT) & (not pale < _BURNT_OUT <= white)
    washed: Floats = (sides.min(axis=1) < thresholds.PLAIN_SIDE) | (paper > thresholds.BRIGHTER * around) | is_burnt
    return washed


def lies_under(located: LocatedPrintout, other: LocatedPrintout, corners: Floats) -> bool:
    """Says whether the other sheet covers any of these boxes.

    The upper one is that whose markers show where both are.
    """

    def count_on(sheet: LocatedPrintout, points: Floats) -> int:
        on_paper = projected(np.linalg.pinv(sheet.homography()), points)
        return int(((on_paper > (FRAME.x, FRAME.y)) & (on_paper < (FRAME.right, FRAME.bottom))).all(axis=1).sum())

    if other is located or not other.printout or len(other.markers) < thresholds.FEWEST_MARKERS:
        return False
    is_upper = count_on(located, other.in_picture) > count_on(other, located.in_picture)
    return is_upper and count_on(other, corners.mean(axis=1)) > 0


def _inked_up_to(grey: Pixels, corners: Floats) -> Floats:
    """Says of each side of a box whether it is dark right to the line and no further, as colouring in is."""
    starts, ends = corners[:, [0, 3, 0, 1]], corners[:, [1, 2, 3, 2]]
    outwards = starts + ends - 2 * corners.mean(axis=1, keepdims=True)
    along = np.linspace(0.2, 0.8, 5, dtype=np.float32)[:, None, None]
    out = np.array([-0.03, 0, 0.03, 0.07, 0.11, 0.15], np.float32)[:, None]
    starts, ends, outwards = (each[:, :, None, None] for each in (starts, ends, outwards))
    points = starts + along * (ends - starts) + out * outwards
    levels = _at(grey, points.reshape(len(corners), -1, 2)).reshape(points.shape[:-1])
    is_inked: Floats = (levels[..., :3].min(axis=3) < thresholds.INKED_SIDE * levels[..., 3:].max(axis=3)).all(axis=2)
    return is_inked


def _in_glare(grey: Pixels, areas: Floats, sides: Floats) -> Floats:
    """Marks the boxes that are burnt out to pure white.

    On overexposed paper all round them is too, and outlines stay bold.
    """
    centres = areas.mean(axis=1, keepdims=True)
    inside, around = (_samples(grey, centres + reach * (areas - centres)) for reach in (1, 3))
    is_burnt = ((inside >= _BURNT_OUT).mean(axis=1) > 0.3) & (inside.min(axis=1) > 170)
    is_hot_spot = (ranked(around, 0.6) < 232) & (ranked(ranked(inside, 0.5), 0.5) < 238)
    glare: Floats = is_burnt & (is_hot_spot | (sides.mean(axis=1) < 0.5))
    return glare


def _samples(grey: Pixels, areas: Floats) -> Pixels:
    steps = np.linspace(0, 1, 7, dtype=np.float32)
    across, down = (axis.reshape(1, -1, 1) for axis in np.meshgrid(steps, steps))
    origin = areas[:, :1]
    return _at(grey, origin + across * (areas[:, 1:2] - origin) + down * (areas[:, 3:4] - origin))


def _at(grey: Pixels, points: Floats) -> Pixels:
    columns, rows = np.clip(np.rint(points), 0, np.array(grey.shape[::-1]) - 1).astype(int).transpose(2, 0, 1)
    levels: Pixels = grey[rows, columns]
    return levels
