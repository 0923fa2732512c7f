"""Where each millimetre of a sheet lies in the picture: a homography, bent to follow paper that is never flat.

The bend is a Gaussian process through the points that have been seen, so it also says how unsure it is between them.
"""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from ...templates.geometry import Rect
from ..pixels import Floats, Pixels, projected, shrunk

_BENDS = ((75.0, 3.0), (17.0, 0.7))  # curls and wrinkles: their length and their height, in millimetres

_MESH_MM = 5


class Warp:
    def __init__(self, homography: Floats, anchors: Floats, shifts: Floats, noise: Floats) -> None:
        self.homography = homography
        self.anchors, self.shifts, self.noise = anchors, shifts, noise
        self._inverse = np.linalg.inv(_covariance(anchors, anchors) + np.diag(noise**2))
        self._weights = self._inverse @ shifts

    @classmethod
    def through(cls, homography: Floats, on_paper: Floats, in_picture: Floats) -> Warp:
        shifts = projected(np.linalg.inv(homography), in_picture) - on_paper
        return cls(homography, on_paper, shifts, np.full(len(on_paper), 0.35))

    def pinned(self, anchors: Floats, shifts: Floats, give_or_take: float = 0.2) -> Warp:
        """Returns the warp that also passes through these points."""
        noise = np.concatenate([self.noise, np.full(len(anchors), give_or_take)])
        return Warp(self.homography, np.vstack([self.anchors, anchors]), np.vstack([self.shifts, shifts]), noise)

    def scaled(self, by: float) -> Warp:
        """Returns the warp for the same picture at another size."""
        zoom = np.array([[by, 0, (by - 1) / 2], [0, by, (by - 1) / 2], [0, 0, 1]])
        return Warp(zoom @ self.homography, self.anchors, self.shifts, self.noise)

    def corners_of(self, boxes: Sequence[Rect]) -> Floats:
        return self.to_picture(np.array([box.corners for box in boxes], np.float32).reshape(-1, 2)).reshape(-1, 4, 2)

    def shift_at(self, points: Floats) -> Floats:
        return np.asarray(_covariance(points, self.anchors) @ self._weights)

    def spread_at(self, points: Floats) -> Floats:
        """Returns the standard deviation of `shift_at`."""
        near = _covariance(points, self.anchors)
        unexplained = sum(height**2 for _, height in _BENDS) - ((near @ self._inverse) * near).sum(axis=1)
        spread: Floats = np.sqrt(np.maximum(unexplained, 0))
        return spread

    def surprises(self) -> Floats:
        """Returns how far each anchor is from where all the others would put it, in standard deviations."""
        surprise: Floats = np.linalg.norm(self._weights, axis=1) / np.sqrt(np.diag(self._inverse))
        return surprise

    def to_picture(self, points: Floats) -> Floats:
        return projected(self.homography, points + self.shift_at(points))


def _covariance(a: Floats, b: Floats) -> Floats:
    squared = (a[:, None, 0] - b[:, 0]) ** 2 + (a[:, None, 1] - b[:, 1]) ** 2
    return np.asarray(sum(height**2 * np.exp(np.maximum(squared / (-2 * length**2), -30)) for length, height in _BENDS))


def flatten(picture: Pixels, warp: Warp, area: Rect, px_per_mm: int) -> Pixels:
    """Returns an area of the sheet, seen from straight above.

    It is black wherever the sheet runs out of the picture.
    """
    columns, rows = (int(np.ceil(side / _MESH_MM)) + 2 for side in (area.width, area.height))
    nodes = (np.mgrid[:columns, :rows].T - 0.5) * _MESH_MM + (area.x, area.y)
    mesh = warp.to_picture(nodes.reshape(-1, 2).astype(np.float32)).reshape(rows, columns, 2)
    step = _MESH_MM * px_per_mm
    middle = mesh[rows // 2, columns // 2]
    detail = float(np.linalg.norm(mesh[rows // 2, columns // 2 - 1] - middle)) / step
    source = shrunk(picture, 2 ** int(np.log2(detail / 0.8))) if 1.6 < detail < 64 else picture
    mesh = (mesh + 0.5) * np.float32(source.shape[1] / picture.shape[1]) - 0.5
    # Only the part in view, since OpenCV in a browser copies whatever it is given.
    ends = np.clip([mesh.min(axis=(0, 1)), mesh.max(axis=(0, 1)) + 1], 0, np.subtract(source.shape[1::-1], 1))
    (left, top), (right, bottom) = ends.astype(int).tolist()
    source, mesh = source[top : bottom + 1, left : right + 1], mesh - np.array((left, top), np.float32)
    width, height = round(area.width * px_per_mm), round(area.height * px_per_mm)
    dense = cv2.resize(mesh, (columns * step, rows * step))[step : step + height, step : step + width]
    return cv2.remap(source, dense, None, cv2.INTER_LINEAR)
