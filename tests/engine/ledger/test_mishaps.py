"""Ordinary mishaps at a table. None of them may end in a wrong result that is called final."""

from dataclasses import replace

import pytest

from farmster.engine.ledger import facts
from farmster.engine.rules.game import Choice, Topic
from support.facts import (
    ANA,
    BO,
    CY,
    DI,
    answer,
    at_a_table,
    blurred,
    choose,
    covered,
    did,
    notes,
    photo,
    scanned,
    seated,
    topics,
    tracker,
    typed,
)
from support.sheets import SMALL, box, sheet

TWO = did(facts.PlayersSet, 2)


def three_and_a_blurred_fourth(seat=None):
    ana = photo("ana", 1, ANA | {"claimed": {"total": 14}})  # Di takes the ones from her
    return at_a_table(ana, photo("bo", 2, BO), photo("cy", 3, CY), blurred(seat=seat), did(facts.EveryoneIsHere))


def test_a_refused_photo_keeps_the_result_provisional_and_accuses_no_sum():
    verdict = three_and_a_blurred_fourth().verdict
    assert verdict.provisional and verdict.players[0].score.total == 17 and not verdict.players[0].violations


def test_the_missing_board_replaces_the_refused_photo():
    verdict = three_and_a_blurred_fourth().with_facts(photo("di", 4, DI)).verdict
    assert verdict.all_verified and verdict.winners == (4,)


def test_a_dismissed_photo_no_longer_counts():
    verdict = choose(three_and_a_blurred_fourth(), Choice.DISCARD).verdict
    assert not verdict.provisional and [fault.code for fault in verdict.players[0].violations] == ["claimed-score"]


@pytest.mark.parametrize(
    ("seat", "retake_of", "remains"), [(2, None, False), (None, "blurred", False), (None, None, False), (3, None, True)]
)
def test_the_next_photo_replaces_a_refused_one_unless_it_is_of_another_seat(seat, retake_of, remains):
    ledger = at_a_table(photo("ana", 1, ANA), blurred(seat=seat), photo("bo", 2, BO, retake_of=retake_of))
    assert bool(ledger.game.problems) == remains


def test_the_same_photo_after_many_corrections_is_the_same_player():
    changes = {"peanut.0.0": 5, "peanut.0.1": 6, "peanut.0.2": 5, "peanut.1.0": 6, "peanut.1.2": 6, "peanut.2.0": 5}
    before = at_a_table(TWO, photo("ana", 1, ANA), photo("bo", 2, BO), *(answer("ana", *c) for c in changes.items()))
    after = before.with_facts(photo("again", 1, ANA))
    assert [each.values for each in after.game.sheets] == [each.values for each in before.game.sheets]
    assert after.verdict.all_verified and after.game.sheets[0].values[box("peanut.0.0")] == 5


def test_removing_a_wrong_sheet_seats_the_right_one_with_its_own_dice():
    logs = tracker("tracker", 2, seat1="112233121", seat2="554644262")
    ledger = at_a_table(TWO, photo("wrong", 1, CY), photo("bo", 2, BO), photo("ana", 1, ANA), logs)
    assert seated(ledger) == {1: "wrong", 2: "bo", 3: "ana"} and Topic.SAME_SEAT in topics(ledger)
    ledger = ledger.with_facts(did(facts.SheetRemoved, "wrong"))
    assert (seated(ledger), notes(ledger), topics(ledger)) == ({1: "ana", 2: "bo"}, [], [])
    assert ledger.game.sheets[0].dice == [[1, 1, 2, 2, 3, 3, 1, 2, 1]]


def test_a_typed_sheet_and_its_photo_are_one_player_in_the_printed_seat():
    ledger = at_a_table(*typed("t", ANA), did(facts.NameGiven, "t", "Ana"), photo("ana", 3, ANA))
    assert seated(ledger) == {3: "ana"} and ledger.game.sheets[0].name == "Ana"


def test_typed_dice_ticks_and_sums_that_the_paper_lacks_are_kept_without_a_question():
    extra = {"dice": "112233121", "rounds": 5, "claimed": {"peanut": 7}}
    (kept,) = at_a_table(*typed("t", ANA | extra), photo("ana", 3, ANA), photo("again", 3, ANA)).game.sheets
    assert (kept.values, kept.doubts) == (sheet(**ANA, **extra).values, ())


def test_a_typing_slip_is_asked_about_when_the_photo_comes():
    ledger = at_a_table(*typed("t", ANA), answer("t", "macadamia.0.2", 4), photo("ana", 3, ANA))
    assert [(doubt.box, (doubt.reading, *doubt.alternatives)) for doubt in ledger.game.sheets[0].doubts] == [
        (box("macadamia.0.2"), (4, 3))
    ]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("choice", "players"), [(Choice.REPLACE, 1), (Choice.KEEP_BOTH, 2)])
def test_a_half_typed_sheet_that_is_like_a_photo_is_asked_about(order, choice, players):
    first, second = [typed("t", {"peanut": "1 2 1"}), [photo("ana", 3, ANA)]][::order]
    ledger = at_a_table(*first, *second)
    assert topics(ledger)[0] is Topic.TYPED_TOO
    ledger = choose(ledger, choice)
    assert len(ledger.game.sheets) == players and Topic.TYPED_TOO not in topics(ledger)


def test_a_clear_photo_that_contradicts_an_answer_is_a_question_once():
    ledger = at_a_table(TWO, covered(photo("ana", 1, ANA), "macadamia.0.2"), photo("bo", 2, BO))
    ledger = ledger.with_facts(answer("ana", "macadamia.0.2", None))
    assert ledger.verdict.all_verified
    ledger = ledger.with_facts(photo("clear", 1, ANA), photo("clear too", 1, ANA))
    assert ledger.verdict.provisional and [
        (doubt.reading, *doubt.alternatives) for doubt in ledger.game.sheets[0].doubts
    ] == [(None, 3)]
    assert ledger.with_facts(answer("ana", "macadamia.0.2", None), photo("and again", 1, ANA)).verdict.all_verified


def test_blank_boards_are_listed_and_nobody_wins():
    ledger = scanned(photo("one", 1), photo("two", 2, {"rounds": 1}))
    assert (seated(ledger), ledger.game.complete, ledger.verdict.winners) == ({1: "one", 2: "two"}, False, ())


def test_an_empty_typed_sheet_is_no_player():
    ledger = at_a_table(photo("ana", 1, ANA), facts.SheetTyped("t"), did(facts.EveryoneIsHere))
    assert ledger.verdict.provisional and not ledger.verdict.winners
    pointless = at_a_table(photo("a", 1, {"macadamia": "1"}), photo("b", 2, {"pine": "/ / 7"}), facts.SheetTyped("t"))
    assert pointless.verdict.winners == (1, 2)


def test_an_empty_typed_sheet_gives_way_to_four_photos():
    four = (photo(str(seat), seat, written) for seat, written in enumerate((ANA, BO, CY, DI), 1))
    ledger = at_a_table(facts.SheetTyped("t"), *four)
    assert seated(ledger) == {1: "1", 2: "2", 3: "3", 4: "4"} and ledger.verdict.all_verified


def test_a_blank_tracker_implies_nobody():
    ledger = scanned(photo("ana", 1, ANA), photo("bo", 2, BO), tracker("blank", 4))
    assert ledger.verdict.all_verified and not notes(ledger)


def test_a_retake_that_shows_another_sheet_is_a_question_and_can_be_undone():
    before = at_a_table(TWO, photo("ana", 1, ANA), photo("bo", 2, BO), answer("ana", "peanut.0.0", 5))
    asked = before.with_facts(photo("last week", 1, CY, retake_of="ana"))
    assert (asked.game.sheets, topics(asked)) == (before.game.sheets, [Topic.SAME_SEAT]) and asked.verdict.provisional
    assert choose(asked, Choice.DISCARD).verdict == before.verdict
    replaced = choose(asked, Choice.REPLACE)
    assert seated(replaced) == {1: "last week", 2: "bo"} and not topics(replaced)
    assert replaced.with_facts(did(facts.Undone, replaced.facts[-1].id)).verdict == asked.verdict


def test_a_thick_box_filled_and_emptied_again_changes_nothing():
    before = at_a_table(TWO, *typed("t", {"corn": ". 4"}), photo("bo", 2, BO), did(facts.EveryoneIsHere))
    after = before.with_facts(answer("t", "corn_header.0", 4), answer("t", "corn_header.0", None))
    assert before.verdict.all_verified and after.verdict == before.verdict


def test_short_of_four_boards_someone_must_say_that_this_is_everyone():
    two = at_a_table(photo("ana", 1, ANA), photo("bo", 2, BO))
    assert two.verdict.provisional and topics(two) == [Topic.EVERYONE]
    confirmed = choose(two, Choice.CONFIRM)
    assert confirmed.verdict.all_verified
    assert topics(confirmed.with_facts(photo("cy", 3, CY))) == [Topic.EVERYONE]


def test_house_rules_that_cannot_be_read_are_asked_for_even_in_a_scan():
    unread = scanned(photo("ana", 1, ANA, options_unread=True), photo("bo", 2, BO, options_unread=True))
    assert unread.verdict.provisional and topics(unread) == [Topic.HOUSE_RULES]
    assert unread.with_facts(did(facts.OptionSet, "pine_dice", "sum")).verdict.all_verified
    legible = photo("cy", 3, CY, board=SMALL.with_rules({"pine_gaps": "yes"}))
    assert not topics(unread.with_facts(legible)) and unread.with_facts(legible).game.options.pine_gaps == "yes"


def test_a_second_tracker_with_other_dice_is_one_question():
    ledger = scanned(photo("ana", 1, ANA), tracker("old", 2, seat1="666555444"), tracker("new", 2, seat1="112233121"))
    assert topics(ledger) == [Topic.OTHER_TRACKER] and not ledger.game.sheets[0].doubts
    assert choose(ledger, Choice.REPLACE).game.sheets[0].dice == [[1, 1, 2, 2, 3, 3, 1, 2, 1]]


def test_a_sheet_of_another_table_or_board_is_never_scored_with_the_rest():
    longer = replace(SMALL, rounds=6)
    ours = photo("ana", 1, ANA, table=1), photo("bo", 2, BO, table=1)
    ledger = at_a_table(*ours, photo("cy", 3, CY, table=2), photo("di", 4, DI, board=longer))
    assert seated(ledger) == {1: "ana", 2: "bo"} and ledger.game.table == 1
    assert [problem.code for problem in ledger.game.problems] == ["other-table", "other-board"]


def test_a_correction_outlives_the_undoing_of_the_first_of_two_photos():
    ledger = at_a_table(photo("ana", 1, ANA), photo("again", 1, ANA), answer("ana", "peanut.0.0", 5))
    (kept,) = ledger.with_facts(did(facts.Undone, "ana")).game.sheets
    assert (kept.origin.source, kept.values) == ("again", sheet(**ANA, rounds=5).values | {box("peanut.0.0"): 5})
