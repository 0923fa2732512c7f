"""Facts about sheets written as text, so that a ledger's tests read like an evening at the table."""

from dataclasses import replace
from itertools import count

from farmster.engine.ledger import facts
from farmster.engine.ledger.ledger import Ledger
from farmster.engine.messages import ErrorCode, message
from farmster.engine.rules.game import Problem
from farmster.engine.rules.sheet import DiceLog, Doubt, Origin, Reason

from .sheets import SMALL, box, sheet

# Four legal sheets, worth 14, 8, 10 and 16 points before majorities.
ANA = {"peanut": "1 2 1 / 2 @ 2 / 1 3", "macadamia": "1 2 3", "corn": ". 1", "boxes": "1"}
BO = {"peanut": ". 5 4 / 5 @ 6", "pine": "/ . 8 / 7 8", "corn": ". 2", "boxes": "2"}
CY = {"peanut": "6 4 / 3", "corn": "3 3 3 / 3 @ 3", "boxes": "3"}
DI = {"peanut": "3 6 5 / 4 @ 1", "pine": "9 / 9 / 9", "corn": "1 1 1 / 1", "boxes": "1"}

_ids = count()


def did(kind, *values, **named):
    return kind(f"fact{next(_ids)}", *values, **named)


def photo(name, seat, written=None, quality=1.0, doubts=(), retake_of=None, board=SMALL, **origin):
    """Its name is its source, its fact's id, and so its sheet's."""
    read = sheet(
        seat,
        doubts=doubts,
        origin=Origin(name, seat, quality, **origin),
        **{"boxes": "", "rounds": 5, **(written or {})},
    )
    return facts.BoardRead(name, board, read, retake_of)


def misread(fact, **changes):
    """`peanut_0_0=4`."""
    return replace(fact, sheet=fact.sheet.with_values({box(key.replace("_", ".")): n for key, n in changes.items()}))


def covered(fact, field):
    hidden = (Doubt(box(field), None, 0.0, (), Reason.HIDDEN),)
    return replace(fact, sheet=replace(fact.sheet.with_values({box(field): None}), doubts=hidden))


def blurred(name="blurred", seat=None, **more):
    return facts.PhotoRefused(name, Problem(name, ErrorCode.POOR_PHOTO, message("photos.blurred"), seat), **more)


def tracker(name, players, **dice):
    """`seat1="123456123 ..."`."""
    logs = tuple(DiceLog(int(seat[-1])).joined(sheet(dice=log)) for seat, log in dice.items())
    return facts.TrackerRead(name, Origin(name, players, 1.0), logs)


def answer(name, field, value):
    return did(facts.BoxAnswered, name, (box(field),), value)


def typed(name, written):
    numbers = sheet(**written).values
    return [facts.SheetTyped(name), *(did(facts.BoxAnswered, name, (at,), n) for at, n in numbers.items())]


def at_a_table(*happened):
    return Ledger(SMALL, asks=True).with_facts(*happened)


def scanned(*happened):
    return Ledger(SMALL).with_facts(*happened)


def choose(ledger, choice):
    """Answers the first open question."""
    return ledger.with_facts(did(facts.QuestionAnswered, ledger.game.questions[0].id, choice))


def seated(ledger):
    return {each.seat: each.origin.source or each.origin.id for each in ledger.game.sheets}


def topics(ledger):
    return [question.topic for question in ledger.game.questions]


def notes(ledger):
    return [note.key for note in ledger.verdict.notes]
