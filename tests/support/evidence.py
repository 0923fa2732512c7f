"""Sheets with open boxes, as the scanner would leave them."""

from dataclasses import replace

import numpy as np

from farmster.engine.rules.sheet import Evidence, Origin, Reason, question_about
from farmster.engine.verdict.questions import with_questions
from farmster.scanner.reader.networks import NetworkOutput
from farmster.scanner.reader.pen import Strokes

from .sheets import box, game, sheet

COVERED = {None: 0.3}
RIVAL = sheet(2, peanut=". 1")


def scanned(likelihoods=(), seat=1, similar=(), **parts):
    """`likelihoods={"pine.2.0": {7: 0.6, 9: 0.4}}`. Each such box holds its first value."""
    evidence = {
        box(field): Evidence(
            tuple(seen.items()),
            Reason.HIDDEN if seen is COVERED else Reason.UNCLEAR,
            tuple(box(other) for other in similar if field in similar and other != field),
        )
        for field, seen in dict(likelihoods).items()
    }
    read = sheet(seat, origin=Origin(f"{seat}.jpg", seat), **parts)
    return replace(read.with_values({at: seen.likelihoods[0][0] for at, seen in evidence.items()}), evidence=evidence)


def triaged(first, *others, **options):
    return with_questions(game(first, *(others or [RIVAL]), **options))


def questions(table, seat=1):
    """The fields of each question."""
    return [" ".join(doubt.box.field for doubt in question) for question in table.sheets[seat - 1].questions]


def doubt_at(table, field):
    return next(doubt for doubt in table.sheets[0].uncertain if doubt.box == box(field))


def answered(table, field, value):
    first = table.sheets[0]
    boxes = [doubt.box for doubt in question_about(first, box(field))] or [box(field)]
    return with_questions(table.with_sheet(first.settled(dict.fromkeys(boxes, value))))


def network_output(logits, embeddings):
    """For boxes that are all written with one pen, and none corrected."""
    ones = np.ones(len(logits))
    return NetworkOutput(logits, -9 * ones, embeddings, logits, Strokes(ones, 0 * ones, ones))
