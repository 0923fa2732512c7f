from dataclasses import replace
from random import Random

import pytest

from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.sheet import Doubt, Reason
from farmster.engine.verdict.questions import with_questions
from farmster.engine.verdict.referee import referee
from support.evidence import COVERED, answered, doubt_at, questions, scanned, triaged
from support.sheets import SMALL, box, game, sheet

THREE_OR_FIVE = {3: 0.7, 5: 0.3}


def faults(table):
    return [fault.code for fault in referee(table).players[0].violations]


def test_a_reading_on_which_nothing_depends_is_unsure_and_the_game_is_final():
    table = triaged(scanned({"peanut.0.1": THREE_OR_FIVE}))
    assert [(doubt.reading, doubt.alternatives) for doubt in table.sheets[0].unsure] == [(3, (5,))]
    assert referee(table).all_verified


def test_a_cell_that_may_be_empty_is_asked_about_only_if_it_scores():
    looks = {3: 0.7, None: 0.3}
    assert questions(triaged(scanned({"peanut.0.1": looks, "macadamia.0.0": looks}))) == ["peanut.0.1"]


@pytest.mark.parametrize(("rivals_corn", "asked"), [("3 3 / / 5 5", []), ("3 3 / / . 2", ["corn.0.1"])])
def test_a_corn_number_is_asked_about_only_if_it_moves_a_majority(rivals_corn, asked):
    assert questions(triaged(scanned({"corn.0.1": THREE_OR_FIVE}), sheet(2, corn=rivals_corn))) == asked


def test_a_missing_board_could_make_any_corn_number_matter():
    table = game(scanned({"corn.0.1": THREE_OR_FIVE}), sheet(2, corn="3 3 / / 5 5"))
    assert questions(with_questions(replace(table, expected_players=3))) == ["corn.0.1"]


def test_one_question_settles_a_patch_and_its_thick_box():
    looks = dict.fromkeys(["corn.0.0", "corn.0.1", "corn_header.0"], THREE_OR_FIVE)
    table = triaged(scanned(looks), sheet(2, corn="3 3 3"))
    assert questions(table) == [" ".join(looks)]
    settled = answered(table, "corn.0.1", 5)
    assert set(settled.sheets[0].values.values()) == {5} and referee(settled).all_verified


def test_one_question_settles_a_pine_column():
    table = triaged(scanned({f"pine.{row}.0": {1: 0.99, 7: 0.01} for row in range(3)}))
    assert (questions(table), faults(table)) == (["pine.0.0 pine.1.0 pine.2.0"], [])
    assert faults(answered(table, "pine.0.0", 1)) == ["value-range"] * 3


def test_questions_are_numbered_through_the_whole_game():
    looks = {"peanut.0.1": {3: 0.7, None: 0.3}}
    table = triaged(scanned(looks), scanned(looks, seat=2))
    assert [doubt.question for each in table.sheets for doubt in each.doubts] == [1, 2]


def test_a_fault_between_two_open_boxes_asks_about_the_likelier_misreading_first():
    table = triaged(scanned({"peanut.0.0": {3: 0.999, 5: 0.001}, "peanut.0.1": {3: 0.99, 5: 0.01}}))
    assert (questions(table), faults(table)) == (["peanut.0.1"], [])
    assert referee(answered(table, "peanut.0.1", 5)).all_verified
    confirmed = answered(table, "peanut.0.1", 3)
    assert questions(confirmed) == ["peanut.0.0"]
    assert faults(answered(confirmed, "peanut.0.0", 3)) == ["peanut-equal-neighbour"]


def test_an_illegal_number_that_is_really_likely_is_asked_about():
    table = triaged(scanned({"pine.1.0": {9: 0.975, 4: 0.024, 7: 0.001}}, pine="/ / 7"))
    assert questions(table) == ["pine.1.0"] and doubt_at(table, "pine.1.0").offers[:2] in ((7, 9), (9, 7))


@pytest.mark.parametrize(("own_sum", "asked"), [(None, []), (1, []), (2, ["peanut.0.1"])])
def test_an_own_sum_chooses_what_to_ask_and_changes_no_reading(own_sum, asked):
    read = scanned({"peanut.0.1": {None: 0.998, 3: 0.002}}, peanut="/ 4", claimed={"peanut": own_sum})
    table = triaged(read)
    assert (questions(table), table.sheets[0].values, faults(table)) == (asked, read.values, [])


def test_an_unclear_own_sum_is_neither_asked_about_nor_called_wrong():
    assert referee(triaged(scanned({"claimed.peanut.0": {7: 0.9, 1: 0.1}}, peanut="/ 4"))).all_verified


def test_a_covered_cell_is_asked_about_unless_nothing_can_be_there():
    table = triaged(scanned({"macadamia.0.0": COVERED, "pine.0.0": COVERED}))
    assert questions(table) == ["macadamia.0.0"]


def test_a_doubt_from_an_earlier_release_is_still_asked_as_it_was():
    old = Doubt(box("peanut.0.1"), 3, 0.95, (13,), Reason.CROSSED_OUT)
    assert triaged(sheet(peanut=". 3", doubts=(old,))).sheets[0].doubts == (old._replace(question=1),)


@pytest.mark.parametrize("seed", range(30))
def test_question_selection_is_stable_and_true_answers_end_it(seed):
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
        table = with_questions(table)
        assert with_questions(table) == table
        if not (asking := [each for each in table.sheets if each.doubts]):
            break
        boxes = [doubt.box for doubt in asking[0].questions[0]]
        answer = dict.fromkeys(boxes, true.sheets[asking[0].seat - 1].values.get(boxes[0]))
        table = table.with_sheet(asking[0].settled(answer))
    verdicts = referee(table), referee(true)
    assert not verdicts[0].provisional
    assert [player.score.total for player in verdicts[0].players] == [each.score.total for each in verdicts[1].players]


@pytest.mark.parametrize("field", ["corn.0.1", "pine.2.0", "dice.1.0", "claimed.total.0"])
@pytest.mark.parametrize("look", [{99: 1.0}, {3: 0.0}, {3: 1.0, 5: 1.0}])
def test_likelihoods_that_someone_edited_into_nonsense_do_no_harm(field, look):
    table = triaged(scanned({field: look}))
    (read, _), at = table.sheets, box(field)
    assert with_questions(table) == table and (read.uncertain or read.values.get(at) in (None, *look))


def test_a_changed_rule_option_infers_the_boxes_again():
    read = scanned({"pine.0.0": {7: 0.6, None: 0.4}}, pine="/ / 7")
    strict = triaged(read)
    lenient = with_questions(replace(strict, options=strict.options._replace(pine_gaps="yes")))
    assert [each.sheets[0].values.get(box("pine.0.0")) for each in (strict, lenient)] == [None, 7]
    assert lenient.sheets == triaged(read, pine_gaps="yes").sheets
