from unittest.mock import patch

import pytest

from farmster.engine import thresholds
from farmster.engine.inference.posterior import estimate_zones
from farmster.engine.options import Options
from support.evidence import COVERED, answered, doubt_at, scanned, triaged
from support.sheets import SMALL, box

FAULTLESS = {"SLIP": 1e-9}


def chance(read, field, value, priors=FAULTLESS, **options):
    with patch.multiple(thresholds, **priors):
        estimates = estimate_zones(SMALL, Options(**options), read)
    return estimates[box(field)].posterior[value]


def test_a_pine_column_is_solved_as_one_number():
    read = scanned({"pine.2.0": {9: 0.6, 7: 0.4}, "pine.1.0": {9: 0.6, 7: 0.4}, "pine.0.0": {7: 0.9, 9: 0.1}})
    assert chance(read, "pine.2.0", 7) == pytest.approx(0.4 * 0.4 * 0.9 / (0.4 * 0.4 * 0.9 + 0.6 * 0.6 * 0.1), abs=1e-3)


def test_a_column_with_gaps_still_has_one_number():
    read = scanned({"pine.0.0": {9: 0.6, 7: 0.4}}, pine="/ / 7")
    assert chance(read, "pine.0.0", 7, pine_gaps="yes") > 0.999


def test_a_macadamia_lies_between_its_neighbours():
    read = scanned({"macadamia.0.1": {1: 0.5, 9: 0.3, 7: 0.2}}, macadamia="4 . 8")
    assert chance(read, "macadamia.0.1", 7) > 0.999


def test_a_corn_patch_and_its_thick_box_are_solved_together():
    looks = {"corn.0.1": {3: 0.7, 5: 0.3}, "corn.0.0": {3: 0.6, 5: 0.4}, "corn_header.1": {5: 0.9, 3: 0.1}}
    read = scanned(looks, corn="/ / . 2", boxes="2")
    five, three = 0.3 * 0.4 * 0.9, 0.7 * 0.6 * 0.1
    for field in looks:
        assert chance(read, field, 5) == pytest.approx(five / (five + three), abs=1e-3)


def test_corn_that_need_match_only_one_neighbour_may_match_either():
    read = scanned({"corn.0.0": {1: 0.5, 2: 0.3, 3: 0.2}}, corn=". 2 / 3")
    assert chance(read, "corn.0.0", 2, corn_match="any") == pytest.approx(0.6, abs=0.01)


def test_two_patches_that_one_slip_joined_keep_their_own_numbers():
    read = scanned({"corn.2.1": {5: 0.9, 3: 0.1}}, corn="3 3 3 / 3 . 3 / 5 5 .", boxes="3 5").with_values(
        {box("corn.2.2"): 5}
    )
    assert chance(read, "corn.2.1", 5, {"SLIP": thresholds.SLIP}) > 0.99


def test_a_peanut_differs_from_its_neighbours_and_theirs_count_too():
    read = scanned({"peanut.0.1": {2: 0.5, 3: 0.5}, "peanut.0.0": {2: 0.6, 4: 0.4}}, peanut="/ 4")
    assert chance(read, "peanut.0.1", 3) > 0.999


def test_a_faint_cell_that_joins_others_to_the_hamster_is_written():
    read = scanned({"peanut.0.1": {None: 0.8, 2: 0.2}}, peanut="5")
    assert doubt_at(triaged(read), "peanut.0.1").reading == 2


@pytest.mark.parametrize(
    ("parts", "field", "offers"),
    [
        ({"pine": "7 / . / 7"}, "pine.1.0", (7, None)),
        ({"pine": "/ / 7"}, "pine.1.0", (None, 7)),
        ({"macadamia": "4 . 5"}, "macadamia.0.1", (5, 4, None)),
        ({"corn": ". 3", "boxes": "3"}, "corn.0.0", (None, 3)),
    ],
)
def test_a_covered_box_is_guessed_from_what_could_be_there(parts, field, offers):
    doubt = doubt_at(triaged(scanned({field: COVERED}, **parts)), field)
    assert doubt.reading == offers[0] and set(offers[1:]) <= set(doubt.alternatives)


def test_an_answer_is_fed_back_to_the_rest_of_its_row():
    table = triaged(scanned({"macadamia.0.0": {2: 0.8, 7: 0.2}, "macadamia.0.1": {4: 0.8, 9: 0.2}}))
    assert doubt_at(table, "macadamia.0.1").reading == 4
    assert doubt_at(answered(table, "macadamia.0.0", 7), "macadamia.0.1").reading == 9


def test_an_answer_is_evidence_for_a_box_of_the_same_shape():
    looks = {"peanut.0.1": {2: 0.7, 1: 0.3}, "peanut.2.1": {2: 0.7, 1: 0.3}}
    before = triaged(scanned(looks))
    confidences = [doubt_at(each, "peanut.2.1").confidence for each in (before, answered(before, "peanut.0.1", 5))]
    assert confidences[1] < confidences[0] - 0.1


def test_a_cancelled_corn_cell_that_alone_could_join_another_is_asked_about():
    looks = {"corn.0.1": {None: 0.997, 6: 0.003}, "corn.0.0": {6: 0.996, 5: 0.004}}
    table = triaged(scanned(looks, boxes="6"))
    last = table.sheets[0].doubts[-1]
    assert (last.box.field, last.alternatives[0]) == ("corn.0.1", 6)
