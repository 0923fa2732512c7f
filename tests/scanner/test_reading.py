"""Simulated photos of sheets as players mark them, from the picture to the verdict."""

import pytest

from farmster.engine.verdict.questions import with_questions
from farmster.engine.verdict.referee import referee
from support import photos
from support.photos import BOARD, BOXES, GAME, scan, shoot, written
from support.sheets import sheet
from training.gestures import RoundMark
from training.habits import Habits, Totals, marked


def test_clearly_written_illegal_numbers_stay_and_are_reported_at_once_or_when_confirmed():
    illegal = sheet(peanut="/ / . . 9", pine="/ / / 4 / 7", macadamia="13 2")
    table = scan(shoot(written(illegal))).game
    (read,) = table.sheets
    assert read.values == illegal.values
    confirmed = read.settled({doubt.box: doubt.reading for doubt in read.doubts})
    (player,) = referee(with_questions(table.with_sheet(confirmed))).players
    assert {fault.code for fault in player.violations} == {"value-range", "pine-mismatch", "macadamia-decreasing"}


@pytest.mark.parametrize(
    "habits",
    [
        Habits(rings=0.15, underlines=0.1, dots=0.2, round_mark=RoundMark.SOLID, totals=Totals.ACROSS),
        Habits(cancels=0.06, dead_cells=0.1, forgotten_ticks=3, totals=Totals.IN_ONE_BOX),
    ],
    ids=["marks beside numbers", "marks in empty cells"],
)
def test_a_marked_sheet_gets_its_true_score_with_one_question_at_most(habits):
    true = GAME.sheets[0]
    page, _ = marked(photos.blank(), BOXES, true.values, photos.neat_hand(), habits, photos.rng(1))
    verdict = scan(shoot(page), photos.photo(2))
    assert verdict.players[0].sheet.numbers(BOARD.cells) == true.numbers(BOARD.cells)
    assert [player.violations for player in verdict.players] == [(), ()] and verdict.rounds_played == 5
    assert len({doubt.question for player in verdict.players for doubt in player.sheet.doubts}) <= 1
