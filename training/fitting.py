"""Fitting one network to examples."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from farmster.scanner.pixels import Floats
from farmster.scanner.reader.inputs import CROSSED, NUMBERS, Use

from .examples import Examples
from .tasks import Task

_BATCH = 256
_BATCHES = 2  # a step, each in a thread: PyTorch's own threads gain little on networks this small
_FAST_HALF_PRECISION = torch.cpu._is_avx512_bf16_supported()  # elsewhere it is far slower than float32
_PEAK_RATE, _DECAY = 3e-3, 0.08
_WARM_UP, _COOL_DOWN = 0.005, 0.85  # of the whole training
_EASY_INTEREST = 0.2


class Trainer:
    def __init__(self, task: Task, shards: Sequence[Examples]) -> None:
        self._task, self._shards = task, shards
        self._network = task.network.to(memory_format=torch.channels_last)
        self._learnt = nn.ModuleList([self._network, task.aids])
        # Most examples are easy, and repeating those teaches little.
        self._interest = np.ones((len(shards), len(shards[0].labels)))
        inner = [each for each in self._network.body.parameters() if each.ndim > 1][1:]
        self._matrices = {weight: _as_matrix(weight.data) for weight in inner}
        others = [each for each in self._learnt.parameters() if each not in self._matrices]
        self._optimisers = [
            torch.optim.Muon(self._matrices.values(), weight_decay=_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, weight_decay=0.01, fused=True),
        ]

    def state(self) -> list[Any]:
        return [torch.from_numpy(self._interest), *(each.state_dict() for each in (self._learnt, *self._optimisers))]

    def resume(self, state: list[Any]) -> None:
        interest, *states = state
        self._interest[: len(interest)] = interest.numpy()
        for each, saved in zip((self._learnt, *self._optimisers), states, strict=True):
            each.load_state_dict(saved)

    def study(self, showings: int, progress: tuple[float, float], rng: Generator) -> None:
        """This takes the training from one share of its whole length to another."""
        self._learnt.train()
        odds = self._interest.ravel() / self._interest.mean()
        steps = rng.choice(len(odds), (showings // _BATCH // _BATCHES, _BATCHES, _BATCH), p=odds / len(odds))
        with ThreadPoolExecutor(_BATCHES) as pool:
            for done, picks in zip(np.linspace(*progress, len(steps), endpoint=False).tolist(), steps, strict=True):
                # An example that is shown less often counts for more, so that confidence keeps its meaning.
                gradients = pool.map(self._gradients, picks, 1 / odds[picks], rng.spawn(_BATCHES))
                self._step(list(gradients), _PEAK_RATE * min(done / _WARM_UP + 0.01, 1, (1 - done) / _COOL_DOWN))

    def report(self, tune: Examples, rng: Generator) -> str:
        self._learnt.eval()
        parts = []
        for rows in np.array_split(np.arange(len(tune.labels)), len(tune.labels) // _BATCH + 1):
            batch = Examples(*(column[rows] for column in tune))
            with torch.no_grad(), torch.autocast("cpu", torch.bfloat16, enabled=_FAST_HALF_PRECISION):
                parts.append(self._network(self._task.show(batch, False, rng)[0], torch.tensor(batch.uses)).scores)
        scores = torch.cat(parts)
        right, numbers = scores.argmax(1).numpy() == tune.labels, (tune.labels < NUMBERS) & ~tune.corrected
        kinds = {
            "all": np.ones_like(numbers),
            "cells' numbers": numbers & (tune.uses == Use.CELL),
            "dice": numbers & (tune.uses == Use.DIE),
            "corrected": tune.corrected,
            "cancelled": tune.labels == CROSSED,
        }
        shares = ", ".join(f"{name} {right[rows].mean():.2%}" for name, rows in kinds.items())
        return f"{shares}, loss {functional.cross_entropy(scores, torch.tensor(tune.labels)):.4f}"

    def _gradients(self, picks: Floats, weights: Floats, rng: Generator) -> Sequence[torch.Tensor]:
        places = np.unravel_index(picks, self._interest.shape)
        rows = [[column[row] for column in self._shards[shard]] for shard, row in zip(*places, strict=True)]
        batch = Examples(*map(np.array, zip(*rows, strict=True)))
        pictures, targets = self._task.show(batch, True, rng)
        with torch.autocast("cpu", torch.bfloat16, enabled=_FAST_HALF_PRECISION):
            scores, corrected, extras = self._network(pictures, torch.from_numpy(batch.uses))
        surprise = functional.cross_entropy(scores, torch.from_numpy(batch.labels), reduction="none")
        is_corrected = torch.from_numpy(batch.corrected).float()
        losses = (
            surprise
            + 0.4 * functional.binary_cross_entropy_with_logits(corrected, is_corrected, reduction="none")
            + self._task.loss(extras, targets)
        )
        errors = 1 - np.exp(-surprise.detach().numpy())
        self._interest[places] = (self._interest[places] + np.minimum(1, _EASY_INTEREST + 4 * errors)) / 2
        loss = (losses * torch.from_numpy(weights).float()).mean() / _BATCHES
        gradients: Sequence[torch.Tensor] = torch.autograd.grad(loss, list(self._learnt.parameters()))
        return gradients

    def _step(self, gradients: Sequence[Sequence[torch.Tensor]], rate: float) -> None:
        for weight, parts in zip(self._learnt.parameters(), zip(*gradients, strict=True), strict=True):
            weight.grad = torch.empty_like(weight).copy_(sum(parts[1:], parts[0]))
            if weight in self._matrices:
                self._matrices[weight].grad = _as_matrix(weight.grad)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()


def _as_matrix(weight: torch.Tensor) -> torch.Tensor:
    """A view with one row a filter, since Muon takes only matrices."""
    return weight.movedim(1, -1).view(len(weight), -1)
