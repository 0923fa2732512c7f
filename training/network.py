"""The reader's two networks: a tiny one that glances at a whole box, and a larger one for a close-up of its writing."""

import copy
import warnings
from pathlib import Path
from typing import NamedTuple

import torch
from torch import nn

from farmster.scanner.reader.inputs import CLASSES, CLOSE_UP_PX, EMBEDDING, GLANCE_PX, Use


class Outputs(NamedTuple):
    scores: torch.Tensor  # of the classes, for each picture's use
    corrected: torch.Tensor
    extras: torch.Tensor


class TorchNetwork(nn.Module):  # type: ignore[misc, unused-ignore]  # PyTorch need not be installed
    """Every use of a box shares one set of scores, and learns its own departures from them."""

    def __init__(self, size: int, *layers: tuple[int, int, int], features: int, extras: int) -> None:
        """Each layer is its channels, kernel size and stride."""
        super().__init__()
        self.size, self.body, inputs = size, nn.Sequential(), 2
        for outputs, kernel, stride in layers:
            convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - stride + 1) // 2, bias=False)
            self.body.extend([convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)])
            inputs, size = outputs, -(-size // stride)
        summary = nn.Linear(inputs * size**2, features, bias=False)
        self.body.extend([nn.Flatten(), summary, nn.BatchNorm1d(features), nn.ReLU(inplace=True)])
        self.shared = nn.Linear(features, CLASSES + 1 + extras)
        self.departures = nn.Linear(features, len(Use) * CLASSES)
        for each in self.departures.parameters():
            nn.init.zeros_(each)
        self.shared.weight.data *= 0.2

    def forward(self, pictures: torch.Tensor, uses: torch.Tensor) -> Outputs:
        features = self.body(pictures).float()
        with torch.autocast("cpu", enabled=False):
            shared, departures = self.shared(features), self.departures(features).view(-1, len(Use), CLASSES)
        scores = shared[:, :CLASSES] + departures[torch.arange(len(uses)), uses]
        return Outputs(scores, shared[:, CLASSES], shared[:, CLASSES + 1 :])


def quick() -> TorchNetwork:
    return TorchNetwork(GLANCE_PX, (32, 4, 4), (48, 3, 2), (48, 3, 1), (48, 3, 1), (64, 3, 2), features=128, extras=4)


def careful() -> TorchNetwork:
    layers = (32, 4, 2), (64, 3, 2), (64, 3, 1), (64, 3, 1), (128, 3, 2), (96, 3, 1)
    return TorchNetwork(CLOSE_UP_PX, *layers, features=160, extras=EMBEDDING)


def export(network: TorchNetwork, path: Path) -> None:
    """The file answers with the scores for each use, the logit of a correction, and the extras."""
    shared, departures = (
        torch.column_stack([layer.weight, layer.bias]) for layer in (network.shared, network.departures)
    )
    rows = torch.cat([shared[:CLASSES].repeat(len(Use), 1) + departures, shared[CLASSES:]])
    answers = nn.Linear(network.shared.in_features, len(rows))
    answers.weight.data, answers.bias.data = rows[:, :-1].detach().clone(), rows[:, -1].detach().clone()
    whole = nn.Sequential(*copy.deepcopy(network.body), answers).eval().to(memory_format=torch.contiguous_format)
    unfinished = path.with_suffix(".part")
    with warnings.catch_warnings():
        # The older exporter is deprecated, and is the one whose files OpenCV 4.10 reads.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            whole,
            (torch.zeros(1, 2, network.size, network.size),),
            str(unfinished),
            input_names=["crops"],
            output_names=["answers"],
            dynamic_axes={"crops": {0: "n"}, "answers": {0: "n"}},
            opset_version=13,
            dynamo=False,
        )
    unfinished.replace(path)
