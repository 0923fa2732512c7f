"""The two trained networks, run by OpenCV."""

from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import cv2
import numpy as np

from ..pixels import Floats, Pixels
from .cell_input import as_input


class Network:
    """Loaded when first asked. It serves one thread at a time, which costs less than loading a copy for each."""

    def __init__(self, file: Path, batch: int) -> None:
        self.file, self._batch = file, batch
        self._loaded: cv2.dnn.Net | None = None
        self._lock = Lock()

    def answers(self, inputs: Pixels) -> Floats:
        # Always a full batch: OpenCV plans the network again whenever the input's shape changes.
        padded = np.concatenate([inputs, np.zeros((-len(inputs) % self._batch, *inputs.shape[1:]), np.uint8)])
        answers = []
        with self._lock:
            # From bytes, because OpenCV cannot open a Korean path on Windows.
            self._loaded = self._loaded or cv2.dnn.readNetFromONNX(np.frombuffer(self.file.read_bytes(), np.uint8))
            for start in range(0, len(padded), self._batch):
                self._loaded.setInput(as_input(padded[start : start + self._batch]))
                answers.append(self._loaded.forward().copy())
        return np.concatenate(answers)[: len(inputs)]


class Networks(NamedTuple):
    quick: Network
    careful: Network


@cache
def networks(model: Path) -> Networks:
    """`model` is the careful one's file, and the quick one's lies beside it."""
    return Networks(Network(model.with_name("glance.onnx"), batch=16), Network(model, batch=8))
