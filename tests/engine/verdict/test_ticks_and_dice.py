from dataclasses import replace

from farmster.engine import thresholds
from farmster.engine.rules.sheet import Reason
from farmster.engine.verdict.questions import with_questions
from farmster.engine.verdict.referee import referee
from support.evidence import answered, doubt_at, questions, scanned, triaged
from support.sheets import box, game, sheet

TEN_DICE = {"peanut": ". 1 / 2", "pine": "/ 7 8 / 7 8"}
THREE_SIXES = {"corn": "6 6 6", "rounds": 1}


def faults(table):
    return [fault.code for player in referee(table).players for fault in player.violations]


def notes(table):
    return [note.key for note in referee(table).notes]


def test_a_forgotten_tick_is_made_up_for_by_anyone_elses():
    table = triaged(scanned(**TEN_DICE, rounds=1), scanned(seat=2, peanut=". 1", rounds=5))
    assert referee(table).all_verified and referee(table).rounds_played == 5


def test_ticks_that_everyone_forgot_raise_one_question_and_accuse_nobody():
    table = triaged(scanned(**TEN_DICE, rounds=1), scanned(seat=2, **TEN_DICE, rounds=1))
    assert (questions(table, 1), questions(table, 2), faults(table)) == (["round.2"], [], [])
    assert doubt_at(table, "round.2").reason is Reason.UNTICKED and with_questions(table) == table
    assert referee(answered(table, "round.2", 1)).all_verified
    stopped = answered(table, "round.2", None)
    assert (faults(stopped), referee(stopped).has_doubts, referee(stopped).rounds_played) == (
        ["dice-budget"] * 2,
        False,
        1,
    )


def test_a_game_that_really_stopped_early_raises_no_question():
    verdict = referee(triaged(scanned(peanut=". 1", rounds=2), scanned(seat=2, peanut=". 1", rounds=2)))
    assert (verdict.has_doubts, verdict.rounds_played) == (False, 2)


def test_a_log_that_stops_with_the_ticks_accuses_only_once_the_game_is_known_to_have_stopped():
    table = triaged(scanned(**THREE_SIXES, dice="661112223"), scanned(seat=2, peanut=". 1", rounds=1))
    assert (questions(table), faults(table)) == (["round.2"], [])
    assert faults(answered(table, "round.2", None)) == ["dice-log"]


def test_ticks_that_cannot_be_seen_do_not_lengthen_a_game_that_others_show():
    cut_off = scanned({f"round.{number}": {1: 0.8, None: 0.2} for number in range(1, 6)}, peanut=". 1")
    cut_off = replace(
        cut_off, evidence={at: seen._replace(reason=Reason.HIDDEN) for at, seen in cut_off.evidence.items()}
    )
    table = triaged(cut_off, scanned(seat=2, peanut=". 1", rounds=3))
    assert (questions(table), referee(table).rounds_played, referee(with_questions(game(cut_off))).rounds_played) == (
        [],
        3,
        5,
    )


def logged(looks, dice="661112223"):
    return triaged(scanned(looks, **THREE_SIXES, dice=dice), sheet(2, peanut=". 1", rounds=1))


def test_an_unsure_die_is_asked_about_only_if_an_accusation_rests_on_it():
    looks = {"dice.1.7": {2: 0.8, 3: 0.2}, "dice.1.8": {3: 0.95, 6: 0.05}}
    assert referee(logged(looks, "666112223")).all_verified
    table = logged(looks)
    assert (questions(table), faults(table)) == (["dice.1.8"], [])
    assert referee(answered(table, "dice.1.8", 6)).all_verified


def test_the_log_points_at_a_misread_cell():
    read = scanned({"peanut.0.1": {6: 0.9, 5: 0.1}}, corn="6 6", rounds=1, dice="665112223")
    table = triaged(read, sheet(2, peanut=". 1", rounds=1))
    assert (questions(table), table.sheets[0].values[box("peanut.0.1")]) == (["peanut.0.1"], 6)


def test_a_messy_log_is_skipped_with_one_note():
    table = logged({f"dice.1.{place}": {1: 0.5, 6: 0.3, 4: 0.2} for place in range(9)})
    assert (questions(table), faults(table), notes(table)) == ([], [], ["asking.messy_log"])


def test_an_audit_that_gave_up_says_so(monkeypatch):
    monkeypatch.setattr(thresholds, "SIMPLEX_STEPS", 0)
    table = game(sheet(pine="/ 9 7 / 9 7", macadamia="5", rounds=1, dice="543261345"))
    assert notes(table) == ["asking.dice_undecided"] and referee(table).players[0].dice_unchecked


def test_nobody_is_accused_on_dice_that_are_still_unsure_after_three_answers():
    table, asked = logged({f"dice.1.{place}": {1: 0.98, 4: 0.02} for place in range(2, 7)}, "661111123"), 0
    while questions(table):
        table, asked = answered(table, questions(table)[0], 1), asked + 1
    assert (asked, faults(table), notes(table)) == (3, [], ["asking.messy_log"])


def test_a_photographed_log_that_never_shows_one_face_accuses_nobody():
    """A child's reversed 5s pass for 2s."""
    log = scanned(corn="5 5 5", dice=" ".join(["123426123"] * 5))
    read = scanned({at.field: {face: 0.9999} for at, face in log.values.items() if at.kind == "dice"}, corn="5 5 5")
    assert faults(triaged(log)) == ["dice-log"]
    assert (faults(triaged(read)), notes(triaged(read))) == ([], ["asking.messy_log"])


def test_an_own_sum_with_one_digit_missed_is_not_called_wrong():
    def with_sum(digit):
        sheet = scanned({"claimed.almonds.0": {digit: 0.9999}}, peanut="1 2", pine="7 / 7 7 / 7 7")
        return faults(triaged(sheet))

    assert (with_sum(1), with_sum(7)) == ([], ["claimed-score"])
