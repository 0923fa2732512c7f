"""The static site's size, speed, memory and agreement with the native scan. It needs Linux and Chromium."""

import argparse
import gzip
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np

import farmster
from farmster.engine.bots.match import seeded_game
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner.simulation.camera import as_jpeg, ordinary_camera, photograph
from farmster.scanner.simulation.table import photos_of

from ..sheets import BOARD, PLAYERS, players_of, written_board
from ..tally import print_table
from .agreement import Agreement
from .host import FileHost
from .tab import Tab, tab_at

_Row = tuple[str, str]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="a folder that `run.py site` built")
    parser.add_argument("--shared", type=Path, help="the folder that holds handwriting/; without it, drawn digits")
    parser.add_argument("--games", type=int, default=25, help="of four sheets, for agreement and growth")
    parser.add_argument("--runs", type=int, default=5, help="of the timing")
    parser.add_argument("--cache", type=Path, help="keep the simulated photos here")
    asked = parser.parse_args()
    with TemporaryDirectory() as name, FileHost(asked.site) as host:
        games = [_photos(number, asked.shared, asked.cache or Path(name)) for number in range(asked.games)]
        with tab_at(host.url) as tab:
            print_table(["measure", "result"], _rows(tab, host, games, asked.runs, _enlarged(games[0][0], Path(name))))


def _rows(tab: Tab, host: FileHost, games: Sequence[Sequence[Path]], runs: int, large: Path) -> Iterator[_Row]:
    tab.open()
    first_peak = tab.peak_during(partial(tab.score, games[0], PLAYERS))
    tab.new_game()
    fetched = (file for path in host.asked if (file := host.site / (path or "index.html")).is_file())
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in set(fetched))
    yield "Download for the first scan and for use offline, gzipped", f"{size / 1e6:.1f} MB"

    native, site = [], []
    for _ in range(runs):
        native.append(_native_seconds(games[0]))
        site.append(tab.open_and_score(games[0]))
        tab.new_game()
    yield "`farmster scan` on four 12-megapixel photos", f"{median(native):.2f} s"
    yield "From opening the cached site to their verdict", f"{median(site):.1f} s, {median(site) / median(native):.1f}×"

    agreement, peaks, resident = Agreement(), [], []
    for photos in games:
        peaks.append(tab.peak_during(partial(tab.score, photos)))
        resident.append(tab.memory().resident)
        agreement = agreement.plus(Agreement.of(farmster.scan(photos), tab.result()))
        tab.new_game()
    yield "Peak memory of the tab on the first visit", str(first_peak)
    yield f"… over {len(games) * PLAYERS} photos", str(max(peaks))
    yield "… with one of 48 megapixels after those", str(tab.peak_during(partial(tab.score, [large])))
    fifths = (median(part) for part in np.array_split(resident, min(5, len(resident))))
    yield "Resident after a game, in each fifth of those photos", ", ".join(f"{each:.0f}" for each in fifths) + " MB"
    yield "Sheets with the native scan's total", f"{agreement.same_totals} of {agreement.sheets}"
    yield "Boxes read differently", f"{agreement.differences} of {agreement.boxes:,}"
    yield "… with no doubt or unsure on either side", str(agreement.silent_differences)


def _native_seconds(photos: Sequence[Path]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "farmster", "scan", *photos], capture_output=True, check=False)
    return time.perf_counter() - start


def _photos(number: int, shared: Path | None, folder: Path) -> list[Path]:
    paths = [folder / f"{'written' if shared else 'drawn'}-{number}-{seat + 1}.jpg" for seat in range(PLAYERS)]
    if not all(path.exists() for path in paths):
        folder.mkdir(parents=True, exist_ok=True)
        for path, jpeg in zip(paths, _simulated(number, shared), strict=False):
            path.write_bytes(jpeg)
    return paths


def _simulated(number: int, shared: Path | None) -> Iterator[bytes]:
    if not shared:
        yield from photos_of(seeded_game(BOARD, PLAYERS, number), make_kit(KitOrder(BOARD)).pdf, number)
        return
    rng = np.random.default_rng(number)
    for player in players_of(number, shared / "handwriting", "test", rng):
        yield as_jpeg(photograph([written_board(player, rng)[0]], ordinary_camera(rng), rng))


def _enlarged(photo: Path, folder: Path) -> Path:
    picture = cv2.imread(str(photo))
    assert picture is not None
    cv2.imwrite(str(path := folder / "large.jpg"), cv2.resize(picture, None, fx=2, fy=2))
    return path


if __name__ == "__main__":
    main()
