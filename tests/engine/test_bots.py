from dataclasses import replace
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from farmster.engine.bots import STRATEGIES
from farmster.engine.bots.match import SKILLS, Bot, play_game, seeded_game
from farmster.engine.options import ALL_CHOICES, Options
from farmster.engine.rules.board import ZONES, Zone, picking_order
from farmster.engine.rules.dice_audit import audit_dice
from farmster.engine.rules.score import scores
from farmster.engine.verdict.referee import referee
from farmster.templates.built_in import BOARD_NAMES, built_in_board
from support.sheets import SMALL, valid_boards


def with_two_badges(board):
    def doubled(token):
        return f"A2+{token}" if token in "PNMCW" else token

    zones = (Zone(zone.name, tuple(tuple(map(doubled, row)) for row in zone.tokens)) for zone in board.zones)
    return replace(board, zones=tuple(zones))


plain_boards = st.sampled_from(BOARD_NAMES).map(built_in_board) | valid_boards()
boards = st.builds(
    replace,
    plain_boards | plain_boards.map(with_two_badges),
    rounds=st.integers(3, 6),
    tray=st.tuples(*[st.frozensets(st.integers(0, 8), min_size=2)] * 4),
    options=st.builds(Options, **{name: st.sampled_from(values) for name, values in ALL_CHOICES.items()}),
)
quirks = st.sampled_from([None, *SKILLS, *ZONES])


def mean_score(board, strategy, quirk=None, games=3):
    bots = [Bot(board, board.options, strategy, quirk)] * 3
    played = (play_game(board, board.options, bots, seed) for seed in range(games))
    return fmean(score.total for game in played for score in scores(game).values())


@settings(max_examples=60)
@given(boards, st.sampled_from(STRATEGIES), quirks, st.integers(2, 4), st.integers(0, 2), st.integers(0, 10**6))
def test_no_game_of_a_rule_keeping_player_is_ever_accused(board, strategy, quirk, players, cut_short, seed):
    rounds, options = board.rounds - cut_short, board.options
    game = play_game(board, options, [Bot(board, options, strategy, quirk)] * players, seed, rounds)
    assert [audit_dice(board, sheet, options, rounds) for sheet in game.sheets] == [((), "passed")] * players
    assert [player.violations for player in referee(game).players] == [()] * players
    assert all([len(tray) for tray in sheet.dice] == [9] * rounds for sheet in game.sheets)


def test_a_seed_gives_one_game():
    assert (
        seeded_game(SMALL, 2, 7, "greedy") == seeded_game(SMALL, 2, 7, "greedy") != seeded_game(SMALL, 2, 8, "greedy")
    )


def test_a_game_lasts_as_many_rounds_as_its_board_says():
    assert [len(seeded_game(replace(SMALL, rounds=n), 2, 1, "random").sheets[0].dice) for n in (3, 6)] == [3, 6]


def test_each_kind_of_bot_beats_the_one_before():
    random, greedy, lookahead = (mean_score(built_in_board(), strategy) for strategy in STRATEGIES)
    assert random + 20 < greedy < lookahead - 5


@pytest.mark.parametrize("skill", SKILLS)
def test_care_in_the_draft_pays_where_places_matter(skill):
    board = replace(built_in_board(), tray=tuple(map(frozenset, ((0, 1), (3, 4, 6, 7), (2, 5), (8,)))))
    board = board.with_rules({"tray": "board", "pairs": "touching"})
    assert mean_score(board, "lookahead", games=5) > mean_score(board, "lookahead", skill, games=5) + 2


def test_the_draft_snakes_and_the_start_player_keeps_passing_left():
    assert picking_order(3, 0, 0) == [1, 2, 3, 3, 2, 1]
    assert picking_order(3, 0, 4) == [2, 3, 1]
    assert picking_order(3, 1, 0) == [3, 1, 2, 2, 1, 3]
