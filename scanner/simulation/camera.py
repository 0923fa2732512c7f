"""A simulated phone above a table: bent paper in perspective, uneven light, a lens and a sensor."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from ..pixels import Floats, Pixels
from .ink import smooth_noise
from .paper import Page

_MESH_PX = 10
_FOCAL_LENGTH = 0.78  # of the picture's long side: a phone's main lens
_WOOD = ((150, 110, 75), (95, 70, 50), (190, 165, 130), (70, 80, 90))


class Camera(NamedTuple):
    size: tuple[int, int] = (4000, 3000)
    tilt: float = 0  # degrees from straight above
    quarter_turns: int = 0
    skew: float = 0  # degrees
    fill: float = 0.88  # how much of the picture the paper spans; over 1 it runs out
    curl_mm: float = 0
    fold_mm: float = 0
    wrinkle_mm: float = 0
    light: tuple[float, float, float] = (0.88, 0.87, 0.84)
    unevenness: float = 0.05
    shadow: float = 0  # how much light a hard shadow takes away
    blur_px: float = 0.8
    noise: float = 2
    table: tuple[int, int, int] = _WOOD[0]


def ordinary_camera(rng: Generator) -> Camera:
    level = rng.uniform(0.65, 0.95)
    return Camera(
        tilt=rng.uniform(0, 20),
        quarter_turns=int(rng.integers(4)),
        skew=rng.normal(0, 4),
        fill=rng.uniform(0.75, 0.95),
        curl_mm=rng.uniform(0, 9),
        wrinkle_mm=rng.uniform(0, 0.25),
        light=(level, level * rng.uniform(0.93, 1), level * rng.uniform(0.8, 1)),
        unevenness=rng.uniform(0.02, 0.14),
        blur_px=rng.uniform(0.6, 2.0),
        noise=rng.uniform(1, 5),
        table=_WOOD[rng.integers(len(_WOOD))],
    )


def photograph(pages: Sequence[Page], shot: Camera, rng: Generator) -> Pixels:
    """Photographs up to four pages side by side, as RGB."""
    width, height = shot.size
    poses = _laid_out(pages, shot, rng)
    eye, rays = _aimed(
        np.concatenate([_corners(page, pose) for page, pose in zip(pages, poses, strict=True)]), shot, rng
    )
    grain = 1 + 0.06 * cv2.resize(smooth_noise((200, 12), 3, rng), rays.shape[1::-1])
    photo = cv2.resize(np.clip(grain[..., None] * shot.table, 0, 255).astype(np.uint8), shot.size)
    light = 1 + shot.unevenness * np.clip(smooth_noise(rays.shape, max(rays.shape) / 1.5, rng) - 0.5, -2.5, 0.6)
    for page, pose in zip(pages, poses, strict=True):
        mesh, shading = _bent(page, pose, eye, rays, shot, rng)
        light *= shading
        detail = np.linalg.norm(np.diff(mesh[len(mesh) // 2], axis=0), axis=1).min() / _MESH_PX
        source = cv2.GaussianBlur(page.pixels, (0, 0), detail / 2.5) if detail > 1.3 else page.pixels
        dense = cv2.resize(mesh, shot.size)
        cv2.remap(source, dense[..., 0], dense[..., 1], cv2.INTER_LINEAR, photo, cv2.BORDER_TRANSPARENT)
    if shot.shadow:
        light *= 1 - shot.shadow * _hand_shadow(rays.shape, rng)
    lamp = cv2.resize(np.clip(light[..., None] * shot.light * 200, 0, 255).astype(np.uint8), shot.size)
    photo = cv2.GaussianBlur(cv2.multiply(photo, lamp, scale=1 / 200), (0, 0), shot.blur_px)
    speckle = (rng.standard_normal((509, 503, 1), np.float32) * shot.noise).round().astype(np.int8).repeat(3, axis=2)
    noise = np.tile(speckle, (height // 509 + 1, width // 503 + 1, 1))[:height, :width]
    return cv2.add(photo, noise, dtype=cv2.CV_8U)


def as_jpeg(photo: Pixels, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", cv2.cvtColor(photo, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality])[
        1
    ].tobytes()


def _turn(degrees: float) -> Floats:
    return cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]


def _laid_out(pages: Sequence[Page], shot: Camera, rng: Generator) -> list[tuple[Floats, Floats]]:
    """Returns each page's turn and centre on the table. Several pages face different players."""
    if len(pages) == 1:
        return [(_turn(shot.skew + 90 * shot.quarter_turns), np.zeros(2))]
    spots = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])[: len(pages)] * (175.0, 165.0)
    return [(_turn(rng.uniform(-12, 12) + 90 * rng.integers(4)), spot - spots.mean(axis=0)) for spot in spots]


def _size_mm(page: Page) -> Floats:
    return np.asarray(np.array(page.pixels.shape[1::-1]) / page.px_per_mm)


def _corners(page: Page, pose: tuple[Floats, Floats]) -> Floats:
    corners: Floats = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * _size_mm(page) / 2 @ pose[0].T + pose[1]
    return corners


def _aimed(corners: Floats, shot: Camera, rng: Generator) -> tuple[Floats, Floats]:
    """Returns where the lens is, and a mesh of rays from it. The table is z = 0, and z grows downwards."""
    towards = rng.uniform(0, 2 * np.pi)
    axes = cv2.Rodrigues(np.radians(shot.tilt) * np.array([np.cos(towards), np.sin(towards), 0]))[0]
    focal, half = _FOCAL_LENGTH * max(shot.size), np.array(shot.size) / 2
    points, distance, target = np.column_stack([corners, np.zeros(len(corners))]), 500.0, np.zeros(3)
    for _ in range(12):
        seen = (points - target + distance * axes[:, 2]) @ axes
        spots = focal * seen[:, :2] / seen[:, 2:]
        target[:2] += (spots.max(axis=0) + spots.min(axis=0)) / 2 * distance / focal * 0.7
        distance *= (np.abs(spots / half).max() / shot.fill) ** 0.6
    x, y = ((np.arange(side // _MESH_PX) + 0.5) * side / (side // _MESH_PX) - side / 2 for side in shot.size)
    rays = np.dstack([*np.meshgrid(x, y), np.full((len(y), len(x)), focal)]) @ axes.T
    return target - distance * axes[:, 2], (rays[..., :2] / rays[..., 2:]).astype(np.float32)


def _bent(
    page: Page, pose: tuple[Floats, Floats], eye: Floats, rays: Floats, shot: Camera, rng: Generator
) -> tuple[Floats, Floats]:
    """Returns the page's pixel at the end of each ray, and the shading there."""
    size = _size_mm(page)
    y, x = np.mgrid[-1 : 1 : size[1] * 1j, -1 : 1 : size[0] * 1j]
    way = rng.uniform(0, np.pi)
    lift = shot.curl_mm * (x * np.cos(way) + y * np.sin(way) + rng.uniform(-0.3, 0.3)) ** 2 / 1.5
    lift += shot.fold_mm * (
        np.abs(x - rng.normal(0, 0.05)) * rng.choice([-1, 1]) + 0.6 * np.abs(y - rng.normal(0, 0.05))
    )
    lift += shot.wrinkle_mm * (2 * np.abs(smooth_noise(x.shape, 55, rng)) - np.abs(smooth_noise(x.shape, 24, rng)))
    lift = (lift - lift.min()).astype(np.float32)
    # Paper does not stretch, so wrinkles also pull it sideways.
    pull = np.dstack([smooth_noise(x.shape, 45, rng) for _ in range(2)]) * np.float32(0.5 * shot.wrinkle_mm)

    def sampled(surface: Floats, at: Floats) -> Floats:
        return cv2.remap(surface, at[..., 0], at[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    height = np.zeros(rays.shape[:2], np.float32)
    for _ in range(3):
        on_table = eye[:2] - rays * (eye[2] + height[..., None])
        at = ((on_table - pose[1]) @ pose[0] + size / 2).astype(np.float32)
        height = sampled(lift, at)
    slope = np.gradient(lift, axis=0) * np.cos(way) + np.gradient(lift, axis=1) * np.sin(way)
    on_page = ((at > 0) & (at < size)).all(axis=2)
    shading = np.clip(1 + 0.6 * sampled(slope.astype(np.float32), at) * on_page, 0.5, 1.1)
    return (at + sampled(pull, at)) * np.float32(page.px_per_mm) - 0.5, shading


def _hand_shadow(shape: tuple[int, ...], rng: Generator) -> Floats:
    rows, columns = shape[:2]
    shadow = np.zeros((rows, columns), np.float32)
    centre = rng.uniform(0.3, 0.7, 2) * (columns, rows)
    phone = cv2.boxPoints((tuple(centre), (columns * 0.22, columns * 0.42), rng.uniform(0, 180)))
    cv2.fillConvexPoly(shadow, phone.astype(np.int32), (1,))
    cv2.line(shadow, centre.astype(int).tolist(), (int(rng.integers(columns)), rows), (1,), columns // 7)
    return cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.4, 1.5))
