"""A score as the five lines that players add up on the paper, each with the cells that earned it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...engine.rules.board import FIELD_ZONES, Cell
from ...engine.rules.boxes import CLAIMED
from ...engine.verdict.referee import PlayerVerdict, Verdict


class ScoreLine(NamedTuple):
    part: str
    points: int
    working: str  # such as "7 + 9 + 1"
    cells: Mapping[Cell, str]  # each with its label on the photo
    own_sum: int | None  # what the player wrote, if that is wrong


def score_lines(verdict: Verdict, player: PlayerVerdict) -> Iterator[ScoreLine]:
    board, sheet, score = verdict.game.board, player.counted, player.score
    misadded = {box for fault in player.violations if not fault.breaks_a_rule for box in fault.boxes}

    def line(part: str, working: str, cells: Mapping[Cell, str]) -> ScoreLine:
        own_sum = sheet.claimed(part) if misadded.intersection(CLAIMED[part]) else None
        return ScoreLine(part, getattr(score, part), working, cells, own_sum)

    almonds = {cell: board.almonds(cell) for cell in sheet.numbers(board.cells) if board.almonds(cell)}
    yield line("almonds", " + ".join(map(str, almonds.values())), {cell: f"+{n}" for cell, n in almonds.items()})
    for zone in FIELD_ZONES:
        counted = {cell: str(count) for count, cell in enumerate(sheet.numbers(board.zone(zone).cells), 1)}
        yield line(zone, f"{len(counted)} × 1", counted)
    won = [majority.number for majority in verdict.majorities if sheet.seat in majority.seats]
    bonus, corn = str(verdict.game.options.points_a_majority), sheet.numbers(board.zone("corn").cells)
    firsts = {next((cell for cell in corn if corn[cell] == number), None) for number in won}
    leading = {cell: f"+{bonus}" if cell in firsts else "" for cell in corn if corn[cell] in won}
    yield line("majority", " + ".join([bonus] * len(won)), leading)
    yield line("total", " + ".join(map(str, score[:-1])), {})
