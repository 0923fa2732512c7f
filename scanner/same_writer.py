"""One hand wrote the whole sheet: an unsure digit should look like that writer's sure ones."""

import numpy as np

from .cell_input import NUMBERS
from .pixels import Floats

_SURE = 0.97
_FAMILIAR = 0.6  # the likeness that says nothing either way


def likeness(chances: Floats, features: Floats) -> Floats:
    """For each box and class: above 0 if it looks like this writer's other ones, below if it looks unlike them."""
    unit = features / np.maximum(np.linalg.norm(features, axis=1, keepdims=True), 1e-6)
    alike = unit @ unit.T
    np.fill_diagonal(alike, np.nan)
    evidence = np.zeros_like(chances)
    for number in range(NUMBERS):
        examples = np.flatnonzero(chances[:, number] > _SURE)
        if len(examples) >= 2:
            evidence[:, number] = np.nanmax(alike[:, examples], axis=1) - _FAMILIAR
    return evidence
