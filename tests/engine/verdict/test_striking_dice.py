"""A dice fault shows its working, and striking it takes off the cheapest numbers that could have come last."""

import json
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

import farmster
from farmster.app import jobs
from farmster.app.views import sentences
from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.boxes import Claim, Die, dice_log
from farmster.engine.rules.dice_audit import audit_dice
from farmster.engine.rules.faults import CUT_OFF
from farmster.engine.rules.sheet import Ruling
from farmster.engine.rules.zones import check_placement
from farmster.engine.verdict.referee import as_closed, referee
from farmster.templates.built_in import built_in_board
from farmster.templates.words import Words

BOARD = built_in_board()
PLAYED = [seeded_game(BOARD, 2, seed, "greedy") for seed in range(4)]
DICE = [die for tray in dice_log(BOARD.rounds) for die in tray]


def with_dice(game, faces):
    sheet = game.sheets[0].only(lambda box: not isinstance(box, Claim)).with_values(faces)
    return game.with_sheet(sheet)


@settings(max_examples=25)
@given(st.sampled_from(PLAYED), st.dictionaries(st.sampled_from(DICE), st.integers(1, 2), min_size=6, max_size=30))
def test_striking_leaves_a_sheet_whose_dice_suffice_and_never_raises_a_total(played, faces):
    verdict = referee(with_dice(played, faces))
    before, after = verdict.players[0], verdict.if_ruled(1, Ruling.STRIKE).players[0]
    assert not audit_dice(BOARD, after.counted, played.options, BOARD.rounds).violations
    assert not any(fault.code in CUT_OFF for fault in check_placement(BOARD, after.counted, played.options))
    assert after.score.total <= before.score.total
    assert (after.counted.values != before.sheet.values) == (before.dice_check == "failed")


def three_sixes(dice):
    """Returns a game file in which the first player has three 6s in a row of corn, and only these dice."""
    corn = [[None] * 7 for _ in range(5)]
    corn[2][:3] = [6, 6, 6]
    empty = {"peanut": [], "pine": [], "macadamia": [], "corn": []}
    return {"players": [{**empty, "corn": corn, "rounds": 1, "dice": [dice]}, {**empty, "rounds": 1}]}


TWO_SIXES = [6, 1, 6, 2, 2, 3, 3, 4, 5]


def test_the_working_can_be_counted_and_the_last_number_goes():
    player = jobs.open_game(three_sixes(TWO_SIXES), jobs.GameSetup()).verdict.players[0]
    (fault,) = player.violations
    assert list(sentences.working(Words("en"), fault)) == [
        "Corn field needs: 6, 6, 6",
        "Round 1 gave for these: 6, 6",
        "Free numbers from icons: 0",
        "The dice are enough without: Corn field A3",
    ]
    assert player.score_without_faults.corn == player.score.corn - 1


def test_a_strike_lasts_through_the_file_and_a_corrected_die_clears_the_fault():
    result = farmster.score(three_sixes(TWO_SIXES))
    struck = farmster.settle(result, 1, "ruling", "strike")
    assert struck["players"][0]["score"] == result["players"][0]["score_without_faults"]
    assert farmster.score(json.loads(json.dumps(struck)))["players"] == struck["players"]
    mended = farmster.settle(result, 1, Die(1, 1).field, 6)["players"][0]
    assert (mended["violations"], mended["dice_check"]) == ([], "passed")


def test_a_strike_that_took_nothing_off_in_an_earlier_release_still_takes_nothing():
    result = farmster.score(three_sixes(TWO_SIXES))
    player, score = result["players"][0], result["players"][0]["score"]
    player["ruling"] = "strike"
    del player["violations"][0]["strike"]
    for _ in range(2):
        result = farmster.score(json.loads(json.dumps(result)))
        assert (result["players"][0]["score"], result["players"][0]["ruling"]) == (score, "strike")


def test_a_game_that_closed_with_nothing_taken_off_names_no_struck_cell():
    game = jobs.open_game(three_sixes(TWO_SIXES), jobs.GameSetup()).game
    points = {player.sheet.seat: player.score for player in referee(game).players}
    player = as_closed(game.with_sheet(replace(game.sheets[0], ruling=Ruling.STRIKE)), points, ()).players[0]
    assert player.score == points[1] and player.counted.values == game.sheets[0].values
    assert sentences.status(Words("en"), player) == "broken rule let stand"
