"""Where the modules of a QR code lie, in a picture that it roughly fills."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from ..pixels import Floats, Pixels, projected, ranked
from .warp import Warp

QUIET = 2  # white modules kept round the code

_VERSIONS = range(1, 23)
_PATTERN_BLUR = 0.0055  # of the picture's side
_PLAIN_LIKENESS = 0.3
_FINDER = np.pad(np.pad(np.pad(np.ones((3, 3), np.float32), 1), 1, constant_values=1), 1)
_ALIGNMENT = np.pad(np.pad(np.ones((1, 1), np.float32), 1), 1, constant_values=1)

_SIZES_TRIED, _DESCENT_STEPS = 2, 30
_ROUNDS_WITH_FREE_MIX, _ROUNDS_WEIGHING_LINES = 3, 2
_SAMPLES = 3  # along a module's side
_REACH = 2.2  # how many modules away blur still counts
_TOWARDS_BLACK_OR_WHITE = 0.015


class ModuleGrid(NamedTuple):
    version: int
    pitch: float  # of the modules, in pixels
    affine: Floats  # from modules to pixels
    finders: Floats
    likeness: float


class Fixed(NamedTuple):
    """What every code of one version has in common."""

    least: Floats  # ink in each module
    most: Floats
    alignments: Floats  # the small patterns' centres


def likely_grids(ink: Floats, margin_px: int) -> list[ModuleGrid]:
    """Lists the grids that a QR code may lie on: one for each size of code, the likeliest first."""
    return sorted((_grid(ink, margin_px, version) for version in _VERSIONS), key=lambda grid: -grid.likeness)


def module_centres(ink: Floats, grid: ModuleGrid, stiffness: float, reach: float) -> Floats:
    """Locates every module through the alignment patterns, each of which says where to look for the next.

    A stiff grid trusts them less.
    """
    fixed = fixed_modules(grid.version)
    warp = Warp(grid.affine, grid.finders, np.zeros((3, 2)), np.full(3, 0.1))
    for centre in sorted(fixed.alignments, key=sum):
        expected = warp.to_picture(centre[None])[0]
        place, likeness = _found(ink, _ALIGNMENT, grid.pitch, expected, round(reach * grid.pitch))
        if likeness > _PLAIN_LIKENESS:
            warp = warp.pinned(centre[None], projected(np.linalg.inv(grid.affine), place) - centre, stiffness)
    centres = np.dstack(np.meshgrid(*[np.arange(len(fixed.least)) + 0.5 - QUIET] * 2))
    return warp.to_picture(centres.reshape(-1, 2)).reshape(centres.shape)


@cache
def fixed_modules(version: int) -> Fixed:
    from segno import consts, make_qr

    kinds = np.array(list(make_qr("", version=version, mask=0).matrix_iter(border=QUIET, verbose=True)))
    varying = (consts.TYPE_DATA_DARK, consts.TYPE_DATA_LIGHT, consts.TYPE_FORMAT_DARK, consts.TYPE_FORMAT_LIGHT)
    free, dark = np.isin(kinds, varying), kinds >> 8 > 0
    rings = kinds == consts.TYPE_ALIGNMENT_PATTERN_LIGHT
    centres = np.argwhere(np.roll(rings, (1, 1), (0, 1)) & np.roll(rings, (-1, -1), (0, 1))) + 0.5 - QUIET
    return Fixed((dark & ~free).astype(np.float32), (dark | free).astype(np.float32), centres)


def _grid(ink: Floats, margin_px: int, version: int) -> ModuleGrid:
    """Fits a code's grid by the three finder patterns."""
    modules = 17 + 4 * version
    pitch = (len(ink) - 2 * margin_px) / modules
    centres = np.array([(3.5, 3.5), (modules - 3.5, 3.5), (3.5, modules - 3.5)])
    found = [_found(ink, _FINDER, pitch, margin_px + centre * pitch, margin_px * 2 // 3) for centre in centres]
    affine = np.linalg.solve(np.column_stack([centres, np.ones(3)]), [place for place, _ in found]).T
    return ModuleGrid(version, pitch, np.vstack([affine, (0, 0, 1)]), centres, sum(likeness for _, likeness in found))


def _found(ink: Floats, pattern: Floats, pitch: float, near: Floats, reach: int) -> tuple[Floats, float]:
    """Returns the pattern's centre, and how well it matches there."""
    width = round(len(pattern) * pitch)
    drawn = cv2.resize(pattern.repeat(16, 0).repeat(16, 1), (width, width), interpolation=cv2.INTER_AREA)
    drawn = cv2.GaussianBlur(drawn, (0, 0), _PATTERN_BLUR * len(ink))
    left, top = np.clip(np.rint(near - width / 2 - reach), 0, len(ink) - width).astype(int)
    window = ink[top : top + width + 2 * reach, left : left + width + 2 * reach]
    match = cv2.matchTemplate(window, drawn, cv2.TM_CCOEFF_NORMED)
    down, across = divmod(int(match.argmax()), match.shape[1])
    return np.array([left + across, top + down]) + (width - 1) / 2, float(match.max())


class _Attempt(NamedTuple):
    blur_mm: float
    stiffness: float  # of the grid
    reach: float  # how many modules an alignment pattern may be out
    bend_length: float  # in modules
    rounds: int


_ATTEMPTS = (
    _Attempt(0.4, 0.2, 1.3, 4, 7),
    _Attempt(0.44, 1.0, 1.3, 4, 7),  # so blurred that the alignment patterns mislead
    _Attempt(0.22, 0.1, 2.6, 2.5, 14),  # sharp, but wrinkled
)


def restored_codes(even: Pixels, px_per_mm: int, margin_mm: int) -> Iterator[Pixels]:
    """Yields ever better guesses at the code that fills an evenly lit square picture but for that margin."""
    white, black = (float(ranked(even[::4, ::4].ravel(), share)) for share in (0.9, 0.02))
    ink = ((white - even) / max(white - black, 1)).astype(np.float32)
    grids = likely_grids(ink, margin_mm * px_per_mm)[:_SIZES_TRIED]
    for attempt in _ATTEMPTS:
        for grid in grids:
            for dark in _fitted(ink, grid, attempt, attempt.blur_mm * px_per_mm / grid.pitch):
                yield np.pad(np.where(dark, 0, 255).astype(np.uint8), 2, constant_values=255).repeat(4, 0).repeat(4, 1)


def _fitted(ink: Floats, grid: ModuleGrid, attempt: _Attempt, blur: float) -> Iterator[Pixels]:
    fixed = fixed_modules(grid.version)
    steps = (np.arange(len(fixed.least) * _SAMPLES) + 0.5) / _SAMPLES
    at = cv2.resize(module_centres(ink, grid, attempt.stiffness, attempt.reach), (len(steps), len(steps)))
    apart = np.abs(steps[:, None] - np.arange(len(fixed.least)) - 0.5)
    down = np.exp(-(apart**2) / (2 * (blur**2 + 1 / 12)))
    down = across = (down / down.sum(axis=1, keepdims=True)).astype(np.float32)
    modules = (fixed.least + fixed.most) / 2
    for done in range(attempt.rounds):
        seen = cv2.remap(ink, at[..., 0], at[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        modules = _likeliest(seen, down, across, modules, fixed)
        if done < _ROUNDS_WEIGHING_LINES:
            down, across = down * _ink_on_lines(modules), across * _ink_on_lines(modules.T)
            modules = _likeliest(seen, down, across, modules, fixed)
        sharp = _likeliest(seen, down, across, modules, fixed, _TOWARDS_BLACK_OR_WHITE)
        yield sharp > 0.5
        decided = np.clip(0.5 + (sharp - 0.5) * (1.5 + done / 2), 0, 1)
        if done < attempt.rounds - _ROUNDS_WITH_FREE_MIX:  # a free mix would learn the early mistakes
            gain, offset = _contrast(seen, down @ decided @ across.T)
            ink, seen = (ink - offset) / gain, (seen - offset) / gain
        else:
            down = _mix(seen, decided @ across.T, down, apart < _REACH)
            across = _mix(seen.T, decided.T @ down.T, across, apart < _REACH)
        at = at + _bend(seen, down @ decided @ across.T, attempt.bend_length) * np.float32(grid.pitch / _SAMPLES)


def _likeliest(seen: Floats, down: Floats, across: Floats, start: Floats, fixed: Fixed, push: float = 0) -> Floats:
    """Estimates the modules, by least squares within their bounds and accelerated descent."""
    left, right, target = down.T @ down, across.T @ across, down.T @ seen @ across
    step = 1 / max(np.abs(left).sum(axis=1).max() * np.abs(right).sum(axis=1).max(), 1e-6)
    modules = ahead = start
    for taken in range(_DESCENT_STEPS):
        moved = ahead - step * (left @ ahead @ right - target) + push * (ahead - 0.5)
        before, modules = modules, np.clip(moved, fixed.least, fixed.most)
        ahead = modules + taken / (taken + 3) * (modules - before)
    return modules


def _ink_on_lines(modules: Floats) -> Floats:
    """Estimates how much ink each line of modules has kept.

    Half of any line of a code is black. If its darkest modules are pale, a streak has taken their ink.
    """
    darkest = ranked(modules[QUIET:-QUIET, QUIET:-QUIET], 0.8)
    return np.pad(np.clip(darkest / 0.8, 0.2, 1), QUIET, constant_values=1)


def _contrast(seen: Floats, expected: Floats) -> tuple[float, float]:
    gain = max(0.2, float(((expected - expected.mean()) * seen).mean() / expected.var()))
    return gain, float(seen.mean() - gain * expected.mean())


def _mix(seen: Floats, lines: Floats, before: Floats, near: Floats) -> Floats:
    """Returns how much of each nearby line of modules shows in each line of pixels."""
    products, targets, mix = lines @ lines.T, seen @ lines.T, np.zeros_like(before)
    for row, its in enumerate(near):
        pull = np.eye(its.sum())  # towards the last fit, for lines that are nearly white
        mix[row, its] = np.linalg.solve(products[its][:, its] + pull, targets[row, its] + before[row, its])
    return mix


def _bend(seen: Floats, expected: Floats, length: float) -> Floats:
    """Returns how far each part of the picture lies from its place, in samples, smoothed over some modules."""

    def smoothed(values: Floats) -> Floats:
        return cv2.GaussianBlur(values.astype(np.float32), (0, 0), length * _SAMPLES)

    slopes = np.gradient(expected)[::-1]
    return np.dstack([smoothed(slope * (expected - seen)) / (smoothed(slope**2) + 1e-4) for slope in slopes])
