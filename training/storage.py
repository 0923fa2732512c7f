"""Examples on disk. There are more than need fit in memory, so they are mapped and not read."""

from pathlib import Path

import numpy as np

from .examples import Examples

TUNING_SHARD = 0  # by the tuning writers; all later ones are by the training writers


def examples_path(work: Path, number: int) -> Path:
    return work / f"shard-{number:03}"


def store(examples: Examples, shard: Path) -> None:
    unfinished = shard.with_suffix(".part")
    unfinished.mkdir(parents=True, exist_ok=True)
    for name, column in examples._asdict().items():
        np.save(unfinished / f"{name}.npy", column)
    unfinished.rename(shard)


def stored(work: Path) -> list[Examples]:
    return [
        Examples(*(np.asarray(np.load(shard / f"{name}.npy", mmap_mode="r")) for name in Examples._fields))
        for shard in sorted(work.glob("shard-???"))
    ]
