"""Sheets with open boxes, as the scanner would leave them."""

from dataclasses import replace

import numpy as np

from farmster.engine.ledger.answers import as_shown
from farmster.engine.rules.sheet import Evidence, Look, Origin, Reason
from farmster.engine.verdict.plain import with_doubts
from farmster.scanner.reader.ink import Ink
from farmster.scanner.reader.inputs import BLANK
from farmster.scanner.reader.networks import NetworkOutput

from .sheets import box, game, sheet

COVERED = {None: 0.3}
MARK = {None: 0.9, 1: 0.05, 4: 0.05}
RIVAL = sheet(2, peanut=". 1")


def scanned(likelihoods=(), seat=1, **parts):
    """`likelihoods={"pine.2.0": {7: 0.6, 9: 0.4}}`. Each such box holds its first value."""
    evidence = {
        box(field): Evidence(
            tuple(seen.items()),
            Reason.HIDDEN if seen is COVERED else Reason.UNCLEAR,
            Look.MARK if seen is MARK else Look.PLAIN,
        )
        for field, seen in dict(likelihoods).items()
    }
    read = sheet(seat, origin=Origin(f"{seat}.jpg", seat), **{"rounds": 5, **parts})
    return replace(read.with_values({at: seen.likelihoods[0][0] for at, seen in evidence.items()}), evidence=evidence)


def clearly_read(read):
    """With the evidence of a clear photo for each box that has none, so that no person has seen any."""
    clear = {at: Evidence(((value, 0.9999),)) for at, value in read.values.items()}
    return replace(read, evidence=clear | dict(read.evidence))


def triaged(first, *others, **options):
    return with_doubts(game(first, *(others or [RIVAL]), **options))


def outlined(table, seat=1):
    return [doubt.box.field for doubt in table.sheets[seat - 1].doubts]


def doubt_at(table, field):
    return next(doubt for doubt in table.sheets[0].uncertain if doubt.box == box(field))


def answered(table, field, value):
    return with_doubts(table.with_sheet(table.sheets[0].answered({box(field): value})))


def confirmed(table, seat=1):
    """After "That's right"."""
    read = table.sheets[seat - 1]
    return with_doubts(table.with_sheet(read.answered(as_shown(read), corrects=False)))


def network_output(logits, embeddings, darkness=None):
    """For boxes that are all written with one pen, and none corrected."""
    ones = np.ones(len(logits))
    ink = Ink(0.5 * (logits.argmax(axis=1) != BLANK) if darkness is None else darkness, 0 * ones, ones < 0)
    return NetworkOutput(logits, -9 * ones, embeddings, logits, ink)
