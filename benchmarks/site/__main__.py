"""The static site's size, speed, memory and agreement with the native scan. It needs Linux and Chromium."""

import argparse
import gzip
import shutil
import subprocess
import sys
import time
from collections import defaultdict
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
from .tab import tab_at

_Row = tuple[str, str]
# Refused, until the first scan has done without.
_NOT_FOR_SCORING = tuple(f"/parts/{name}-" for name in ("codes", "pdf", "printing", "sample"))
_LACKS = b"delete self.ImageDecoder; delete WebAssembly.Suspending;"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="a folder that `run.py site` built")
    parser.add_argument("--shared", type=Path, help="the folder that holds handwriting/; without it, drawn digits")
    parser.add_argument(
        "--games", type=int, default=25, help="of four sheets, for agreement and memory; 1 leaves them out"
    )
    parser.add_argument("--runs", type=int, default=5, help="of the timing; 0 leaves it out")
    parser.add_argument("--as-safari", action="store_true", help="with no ImageDecoder and no JSPI")
    parser.add_argument("--cache", type=Path, help="keep the simulated photos here")
    asked = parser.parse_args()
    with TemporaryDirectory() as name, FileHost(asked.site) as host:
        games = [_photos(number, asked.shared, asked.cache or Path(name)) for number in range(asked.games)]
        large = _enlarged(_photos(asked.games, asked.shared, asked.cache or Path(name))[0], Path(name))
        if asked.as_safari:
            host.site = _as_in_safari(asked.site, Path(name, "site"))
        rows = [
            *(_speed(host, games[0], asked.runs) if asked.runs else ()),
            *(_memory(host, games, large) if games[1:] else ()),
        ]
        print_table(["measure", "result"], rows)


def _speed(host: FileHost, photos: Sequence[Path], runs: int) -> Iterator[_Row]:
    first_four, one_more = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    with tab_at(host.url) as tab:
        host.allows = lambda path: not path.startswith(_NOT_FOR_SCORING)
        tab.open()
        tab.score(photos, len(photos))
        yield "Download before the first scan, gzipped", _downloaded(host, _NOT_FOR_SCORING)
        host.allows = lambda _: True
        tab.wait_until_kept()
        yield "… and in all, for use offline", _downloaded(host)
        for _ in range(runs):
            tab.delete_the_game()
            first_four["native"].append(_command_seconds(photos))
            first_four["site"].append(tab.open_and_score(photos))
            tab.delete_the_game()
            for sheets, photo in enumerate(photos, 1):
                one_more["native"].append(_call_seconds(photo))
                one_more["site"].append(tab.score([photo], sheets))
    yield "From opening the cached site to the verdict on four photos, beside `farmster scan`", _ratio(**first_four)
    yield "One more photo, beside `farmster.scan` in a running program", _ratio(**one_more)


def _memory(host: FileHost, games: Sequence[Sequence[Path]], large: Path) -> Iterator[_Row]:
    agreement, peaks, own = Agreement(), [], []
    with tab_at(host.url, is_low_end=True) as tab:
        tab.open()
        for photos in games:
            peaks.append(tab.peak_during(partial(tab.score, photos)))
            own.append(tab.memory().own)
            agreement = agreement.plus(Agreement.of(farmster.scan(photos), tab.result()))
            tab.new_game()
        largest = tab.peak_during(partial(tab.score, [large]))
    yield "Peak memory of the tab in low-end device mode: the first visit's game", str(peaks[0])
    yield f"… over {len(games) * PLAYERS} photos", str(max(peaks, key=lambda each: each.own))
    yield "… with one of 48 megapixels after those", str(largest)
    fifths = (median(part) for part in np.array_split(own, min(5, len(own))))
    yield "Its own after a game, in each fifth of those photos", ", ".join(f"{each:.0f}" for each in fifths) + " MB"
    yield "Sheets with the native scan's total", f"{agreement.same_totals} of {agreement.sheets}"
    yield "Boxes read differently", f"{agreement.differences} of {agreement.boxes:,}"
    yield "… with no doubt or unsure on either side", str(agreement.silent_differences)


def _downloaded(host: FileHost, but: tuple[str, ...] = ()) -> str:
    files = {host.site / (path or "index.html") for path in host.asked if not f"/{path}".startswith(but)}
    return f"{sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file()) / 1e6:.1f} MB"


def _ratio(site: Sequence[float], native: Sequence[float]) -> str:
    return f"{median(site):.2f} s against {median(native):.2f} s, {median(site) / median(native):.1f}×"


def _as_in_safari(site: Path, folder: Path) -> Path:
    """A copy whose worker has neither. A comment makes way, since the service worker checks each file's size."""
    script = next(shutil.copytree(site, folder).glob("page-*/site/worker/free.js"))
    comment, rest = script.read_bytes().split(b"\n", 1)
    script.write_bytes(_LACKS.ljust(len(comment)) + b"\n" + rest)
    return folder


def _call_seconds(photo: Path) -> float:
    start = time.perf_counter()
    farmster.scan([photo])
    return time.perf_counter() - start


def _command_seconds(photos: Sequence[Path]) -> float:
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
