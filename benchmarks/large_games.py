"""What the longest ledger and the worst sheet cost: `python -m benchmarks.large_games`."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from farmster.app import jobs
from farmster.app.web.app import create_app
from farmster.app.web.context import state_of
from farmster.engine.board_file import board_from_table
from farmster.engine.bots.match import seeded_game
from farmster.engine.ledger.answers import with_rulings
from farmster.engine.ledger.facts import BoardRead, BoxAnswered, Opened
from farmster.engine.rules.game import Game
from farmster.engine.rules.sheet import Origin, Ruling, Sheet
from farmster.templates.built_in import built_in_board

from .tally import print_table

_CHANGES = 500


def _corrected_often(data: Path) -> Callable[[], object]:
    """Stores a final game that closes again after each correction, and returns a way to open it afresh."""
    state, board = state_of(create_app(data)), built_in_board()
    game_id, sheets = state.tables.open_game(0, "en"), seeded_game(board, 4, 1, "greedy").sheets
    read = (replace(sheet, origin=Origin("simulated", sheet.seat)) for sheet in sheets)
    state.store.add(game_id, [BoardRead(f"s{sheet.seat}", board, sheet) for sheet in read], "en")
    for step, (cell, number) in zip(range(_CHANGES), cycle(sheets[0].numbers(board.cells).items())):
        state.store.add(game_id, [BoxAnswered(f"tap{step}", "s1", (cell,), number)], "en")
    return lambda: state_of(create_app(data)).store.load(game_id).verdict


def _all_illegal() -> Callable[[], object]:
    """Returns a way to strike a sheet of the largest board, in which every field's neighbours clash."""

    def grid(first: str, rows: int) -> dict[str, str]:
        return {"grid": "\n".join([first + " ." * 7, *[". " * 8] * (rows - 1)])}

    zones = {"peanut": grid("H", 10), "pine": grid(".", 2), "macadamia": grid(".", 1), "corn": grid("H", 10)}
    board = board_from_table({**zones, "rules": {"diagonals": "yes"}})
    values = {cell: 1 + (cell.row + 2 * cell.column) % 6 * (cell.zone == "corn") for cell in board.cells}
    game = Game(board, board.options, (Sheet(1, values=dict(values.items())), Sheet(2, values={board.cells[0]: 1})))
    return lambda: with_rulings(jobs.new_ledger(Opened("opened", game)), Ruling.STRIKE).verdict


def _cost(work: Callable[[], object]) -> list[str]:
    start = time.process_time()
    work()
    seconds = time.process_time() - start
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return [f"{seconds:.2f} s", f"{peak / 2**20:.0f} MB"]


def main() -> None:
    with TemporaryDirectory() as folder:
        reopening = [f"reopening a game after {_CHANGES} changes", *_cost(_corrected_often(Path(folder)))]
    print_table(["work", "time", "allocated"], [reopening, ["striking an all-illegal sheet", *_cost(_all_illegal())]])


if __name__ == "__main__":
    main()
