"""Whole-process time and memory against two floors, and the time by stage: `python -m benchmarks.speed`.

It measures memory with `os.wait4`, so it needs Linux.
"""

import compileall
import json
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import cv2

from farmster.app import jobs
from farmster.engine.bots.match import seeded_game
from farmster.engine.formats.schema import as_json
from farmster.engine.verdict.referee import referee
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner import ocr, pipeline
from farmster.scanner.io import load
from farmster.scanner.io.sources import photo_files
from farmster.scanner.results import Settings
from farmster.scanner.simulation.table import photos_of
from farmster.templates.built_in import built_in_board
from farmster.templates.words import Words

from .tally import print_table

_FLOOR = "import cv2, sys\nfor path in sys.argv[1:]: cv2.imread(path)"
_HALF_FLOOR = "import cv2, sys\nfor path in sys.argv[1:]: cv2.imread(path, cv2.IMREAD_REDUCED_GRAYSCALE_2)"
_FARMSTER = (sys.executable, "-m", "farmster")
# Started from a small process: a child's peak memory begins at its parent's.
_MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print([time.perf_counter() - start, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status)])
"""
_STAGES = {
    "find": "find_printouts",
    "flatten and align": "align",
    "cut and read": "read_boxes",
    "likelihoods": "entries_of",
}


class Run(NamedTuple):
    seconds: float
    megabytes: float


def main() -> None:
    compileall.compile_dir(Path(jobs.__file__).parent.parent, maxlevels=3, quiet=1)  # as installing does
    with TemporaryDirectory() as name:
        folder = Path(name)
        four, named = _photos(folder / "four", ()), _photos(folder / "named", ("민지", "Alex", "서준", "Maria"))
        forty = [shutil.copy(path, folder / f"{n}-{path.name}") for n in range(10) for path in four]
        scan = (*_FARMSTER, "scan", "--json")
        commands: dict[str, tuple[Sequence[object], int]] = {
            "floor: import OpenCV, decode 4 photos in full": ((sys.executable, "-c", _FLOOR, *four), 15),
            "half floor: the same in grey at half size": ((sys.executable, "-c", _HALF_FLOOR, *four), 15),
            "scan 4 photos, JSON": ((*scan, *four), 15),
            "scan 4 photos, terminal table": ((*scan[:-1], *four), 15),
            "scan 40 photos": ((*scan, *forty), 3),
        }
        if ocr.tesseract_program():
            commands["scan 4 photos with names for Tesseract"] = ((*scan, *named), 15)
            commands["scan 4 photos, --reader tesseract"] = ((*scan, "--reader", "tesseract", *four), 3)
        runs = _measured(commands)
        floors = [run.seconds for run in runs.values()][:2]
        rows = (
            [name, f"{seconds:.2f} s", *(f"{seconds / floor:.2f}" for floor in floors), f"{memory:.0f} MB"]
            for name, (seconds, memory) in runs.items()
        )
        print_table(["process", "time", "times the floor", "times the half floor", "peak memory"], rows)
        print_table(
            ["stage", "time a photo, on one core"],
            ([stage, f"{s * 1000:.0f} ms"] for stage, s in _by_stage(four).items()),
        )
        _designers_tools(folder)


def _photos(folder: Path, names: Sequence[str]) -> list[Path]:
    folder.mkdir()
    kit = make_kit(KitOrder(built_in_board(), names=names)).pdf
    paths = [folder / f"{seat}.jpg" for seat in range(1, 5)]
    for path, jpeg in zip(paths, photos_of(seeded_game(built_in_board(), 4, 1), kit, 1), strict=False):
        path.write_bytes(jpeg)
    return paths


def _measured(commands: Mapping[str, tuple[Sequence[object], int]]) -> dict[str, Run]:
    """Each command so many times, taking turns, so that a slow minute of the machine's hits them all alike."""
    runs: dict[str, list[Run]] = {name: [] for name in commands}
    for turn in range(max(repeats for _, repeats in commands.values())):
        for name, (command, repeats) in commands.items():
            if turn < repeats:
                *run, status = json.loads(subprocess.check_output([sys.executable, "-c", _MEASURE, *map(str, command)]))
                if status > 1:
                    raise SystemExit(f"failed: {command}")
                runs[name].append(Run(*run))
    return {
        name: Run(median(run.seconds for run in some), max(run.megabytes for run in some))
        for name, some in runs.items()
    }


def _by_stage(paths: Sequence[Path]) -> dict[str, float]:
    spent: Counter[str] = Counter()

    def timed(stage: str, work: Callable[..., object]) -> Callable[..., object]:
        def run(*arguments: object) -> object:
            start = time.perf_counter_ns()
            result = work(*arguments)
            spent[stage] += time.perf_counter_ns() - start
            return result

        return run

    cv2.setNumThreads(1)
    load.Photo.pixels = timed("load", load.Photo.pixels)  # type: ignore[assignment, method-assign]
    for stage, function in _STAGES.items():
        setattr(pipeline, function, timed(stage, getattr(pipeline, function)))
    for _warm_then_counted in range(2):
        spent.clear()
        for file in photo_files(paths):
            pipeline.read_photo(load.photos_in(file)[0], Settings())
    return {stage: nanoseconds / 1e9 / len(paths) for stage, nanoseconds in spent.items()}


def _designers_tools(folder: Path) -> None:
    commands: dict[str, Sequence[str]] = {
        "simulate 1,000 four-player greedy games": ("board", "simulate", "--games", "1000", "--strategy", "greedy")
    }
    results = [
        as_json(jobs.result_in(Words("en"), referee(seeded_game(built_in_board(), 4, seed, "greedy"))))
        for seed in range(30)
    ]
    for count in (30, 300):
        for number in range(count):
            (game := folder / str(count) / str(number)).mkdir(parents=True)
            (game / "result.json").write_bytes(results[number % len(results)])
        commands[f"playtest {count} saved games"] = ("playtest", str(folder / str(count)), "--games", "0")
    runs = _measured({name: ((*_FARMSTER, *command), 1) for name, command in commands.items()})
    print_table(
        ["process", "time", "peak memory"], ([name, f"{s:.1f} s", f"{mb:.0f} MB"] for name, (s, mb) in runs.items())
    )


if __name__ == "__main__":
    main()
