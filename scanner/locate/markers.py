"""Detects the square markers in a picture, and sorts them into printouts."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from ...templates.markers import DICTIONARY, MARKER_MM, PrintoutId, printouts_with, sheet_of
from .. import thresholds
from ..io.formats import USUAL_PX
from ..pixels import Floats, Pixels, projected, shrunk

QUICK_PX = 1000
_CORRECTABLE_BITS = 5  # the detector mends 60% of these. OpenCV 5 says so itself, but 4.10 says none.

_PLAINLY_LARGE_PX = 24  # a marker's side at the quick size; with smaller ones, another sheet could have been missed
_PLENTY = 7
_MOST_GUESSES = 80
# A curled corner lies far from where the others expect it, and its marker is the one that is needed most.
_MOST_DRIFT, _MOST_DISTORTION_MM, _MISFIT_WORTH_A_MARKER_MM = 0.26, 5.0, 16
_STRAYS_ALONE, _STRAYS_AMONG_OTHERS = 3, 5  # make a later version's sheet; fewer may be the corners of our neighbours

_NEARLY_ALL_MARKERS = 8


class Marker(NamedTuple):
    id: int
    corners: Floats  # in the picture, clockwise on the paper from its top left

    @property
    def side(self) -> float:
        return float(np.sqrt(cv2.contourArea(self.corners)))


def detection_passes(grey: Pixels) -> Iterator[list[Marker]]:
    quick = _brightened(shrunk(grey, max(1.0, max(grey.shape) / QUICK_PX)))
    straight = _detect(quick, grey, thorough=False)
    yield straight
    is_mirrored = not straight and len(_detect(quick, grey, mirrored=True)) > 0
    close = _brightened(grey if max(grey.shape) > QUICK_PX else shrunk(grey, 0.5))
    seen = _detect(close, grey, is_mirrored)
    yield seen
    if not seen and not straight and not is_mirrored:
        yield (seen := _detect(close, grey, mirrored=True))
        is_mirrored = bool(seen)
    yield _detect(quick, grey, is_mirrored)
    for picture, size in ((quick, 3), (close, 3), (close, 5), (close, 7)):  # heals a printer's white streaks
        yield _detect(cv2.morphologyEx(picture, cv2.MORPH_OPEN, np.ones((size, size), np.uint8)), grey, is_mirrored)


def _brightened(grey: Pixels) -> Pixels:
    brightest = int(cv2.blur(grey[::8, ::8], (3, 3)).max())
    return grey if brightest > 160 else cv2.convertScaleAbs(cv2.blur(grey, (3, 3)), alpha=200 / max(brightest, 8))


def _detect(picture: Pixels, original: Pixels, mirrored: bool = False, thorough: bool = True) -> list[Marker]:
    if min(picture.shape) < 16:
        return []
    corners, ids, _ = _detector(thorough).detectMarkers(cv2.flip(picture, 1) if mirrored else picture)
    scale = np.array(original.shape[::-1]) / picture.shape[::-1]
    markers = []
    for id_, quad in zip([] if ids is None else np.ravel(ids).tolist(), corners, strict=True):
        points = quad.reshape(4, 2)
        points = points + (points - points.mean(axis=0)) / np.sqrt(cv2.contourArea(points))  # found half a pixel in
        if mirrored:
            points[:, 0] = picture.shape[1] - 1 - points[:, 0]
        markers.append(Marker(int(id_), ((points + 0.5) * scale - 0.5).astype(np.float32)))
    return markers


@cache
def _detector(thorough: bool) -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = 11 if thorough else 19
    settings.adaptiveThreshWinSizeMax = 35 if thorough else 19
    settings.adaptiveThreshWinSizeStep = 24
    settings.minDistanceToBorder = 0
    settings.minMarkerPerimeterRate = 0.02 if thorough else 0.05
    settings.maxMarkerPerimeterRate = 0.8
    settings.minMarkerDistanceRate = 0.03  # or a white margin's outline swallows the marker in it
    settings.polygonalApproxAccuracyRate = 0.05
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))
    dictionary.maxCorrectionBits = _CORRECTABLE_BITS
    return cv2.aruco.ArucoDetector(dictionary, settings)


class LocatedPrintout(NamedTuple):
    printout: PrintoutId | None  # None for a sheet of a later version
    markers: tuple[Marker, ...]

    @property
    def on_paper(self) -> Floats:
        rects = self.printout.markers if self.printout else {}
        return np.array([rects[marker.id].corners for marker in self.markers], np.float32).reshape(-1, 2)

    @property
    def in_picture(self) -> Floats:
        return np.concatenate([marker.corners for marker in self.markers])

    @property
    def px_per_mm(self) -> float:
        return sum(marker.side for marker in self.markers) / len(self.markers) / MARKER_MM

    @property
    def is_mirrored(self) -> bool:
        (x, y), (other_x, other_y) = self.markers[0].corners[[1, 3]] - self.markers[0].corners[0]
        return bool(x * other_y < y * other_x)

    def scaled(self, by: float) -> "LocatedPrintout":
        return self._replace(markers=tuple(Marker(id_, (corners + 0.5) * by - 0.5) for id_, corners in self.markers))

    def homography(self) -> Floats:
        """Returns the map from millimetres to pixels.

        A few markers cannot show perspective, and a guess at it would run wild.
        """
        paper, picture = self.on_paper, self.in_picture
        if len(self.markers) >= 3 and np.linalg.eigvalsh(np.cov(paper.T))[0] > 12**2:
            fitted = cv2.findHomography(paper, picture)[0]
            if fitted is not None:
                return fitted
        affine = np.linalg.lstsq(np.column_stack([paper, np.ones(len(paper))]), picture, rcond=None)[0]
        return np.vstack([affine.T, (0, 0, 1)])


def find_printouts(grey: Pixels) -> list[LocatedPrintout]:
    """Looks quickly, and then harder for as long as something may be missing."""
    markers: list[Marker] = []
    all_located: list[LocatedPrintout] = []
    for attempt, found in enumerate(detection_passes(grey)):
        for marker in found:
            if not any(old.id == marker.id and _apart(old, marker) < old.side for old in markers):
                markers.append(marker)
        all_located = sorted_into_printouts(markers)
        large = all(each.px_per_mm * MARKER_MM * QUICK_PX / max(grey.shape) > _PLAINLY_LARGE_PX for each in all_located)
        counts = [len(each.markers) for each in all_located]
        if counts and min(counts) >= _PLENTY and sum(counts) == len(markers) and (large or attempt):
            break
    return all_located


def _apart(a: Marker, b: Marker) -> float:
    return float(np.abs((a.corners - b.corners).mean(axis=0)).max())


def sorted_into_printouts(markers: Sequence[Marker]) -> list[LocatedPrintout]:
    """Groups markers by printout.

    The printout with the most markers takes them first, since others may share one of its ids.
    """
    all_located, waiting, ruled_out = [], list(markers), set[PrintoutId]()
    for _ in range(_MOST_GUESSES):
        ids = dict.fromkeys(marker.id for marker in waiting)
        votes = Counter(each for id_ in ids for each in printouts_with(id_) if each not in ruled_out)
        guesses = (each for each, count in votes.most_common() if count >= _fewest_markers(each))
        if (printout := next(guesses, None)) is None:
            break
        best = _fullest(printout, [marker for marker in waiting if marker.id in printout.markers])
        if len(best.markers) < _fewest_markers(printout):
            ruled_out.add(printout)
        else:
            all_located.append(best)
            waiting = [marker for marker in waiting if not any(marker is taken for taken in best.markers)]
    if len({marker.id for marker in waiting}) >= (_STRAYS_AMONG_OTHERS if all_located else _STRAYS_ALONE):
        all_located.append(LocatedPrintout(None, tuple(waiting)))
    return sorted(all_located, key=lambda each: each.in_picture.mean(axis=0) @ (1, 3))


def _fewest_markers(printout: PrintoutId) -> int:
    return 1 if sheet_of(min(printout.markers)) else 2


def _fullest(printout: PrintoutId, markers: Sequence[Marker]) -> LocatedPrintout:
    """Photocopies share their ids, so each is grown from markers that lie where the others expect them."""
    whole = LocatedPrintout(printout, tuple(markers))
    if len({marker.id for marker in markers}) == len(markers) > 2 and _misfit(whole) < 4:
        return whole
    grown = (_grown(LocatedPrintout(printout, (seed,)), markers) for seed in markers)
    return max(grown, key=lambda each: len(each.markers) - _misfit(each) / _MISFIT_WORTH_A_MARKER_MM)


def _misfit(located: LocatedPrintout) -> float:
    """Returns the error of the worst corner, in millimetres."""
    expected = projected(located.homography(), located.on_paper)
    return float(np.linalg.norm(expected - located.in_picture, axis=1).max()) / located.px_per_mm


def _grown(located: LocatedPrintout, markers: Sequence[Marker]) -> LocatedPrintout:
    while free := [marker for marker in markers if all(marker.id != taken.id for taken in located.markers)]:
        candidates = LocatedPrintout(located.printout, tuple(free))
        paper, seen = candidates.on_paper.reshape(-1, 4, 2), candidates.in_picture.reshape(-1, 4, 2)
        implied = projected(np.linalg.pinv(located.homography()), seen.reshape(-1, 2)).reshape(-1, 4, 2)
        off = implied - paper
        reach = np.linalg.norm(paper.mean(axis=1)[:, None] - located.on_paper, axis=2).min(axis=1)
        astray = np.linalg.norm(off.mean(axis=1), axis=1) / (5 + reach * _MOST_DRIFT)
        misshapen = np.abs(off - off.mean(axis=1, keepdims=True)).max(axis=(1, 2)) / _MOST_DISTORTION_MM
        unlikely = np.maximum(astray, misshapen)
        best = int(np.argmin(np.where(unlikely < 1, unlikely + reach / 100, np.inf)))
        if not unlikely[best] < 1:
            break
        located = located._replace(markers=(*located.markers, free[best]))
    return located


def is_far(grey: Pixels, all_located: Sequence[LocatedPrintout]) -> bool:
    """Says whether a printout is small in its photo, which may have more pixels than were decoded."""
    return max(grey.shape) >= USUAL_PX and any(each.px_per_mm < thresholds.AMPLE_PX_PER_MM for each in all_located)


def from_closer(
    grey: Pixels, all_located: list[LocatedPrintout], closer: Callable[[], Pixels]
) -> tuple[Pixels, list[LocatedPrintout]]:
    if not is_far(grey, all_located) or (close := closer()).shape == grey.shape:
        return grey, all_located
    scaled = [each.scaled(close.shape[1] / grey.shape[1]) for each in all_located]
    if all(len(each.markers) >= _NEARLY_ALL_MARKERS for each in scaled):
        return close, scaled
    return close, find_printouts(close) or scaled
