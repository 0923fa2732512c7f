"""A game is final only with grounds that each board is finished, these are the players, and it is one game."""

import json
from dataclasses import replace

import pytest

import farmster
from farmster.app import jobs
from farmster.app.views.sentences import headline
from farmster.engine.ledger.facts import OptionSet, PlayersSet
from farmster.engine.rules.game import Choice
from farmster.templates.words import Words
from support.evening import board, played_game
from support.facts import choose, topics
from support.photos import BOARD

GAME, NEXT, THREE = played_game(1), played_game(2), played_game(3, 3)


def scan(*reads, said=()):
    return jobs.new_ledger(*said, *(replace(read, id=f"photo{index}") for index, read in enumerate(reads)))


def saved(ledger):
    return json.loads(json.dumps(jobs.result_in(Words("en"), ledger.verdict)))


def reasons(result):
    return [[doubt["reason"] for doubt in player["doubts"]] for player in result["players"]]


@pytest.mark.parametrize("ticks", [0, 1, 2])
def test_a_board_from_mid_game_is_named_however_it_is_ticked(ticks):
    result = saved(scan(board(GAME, 1, rounds=2, ticks=ticks), board(GAME, 2)))
    assert (result["status"], reasons(result)) == ("questions", [["behind"], []])
    assert farmster.score(farmster.settle(result, 1, "checked", True))["status"] == "final"


def test_full_boards_need_no_ticks():
    assert scan(board(GAME, 1, ticks=0), board(GAME, 2, ticks=1)).verdict.status == "final"


@pytest.mark.parametrize(
    ("field", "value", "status"), [(None, 1, "final"), (None, None, "final"), ("checked", True, "unfinished")]
)
def test_a_table_with_no_grounds_is_asked_once_and_its_answer_lasts(field, value, status):
    result = saved(scan(*(board(GAME, seat, rounds=2, ticks=0) for seat in (1, 2))))
    assert reasons(result) == [["unticked"], []]
    answered = farmster.settle(result, 1, field or result["players"][0]["doubts"][0]["field"], value)
    assert [each["status"] for each in (answered, farmster.settle(answered, 2, "name", "Bo"))] == [status] * 2


def test_stopping_and_a_ruling_outlast_later_calls():
    result = saved(scan(*(board(GAME, seat, rounds=2, ticks=1) for seat in (1, 2))))
    stopped = farmster.settle(result, 1, "round.2", None)
    assert stopped["status"] == farmster.score(stopped)["status"] == "faults"
    ruled = farmster.settle(farmster.settle(stopped, 1, "ruling", "allow"), 2, "ruling", "allow")
    again = farmster.settle(ruled, 1, "name", "Ana")
    assert (again["status"], again["rounds_played"], again["players"][0]["ruling"]) == ("final", 1, "allow")


@pytest.mark.parametrize(("players", "status"), [(None, "questions"), (2, "incomplete"), (4, "final")])
def test_repeated_seats_are_final_only_as_a_stated_number_of_photocopies(players, status):
    ledger = scan(*(board(game, seat) for game in (GAME, NEXT) for seat in (1, 2)), said=[PlayersSet("n", players)])
    assert ledger.verdict.status == farmster.score(saved(ledger))["status"] == status


def test_a_skipped_seat_waits_for_its_board_or_a_stated_count():
    ledger = scan(board(THREE, 1), board(THREE, 3))
    assert (ledger.verdict.status, farmster.score(saved(ledger), players=2)["status"]) == ("incomplete", "final")
    whole = jobs.open_game(saved(ledger), jobs.GameSetup()).with_facts(replace(board(THREE, 2), id="late"))
    assert whole.verdict.status == "final" and "of these 3 players" in headline(Words("en"), whole.verdict)
    assert "of these" not in headline(Words("en"), whole.with_facts(PlayersSet("n", 3)).verdict)


def test_boards_printed_with_different_rules_wait_for_a_choice():
    other_kit = replace(board(GAME, 2), board=BOARD.with_rules({"majority_points": 9}))
    ledger = scan(board(GAME, 1), other_kit)
    one_by_one = jobs.open_game(saved(scan(other_kit)), jobs.GameSetup()).with_facts(replace(board(GAME, 1), id="x"))
    assert topics(ledger) == topics(one_by_one) == ["other-rules"] and farmster.score(saved(ledger))["provisional"]
    assert topics(ledger.with_facts(OptionSet("unrelated", "pine_gaps", "yes"))) == ["other-rules"]
    for choice, points in ((Choice.CONFIRM, "3"), (Choice.REPLACE, "9")):
        chosen = choose(ledger, choice)
        assert (chosen.game.options.majority_points, farmster.score(saved(chosen))["status"]) == (points, "final")


def test_a_board_of_a_shorter_kit_is_refused_by_its_rounds():
    ledger = scan(board(THREE, 1), board(THREE, 2), replace(board(THREE, 3), board=BOARD.with_rounds(3)))
    assert "for 3 rounds, and the others are for 5" in saved(ledger)["errors"][0]["message"]


def test_an_edit_that_adds_a_fault_needs_a_new_ruling():
    def with_a_nine(result, which):
        written = [(row, at) for row in result["players"][0]["peanut"] for at, n in enumerate(row) if n]
        written[which][0][written[which][1]] = 9
        return result

    ruled = farmster.score(with_a_nine(saved(scan(board(GAME, 1), board(GAME, 2))), 0), faults="allow")
    assert farmster.score(ruled)["status"] == "final"
    assert farmster.score(with_a_nine(ruled, -1))["status"] == "faults"
