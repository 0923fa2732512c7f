"""What a tap, the game's page and History cost as a game's ledger grows: `python -m benchmarks.taps`."""

import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from farmster.app.web.app import create_app
from farmster.app.web.context import state_of
from farmster.engine.bots.match import seeded_game
from farmster.engine.ledger.facts import BoxAnswered, SheetTyped
from farmster.templates.built_in import built_in_board

from .tally import print_table

_REPEATS = 15


def measure(data: Path, facts: int) -> list[float]:
    """Median processor milliseconds. The same four sheets stand at every length, and only their history differs."""
    app, board = create_app(data), built_in_board()
    store, client = state_of(app).store, app.test_client()
    game_id = state_of(app).tables.open_game(0, "en")
    sheets = seeded_game(board, 4, 1, "greedy").sheets
    store.add(game_id, [SheetTyped(f"s{sheet.seat}") for sheet in sheets], "en")
    numbers = [(f"s{each.seat}", *pair) for each in sheets for pair in list(each.numbers(board.cells).items())[:11]]
    for step, (sheet, cell, number) in zip(range(facts - 5), cycle(numbers)):
        store.add(game_id, [BoxAnswered(f"tap{step}", sheet, (cell,), number)], "en")
    sheet, cell, number = numbers[0]

    def cost(request: Callable[[], int]) -> float:
        start = time.process_time()
        if request() != 200:
            raise RuntimeError("The request was refused")
        return 1000 * (time.process_time() - start)

    tap = {"field": cell.field, "value": number}
    requests = (
        lambda: client.post(f"/games/{game_id}/sheets/{sheet}/box", data=tap).status_code,
        lambda: client.get("/").status_code,
        lambda: client.get("/history").status_code,
    )
    rounds = [[cost(request) for request in requests] for _ in range(_REPEATS)]
    return [median(costs) for costs in zip(*rounds, strict=True)]


def main() -> None:
    rows = []
    for facts in (50, 500):
        with TemporaryDirectory() as folder:
            rows.append([facts, *(f"{ms:.0f} ms" for ms in measure(Path(folder), facts))])
    print_table(["facts", "a tap", "the game's page", "History"], rows)


if __name__ == "__main__":
    main()
