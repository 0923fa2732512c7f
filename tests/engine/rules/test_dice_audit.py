from farmster.engine import thresholds
from farmster.engine.rules.dice_audit import audit_dice
from farmster.engine.rules.sheet import Doubt, Reason
from farmster.engine.verdict.referee import referee
from farmster.templates.words import Words
from support.sheets import SMALL, box, faults, game, sheet

TEN_DICE = {"pine": "7 - / 7 8 / 7 8"}
THREE_SIXES = {"corn": "6 6 6", "rounds": 1}


def test_a_sheet_may_not_need_more_dice_than_its_rounds_give():
    assert faults(sheet(**TEN_DICE, rounds=1)) == ["dice-budget round.1"]
    assert faults(sheet(**TEN_DICE, rounds=2)) == []


def test_no_tick_means_a_whole_game():
    assert faults(sheet(**TEN_DICE)) == []


def test_a_free_number_pays_for_the_dearest_cell():
    # Two dice for the peanuts and eight for the pines, less the wheel's free pine.
    assert faults(sheet(peanut="/ 1 / 2", pine="/ 7 8 / 7 8", rounds=1)) == []


def test_a_log_without_the_dice_says_which_number_ran_short():
    (fault,) = referee(game(sheet(**THREE_SIXES, dice="661112223"))).players[0].violations
    assert fault.code == "dice-log"
    assert "6 is written 3 times, but the dice that were written down give only 2" in Words("en").say(fault.what)


def test_one_die_cannot_serve_two_zones():
    (fault,) = faults(sheet(corn=". 6", pine="/ / 12", rounds=1, dice="661112223"))
    assert fault.startswith("dice-log")


def test_two_dice_of_different_rounds_make_no_sum():
    assert faults(sheet(pine="/ / 12", rounds=2, dice="611111111 611111111")) == ["dice-log pine.2.0"]


def test_a_partial_or_doubtful_log_accuses_nobody():
    assert faults(sheet(**THREE_SIXES, dice="66111222.")) == []
    assert faults(sheet(corn="6 6 6", rounds=2, dice="661112223")) == []
    assert (
        faults(sheet(**THREE_SIXES, dice="661112223", doubts=(Doubt(box("dice.1.8"), 3, 0.5, (6,), Reason.UNCLEAR),)))
        == []
    )


def test_a_forgotten_free_number_is_no_fault():
    assert faults(sheet(macadamia="1 1", rounds=1, dice="111111111")) == []


def test_a_zone_takes_only_from_its_own_corner():
    six_at_top_left = sheet(corn=". 6", rounds=1, dice="611111111")
    assert faults(six_at_top_left) == []
    assert faults(six_at_top_left, tray="corners") == ["dice-log corn.0.1"]
    assert faults(sheet(corn=". 6", rounds=1, dice="111111116"), tray="corners") == []
    (fault,) = referee(game(six_at_top_left, tray="corners")).players[0].violations
    assert fault.allowed_by == ("tray", "any") and "where it lay" in Words("en").say(fault.what)


def test_the_middle_square_serves_every_zone_but_only_once():
    assert faults(sheet(peanut=". 6", rounds=1, dice="111161111"), tray="corners") == []
    both = sheet(peanut=". 6", corn=". 6", rounds=1, dice="116161111")
    assert faults(both, tray="corners") == ["dice-log peanut.0.1"]


def test_a_touching_pair_shares_a_side():
    def accused(dice):
        return bool(faults(sheet(pine="/ / 12", rounds=1, dice=dice), pairs="touching"))

    beside, below, diagonal, round_the_edge = "661111111", "611611111", "611161111", "116611111"
    assert list(map(accused, (beside, below, diagonal, round_the_edge))) == [False, False, True, True]


def test_three_equal_dice_make_one_double():
    assert faults(sheet(pine="12 / 12 / 12", rounds=2, dice="666111111 666111111")) != []


def test_a_corner_holds_four_dice_a_round_even_without_a_log():
    three_pines = sheet(pine="7 / 7 / 7", rounds=1)
    assert faults(three_pines) == []
    assert faults(three_pines, tray="corners") == ["dice-budget pine.0.0"]


def test_a_search_that_runs_out_of_steps_says_so_and_accuses_nobody(monkeypatch):
    impossible = sheet(**THREE_SIXES, dice="661112223")
    assert audit_dice(SMALL, impossible, SMALL.options, 1).check == "failed"
    monkeypatch.setattr(thresholds, "SIMPLEX_STEPS", 1)
    assert audit_dice(SMALL, impossible, SMALL.options, 1) == ((), "unchecked")
