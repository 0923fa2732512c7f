"""Draws the training's examples, on every core: `python -m training.draw HANDWRITING_FOLDER WORK_FOLDER`.

A second run carries on.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from .examples import SHARES, make_examples, writers_by_share
from .storage import TUNING_SHARD, examples_path, store

_SHARD = 20_000  # examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("handwriting", type=Path, help="the folder with mnist.npz and the other digit sets")
    parser.add_argument("work", type=Path, help="the folder for the examples")
    parser.add_argument("--fonts", type=Path, help="a node_modules folder with the packages of training/fonts.py")
    parser.add_argument("--shards", type=int, default=50, help=f"of {_SHARD} examples and 185 MB each")
    parser.add_argument("--without", choices=SHARES, help="leave one source out, to see what a new country costs")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    missing = [number for number in range(arguments.shards + 1) if not examples_path(arguments.work, number).exists()]
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for shard in pool.map(partial(_draw, arguments), missing):
            print(shard, flush=True)


def _draw(arguments: argparse.Namespace, number: int) -> Path:
    cv2.setNumThreads(1)
    if number == TUNING_SHARD:
        people = writers_by_share(arguments.handwriting, None, "tune", None)
    else:
        people = writers_by_share(arguments.handwriting, arguments.fonts, "train", arguments.without)
    store(make_examples(people, _SHARD, np.random.default_rng(number)), shard := examples_path(arguments.work, number))
    return shard


if __name__ == "__main__":
    main()
