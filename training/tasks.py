"""What each network is shown, and what it learns besides a box's class."""

from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from farmster.scanner.pixels import Floats
from farmster.scanner.reader.inputs import CUT_PX, EMBEDDING, EXTRAS, channels, halved, windows_round
from farmster.scanner.reader.networks import networks

from .augmentation import as_tensor, bent, nudged, shifted
from .examples import NOBODY, Examples
from .network import TorchNetwork, careful, quick

_DIGITS, _MOST_WRITERS = 10, 800
_SHIFT_PX = 4
_NUDGE, _BEND = 0.035, 0.024  # of a close-up's size
_AREA_WEIGHT, _SHAPE_WEIGHT = 3, 0.06  # against the class's 1
_SHARPNESS = 14


class Task(Protocol):
    network: TorchNetwork
    aids: nn.Module  # learnt along with it, and not shipped

    def prepared(self, shard: Examples) -> Examples:
        """With each area as a centre and a size."""

    def show(self, batch: Examples, is_practice: bool, rng: Generator) -> tuple[torch.Tensor, torch.Tensor]:
        """The pictures, and what the extras should tell of each."""

    def loss(self, extras: torch.Tensor, targets: torch.Tensor) -> torch.Tensor: ...


class Glance:
    """Sees the whole box, and says where its writing is."""

    def __init__(self) -> None:
        self.network, self.aids = quick(), nn.Module()

    def prepared(self, shard: Examples) -> Examples:
        corners, sizes = shard.areas[:, :2], shard.areas[:, 2:]
        return shard._replace(areas=np.column_stack([corners + sizes / 2, sizes]))

    def show(self, batch: Examples, is_practice: bool, rng: Generator) -> tuple[torch.Tensor, torch.Tensor]:
        by = rng.integers(-_SHIFT_PX, _SHIFT_PX + 1, 2) * is_practice
        areas = batch.areas + np.append(by, (0, 0)) / CUT_PX
        return as_tensor(halved(shifted(batch.cuts, *by)), is_practice, rng), torch.tensor(areas).float()

    def loss(self, extras: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
        losses: torch.Tensor = functional.smooth_l1_loss(extras, targets, reduction="none", beta=0.02)
        return _AREA_WEIGHT * losses.sum(1)


class CloseUp:
    """Sees what the trained glance points at, mistakes and all, and tells one writer's 4 from another's."""

    def __init__(self, model: Path) -> None:
        self.network, self._glance = careful(), networks(model).quick
        self.aids = nn.Embedding(_MOST_WRITERS * _DIGITS, EMBEDDING)
        self.aids.weight.data *= 0.05

    def prepared(self, shard: Examples) -> Examples:
        parts: list[Floats] = np.array_split(shard.cuts, 50)
        areas = [self._glance.run(channels(halved(cuts)))[:, EXTRAS:] for cuts in parts]
        return shard._replace(areas=np.concatenate(areas))

    def show(self, batch: Examples, is_practice: bool, rng: Generator) -> tuple[torch.Tensor, torch.Tensor]:
        windows = nudged(windows_round(batch.areas), _NUDGE * is_practice, rng)
        is_one_form = (batch.writers != NOBODY) & (batch.labels < _DIGITS) & ~batch.corrected
        forms = np.where(is_one_form, batch.writers * _DIGITS + batch.labels, NOBODY)
        pictures = bent(batch.cuts, windows, self.network.size, _BEND * is_practice, rng)
        return as_tensor(pictures, is_practice, rng), torch.tensor(forms)

    def loss(self, extras: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
        known = targets != NOBODY
        likeness = functional.linear(functional.normalize(extras[known]), functional.normalize(self.aids.weight))
        losses = functional.cross_entropy(_SHARPNESS * likeness, targets[known], reduction="none")
        return _SHAPE_WEIGHT * torch.zeros(len(targets)).masked_scatter(known, losses)
