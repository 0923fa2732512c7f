"""What printers, light, lenses and apps do to one box before the scanner cuts it out."""

import cv2
import numpy as np
from numpy.random import Generator

from farmster.scanner.pixels import Floats, Pixels
from farmster.scanner.reader.inputs import CUT_PX, MARGIN
from farmster.scanner.simulation.ink import smooth_noise
from farmster.templates.geometry import Rect

from .backgrounds import BOX, PX_PER_MM, TILE_PX, backgrounds

_Y, _X = np.mgrid[-1 : 1 : CUT_PX * 1j, -1 : 1 : CUT_PX * 1j].astype(np.float32)


def printed(page: Pixels, rng: Generator) -> Pixels:
    """The empty box as some printer leaves it."""
    chance = rng.random()
    if chance < 0.04:  # pale art turned black
        return np.where(page < rng.choice([215, 250]), 0, 255).astype(np.uint8)
    if chance < 0.15:
        page = cv2.erode(page, np.ones((2, 2), np.uint8), iterations=int(rng.integers(1, 3)))
    elif chance < 0.19:  # other art in a badge's corner, as a later edition may have
        page = page.copy()
        corner = slice(36, 68) if rng.random() < 0.7 else slice(92, 124)
        page[corner, corner] = np.clip(150 + 130 * smooth_noise((32, 32), rng.uniform(3, 12), rng), 0, 255)
    if rng.random() < 0.06:  # the other side shows through
        behind = cv2.blur(backgrounds()[rng.integers(len(backgrounds()))].pixels[:, ::-1], (5, 5))
        page = (
            page * (1 - rng.uniform(0.03, 0.12) * (1 - np.roll(behind, rng.integers(0, 96, 2), (0, 1)) / 255))
        ).astype(np.uint8)
    ink = (255 - page) * np.float32(rng.uniform(0.75, 1.0) if rng.random() < 0.85 else rng.uniform(0.35, 0.75))
    if rng.random() < 0.06:  # blocked nozzles
        lines = ink if rng.random() < 0.5 else ink.T
        for start in rng.integers(0, TILE_PX, rng.integers(1, 4)):
            lines[start : start + rng.integers(2, 9)] = 0
    return np.asarray(255 - ink).astype(np.uint8)


def photographed(tile: Floats, area: Rect, box_mm: float, is_rough: bool, rng: Generator) -> tuple[Pixels, Rect]:
    """From a tile in which paper is 1, to what the scanner would cut, and where the area lies in shares of that."""
    is_flatbed = is_rough and rng.random() < 0.06
    flat, area = _cut(_two_tone(tile, rng) if is_flatbed else tile, area, rng)
    if is_rough and not is_flatbed:
        flat = flat * _light(rng)
    # Small and blurred at once is seldom legible, and an example that nobody could read teaches nothing.
    is_small = rng.random() < 0.25 * (BOX.width / box_mm) ** 2
    flat = _blurred(flat, 0.16 if is_rough and not is_small else 0.03, rng)
    if rng.random() < 0.25:  # phones sharpen
        flat = flat + rng.uniform(0.3, 1.2) * (flat - cv2.GaussianBlur(flat, (0, 0), rng.uniform(1, 2.5)))
    size = int(CUT_PX * rng.uniform(0.4, 0.85)) if is_small else CUT_PX
    sensor = cv2.resize(flat, (size, size), interpolation=cv2.INTER_AREA)
    paper = rng.uniform(250, 275) if is_flatbed else rng.triangular(45, 215, 275)
    noise = rng.standard_normal(sensor.shape, np.float32) * min(rng.exponential(2.2), paper / 18)
    pixels = np.clip(sensor * paper + noise, 0, 255).astype(np.uint8)
    if rng.random() < 0.4:
        jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(40, 95))])[1]
        pixels = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))
    return cv2.resize(pixels, (CUT_PX, CUT_PX)), area


def _two_tone(tile: Floats, rng: Generator) -> Floats:
    """A photocopy, a scanner app's threshold, or a flatbed's dither. The darkest ink always survives."""
    soft = cv2.GaussianBlur(tile, (0, 0), rng.uniform(0.4, 1.0))
    if rng.random() < 0.35:
        return (soft * rng.uniform(0.95, 1.05) > rng.random(tile.shape, np.float32)).astype(np.float32)
    grain = rng.standard_normal(tile.shape, np.float32) * rng.uniform(0, 0.045)
    return np.clip((soft + grain - rng.uniform(0.78, 0.88)) * rng.uniform(5, 30) + 0.5, 0, 1)


def _cut(tile: Floats, area: Rect, rng: Generator) -> tuple[Floats, Rect]:
    """A little off, as alignment leaves it."""
    slack = 0.9 if rng.random() < 0.88 else 2.2
    scale = BOX.width * (1 + 2 * MARGIN) * PX_PER_MM / CUT_PX
    shape = scale * (np.eye(2) + rng.normal(0, 0.018 * slack, (2, 2)))
    shift = (TILE_PX - 1) / 2 + rng.normal(0, 0.25 * slack * PX_PER_MM, 2) - shape @ np.full(2, (CUT_PX - 1) / 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flat = cv2.warpAffine(
        tile, np.column_stack([shape, shift]), (CUT_PX, CUT_PX), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    corners = np.array([(area.x, area.y), (area.right, area.bottom)]) * PX_PER_MM
    start, end = (corners - shift) @ np.linalg.inv(shape).T / CUT_PX
    return flat, Rect(*start, *(end - start))


def _across_a_line(rng: Generator) -> Floats:
    """Signed distance from a slightly crooked line. Folds tend to run along the paper's edges."""
    angle = rng.uniform(0, 2 * np.pi) if rng.random() < 0.6 else rng.integers(4) * np.pi / 2 + rng.normal(0, 0.05)
    crooked = smooth_noise(_X.shape, 45, rng) * rng.uniform(0, 0.08)
    distance: Floats = _X * float(np.cos(angle)) + _Y * float(np.sin(angle)) + rng.uniform(-0.8, 0.8) + crooked
    return distance


def _light(rng: Generator) -> Floats:
    light = 1 + _X * rng.normal(0, 0.04) + _Y * rng.normal(0, 0.04)
    if rng.random() < 0.14:  # a shadow's edge
        light *= 1 - rng.uniform(0.15, 0.65) * np.clip(_across_a_line(rng) / rng.uniform(0.02, 0.5), 0, 1)
    for _ in range(rng.integers(1, 4) if rng.random() < 0.2 else 0):  # creases
        distance = _across_a_line(rng)
        ridge = np.exp(-np.abs(distance) / rng.uniform(0.015, 0.09)) * rng.uniform(-0.3, 0.1)
        light *= 1 + ridge + np.sign(distance) * np.exp(-np.abs(distance) * 3) * rng.uniform(0, 0.13)
    if rng.random() < 0.25:  # wrinkles, stains and paper grain
        feature = rng.uniform(3, 30)
        light *= 1 + smooth_noise(_X.shape, feature, rng) * rng.uniform(0.003, 0.012 + feature / 600)
    return np.asarray(light)


def _blurred(flat: Floats, badly: float, rng: Generator) -> Floats:
    if rng.random() < badly / 3:  # a shaking hand
        kernel = np.zeros((9, 9), np.float32)
        x, y = rng.integers(-3, 4, 2).tolist()
        cv2.line(kernel, (4 - x, 4 - y), (4 + x, 4 + y), (1,))
        flat = cv2.filter2D(flat, -1, kernel / kernel.sum())
    return cv2.GaussianBlur(flat, (0, 0), rng.uniform(1.2, 2.3) if rng.random() < badly else rng.uniform(0.3, 1.2))
