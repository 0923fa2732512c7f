"""Two photos of one paper, combined box by box."""

from dataclasses import replace

import pytest

from farmster.engine.ledger.answers import answer_facts
from farmster.engine.rules.sheet import Evidence, Reason
from support.facts import ANA, BO, at_a_table, covered, misread, photo, scanned
from support.sheets import box

ERASED = {"macadamia_0_1": None, "macadamia_0_2": None, "peanut_2_1": None}


def answered(ledger, field, value):
    return ledger.with_facts(*answer_facts("said", ledger.game, ledger.game.sheets[0], box(field), value))


@pytest.mark.parametrize(("ledger", "order"), [(scanned, 1), (scanned, -1), (at_a_table, 1)])
def test_erased_numbers_raise_one_question_whose_answer_picks_a_photo(ledger, order):
    full, erased = photo("full", 1, ANA), misread(photo("erased", 1, ANA), **ERASED)
    both = ledger(*[full, erased][::order])
    doubts = both.game.sheets[0].doubts
    assert (len(doubts), {(doubt.reason, doubt.question) for doubt in doubts}) == (3, {(Reason.CHANGED, 1)})
    for value, meant in ((None, erased), (2, full)):
        (settled,) = answered(both, "macadamia.0.1", value).game.sheets
        assert (settled.values, settled.doubts) == (meant.sheet.values, ())


def test_a_photo_given_as_the_retake_counts_with_no_question():
    erased = misread(photo("erased", 1, ANA, retake_of="full"), **ERASED)
    (kept,) = at_a_table(photo("full", 1, ANA), erased).game.sheets
    assert (kept.values, kept.doubts) == (erased.sheet.values, ())


def test_a_clear_photo_beats_an_older_one_that_was_nearly_sure():
    old, cell = misread(photo("old", 1, ANA, quality=2), peanut_2_1=None), box("peanut.2.1")
    old = replace(old, sheet=replace(old.sheet, evidence={cell: Evidence(((None, 0.986), (3, 0.014)))}))
    (kept,) = scanned(old, photo("new", 1, ANA)).game.sheets
    assert (kept.values[cell], kept.doubts) == (3, ())


def test_two_photos_with_different_fingers_in_the_way_raise_no_question():
    one, other = covered(photo("a", 1, ANA), "peanut.0.0"), covered(photo("b", 1, ANA), "macadamia.0.1")
    (kept,) = scanned(one, other).game.sheets
    assert (kept.values, kept.doubts) == (photo("a", 1, ANA).sheet.values, ())


def test_when_one_unticked_sheet_is_retaken_at_the_end_the_others_are_behind():
    later = photo("later", 1, ANA | {"pine": "7 - / 7 8 / 7 8"})
    ledger = at_a_table(photo("a", 1, ANA | {"rounds": 0}), photo("b", 2, BO | {"rounds": 0}), later)
    assert [[doubt.reason for doubt in sheet.doubts] for sheet in ledger.game.sheets] == [[], [Reason.BEHIND]]


def test_two_unsure_photos_that_disagree_are_less_sure_than_the_surer():
    def seeing(name, *likelihoods):
        read = misread(photo(name, 1, ANA), macadamia_0_2=likelihoods[0][0])
        return replace(read, sheet=replace(read.sheet, evidence={box("macadamia.0.2"): Evidence(likelihoods)}))

    (kept,) = scanned(seeing("a", (3, 0.95), (5, 0.05)), seeing("b", (5, 0.8), (3, 0.2))).game.sheets
    assert dict(kept.evidence[box("macadamia.0.2")].likelihoods) == pytest.approx({3: 0.826, 5: 0.174}, abs=0.001)
