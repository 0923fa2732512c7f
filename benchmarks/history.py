"""What History's first page costs as games accumulate: `python -m benchmarks.history`."""

import os
import statistics
import time
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from farmster.app import jobs
from farmster.app.storage import GAMES, RESULT
from farmster.app.web.app import create_app
from farmster.app.web.context import state_of
from farmster.engine.bots.match import seeded_game
from farmster.engine.formats.schema import as_json
from farmster.engine.verdict.referee import referee
from farmster.templates.built_in import built_in_board
from farmster.templates.words import Words

_KINDS_OF_GAME, _PEOPLE, _LOADS = 10, 30, 15


def save_games(data: Path, count: int) -> None:
    """Four-player games with their dice, one a day."""
    played = (seeded_game(built_in_board(), 4, seed, "greedy") for seed in range(_KINDS_OF_GAME))
    verdicts = [referee(replace(game, expected_players=4)) for game in played]
    for number in range(count):
        result = jobs.result_in(Words("en"), verdicts[number % _KINDS_OF_GAME])
        result["played_at"] = (datetime(2026, 1, 1, 19) + timedelta(days=number)).isoformat()
        for player in result["players"]:
            player["name"] = f"Hamster {(number + 7 * player['seat']) % _PEOPLE}"
        folder = data / GAMES / os.urandom(8).hex()
        folder.mkdir(parents=True)
        (folder / RESULT).write_bytes(as_json(result))


def measure(data: Path) -> tuple[float, float, float]:
    """Processor milliseconds: at the server's start, for the first load, and the median of later ones."""
    marks = [time.process_time()]
    app = create_app(data)
    state_of(app).store.summaries()
    for _ in range(_LOADS + 1):
        marks.append(time.process_time())
        page = app.test_client().get("/history").text
        if 'id="records"' not in page or page.count('class="saved"') != _KINDS_OF_GAME:
            raise RuntimeError("History does not show the games")
    start, first, *later = (1000 * (after - before) for before, after in pairwise(marks))
    return start, first, statistics.median(later)


def main() -> None:
    print("| games | at the server's start | first load | later loads |\n|---|---|---|---|")
    for count in (10, 100, 1000):
        with TemporaryDirectory() as folder:
            save_games(Path(folder), count)
            measure(Path(folder))  # so that no row pays for compiling the templates
            print(f"| {count:,} | " + " | ".join(f"{ms:.0f} ms" for ms in measure(Path(folder))) + " |")


if __name__ == "__main__":
    main()
