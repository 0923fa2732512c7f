"""Pictures for a network from stored cuts, moved, turned and bent so that no showing repeats the last."""

from functools import cache

import cv2
import numpy as np
import torch
from numpy.random import Generator

from farmster.scanner.pixels import Floats, Pixels
from farmster.scanner.reader.inputs import CUT_PX, as_input, channels, halved

_WAVES = [(across, down) for across in range(4) for down in range(4) if across + down > 1]


def shifted(cuts: Pixels, right: int, down: int) -> Pixels:
    rows, columns = ((max(by, 0), max(-by, 0)) for by in (down, right))
    padded = np.pad(cuts, ((0, 0), rows, columns), "edge")
    return padded[:, rows[1] : rows[1] + CUT_PX, columns[1] : columns[1] + CUT_PX]


def nudged(windows: Floats, by: float, rng: Generator) -> Floats:
    moves = rng.normal(0, by, windows.shape) + rng.normal(0, by, (len(windows), 1)) * (0, 0, 1, 1)
    nudged: Floats = windows + moves * windows[:, [2, 3, 2, 3]]
    return nudged


def bent(cuts: Pixels, windows: Floats, size: int, bend: float, rng: Generator) -> Pixels:
    """With no bend, these are the close-ups that the scanner makes of those windows."""
    count = len(cuts)
    spreads = np.array([0, 2.5, 2.5, *(1.4 / (across + down) for across, down in _WAVES)])
    terms = rng.normal(0, bend, (2, count, len(spreads))) * spreads * rng.uniform(0.3, 1.5, (count, 1))
    terms[0, :, 1] = terms[1, :, 2] = 1
    terms *= windows.T[2:, :, None]
    terms[:, :, 0] = windows.T[:2] - 0.5 / CUT_PX
    x, y = ((terms * CUT_PX).astype(np.float32) @ _patterns(2 * size)).clip(0, CUT_PX - 1)
    y += CUT_PX * np.arange(count, dtype=np.float32)[:, None]
    strip = cv2.remap(cuts.reshape(-1, CUT_PX), x.reshape(-1, 2 * size), y.reshape(-1, 2 * size), cv2.INTER_LINEAR)
    return halved(strip.reshape(count, 2 * size, -1))


def as_tensor(pictures: Pixels, is_practice: bool, rng: Generator) -> torch.Tensor:
    """In practice, with fainter or stronger ink."""
    gains = np.exp(rng.normal(0, np.array([0.1, 0.02]) * is_practice, (len(pictures), 2))).astype(np.float32)
    inputs = as_input(channels(pictures)) * gains[:, :, None, None]
    return torch.from_numpy(inputs).contiguous(memory_format=torch.channels_last)


@cache
def _patterns(size: int) -> Floats:
    """Each pixel's place is a sum of these: a constant, its own two coordinates, and slow waves."""
    y, x = (np.mgrid[:size, :size].reshape(2, -1) + 0.5) / size
    waves = [np.cos(np.pi * across * x) * np.cos(np.pi * down * y) for across, down in _WAVES]
    return np.array([np.ones_like(x), x - 0.5, y - 0.5, *waves], np.float32)
