"""Time and memory of `playtest` as the folder grows: `python -m benchmarks.playtest`. It needs Linux or macOS."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from itertools import count, islice
from multiprocessing import get_context
from pathlib import Path

from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.board import SEATS
from farmster.engine.rules.game import Game
from farmster.templates.built_in import built_in_board

from .tally import print_table

_TABLES = 4  # the even ones play with tray=corners
_FIRST_GAME = datetime(2026, 1, 1, 10)
_A_GAME = timedelta(minutes=40)
_PHOTO_SIZE = (1800, 1350)  # about what a chat room passes on


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, nargs="+", default=[40, 400])
    parser.add_argument("--keep", type=Path, metavar="DIR", help="where the simulated photos stay for another run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        photos = arguments.keep or Path(scratch, "photos")
        # Apart, because a command's peak memory starts from that of the process that runs it.
        camera = get_context("spawn").Process(target=_simulate, args=(photos, max(arguments.photos)))
        camera.start()
        camera.join()
        heading = ["photos", "games grouped right", "counted with no question", "first run", "second run"]
        print_table(heading, (_row(photos, Path(scratch, str(size)), size) for size in arguments.photos))


def _row(photos: Path, scratch: Path, size: int) -> list[object]:
    (scratch / "photos").mkdir(parents=True)
    sheets = list(islice(_sheets(), size))
    for name, _, _ in sheets:
        (scratch / "photos" / name).symlink_to((photos / name).resolve())
    first, second = _run(scratch), _run(scratch)
    games = json.loads((scratch / "study.json").read_bytes())["games"]
    played = [{name for name, game, _ in sheets if game == number} for number in range(size // len(SEATS))]
    right = [game for game in games if set(game["photos"]) in played]
    return [size, f"{len(right)} of {len(played)}", sum(game["counted"] for game in right), first, second]


def _run(scratch: Path) -> str:
    command = [sys.executable, "-m", "farmster", "playtest", str(scratch / "photos"), "--games", "0", "--json"]
    with (scratch / "study.json").open("wb") as output:
        child = subprocess.Popen(command, stdout=output, env={**os.environ, "FARMSTER_CACHE": str(scratch / "cache")})
        _, _, usage = os.wait4(child.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{usage.ru_utime + usage.ru_stime:.1f} CPU s, {megabytes:.0f} MB"


def _sheets() -> Iterator[tuple[str, int, int]]:
    """Each one's file name, game and seat."""
    for game in count():
        for seat in SEATS:
            sent = _FIRST_GAME + game // _TABLES * _A_GAME + timedelta(seconds=(game * 37 + seat * 53) % 120)
            yield f"KakaoTalk_{sent:%Y%m%d_%H%M%S}{game % _TABLES}{seat}0.jpg", game, seat


@cache
def _game(number: int) -> Game:
    rules = {"tray": "corners"} if number % 2 else {}
    return seeded_game(built_in_board().with_rules(rules), len(SEATS), number, "greedy")


def _simulate(folder: Path, size: int) -> None:
    import numpy as np

    from farmster.generator.kit import make_kit
    from farmster.generator.order import KitOrder
    from farmster.scanner.simulation.camera import as_jpeg, ordinary_camera, photograph
    from farmster.scanner.simulation.hand import random_hand
    from farmster.scanner.simulation.paper import filled, printed_page
    from farmster.scanner.simulation.strokes import drawn_digits
    from farmster.templates.layouts import board_layout

    folder.mkdir(parents=True, exist_ok=True)
    kits = [make_kit(KitOrder(_game(number).board, len(SEATS), tables=_TABLES)).pdf for number in (0, 1)]
    blank = cache(lambda table, seat: printed_page(kits[table % 2], table * (len(SEATS) + 1) + seat - 1, 6))
    for name, number, seat in islice(_sheets(), size):
        if not (folder / name).exists():
            game, rng = _game(number), np.random.default_rng([number, seat])
            boxes, hand = board_layout(game.board).boxes, random_hand(drawn_digits(rng), rng)
            page = filled(blank(number % _TABLES, seat), boxes, game.sheets[seat - 1].values, hand, rng)
            shot = ordinary_camera(rng)._replace(size=_PHOTO_SIZE, quarter_turns=0, blur_px=0.8)
            (folder / name).write_bytes(as_jpeg(photograph([page], shot, rng)))


if __name__ == "__main__":
    main()
