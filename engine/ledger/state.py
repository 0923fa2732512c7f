"""A game's state after some facts: its sheets and their seats, its tracker, and what people have said."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .. import thresholds
from ..options import Options
from ..rules.board import SEATS, Board
from ..rules.boxes import Box, Die, TrackerDie
from ..rules.game import Game, Topic
from ..rules.sheet import Answer, DiceLog, Entries, Origin, Sheet, Tracker
from .facts import BoardRead, PhotoRefused
from .retakes import is_same_printout


@dataclass(eq=False)
class SheetRecord:
    """One piece of paper, however often it was photographed."""

    sheet: Sheet  # its seat is only where it would like to sit
    board: Board | None  # None until something is typed on it
    ids: list[str]  # of the facts that brought it; the first is its own
    photos: int = 0
    would_replace: str | None = None  # it was meant as that sheet's retake, and does not look like it
    in_question: Topic | None = None  # nobody has said yet which game it is from
    is_not: set[str] = field(default_factory=set)  # the sheets that a person has told it apart from
    mends: Mapping[Box, Answer] = field(default_factory=dict)  # made in a check that has not ended

    @property
    def id(self) -> str:
        return self.ids[0]

    @property
    def is_spare(self) -> bool:
        """Says whether the sheet was photographed, and never written on."""
        return self.sheet.is_blank and not self.sheet.is_typed and not self.sheet.corrected

    def as_read(self, fact_id: str, board: Board) -> BoardRead:
        """Returns the sheet as a fact for another game, with all that was said of it."""
        origin = self.sheet.origin._replace(placed=None)
        sheet = replace(
            self.sheet.answered(self.mends), seat=origin.printed or self.sheet.seat, origin=origin, ruling=None
        )
        return BoardRead(fact_id, self.board or board, sheet, was_moved=True)

    def note_origin(self, **changes: Any) -> None:
        self.sheet = replace(self.sheet, origin=self.sheet.origin._replace(**changes))


@dataclass
class GameState:
    default_board: Board
    asks: bool
    undone_photos: dict[str, Sheet] = field(default_factory=dict)
    records: list[SheetRecord] = field(default_factory=list)
    trackers: list[Tracker] = field(default_factory=list)  # the first counts; any other is asked about
    refusals: list[PhotoRefused] = field(default_factory=list)
    chosen_board: Board | None = None
    settings: dict[str, object] = field(default_factory=dict)
    named_rules: frozenset[str] = frozenset()  # the options that a person set in this game
    earlier_rules: Mapping[str, str] = field(default_factory=dict)  # and in the game before
    is_mixed: bool = False  # with another table's, for all anyone has said
    expected_players: int | None = None
    confirmed_players: int | None = None
    title: str | None = None
    played_at: str | None = None
    chosen_table: int | None = None
    seat_names: tuple[str | None, ...] = ()  # from the game before
    is_typing: bool = False  # only a person can say when the last number is in
    stopped_after: int | None = None

    def copy(self) -> GameState:
        records = [replace(record, ids=list(record.ids), is_not=set(record.is_not)) for record in self.records]
        lists: dict[str, Any] = {name: getattr(self, name).copy() for name in ("trackers", "refusals", "settings")}
        return replace(self, records=records, **lists)

    def find(self, sheet_id: str | None) -> SheetRecord | None:
        """Finds a sheet by the id of any of its photos, even of one that was undone."""
        undone = self.undone_photos.get(sheet_id or "")
        known = (record for record in self.records if sheet_id in record.ids)
        return next(known, None) or (self.photographed_before(undone) if undone else None)

    def photographed_before(self, new: Sheet, board: Board | None = None) -> SheetRecord | None:
        for record in self.records:
            old = record.sheet
            is_alike = (old.origin.printed, old.origin.table) == (new.origin.printed, new.origin.table)
            on_one_board = not board or not record.board or board.same_cells_as(record.board)
            if is_alike and on_one_board and record.is_spare == new.is_blank and is_same_printout(old, new):
                return record
        return None

    @property
    def in_use(self) -> list[SheetRecord]:
        """Returns the sheets without the spare blanks, unless there is nothing else."""
        return [record for record in self.records if not record.is_spare] or self.records

    @property
    def board(self) -> Board:
        """Returns the board that was chosen, or else that most sheets show, with their commonest rule options."""
        shown = [(record.board, not record.sheet.origin.options_unread) for record in self.in_use if record.board]
        shown = [each for each in shown if not self.chosen_board or each[0].same_cells_as(self.chosen_board)]

        def votes(one: tuple[Board, bool]) -> tuple[int, int, int]:
            same = [each for each in shown if each[0].same_cells_as(one[0])]
            return len(same), same.count(one) * one[1], len(one[0].options.house_rules)

        return max(shown, key=votes)[0] if shown else self.chosen_board or self.default_board

    @property
    def options(self) -> Options:
        """Returns the printed options under what the table set: now, or earlier if no house rule is printed."""
        printed = self.board.options
        return printed.overridden({**self.earlier_rules, **printed.house_rules, **self.settings})

    @property
    def lasting_rules(self) -> dict[str, str]:
        """Returns the options that the table has set, which its next game keeps."""
        return {name: getattr(self.options, name) for name in sorted({*self.earlier_rules, *self.named_rules})}

    @property
    def table(self) -> int | None:
        origins = (*(record.sheet.origin for record in self.in_use), *(tracker.origin for tracker in self.trackers))
        return self.chosen_table or next((origin.table for origin in origins if origin.table), None)

    @property
    def of_this_game(self) -> list[SheetRecord]:
        board, tables = self.board, (None, self.table)
        on_the_board = (record for record in self.in_use if not record.board or record.board.same_cells_as(board))
        return [record for record in on_the_board if record.sheet.origin.table in tables]

    @property
    def tracker(self) -> Tracker | None:
        return next((each for each in self.trackers if each.origin.table in (None, self.table)), None)


# In order of right: a person's word, the printed seat, where it sat before, and any.
_CLAIMS: tuple[Callable[[Sheet], Iterable[int | None]], ...] = (
    lambda sheet: [sheet.seat] if sheet.origin.placed else [],
    lambda sheet: [sheet.origin.printed],
    lambda sheet: [sheet.seat],
    lambda sheet: SEATS,
)


def seats(state: GameState) -> dict[SheetRecord, int]:
    """Gives each sheet its seat. A fifth player gets none, and nor does a retake that is still being asked about."""
    records = [record for record in state.of_this_game if not state.find(record.would_replace)]
    if len(records) > len(SEATS):
        records = sorted(records, key=lambda record: record.sheet.is_blank)[: len(SEATS)]
    seated: dict[SheetRecord, int] = {}
    for claim in _CLAIMS:
        for record in records:
            free = (seat for seat in claim(record.sheet) if seat and seat not in seated.values())
            if record not in seated and (seat := next(free, None)):
                seated[record] = seat
    return dict(sorted(seated.items(), key=lambda pair: pair[1]))


def player_count(state: GameState) -> int:
    return sum(not record.sheet.is_blank for record in seats(state))


def logs_on(tracker: Entries) -> tuple[DiceLog, ...]:
    def log(seat: int) -> DiceLog:
        row = tracker.only(lambda box: isinstance(box, TrackerDie) and box.seat == seat)
        return DiceLog(seat).joined(row.renamed(lambda box: box.on_sheet if isinstance(box, TrackerDie) else box))

    logs = map(log, SEATS)
    return tuple(each for each in logs if len(each.values) >= thresholds.FEWEST_LOGGED_DICE or each.corrected)


def tracker_of(origin: Origin, logs: Iterable[DiceLog]) -> Tracker:
    tracker = Tracker(origin)
    for log in logs:
        tracker = tracker.joined(log.renamed(Sheet(log.seat).as_printed))
    return tracker


def split_log(sheet: Sheet) -> tuple[Sheet, DiceLog]:
    """Returns the sheet without the dice that came from a tracker, and those dice."""

    def is_logged(box: Box) -> bool:
        return isinstance(box, Die) and not sheet.has_written_dice

    return sheet.only(lambda box: not is_logged(box)), DiceLog(sheet.seat).joined(sheet.only(is_logged))


def with_logs(game: Game, logs: Iterable[DiceLog]) -> Game:
    """Gives each sheet its tracker's log.

    A log waits for a board that was played on. Dice written on the board itself come first.
    """
    waiting = {log.seat: log for log in logs if log.values or log.uncertain or log.seat in game.played_seats}
    sheets = []
    for sheet in game.sheets:
        log = waiting.pop(sheet.seat, None)
        sheets.append(split_log(sheet)[0].joined(log) if log and not sheet.has_written_dice else sheet)
    return replace(game, sheets=tuple(sheets), waiting_logs=tuple(waiting.values()))
