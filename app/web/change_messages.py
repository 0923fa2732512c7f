"""Each change in a sentence, for the phone that made it and for the others. It is kept with the change's first fact."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from ...engine.ledger import facts
from ...engine.ledger.ledger import Ledger
from ...engine.rules.board import Bilingual
from ...engine.rules.game import Topic
from ...engine.rules.sheet import Sheet
from ...templates.words import Words
from ..views.sentences import boxes_name, player_name, value_name
from .wording import PageWords

_MOST_LISTED = 8


class Change(NamedTuple):
    id: str
    text: str
    good: bool = True


def change_of(words: Words, ledger: Ledger, step: str) -> Change:
    """Describes one step of a ledger. Its text is empty for what nobody did, such as opening a saved game."""
    found = [fact for fact in ledger.facts if step in (fact.step, fact.id)]
    kept = dict.fromkeys(fact.said.in_language(words.lang) for fact in found if fact.said)
    is_photo = any(
        isinstance(fact, facts.BoardRead) and not fact.was_moved for fact in found
    )  # its player may have a new name
    text = " ".join(kept) if kept and not is_photo else change_message(words, ledger, found)  # release 1.1 kept none
    return Change(step, text, not all(isinstance(fact, facts.PhotoRefused) for fact in found))


def in_both(say: Callable[[Words], str]) -> Bilingual:
    return Bilingual(*(say(PageWords(lang)) for lang in Bilingual._fields))


def latest_change(words: Words, ledger: Ledger) -> Change | None:
    return next(_changes(words, ledger, ledger.facts[-1:]), None)


def recent_changes(words: Words, ledger: Ledger) -> list[Change]:
    """Lists the changes that can be undone, newest first."""
    return list(islice(_changes(words, ledger, ledger.in_force), _MOST_LISTED))


def _changes(words: Words, ledger: Ledger, happened: Sequence[facts.Fact]) -> Iterator[Change]:
    changes = (change_of(words, ledger, step) for step, _ in groupby(reversed(happened), lambda fact: fact.step))
    return (change for change in changes if change.text)


def printout_name(words: Words, ledger: Ledger, fact: facts.Fact) -> str | None:
    if isinstance(fact, facts.BoardRead):
        sheet = sheet_of(ledger, fact.id) or fact.sheet
        # Until someone says what it is, a second board of one seat only borrows another seat, and that seat's name.
        asked = (each.about[-1].id for each in ledger.game.questions if each.topic is Topic.SAME_SEAT)
        return player_name(words, fact.sheet if sheet.origin.id in asked else sheet)
    return words("terms.tracker") if isinstance(fact, facts.TrackerRead) else None


def change_message(words: Words, before: Ledger, step: Sequence[facts.Fact]) -> str:
    if read := [name for fact in step if (name := printout_name(words, before, fact))]:
        return words("changes.read", sheets=tuple(read))
    match fact := next(iter(step), None):
        case facts.BoxAnswered() | facts.NameGiven() | facts.SeatChosen() | facts.SheetRemoved() | facts.Ruled():
            return _about_a_sheet(words, before, fact)
        case facts.Checked() if sheet := sheet_of(before, fact.sheet):
            return words("check.done", name=player_name(words, sheet))
        case facts.PhotoRefused():
            return words("changes.refused")
        case facts.TablesMixed():
            return words("changes.mixed")
        case facts.SheetTyped():
            return words("changes.typed")
        case facts.TrackerRemoved():
            return words("changes.removed", name=words("terms.tracker"))
        case facts.BoardChosen():
            return words("changes.set", what=words("web.board"), value=fact.board.name)
        case facts.OptionSet():
            option = f"options.{fact.option}"
            return words("changes.set", what=words(option), value=words(f"{option}_{fact.setting}"))
        case facts.PlayersSet() | facts.SamePlayers():
            count = words("web.n_players", n=fact.players) if fact.players else words("web.not_known")
            return words("changes.set", what=words("web.players"), value=count)
        case facts.TitleGiven() if fact.title:
            return words("changes.set", what=words("history.game_name"), value=fact.title)
        case facts.TitleGiven():
            return words("changes.untitled")
        case facts.Stopped():
            return words("verdict.stopped", rounds=fact.rounds, of=before.game.board.rounds)
        case facts.QuestionAnswered():
            if fact.question == Topic.EVERYONE:
                return words("changes.everyone", n=len(before.game.played_seats))
            asked = (each for each in before.game.questions if each.id == fact.question)
            return next((words("changes.answered", choice=each.label(fact.choice)) for each in asked), "")
        case facts.Undone() if any(hold.id == fact.fact for hold, _ in before.held):
            return words("changes.corrected")
        case facts.Undone():
            return words("changes.undone", what=change_of(words, before, fact.fact).text)
    return ""


def _about_a_sheet(
    words: Words,
    before: Ledger,
    fact: facts.BoxAnswered | facts.NameGiven | facts.SeatChosen | facts.SheetRemoved | facts.Ruled,
) -> str:
    if (sheet := sheet_of(before, fact.sheet)) is None:
        return ""
    name = player_name(words, sheet)
    match fact:
        case facts.BoxAnswered():
            value = value_name(words, fact.boxes[0], fact.value)
            return words("changes.box", name=name, where=boxes_name(words, fact.boxes), value=value)
        case facts.NameGiven():
            return words("changes.named" if fact.name else "changes.unnamed", old=name, name=fact.name)
        case facts.SeatChosen():
            others = (each for each in before.game.sheets if each.seat == fact.seat != sheet.seat)
            swaps = (words("changes.swapped", name=name, other=player_name(words, each)) for each in others)
            return next(swaps, words("changes.seated", name=name, seat=fact.seat))
        case facts.Ruled():
            return words(f"changes.ruled_{fact.ruling}", name=name)
    return words("changes.removed", name=name)


def sheet_of(ledger: Ledger, sheet_id: str) -> Sheet | None:
    ids = (sheet_id, ledger.sheet_id(sheet_id) or sheet_id)
    return next((each for each in ledger.game.sheets if each.origin.id in ids), None)
