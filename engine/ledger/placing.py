"""Which of a table's games a sheet is from. Where that is in doubt, the sheet is placed with a question."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import NamedTuple

from .. import thresholds


class TableGame(NamedTuple):
    """One of a table's games, as a new sheet finds it."""

    seats: Collection[int]  # as printed on its sheets
    since: timedelta  # its last sheet came; negative if the clock has gone back
    has_the_sheet: bool = False  # the new sheet is another photo of one of its own
    may_be_over: bool = True  # its sheets show a whole game
    is_closed: bool = False
    was_left: bool = False  # someone has asked for a new game since


class Placement(NamedTuple):
    game: int | None  # its place among the table's games; None for the next game
    is_asked: bool = False


def place(games: Sequence[TableGame], seat: int | None) -> Placement:
    """Places a sheet among a table's games, which come oldest first. A typed sheet has no printed seat."""
    if known := [index for index, game in enumerate(games) if game.has_the_sheet]:
        return Placement(known[-1])
    if not games:
        return Placement(None)
    last, here = games[-1], len(games) - 1
    is_open = not (last.is_closed or last.was_left or last.since > thresholds.LONGEST_PAUSE)
    is_soon = last.since < thresholds.SHORTEST_GAME
    if seat is None:
        return Placement(here if is_open else None)
    if seat in last.seats:  # the next game, or else another table or a photocopy
        if is_open and (is_soon or not last.may_be_over):
            return Placement(here, is_asked=True)
        return Placement(None, is_asked=is_soon and not last.was_left)
    if is_open:
        return Placement(here, is_asked=last.may_be_over and not is_soon)
    # Late for that game, or the first of the next.
    return Placement(None, is_asked=is_soon if last.was_left else last.since < thresholds.LATEST_SHEET)
