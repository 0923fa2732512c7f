"""How often the dice audit catches a log that is someone else's: `python -m benchmarks.dice_audit`."""

from dataclasses import replace

from farmster.engine.bots import STRATEGIES
from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.board import Board
from farmster.engine.rules.boxes import Die
from farmster.engine.rules.dice_audit import audit_dice
from farmster.engine.rules.sheet import Sheet
from farmster.templates.built_in import built_in_board

from .tally import print_table

_GAMES = 50
_ROWS = tuple(map(frozenset, ((0, 1, 2), (3, 4, 5, 6, 7, 8), (3, 4, 5), (6, 7, 8))))  # a tray for `board`


def main() -> None:
    board = replace(built_in_board(), tray=_ROWS)
    settings = [{"tray": tray, "pairs": pairs} for tray in board.choices["tray"] for pairs in board.choices["pairs"]]
    heading = ["tray", "pairs", "honest sheets accused", "undecided", *(f"caught: {each}" for each in STRATEGIES)]
    print_table(heading, ([*setting.values(), *_figures(board.with_rules(setting))] for setting in settings))


def _figures(board: Board) -> list[str]:
    accused, undecided, sheets, caught = 0, 0, 0, []
    for strategy in STRATEGIES:
        games = [seeded_game(board, 2 + seed % 3, seed, strategy).sheets for seed in range(_GAMES)]
        pairs = [(sheet, _with_log_of(sheet, game[at - 1])) for game in games for at, sheet in enumerate(game)]
        honest, swapped = (
            [audit_dice(board, pair[side], board.options, board.rounds) for pair in pairs] for side in (0, 1)
        )
        sheets += len(pairs)
        accused += sum(bool(audit.violations) for audit in honest)
        undecided += sum(audit.check == "unchecked" for audit in honest + swapped)
        caught.append(f"{sum(bool(audit.violations) for audit in swapped) / len(pairs):.0%}")
    return [f"{accused} of {sheets}", str(undecided), *caught]


def _with_log_of(sheet: Sheet, other: Sheet) -> Sheet:
    return sheet.with_values({box: face for box, face in other.values.items() if isinstance(box, Die)})


if __name__ == "__main__":
    main()
