"""Each change in a sentence, for the phone that made it and for the others."""

from dataclasses import replace
from typing import NamedTuple

from ...engine.ledger import facts
from ...engine.ledger.ledger import Ledger
from ...engine.rules.sheet import Sheet
from ...templates.words import Words
from ..views.sentences import boxes_name, player_name, value_name

_MOST_LISTED = 8


class Change(NamedTuple):
    id: str
    text: str
    good: bool = True


def step_of(fact: facts.Fact) -> str:
    """The facts of one upload make one change."""
    return fact.id.partition(".")[0]


def change_message(words: Words, ledger: Ledger, step: str) -> str:
    """Empty for what nobody did, such as opening a saved game."""
    found = [fact for fact in ledger.facts if step_of(fact) == step]
    if read := [name for fact in found if (name := printout_name(words, fact))]:
        return words("changes.read", sheets=tuple(read))
    return _sentence(words, ledger, found[0]) if found else ""


def latest_change(words: Words, ledger: Ledger) -> Change | None:
    step = step_of(ledger.facts[-1]) if ledger.facts else ""
    good = not all(isinstance(fact, facts.PhotoRefused) for fact in ledger.facts if step_of(fact) == step)
    return Change(step, text, good) if (text := change_message(words, ledger, step)) else None


def recent_changes(words: Words, ledger: Ledger) -> list[Change]:
    """Those that can be undone, newest first."""
    steps = list(dict.fromkeys(map(step_of, reversed(ledger.in_force))))[:_MOST_LISTED]
    return [Change(step, text) for step in steps if (text := change_message(words, ledger, step))]


def printout_name(words: Words, fact: facts.Fact) -> str | None:
    if isinstance(fact, facts.BoardRead):
        return words("terms.seat", seat=fact.sheet.seat)
    return words("terms.tracker") if isinstance(fact, facts.TrackerRead) else None


def _sentence(words: Words, ledger: Ledger, fact: facts.Fact) -> str:
    match fact:
        case facts.BoxAnswered() | facts.NameGiven() | facts.SeatChosen() | facts.SheetRemoved():
            return _about_a_sheet(words, ledger, fact)
        case facts.PhotoRefused():
            return words("changes.refused", source=fact.problem.source)
        case facts.SheetTyped():
            return words("changes.typed")
        case facts.TrackerRemoved():
            return words("changes.removed", name=words("terms.tracker"))
        case facts.BoardChosen():
            return words("changes.set", what=words("web.board"), value=fact.board.name)
        case facts.OptionSet():
            option = f"options.{fact.option}"
            return words("changes.set", what=words(option), value=words(f"{option}_{fact.setting}"))
        case facts.PlayersSet():
            count = words("web.n_players", n=fact.players) if fact.players else words("web.not_known")
            return words("changes.set", what=words("web.players"), value=count)
        case facts.TitleGiven() if fact.title:
            return words("changes.set", what=words("history.game_name"), value=fact.title)
        case facts.TitleGiven():
            return words("changes.untitled")
        case facts.QuestionAnswered():
            asked = (each for each in _before(ledger, fact).game.questions if each.id == fact.question)
            return next((words("changes.answered", choice=each.label(fact.choice)) for each in asked), "")
        case facts.Undone():
            return words("changes.undone", what=change_message(words, _before(ledger, fact), fact.fact))
    return ""


def _about_a_sheet(
    words: Words, ledger: Ledger, fact: facts.BoxAnswered | facts.NameGiven | facts.SeatChosen | facts.SheetRemoved
) -> str:
    """Boxes are the usual change, so for them the game is not worked out again as it was."""
    then = ledger if isinstance(fact, facts.BoxAnswered) and sheet_of(ledger, fact.sheet) else _before(ledger, fact)
    sheet = sheet_of(then, fact.sheet)
    if sheet is None:
        return ""
    name = player_name(words, sheet)
    match fact:
        case facts.BoxAnswered():
            value = value_name(words, fact.boxes[0], fact.value)
            return words("changes.box", name=name, where=boxes_name(words, fact.boxes), value=value)
        case facts.NameGiven():
            return words("changes.named" if fact.name else "changes.unnamed", old=name, name=fact.name)
        case facts.SeatChosen():
            others = (each for each in then.game.sheets if each.seat == fact.seat != sheet.seat)
            swaps = (words("changes.swapped", name=name, other=player_name(words, each)) for each in others)
            return next(swaps, words("changes.seated", name=name, seat=fact.seat))
    return words("changes.removed", name=name)


def sheet_of(ledger: Ledger, sheet_id: str) -> Sheet | None:
    lasting_id = ledger.sheet_id(sheet_id)
    return next((each for each in ledger.game.sheets if lasting_id and each.origin.id == lasting_id), None)


def _before(ledger: Ledger, fact: facts.Fact) -> Ledger:
    return replace(ledger, facts=ledger.facts[: [each.id for each in ledger.facts].index(fact.id)])
