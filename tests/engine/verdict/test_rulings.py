"""What a broken rule comes to, and when a game is final."""

import json
from dataclasses import replace
from io import StringIO
from itertools import combinations
from random import Random

import pytest

import farmster
from farmster.app import jobs
from farmster.app.views.highlights import highlights_of
from farmster.engine.ledger import facts
from farmster.engine.ledger.answers import with_rulings
from farmster.engine.rules.score import scores
from farmster.engine.rules.sheet import Reason, Ruling
from farmster.engine.verdict.referee import referee
from farmster.engine.verdict.rulings import wrong_numbers
from farmster.templates.words import Words
from support.facts import ANA, BO, CY, answer, at_a_table, did, photo, scanned
from support.programs import farmster as command
from support.sheets import SMALL, game, sheet

SLIP = {"pine": "3 / 7 / 7"}


def marked(**written):
    return sorted(box.field for box in highlights_of(referee(game(sheet(**written), sheet(2, corn=". 1"))).players[0]))


def result(*sheets):
    return jobs.result_in(Words("en"), referee(game(*sheets)))


@pytest.mark.parametrize(
    ("written", "wrong"),
    [
        (SLIP, ["pine.0.0"]),
        ({"macadamia": "5 2 3"}, ["macadamia.0.1"]),
        ({"peanut": "1 4 / 4"}, []),
        ({"peanut": "4 4 4"}, ["peanut.0.1"]),
        ({"corn": "6 6 6", "rounds": 1, "dice": "111112223"}, []),
    ],
)
def test_only_wrong_numbers_are_marked(written, wrong):
    assert marked(**written) == wrong


@pytest.mark.parametrize("seed", range(25))
def test_no_other_way_of_ending_the_clashes_costs_less(seed):
    rng, cells = Random(seed), SMALL.zone("corn").cells
    own, rival = (sheet(seat).with_values({cell: rng.choice([1, 1, 2, 3]) for cell in cells}) for seat in (1, 2))
    player = referee(game(own, rival)).players[0]
    clashes = [fault.boxes for fault in player.violations]
    covers = (
        some
        for n in range(len(cells))
        for some in combinations(cells, n)
        if all(set(some) & set(each) for each in clashes)
    )
    best = max(scores(game(own.with_values(dict.fromkeys(some)), rival))[1].total for some in covers)
    assert (player.score_without_faults or player.score).total == best
    assert all(wrong_numbers(player.violations) & set(each) for each in clashes)


def test_a_ruling_ends_the_game_and_everyones_majorities_follow():
    waiting = result(sheet(corn="2 2 / 3"), sheet(2, corn=". 3"))
    struck, allowed = (farmster.settle(waiting, 1, "ruling", ruling) for ruling in ("strike", "allow"))
    assert [each["status"] for each in (waiting, struck, allowed)] == ["faults", "final", "final"]
    assert [each["provisional"] for each in (waiting, struck, allowed)] == [True, False, False]
    assert allowed["players"][0]["score"] == waiting["players"][0]["score"]
    assert (
        struck["players"][0]["score"] == waiting["players"][0]["score_without_faults"] != waiting["players"][0]["score"]
    )
    assert struck["players"][0]["violations"] and not struck["players"][0]["verified"]
    assert farmster.score(struck) == struck == farmster.score(waiting, faults="strike")
    assert farmster.settle(struck, 1, "ruling", None)["status"] == "faults"


def test_a_struck_corn_cell_hands_the_majority_to_another_player():
    waiting = result(sheet(corn="2 2 / / . . 5"), sheet(2, corn=". 5"))
    waiting["rules"]["majority_tie"] = "none"
    majorities = [
        farmster.score(waiting, faults=each)["players"][1]["score"]["majority"] for each in ("allow", "strike")
    ]
    assert majorities == [0, 3]


def test_a_new_fault_needs_a_new_ruling():
    ruled = with_rulings(scanned(photo("a", 1, ANA | SLIP), photo("b", 2, BO)), Ruling.ALLOW)
    assert ruled.verdict.status == "final"
    assert ruled.with_facts(answer("a", "macadamia.0.2", 1)).verdict.status == "faults"
    again = farmster.settle(jobs.result_in(Words("en"), ruled.verdict), 1, "macadamia.0.2", 1)
    assert again["status"] == "faults" and "ruling" not in again["players"][0]


def test_a_dice_fault_strikes_what_the_dice_cannot_make():
    waiting = result(sheet(corn="6 6 6", rounds=1, dice="111112223"), sheet(2, corn=". 1", rounds=1))
    struck = farmster.score(waiting, faults="strike")
    assert (waiting["status"], struck["status"]) == ("faults", "unfinished")
    assert (waiting["players"][0]["score"]["corn"], struck["players"][0]["score"]["corn"]) == (3, 0)


def test_the_command_rules_by_flag_or_by_review(here, monkeypatch):
    (here / "game.json").write_text(json.dumps(result(sheet(**SLIP), sheet(2, corn=". 1"))))
    assert command("score", "game.json").status == 1
    by_flag = command("score", "game.json", "--faults", "strike", "--json", "--csv", "game.csv")
    assert (by_flag.status, by_flag.json["players"][0]["ruling"]) == (0, "strike")
    assert "final,strike" in (here / "game.csv").read_text(encoding="utf-8-sig")
    monkeypatch.setattr("sys.stdin", StringIO("1\n"))
    assert command("score", "game.json", "--review", "--json").json == by_flag.json
    studied = [command("playtest", ".", "--games", 0, "--json", "--faults", each) for each in ("ask", "allow")]
    assert [(ran.status, ran.json["games"][0]["counted"]) for ran in studied] == [(1, False), (0, True)]


def test_a_short_game_is_final_only_once_the_table_has_said_so():
    checked = scanned(photo("a", 1, ANA | {"rounds": 2}), photo("b", 2, BO | {"rounds": 2}))
    assert (checked.verdict.status, checked.verdict.provisional) == ("unfinished", False)
    stopped = jobs.result_in(Words("en"), checked.with_facts(did(facts.Stopped, 2)).verdict)
    assert stopped["status"] == farmster.score(stopped)["status"] == "final"


def test_a_photo_from_earlier_in_the_game_is_named():
    ledger = scanned(photo("a", 1, ANA | {"rounds": 2}), photo("b", 2, BO | {"rounds": 5}))
    assert [[doubt.reason for doubt in each.doubts] for each in ledger.game.sheets] == [[Reason.BEHIND], []]
    assert (ledger.verdict.status, ledger.with_facts(answer("a", "round.5", 1)).verdict.status) == (
        "questions",
        "final",
    )


def test_a_closed_game_keeps_its_result_until_a_person_corrects_it():
    closed = at_a_table(did(facts.PlayersSet, 2), photo("a", 1, ANA), photo("b", 2, BO)).closed_if_final("b")
    *before, closing = closed.facts
    as_it_was = {**closing.scores, 2: closing.scores[2]._replace(total=99)}  # by another release's count
    old = at_a_table(*before, replace(closing, scores=as_it_was), did(facts.NameGiven, "b", "Bo"))
    assert (old.verdict.winners, old.game.sheets[1].name) == ((2,), "Bo")
    corrected = old.with_facts(correction := answer("a", "peanut.0.0", None))
    assert corrected.verdict.winners == (1,)
    assert corrected.with_facts(did(facts.Undone, correction.id)).verdict.winners == (2,)
    assert old.with_facts(did(facts.Undone, "a")).verdict.status == "incomplete"


def test_dice_written_on_the_board_show_how_far_play_got_without_any_tick():
    one, two = "643333331", "643333331 112233445"
    early = [
        photo(name, seat, written | {"dice": one, "rounds": 0}, layout=2)
        for name, seat, written in (("a", 1, CY), ("b", 2, CY))
    ]
    assert scanned(*early).verdict.rounds_played == 1
    ledger = scanned(early[0], photo("b", 2, CY | {"dice": two, "rounds": 0}, layout=2))
    assert [[doubt.reason for doubt in each.doubts] for each in ledger.game.sheets] == [[Reason.BEHIND], []]


def test_a_ruling_typed_into_a_file_covers_only_the_faults_that_the_file_shows():
    typed = result(sheet(**SLIP), sheet(2, corn=". 1"))
    del typed["players"][0]["violations"]
    typed["players"][0]["ruling"] = "allow"
    assert farmster.score(typed)["status"] == "final"
    assert farmster.settle(typed, 1, "macadamia.0.0", 13)["status"] == "faults"
