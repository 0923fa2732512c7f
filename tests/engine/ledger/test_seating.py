import pytest

from farmster.engine.ledger import facts
from farmster.engine.ledger.ledger import check_one_game
from farmster.engine.messages import InputError
from farmster.engine.rules.game import Choice, Topic
from farmster.engine.rules.sheet import Doubt, Reason
from farmster.templates.words import Words
from support.facts import (
    ANA,
    BO,
    CY,
    answer,
    at_a_table,
    blurred,
    choose,
    did,
    misread,
    notes,
    photo,
    scanned,
    seated,
    topics,
    tracker,
    typed,
)
from support.sheets import box


def test_the_better_photo_of_one_sheet_counts():
    ledger = scanned(photo("dim", 1, ANA), photo("sharp", 1, ANA, quality=2))
    assert (seated(ledger), notes(ledger)) == ({1: "sharp"}, ["notes.retake"])
    unsure = (Doubt(box("peanut.0.0"), 1, 0.5, (7,), Reason.UNCLEAR),)
    assert seated(scanned(photo("clear", 1, ANA), photo("unsure", 1, ANA, 2, unsure))) == {1: "clear"}


def test_two_photos_that_disagree_on_a_cell_raise_a_doubt():
    (kept,) = scanned(photo("a", 1, ANA), misread(photo("b", 1, ANA), peanut_0_0=4)).game.sheets
    assert [(doubt.box, doubt.reading, doubt.alternatives) for doubt in kept.doubts] == [(box("peanut.0.0"), 1, (4,))]


def test_a_photo_from_later_in_the_game_replaces_an_earlier_one():
    later = photo("later", 1, ANA | {"pine": "7 - / 7 8 / 7 8", "rounds": 2})
    ledger = scanned(later, photo("earlier", 1, ANA | {"rounds": 1}, quality=2))
    assert seated(ledger) == {1: "later"} and not ledger.verdict.has_doubts


def test_a_correction_survives_a_retake():
    (kept,) = scanned(photo("a", 1, ANA), answer("a", "peanut.0.0", 5), photo("b", 1, ANA, quality=2)).game.sheets
    assert (kept.origin.source, kept.values[box("peanut.0.0")], kept.doubts) == ("b", 5, ())


@pytest.mark.parametrize("order", [1, -1])
def test_a_photo_that_shows_a_correction_beats_a_sharper_earlier_one(order):
    crossed = (Doubt(box("macadamia.0.2"), None, 0.99, (3,), Reason.CROSSED_OUT),)
    later = misread(photo("later", 1, ANA, doubts=crossed), macadamia_0_2=None)
    (kept,) = scanned(*[photo("earlier", 1, ANA, quality=2), later][::order]).game.sheets
    assert (kept.origin.source, [doubt.reason for doubt in kept.doubts]) == ("later", [Reason.CHANGED])


def test_a_photocopy_takes_the_first_seat_that_nobody_has_printed():
    ledger = scanned(photo("ana", 1, ANA), photo("bo", 1, BO), photo("cy", 2, CY), did(facts.PlayersSet, 3))
    assert (seated(ledger), notes(ledger)) == ({1: "ana", 2: "cy", 3: "bo"}, ["notes.photocopy"])
    assert not ledger.verdict.provisional


def test_at_a_table_a_photocopy_is_asked_about_once():
    ledger = at_a_table(did(facts.PlayersSet, 2), photo("ana", 1, ANA), photo("bo", 1, BO))
    assert topics(ledger) == [Topic.SAME_SEAT] and choose(ledger, Choice.KEEP_BOTH).verdict.all_verified


def test_a_printed_seat_displaces_a_typed_sheet_and_its_dice_follow_it():
    ledger = scanned(*typed("t", {"corn": ". 6", "dice": "6........"}), photo("ana", 1, ANA))
    photographed, moved = ledger.game.sheets
    assert (photographed.origin.source, photographed.dice, moved.seat, moved.dice[0][0]) == ("ana", [], 2, 6)


def test_sheets_can_be_moved_and_swapped_and_the_trackers_rows_stay():
    logs = tracker("tracker", 2, seat1="111111111", seat2="222222222")
    ledger = scanned(photo("ana", 1, ANA), photo("bo", 2, BO), logs, did(facts.SeatChosen, "ana", 2))
    assert [(each.origin.source, each.dice[0][0]) for each in ledger.game.sheets] == [("bo", 1), ("ana", 2)]
    assert "notes.photocopy" not in notes(ledger)
    assert seated(ledger.with_facts(did(facts.SeatChosen, "bo", 4))) == {2: "ana", 4: "bo"}


def test_a_blank_is_left_out_beside_filled_boards():
    ledger = scanned(photo("ana", 1, ANA), photo("spare", 2))
    assert (seated(ledger), notes(ledger)) == ({1: "ana"}, ["notes.blank"])


def test_five_players_are_not_one_game():
    with pytest.raises(InputError) as caught:
        check_one_game(scanned(*(photo(str(n), 1, {"corn": f"{n} {n} {n}"}) for n in range(1, 6))))
    assert caught.value.code == "too-many-players"


def test_two_tables_are_refused_with_the_photos_of_each():
    with pytest.raises(InputError) as caught:
        check_one_game(scanned(photo("a", 1, ANA, table=2), photo("b", 1, BO, table=7), photo("c", 2, CY, table=2)))
    assert Words("en").explain(caught.value)[1:] == ["Table 2: a, c", "Table 7: b"]


def test_a_log_waits_for_its_board_and_the_game_is_incomplete_until_then():
    two = scanned(tracker("tracker", 3, seat3="111222333"), photo("ana", 1, ANA), photo("bo", 2, BO))
    assert not two.game.complete
    three = two.with_facts(photo("cy", 3, CY)).game
    assert three.complete and three.sheets[2].dice == [[1, 1, 1, 2, 2, 2, 3, 3, 3]]


def test_a_corrected_die_stays_with_the_tracker():
    ledger = scanned(photo("ana", 1, ANA), tracker("tracker", 2, seat1="111222333"), answer("ana", "dice.1.0", 6))
    ledger = ledger.with_facts(did(facts.SheetRemoved, "ana"), photo("bo", 1, BO))
    assert ledger.game.sheets[0].dice[0][:2] == [6, 1]
    assert ledger.with_facts(did(facts.TrackerRemoved)).game.sheets[0].dice == []


def test_a_log_never_accuses_a_photocopy_whose_seat_is_a_guess():
    sixes, ones = ({"corn": f"{n} {n} {n}", "boxes": str(n)} for n in (6, 1))
    logs = tracker("tracker", 2, seat1="111111111 " * 5)
    assert scanned(logs, photo("a", 1, sixes)).verdict.awaits_a_ruling
    ledger = scanned(logs, photo("a", 1, sixes), photo("b", 1, ones))
    assert not ledger.verdict.awaits_a_ruling and "notes.logs_unmatched" in notes(ledger)


@pytest.mark.parametrize(("seat", "table", "is_an_error"), [(1, None, False), (2, None, True), (2, 9, False)])
def test_a_sheet_at_the_edge_of_a_photo_matters_only_if_it_is_missing(seat, table, is_an_error):
    ledger = scanned(photo("ana", 1, ANA, table=1), blurred(seat=seat, table=table, is_glimpse=True))
    assert (bool(ledger.game.problems), "notes.glimpsed" in notes(ledger)) == (is_an_error, not is_an_error)
