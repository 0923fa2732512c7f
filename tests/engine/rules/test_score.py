from dataclasses import replace

import pytest

from farmster.engine.rules.score import Score, scores
from farmster.engine.verdict.referee import referee
from support.sheets import box, faults, game, sheet

THREE_FOURS = {"corn": "4 4 4"}
OTHER = sheet(2, peanut=". 1")


def test_the_score_is_almonds_and_field_cells_and_majorities():
    full = sheet(peanut="1 2", pine="7 - / 7 9 / 7 9", macadamia="1 2 3", corn="4 4 . / . @ 2")
    # Almonds 2 + 5 + 3 + 4; two peanuts; three corn; most 4s and most 2s.
    assert scores(game(full, OTHER))[1] == Score(almonds=14, peanut=2, corn=3, majority=6, total=25)


@pytest.mark.parametrize(("tie", "points"), [("all", 3), ("none", 0)])
def test_a_tied_majority_follows_the_option(tie, points):
    tied = game(sheet(1, **THREE_FOURS), sheet(2, **THREE_FOURS), sheet(3, corn=". 4"), majority_tie=tie)
    assert [score.majority for score in scores(tied).values()] == [points, points, 0]


def test_separate_patches_of_one_number_add_up():
    patches = game(sheet(1, corn="4 4 . / . @ . / . 4 4"), sheet(2, **THREE_FOURS))
    assert [score.majority for score in scores(patches).values()] == [3, 0]


def test_majorities_and_the_winner_wait_for_every_sheet():
    for unfinished in (game(sheet(**THREE_FOURS)), replace(game(sheet(**THREE_FOURS), OTHER), expected_players=3)):
        verdict = referee(unfinished)
        assert (verdict.players[0].score.majority, verdict.winners, verdict.provisional) == (0, (), True)


def test_a_tied_total_shares_the_win():
    assert referee(game(sheet(1, peanut=". 1"), sheet(2, peanut=". 5"), sheet(3))).winners == (1, 2)


def test_illegal_numbers_count_and_the_score_without_them_is_given():
    verdict = referee(game(sheet(macadamia="5 6 2"), OTHER))
    assert (verdict.players[0].score.total, verdict.players[0].score_without_faults.total) == (4, 0)
    assert verdict.provisional


def test_a_claim_that_differs_says_which_part_and_by_how_much():
    verdict = referee(game(sheet(peanut="1 2", claimed={"almonds": 2, "peanut": 5}), OTHER))
    (fault,) = verdict.players[0].violations
    assert (fault.code, fault.boxes, fault.what.values["by"]) == ("claimed-score", (box("claimed.peanut.0"),), 3)
    assert not verdict.provisional and not verdict.all_verified


def test_a_claimed_total_that_majorities_could_explain_is_no_fault_while_a_sheet_is_missing():
    assert faults(sheet(**THREE_FOURS, claimed={"total": 6})) == []
    assert faults(sheet(**THREE_FOURS, claimed={"total": 9})) == ["claimed-score claimed.total.0"]


@pytest.mark.parametrize("points", [0, 5])
def test_a_majority_scores_what_the_option_says(points):
    two_majorities = game(sheet(corn="4 4 . / . @ 2"), OTHER, majority_points=str(points))
    assert scores(two_majorities)[1] == Score(almonds=0, peanut=0, corn=3, majority=2 * points, total=3 + 2 * points)
