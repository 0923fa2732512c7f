"""Trains one network on what `training.draw` drew: `python -m training.train glance WORK_FOLDER`, and then `reader`.

The work folder gets the model after every round, and a second run carries on.
"""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import torch

from .fitting import Trainer
from .network import export
from .storage import stored
from .tasks import CloseUp, Glance, Task

_ROUNDS = {"glance": 20, "reader": 50}
_SHOWINGS = 200_000  # a round


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=_ROUNDS)
    parser.add_argument("work", type=Path, help="the folder with the examples")
    parser.add_argument("--rounds", type=int)
    arguments = parser.parse_args()
    model: Path = arguments.work / f"{arguments.network}.onnx"
    rounds, checkpoint = arguments.rounds or _ROUNDS[arguments.network], model.with_suffix(".pt")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(1)
    task: Task = Glance() if arguments.network == "glance" else CloseUp(model)
    tune, *shards = map(task.prepared, stored(arguments.work))
    trainer, done = Trainer(task, shards), 0
    if checkpoint.exists():
        done, state = torch.load(checkpoint)
        trainer.resume(state)
    for number in range(done, rounds):
        rng = np.random.default_rng(number)
        trainer.study(_SHOWINGS, (number / rounds, (number + 1) / rounds), rng)
        torch.save((number + 1, trainer.state()), checkpoint.with_suffix(".saving"))
        checkpoint.with_suffix(".saving").replace(checkpoint)
        export(task.network, model)
        print(f"round {number + 1}, {time.process_time() / 60:.1f} min: {trainer.report(tune, rng)}", flush=True)


if __name__ == "__main__":
    main()
