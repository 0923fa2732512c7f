"""A question about boxes in words, with its answers."""

from collections.abc import Sequence

from ...engine.ledger.answers import values_meant
from ...engine.rules.boxes import Tick, enterable
from ...engine.rules.sheet import Doubt, Reason
from ...templates.words import Words
from .sentences import field_name, fields_name, value_name


def offers(doubt: Doubt) -> list[int | None]:
    """The answers to put on buttons, likeliest first."""
    if doubt.reason is Reason.BEHIND:
        return list(doubt.alternatives)  # the other answer is a new photo
    return [value for value in doubt.offers if value is None or value in enterable(doubt.box)]


def answer_name(words: Words, doubts: Sequence[Doubt], value: int | None) -> str:
    """`value` is the answer about the first of a question's doubts."""
    if (habit := doubts[0].habit) and value in offers(doubts[0]):
        return words("asking.marks_empty" if value is None else f"asking.{habit}_count", n=len(doubts))
    match doubts[0].reason:
        case Reason.UNTICKED:
            return words("asking.stopped" if value is None else "asking.played_on")
        case Reason.BEHIND:
            return words("asking.up_to_date")
        case Reason.CHANGED:
            meant = values_meant(doubts, doubts[0].box, value)
            names = [value_name(words, box, each) for box, each in meant.items()]
            return ", ".join(names) if any(meant.values()) else names[0]
    return value_name(words, doubts[0].box, value)


def question_sentence(words: Words, doubts: Sequence[Doubt]) -> str:
    """One sentence for the doubts that one answer settles."""
    first = doubts[0]
    if first.habit:
        question = words(f"asking.{first.habit}", n=len(doubts))
        return words("asking.habit", question=question, where=fields_name(words, doubts))
    if first.is_one_of_many:
        return words("asking.too_many", n=len(doubts), where=field_name(words, first.box))
    if first.reason is Reason.CHANGED:
        one, other = (answer_name(words, doubts, value) for value in (first.reading, *first.alternatives, None)[:2])
        return words("asking.changed", where=fields_name(words, doubts), one=one, other=other)
    if len(doubts) == 1:
        return doubt_sentence(words, first)
    return words("asking.shared", where=fields_name(words, doubts), choices=_choices(words, first))


def doubt_sentence(words: Words, doubt: Doubt) -> str:
    if doubt.reason is Reason.UNTICKED and isinstance(doubt.box, Tick):
        return words("asking.unticked", rounds=doubt.box.round - 1)
    if doubt.reason is Reason.BEHIND:
        return words("asking.behind")
    if doubt.reason is Reason.CONTRADICTED and doubt.alternatives:
        answer, seen = (value_name(words, doubt.box, value) for value in (doubt.reading, doubt.alternatives[0]))
        return words("asking.doubt_contradicted", where=field_name(words, doubt.box), answer=answer, seen=seen)
    crossed = "crossed" if doubt.reading is None else "corrected"
    key = {Reason.HIDDEN: "hidden", Reason.CROSSED_OUT: crossed}.get(doubt.reason, "unclear")
    where, reading = field_name(words, doubt.box), value_name(words, doubt.box, doubt.reading)
    return words(f"asking.doubt_{key}", where=where, reading=reading, choices=_choices(words, doubt))


def _choices(words: Words, doubt: Doubt) -> str:
    return " / ".join(value_name(words, doubt.box, value) for value in offers(doubt))
