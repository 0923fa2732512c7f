"""Real photos against their settled results: `python -m benchmarks.real_games FOLDER`.

FOLDER holds a folder for each game, with its photos and a result.json that someone checked against the paper.
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from farmster.app import jobs
from farmster.engine.messages import InputError
from farmster.engine.rules.boxes import Claim
from farmster.engine.rules.faults import FaultCode
from farmster.engine.rules.game import Game
from farmster.engine.verdict.referee import PlayerVerdict, referee
from farmster.scanner.io.sources import photo_files
from farmster.templates.words import Words

from .outcomes import outcome_of
from .sheets import Truth
from .tally import print_figures

_SETTLED = "result.json"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    results = sorted(parser.parse_args().folder.glob(f"*/{_SETTLED}"))
    if not results:
        parser.error(f"no folder in there holds a {_SETTLED}")
    counts: Counter[str] = Counter()
    for result in results:
        try:
            counts += counts_of(result)
        except InputError as error:
            print(f"{result.parent.name} is left out: {Words('en').say(error.messages[0])}", file=sys.stderr)
    print_figures({"real games": counts})


def counts_of(result: Path) -> Counter[str]:
    settled = jobs.open_game(result, jobs.GameSetup()).game
    if any(sheet.doubts for sheet in settled.sheets):
        print(f"{result.parent.name} is left out: its {_SETTLED} still has doubts.", file=sys.stderr)
        return Counter()
    table = jobs.GameSetup(settled.board, settled.options.as_table(), settled.expected_players)
    read = jobs.scan_game(photo_files([result.parent]), table).ledger.game
    outcome = outcome_of(_seats_of(settled, read), [_truth(player) for player in referee(settled).players])
    return sum((counts for _, counts in outcome.sheets), outcome.game)


def _seats_of(settled: Game, read: Game) -> Game:
    seats = {sheet.seat for sheet in settled.sheets}
    return replace(read, sheets=tuple(sheet for sheet in read.sheets if sheet.seat in seats))


def _truth(player: PlayerVerdict) -> Truth:
    """A player's own broken rule stands in for a planted one."""
    broken = [fault.boxes[0] for fault in player.violations if fault.code is not FaultCode.CLAIMED_SCORE]
    misadded = {box.part for fault in player.violations for box in fault.boxes if isinstance(box, Claim)}
    return Truth(player.sheet.seat, player.sheet.values, {}, next(iter(broken), None), tuple(sorted(misadded)))


if __name__ == "__main__":
    main()
