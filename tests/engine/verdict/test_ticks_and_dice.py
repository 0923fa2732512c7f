from dataclasses import replace

import pytest

from farmster.engine import thresholds
from farmster.engine.rules.sheet import Reason
from farmster.engine.verdict.plain import with_doubts
from farmster.engine.verdict.referee import referee
from support.evidence import COVERED, answered, clearly_read, confirmed, doubt_at, outlined, scanned, triaged
from support.sheets import game, sheet

TEN_DICE = {"peanut": ". 1 / 2", "pine": "/ 7 8 / 7 8"}
THREE_SIXES = {"corn": "6 6 6", "rounds": 1}


def faults(table):
    return [fault.code for player in referee(table).players for fault in player.violations]


def notes(table):
    return [note.key for note in referee(table).notes]


def test_a_board_that_needed_few_dice_is_not_taken_for_finished_on_anothers_ticks():
    table = triaged(scanned(**TEN_DICE, rounds=1), scanned(seat=2, peanut=". 1", rounds=5))
    assert doubt_at(table, "round.5").reason is Reason.BEHIND and with_doubts(table) == table
    assert referee(answered(table, "round.5", 1)).all_verified


def test_ticks_that_everyone_forgot_raise_one_question_and_accuse_nobody():
    table = triaged(scanned(**TEN_DICE, rounds=1), scanned(seat=2, **TEN_DICE, rounds=1))
    assert (outlined(table, 1), outlined(table, 2), faults(table)) == (["round.2"], [], [])
    assert doubt_at(table, "round.2").reason is Reason.UNTICKED and with_doubts(table) == table
    assert faults(stopped(table, 2)) == [] and faults(stopped(table, 1)) == ["dice-budget"] * 2


def test_a_game_that_its_ticks_show_to_be_in_play_raises_no_question():
    verdict = referee(triaged(scanned(peanut=". 1", rounds=2), scanned(seat=2, peanut=". 1", rounds=2)))
    assert (verdict.status, verdict.rounds_played) == ("unfinished", 2)


def test_a_log_that_stops_with_the_ticks_accuses_only_once_the_game_is_known_to_have_stopped():
    table = triaged(scanned(**THREE_SIXES, dice="661112223"), scanned(seat=2, peanut=". 1", rounds=1))
    assert (outlined(table), faults(table), faults(stopped(table, 1))) == ([], [], ["dice-log"])


def test_ticks_that_cannot_be_seen_are_no_grounds():
    cut_off = scanned({f"round.{number}": COVERED for number in range(1, 6)}, peanut=". 1", rounds=0)
    assert outlined(triaged(cut_off, scanned(seat=2, peanut=". 1", rounds=3))) == ["round.3"]


def stopped(table, rounds):
    return with_doubts(replace(table, stopped_after=rounds))


def logged(looks, dice="661112223"):
    return triaged(scanned(looks, **THREE_SIXES, dice=dice), sheet(2, peanut=". 1", rounds=1))


@pytest.mark.parametrize("last_die", [{3: 0.95, 6: 0.05}, COVERED, {None: 1.0}], ids=["unsure", "hidden", "a gap"])
def test_a_die_that_is_not_known_is_a_die_of_any_face(last_die):
    assert referee(logged({"dice.1.8": last_die})).all_verified
    assert faults(logged({"dice.1.8": last_die}, "611112223")) == ["dice-log"]


def test_numbers_that_the_dice_cannot_account_for_are_seen_before_anyone_is_accused():
    read = clearly_read(scanned(corn="6 6 6", dice=" ".join(["661112223", *["111222333"] * 4])))
    table = triaged(read)
    assert {doubt.reason for doubt in table.sheets[0].doubts} == {Reason.MISMATCH} and faults(table) == []
    assert outlined(table) == ["corn.0.0", "corn.0.1", "corn.0.2"]
    assert [referee(each).players[0].dice_check for each in (table, confirmed(table))] == ["unchecked", "failed"]
    assert referee(answered(table, "dice.1.8", 6)).players[0].dice_check == "passed"


def test_a_messy_log_is_skipped_with_one_note():
    table = logged({f"dice.1.{place}": {1: 0.5, 6: 0.3, 4: 0.2} for place in range(9)})
    assert (outlined(table), faults(table), notes(table)) == ([], [], ["notes.dice_unchecked"])


def test_an_audit_that_gave_up_says_so(monkeypatch):
    monkeypatch.setattr(thresholds, "SIMPLEX_STEPS", 0)
    table = game(sheet(pine="/ 9 7 / 9 7", macadamia="5", rounds=1, dice="543261345"))
    assert notes(table) == ["notes.dice_unchecked"] and referee(table).players[0].dice_check == "unchecked"


def test_one_corrected_die_clears_a_log_in_which_every_five_passed_for_a_two():
    table = triaged(clearly_read(scanned(corn="5 5 5", dice=" ".join(["123426123"] * 5))))
    assert outlined(table) and referee(answered(table, "dice.1.4", 5)).all_verified
