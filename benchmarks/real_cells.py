"""The only real photographs of handwriting at hand: sudoku cells, never trained or tuned on."""

import argparse
from pathlib import Path

import numpy as np

from farmster.engine.rules.board import Cell
from farmster.scanner.reader.networks import read_boxes, softmax

_MARGIN_PX = 16
_SURE = 0.97


def main() -> None:
    """By look alone, among all that a cell can hold: there are no rules to help."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds handwriting/")
    with np.load(parser.parse_args().shared / "handwriting" / "sudoku_cells.npz") as file:
        images, labels = file["images"], file["labels"]
    size = images.shape[1]
    corners = np.array([[(0, 0), (size, 0), (size, size), (0, size)]], np.float32) + _MARGIN_PX - 0.5
    # These are cut on their grid lines, so plain paper stands in for the margin.
    padded = (np.pad(image, _MARGIN_PX, constant_values=np.median(image)) for image in images)
    chances = softmax(np.concatenate([read_boxes(image, corners, [Cell("pine", 0, 0)]).logits for image in padded]))
    right, unsure = chances.argmax(axis=1) == labels, chances.max(axis=1) < _SURE
    print(f"Real photographed cells: {right.sum()} of {len(labels)} right ({right.mean():.1%}); ", end="")
    print(f"{unsure.sum()} are under {_SURE:.0%} sure, with {(unsure & ~right).sum()} of the {(~right).sum()} misread.")


if __name__ == "__main__":
    main()
