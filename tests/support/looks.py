"""Sheets with open boxes, as the scanner would leave them."""

from dataclasses import replace

from farmster.engine.rules.sheet import Doubt, Origin, Reason, asked_with
from farmster.engine.verdict import questions

from .sheets import box, game, sheet

COVERED = {None: 0.3}
RIVAL = sheet(2, peanut=". 1")


def scanned(looks=(), seat=1, twins=(), **parts):
    """`looks={"pine.2.0": {7: 0.6, 9: 0.4}}`. Each such box holds its first value."""
    doubts = tuple(
        Doubt(
            box(field),
            next(iter(look)),
            next(iter(look.values())),
            (),
            Reason.HIDDEN if look is COVERED else Reason.UNCLEAR,
            looks=tuple(look.items()),
            twins=tuple(box(twin) for twin in twins if field in twins and twin != field),
        )
        for field, look in dict(looks).items()
    )
    read = sheet(seat, origin=Origin(f"{seat}.jpg", seat), **parts)
    return replace(read.with_values({doubt.box: doubt.reading for doubt in doubts}), doubts=doubts)


def triaged(first, *others, **options):
    return triage(game(first, *(others or [RIVAL]), **options))


def questions(table, seat=1):
    """The fields of each question."""
    asking = table.sheets[seat - 1]
    shared = dict.fromkeys(asked_with(asking, doubt.box) for doubt in asking.doubts)
    return [" ".join(each.field for each in boxes) for boxes in shared]


def doubt_at(table, field):
    return next(doubt for doubt in table.sheets[0].uncertain if doubt.box == box(field))


def answered(table, field, value):
    first = table.sheets[0]
    return triage(table.with_sheet(first.settled(dict.fromkeys(asked_with(first, box(field)), value))))
