"""The two trained networks, run by OpenCV."""

from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

import cv2
import numpy as np

from ..pixels import Floats, Pixels
from .cell_input import as_input


class Network:
    """Loaded when first asked. A loaded copy serves one thread at a time, so there may be several."""

    def __init__(self, file: Path, batch: int) -> None:
        self.file, self._batch = file, batch
        self._idle: SimpleQueue[cv2.dnn.Net] = SimpleQueue()

    def answers(self, inputs: Pixels) -> Floats:
        # Always a full batch: OpenCV plans the network again whenever the input's shape changes.
        padded = np.concatenate([inputs, np.zeros((-len(inputs) % self._batch, *inputs.shape[1:]), np.uint8)])
        try:
            loaded = self._idle.get_nowait()
        except Empty:
            # From bytes, because OpenCV cannot open a Korean path on Windows.
            loaded = cv2.dnn.readNetFromONNX(np.frombuffer(self.file.read_bytes(), np.uint8))
        answers = []
        for start in range(0, len(padded), self._batch):
            loaded.setInput(as_input(padded[start : start + self._batch]))
            answers.append(loaded.forward().copy())
        self._idle.put(loaded)
        return np.concatenate(answers)[: len(inputs)]


class Networks(NamedTuple):
    quick: Network
    careful: Network


@cache
def networks(model: Path) -> Networks:
    """`model` is the careful one's file, and the quick one's lies beside it."""
    return Networks(Network(model.with_name("glance.onnx"), batch=8), Network(model, batch=4))
