"""A photo's way into a game, from top to bottom: find its sheet, merge it or add it, and forget what it replaces."""

from dataclasses import replace

from ..rules.board import SEATS
from ..rules.boxes import NAME
from ..rules.game import Topic
from ..rules.sheet import Sheet
from .facts import BoardRead, PhotoRefused, TrackerRead
from .retakes import is_same_printout, is_surely_typed_from, photographed, retaken
from .state import GameState, SheetRecord, player_count, tracker_of


def add_board(state: GameState, fact: BoardRead) -> None:
    """Brings the photo of a board into the game: as a retake, as the paper behind a typed sheet, or as a new sheet."""
    if any(fact.id in record.ids for record in state.records):  # the very photo that a saved game was read from
        return
    new, meant = _as_read(fact), state.find(fact.retake_of)
    if old := state.photographed_before(new.sheet, fact.board):
        _absorb(old, new, retaken(old.sheet, new.sheet, is_meant=old is meant, is_in_order=state.asks))
    elif old := next((each for each in state.records if _was_typed_from(each, new)), None):
        _absorb(old, new, photographed(old.sheet, new.sheet))
    else:
        if meant and not meant.sheet.is_blank and meant.sheet.origin.printed in (None, fact.sheet.origin.printed):
            new.would_replace = meant.id
        state.records.append(new)
    if not new.is_spare:
        _forget_refusals_of(state, fact)


def _as_read(fact: BoardRead) -> SheetRecord:
    new = SheetRecord(fact.sheet, fact.board, [fact.id], photos=1)
    new.in_question = Topic.WHICH_GAME if fact.is_late else Topic.GAME_BEFORE if fact.may_be_earlier else None
    house_rules = " ".join(map("=".join, fact.board.options.house_rules.items()))
    new.note_origin(id=fact.id, rules=house_rules or fact.sheet.origin.rules)
    return new


def _was_typed_from(typed: SheetRecord, photo: SheetRecord) -> bool:
    on_one_board = typed.board is not None and photo.board is not None and typed.board.same_cells_as(photo.board)
    return typed.sheet.is_typed and on_one_board and is_surely_typed_from(typed.sheet, photo.sheet)


def _absorb(old: SheetRecord, new: SheetRecord, merged: Sheet) -> None:
    """Makes two records one sheet, which holds `merged` and keeps its seat and name."""
    name = old.sheet.name if NAME in old.sheet.corrected else merged.name or old.sheet.name or new.sheet.name
    unread = new.sheet.origin.options_unread and (old.sheet.is_typed or old.sheet.origin.options_unread)
    old.board = old.board if new.sheet.origin.options_unread else new.board
    before = old.sheet
    old.sheet = replace(merged, name=name, seat=before.seat, ruling=before.ruling, ruled_on=before.ruled_on)
    old.note_origin(options_unread=unread or None, rules=new.sheet.origin.rules or before.origin.rules)
    old.ids += new.ids
    old.photos += new.photos


def _forget_refusals_of(state: GameState, fact: BoardRead) -> None:
    """Forgets the photos that could not be read, and for which this one stands."""
    if state.asks and not fact.retake_of:
        # It may well be the retake of a photo that showed no seat. If it is not, "Is that everyone?" still asks.
        _forget_refusals(state, next((each.id for each in state.refusals if _showed_no_seat(each)), None))
    printed = [record.sheet.origin.printed for record in state.in_use if not record.sheet.is_typed]
    # Where there are photocopies, a printed seat does not say whose a refused photo was.
    _forget_refusals(state, fact.retake_of, fact.sheet.origin.printed if len({*printed}) == len(printed) else None)
    forget_refusals_if_all_are_here(state)


def _showed_no_seat(refusal: PhotoRefused) -> bool:
    return refusal.problem.seat is None and not refusal.is_glimpse


def _forget_refusals(state: GameState, replaced: str | None, seat: int | None = None) -> None:
    def is_replaced(refusal: PhotoRefused) -> bool:
        return refusal.id == replaced or (seat is not None and refusal.problem.seat == seat and not refusal.is_glimpse)

    state.refusals = [refusal for refusal in state.refusals if not is_replaced(refusal)]


def forget_refusals_if_all_are_here(state: GameState) -> None:
    """Forgets the photos that could not be read, once no board can be missing."""
    if state.refusals and player_count(state) >= (state.expected_players or len(SEATS)):
        state.refusals = [refusal for refusal in state.refusals if refusal.is_glimpse]


def add_tracker(state: GameState, fact: TrackerRead) -> None:
    """Brings the photo of a tracker into the game, as a retake or as a new one."""
    new = tracker_of(fact.origin._replace(id=fact.id), fact.logs)
    _forget_refusals(state, fact.retake_of)
    for index, old in enumerate(state.trackers):
        if old.origin.table != new.origin.table:
            continue
        if not old.values or not new.values:  # a blank one has nothing to say
            state.trackers[index] = old if old.values else new
            return
        if is_same_printout(old, new):
            state.trackers[index] = retaken(old, new, is_meant=fact.retake_of == old.origin.id, is_in_order=state.asks)
            return
    state.trackers.append(new)


def join_typed(state: GameState, typed: SheetRecord, photo: SheetRecord) -> None:
    """Merges a typed sheet and a photo that a person says are one."""
    _absorb(typed, photo, photographed(typed.sheet, photo.sheet))
    state.records.remove(photo)
