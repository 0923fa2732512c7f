from dataclasses import replace
from random import Random

import pytest

from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.sheet import COUNTS, Doubt, Reason
from farmster.engine.verdict.plain import with_doubts
from farmster.engine.verdict.referee import referee
from support.evidence import COVERED, MARK, answered, clearly_read, confirmed, doubt_at, outlined, scanned, triaged
from support.sheets import SMALL, box, game, sheet

THREE_OR_FIVE = {3: 0.7, 5: 0.3}


def faults(table):
    return [fault.code for fault in referee(table).players[0].violations]


def test_a_reading_on_which_nothing_depends_is_unsure_and_the_game_is_final():
    table = triaged(scanned({"peanut.0.1": THREE_OR_FIVE}))
    assert [(doubt.reading, doubt.alternatives) for doubt in table.sheets[0].unsure] == [(3, (5,))]
    assert referee(table).all_verified


def test_a_cell_that_may_be_empty_is_outlined_only_if_it_scores():
    looks = {3: 0.7, None: 0.3}
    assert outlined(triaged(scanned({"peanut.0.1": looks, "macadamia.0.0": looks}))) == ["peanut.0.1"]


@pytest.mark.parametrize("odd", [MARK, COVERED], ids=["marked", "hidden"])
def test_reach_runs_on_through_odd_cells_and_no_further(odd):
    cells = dict.fromkeys(["macadamia.0.1", "macadamia.0.2", "pine.0.0", "peanut.0.0"], odd)
    assert outlined(triaged(scanned(cells, macadamia="1"))) == ["macadamia.0.1", "macadamia.0.2"]


def test_a_cell_that_a_person_counts_takes_a_legal_number_and_is_no_grounds_for_a_fault():
    table = answered(triaged(scanned({"pine.1.0": MARK}, pine="/ / 7")), "pine.1.0", COUNTS)
    assert table.sheets[0].values[box("pine.1.0")] == 7 and referee(table).all_verified
    between = answered(triaged(scanned({"macadamia.0.1": MARK}, macadamia="9 . 3")), "macadamia.0.1", COUNTS)
    assert referee(between).all_verified


def test_a_counted_corn_cell_has_its_number_asked_only_if_no_patch_tells():
    read = triaged(scanned({"corn.0.1": MARK}), sheet(2, corn=". 1 1"))
    assert not doubt_at(read, "corn.0.1").asks_number
    assert doubt_at(answered(read, "corn.0.1", COUNTS), "corn.0.1").asks_number
    in_a_patch = answered(triaged(scanned({"corn.0.0": MARK}, corn=". 3 3")), "corn.0.0", COUNTS)
    assert (in_a_patch.sheets[0].values[box("corn.0.0")], outlined(in_a_patch)) == (3, [])


@pytest.mark.parametrize(("rivals_corn", "asked"), [("3 3 / / 5 5", []), ("3 3 / / . 2", ["corn.0.1"])])
def test_a_corn_number_is_outlined_only_if_it_moves_a_majority(rivals_corn, asked):
    assert outlined(triaged(scanned({"corn.0.1": THREE_OR_FIVE}), sheet(2, corn=rivals_corn))) == asked


def test_a_missing_board_could_make_any_corn_number_matter():
    table = game(scanned({"corn.0.1": THREE_OR_FIVE}), sheet(2, corn="3 3 / / 5 5"))
    assert outlined(with_doubts(replace(table, expected_players=3))) == ["corn.0.1"]


def test_one_correction_settles_a_patch_and_its_thick_box():
    looks = dict.fromkeys(["corn.0.0", "corn.0.1", "corn_header.0"], THREE_OR_FIVE)
    settled = answered(triaged(scanned(looks), sheet(2, corn="3 3 3")), "corn.0.1", 5)
    assert settled.sheets[0].row(map(box, looks)) == [5, 5, 5] and referee(settled).all_verified


def test_one_odd_shape_repeated_is_no_surer_than_once():
    looks = {field: {3: 0.9, 5: 0.1} for field in ("corn.0.0", "corn.0.1", "corn.0.2", "corn_header.0")}
    assert outlined(triaged(scanned(looks), sheet(2, corn="5 5 5 / 5"))) == ["corn.0.0", "corn.0.1", "corn.0.2"]


def test_correcting_a_number_reopens_its_look_alikes_where_they_matter():
    table = triaged(clearly_read(scanned(peanut="3 2", corn=". 2", macadamia="2")), sheet(2, corn=". 5 5"))
    assert outlined(table) == outlined(answered(table, "peanut.0.1", 2)) == []
    corrected = answered(table, "peanut.0.1", 5)
    assert outlined(corrected) == ["corn.0.1"] and doubt_at(corrected, "macadamia.0.0").alternatives == (5,)
    assert outlined(answered(table, "peanut.0.1", None))[:2] == ["corn.0.1", "macadamia.0.0"]


def test_questions_are_numbered_through_the_whole_game():
    looks = {"peanut.0.1": {3: 0.7, None: 0.3}}
    table = triaged(scanned(looks), scanned(looks, seat=2))
    assert [doubt.question for each in table.sheets for doubt in each.doubts] == [1, 2]


def test_a_clear_illegal_number_is_seen_first_and_accused_only_then():
    table = triaged(clearly_read(scanned(pine="/ 3 / 7")))
    assert (outlined(table), faults(table), doubt_at(table, "pine.1.0").reading) == (["pine.1.0", "pine.2.0"], [], 3)
    assert faults(confirmed(table)) == ["pine-mismatch"] and referee(confirmed(table)).status == "faults"
    assert referee(answered(table, "pine.1.0", 7)).all_verified


def test_answering_the_doubts_one_by_one_also_ends_a_check():
    table = triaged(scanned({"peanut.0.0": {3: 0.999, 5: 0.001}, "peanut.0.1": {3: 0.99, 5: 0.01}}))
    half = answered(table, "peanut.0.1", 3)
    assert (outlined(half), faults(half)) == (["peanut.0.0"], [])
    assert faults(answered(half, "peanut.0.0", 3)) == ["peanut-equal-neighbour"]


def test_empty_thick_boxes_accuse_nobody_before_the_corn_was_seen():
    table = triaged(clearly_read(scanned(corn=". 2", boxes="")))
    assert (outlined(table), faults(table), faults(confirmed(table))) == (["corn.0.1"], [], ["corn-header"])


def test_the_rules_do_not_hide_an_illegal_number_that_is_really_likely():
    table = triaged(scanned({"pine.1.0": {9: 0.975, 4: 0.024, 7: 0.001}}, pine="/ / 7"))
    assert outlined(table) == ["pine.1.0"] and doubt_at(table, "pine.1.0").reading == 9


@pytest.mark.parametrize(
    ("claimed", "asked"),
    [
        ({}, ["peanut.0.1"]),
        ({"peanut": 1}, ["peanut.0.1"]),
        ({"peanut": 1, "almonds": 0}, []),
        ({"total": 1}, []),
        ({"total": 2}, ["claimed.total.0", "peanut.0.1"]),
    ],
)
def test_own_sums_that_agree_vouch_for_what_could_only_change_them(claimed, asked):
    table = triaged(clearly_read(scanned({"peanut.0.1": MARK}, peanut="/ 4", claimed=claimed)))
    assert (outlined(table), faults(table)) == (asked, [])


def test_an_own_sum_that_differs_is_a_mismatch_until_it_agrees_or_was_seen():
    table = triaged(clearly_read(scanned(peanut=". 3 / 4", claimed={"peanut": 1})))
    assert (doubt_at(table, "claimed.peanut.0").reason, faults(table)) == (Reason.MISMATCH, [])
    assert referee(answered(table, "peanut.0.1", None)).all_verified
    for seen in (confirmed(table), answered(table, "claimed.peanut.0", 1)):
        assert (referee(seen).status, faults(seen)) == ("final", ["claimed-score"])


def test_a_majority_that_differs_goes_when_the_rivals_corn_is_corrected():
    rival = clearly_read(scanned(seat=2, corn=". 2 2"))
    table = triaged(clearly_read(scanned(corn=". 2", claimed={"majority": 3})), rival)
    assert (outlined(table), outlined(table, 2)) == (["claimed.majority.0"], [])
    assert referee(with_doubts(table.with_sheet(rival.answered({box("corn.0.1"): 5})))).all_verified


def test_an_unclear_own_sum_neither_vouches_nor_is_called_wrong():
    unclear = {"claimed.total.0": {7: 0.9, 1: 0.1}}
    assert referee(triaged(scanned(unclear, peanut="/ 4"))).all_verified
    assert outlined(triaged(scanned({**unclear, "peanut.0.1": MARK}, peanut="/ 4"))) == ["peanut.0.1"]


@pytest.mark.parametrize("seen", [{None: 0.01}, {1: 0.9999}], ids=["illegible", "one digit of two"])
def test_two_digits_in_one_box_are_reported_as_not_read(seen):
    verdict = referee(triaged(scanned({"claimed.almonds.0": seen}, peanut="1 2", pine="7 / 7 7 / 7 7")))
    assert verdict.all_verified and [note.key for note in verdict.notes] == ["notes.sums_unread"]


def test_a_doubt_from_an_earlier_release_is_still_asked_as_it_was():
    old = Doubt(box("peanut.0.1"), 3, 0.95, (13,), Reason.CROSSED_OUT)
    assert triaged(sheet(peanut=". 3", doubts=(old,))).sheets[0].doubts == (old._replace(question=1),)


@pytest.mark.parametrize("seed", range(30))
def test_doubts_are_stable_and_true_answers_end_them(seed):
    rng, true = Random(seed), seeded_game(SMALL, 2, seed, "greedy")
    table = true
    for written in true.sheets:
        looks = {}
        for each in rng.sample([*SMALL.cells, *(each for each in written.values if each not in SMALL.cells)], 8):
            sure, right = rng.choice([0.3, 0.6, 0.95]), written.values.get(each)
            wrong = rng.choice([value for value in (None, 1, 3, 6) if value != right])
            looks[each.field] = dict(sorted({right: sure, wrong: 1 - sure}.items(), key=lambda look: -look[1]))
        blurred = scanned(looks, written.seat)
        read = written.with_values({each: blurred.values.get(each) for each in blurred.evidence})
        table = table.with_sheet(replace(read, evidence=blurred.evidence, origin=blurred.origin))
    for _ in range(17):
        table = with_doubts(table)
        assert with_doubts(table) == table
        if not (asking := [each for each in table.sheets if each.doubts]):
            break
        at = asking[0].doubts[0].box
        table = table.with_sheet(asking[0].answered({at: true.sheets[asking[0].seat - 1].values.get(at)}))
    verdicts = referee(table), referee(true)
    assert not verdicts[0].provisional
    assert [player.score.total for player in verdicts[0].players] == [each.score.total for each in verdicts[1].players]


@pytest.mark.parametrize("field", ["corn.0.1", "pine.2.0", "dice.1.0", "claimed.total.0"])
@pytest.mark.parametrize("look", [{99: 1.0}, {3: 0.0}, {3: 1.0, 5: 1.0}])
def test_likelihoods_that_someone_edited_into_nonsense_do_no_harm(field, look):
    table = triaged(scanned({field: look}))
    (read, _), at = table.sheets, box(field)
    assert with_doubts(table) == table and (read.uncertain or read.values.get(at) in (None, *look))


def test_a_changed_rule_option_infers_the_boxes_again():
    read = scanned({"pine.0.0": {7: 0.6, None: 0.4}}, pine="/ / 7")
    strict = triaged(read)
    lenient = with_doubts(replace(strict, options=strict.options._replace(pine_gaps="yes")))
    assert [each.sheets[0].values.get(box("pine.0.0")) for each in (strict, lenient)] == [None, 7]
    assert lenient.sheets == triaged(read, pine_gaps="yes").sheets


def test_the_rules_never_overrule_a_corn_number_unseen_where_that_scores():
    looks = {"corn.0.1": {3: 0.9995}, "corn.1.0": {3: 0.9995}, "corn.0.0": {12: 0.9, 3: 0.1}}
    table = with_doubts(game(scanned(looks), sheet(2, corn=". 3\n3")))
    assert (table.sheets[0].values[box("corn.0.0")], outlined(table)) == (3, ["corn.0.0"])
