"""Simulated photos of sheets as players mark them, from the picture to the verdict."""

import pytest

from benchmarks.player import checked_truly
from farmster.app import jobs
from farmster.engine.ledger.facts import Opened
from farmster.engine.verdict.referee import referee
from support import photos
from support.evidence import confirmed
from support.photos import BOARD, BOXES, GAME, scan, shoot, written
from support.sheets import sheet
from training.gestures import RoundMark
from training.habits import Habits, Totals, marked


def test_clearly_written_illegal_numbers_stay_and_are_reported_once_they_were_seen():
    illegal = sheet(peanut="/ / . . 9", pine="/ / / 4 / 7", macadamia="13 2")
    verdict = scan(shoot(written(illegal)))
    assert verdict.game.sheets[0].values == illegal.values and not verdict.players[0].violations
    (player,) = referee(confirmed(verdict.game)).players
    assert {fault.code for fault in player.violations} == {"value-range", "pine-mismatch", "macadamia-decreasing"}


@pytest.mark.parametrize(
    "habits",
    [
        Habits(rings=0.15, underlines=0.1, dots=0.2, round_mark=RoundMark.SOLID, totals=Totals.ACROSS),
        Habits(cancels=0.06, dead_cells=0.1, forgotten_ticks=3, totals=Totals.IN_ONE_BOX),
    ],
    ids=["marks beside numbers", "marks in empty cells"],
)
def test_a_marked_sheet_gets_its_true_score_with_one_check_at_most(habits):
    true = GAME.sheets[0]
    page, _ = marked(photos.blank(), BOXES, true.values, photos.neat_hand(), habits, photos.rng(1))
    ledger = jobs.new_ledger(Opened("opened", scan(shoot(page), photos.photo(2)).game))
    checked, taps = checked_truly(ledger, {each.seat: each.values for each in GAME.sheets})
    assert checked.game.sheets[0].numbers(BOARD.cells) == true.numbers(BOARD.cells)
    assert [player.violations for each in (ledger, checked) for player in each.verdict.players] == [()] * 4
    assert checked.verdict.rounds_played == 5 and len(taps[1]) <= 1 and sum(taps[1]) <= 2 and not taps[2]
