"""Marks that once changed a total with no question."""

from dataclasses import replace

import pytest

from farmster.engine.rules.sheet import Evidence, Mark, Reason, Shape
from support.evidence import answered, questions, scanned, triaged
from support.sheets import box

CROSS, ONE = Mark(Shape.CROSS, ((1, 0.6), (4, 0.1))), Mark(Shape.STROKE, ((1, 1.0),))


def marked(marks, **parts):
    """`marks={"macadamia.0.0": (likelihoods, mark)}`"""
    evidence = {box(at): Evidence(tuple(seen.items()), Reason.UNCLEAR, mark=mark) for at, (seen, mark) in marks.items()}
    return replace(scanned(**parts), evidence=evidence).before_inference()


@pytest.mark.parametrize(
    "ones",
    [(0.13, 0.003, 0.6), (0.52, 0.01, 0.004), (0.996, 0.992, 0.004)],
    ids=["the last is barely read", "the first is", "only the last seems cancelled"],
)
def test_a_line_through_a_row_is_asked_about_wherever_it_hides_the_almond(ones):
    row = {f"macadamia.0.{column}": ({1: p, None: 1 - p}, CROSS) for column, p in enumerate(ones)}
    (asked,) = questions(triaged(marked(row)))
    assert "macadamia.0.2" in asked


def test_one_cancelled_number_at_the_end_of_a_plain_row_is_a_slip():
    assert not questions(triaged(marked({"macadamia.0.2": ({None: 0.999}, CROSS)}, macadamia="1 1")))


def test_once_slashes_are_said_to_be_empty_an_upright_one_is_asked_about_too():
    strokes = {"corn.0.1": ONE._replace(slant=30), "corn.1.0": ONE._replace(slant=35), "peanut.0.1": ONE}
    table = triaged(marked({at: ({1: 0.9999}, mark) for at, mark in strokes.items()}))
    assert questions(table) == ["corn.0.1 corn.1.0"]
    assert questions(answered(table, "corn.0.1", None)) == ["peanut.0.1"]
