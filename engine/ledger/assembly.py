"""From a game's state to the game that the referee sees, with the questions and notes on how it was put together."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from ..labels import iso_moment
from ..messages import ErrorCode, Message, message
from ..options import Options, rule_settings
from ..rules.board import PLAYER_COUNTS, SEATS
from ..rules.boxes import NAME, Die
from ..rules.game import Choice, Game, Problem, Question, Topic
from ..rules.sheet import Origin, Sheet
from .facts import PhotoRefused
from .retakes import may_be_typed_from
from .state import GameState, SheetRecord, logs_on, player_count, seats, with_logs

_ONE_OF_THEM = (Choice.REPLACE, Choice.DISCARD)


def game_of(state: GameState) -> Game:
    sheets = [_in_seat(record.sheet, seat, state) for record, seat in seats(state).items()]
    if not options_unread(state):
        sheets = [replace(sheet, origin=sheet.origin._replace(options_unread=None)) for sheet in sheets]
    if not _other_rules(state) and len({sheet.origin.rules for sheet in sheets}) > 1:  # a person has chosen
        sheets = [replace(sheet, origin=sheet.origin._replace(rules=None)) for sheet in sheets]
    tracker = state.tracker
    is_everyone = state.confirmed_players == player_count(state)
    game = Game(
        state.board,
        state.options,
        tuple(sheets),
        expected_players=state.confirmed_players if is_everyone else state.expected_players,
        tracker=tracker.origin if tracker else None,
        title=state.title,
        played_at=state.played_at,
        problems=tuple(problem for _, problem in unused_photos(state)),
        table=state.table,
        questions=tuple(open_questions(state)),
        stopped_after=state.stopped_after,
    )
    if tracker:  # one from another kit may have more rounds than the board
        game = with_logs(
            game, logs_on(tracker.only(lambda die: isinstance(die, Die) and die.round <= game.board.rounds))
        )
    mended = (
        replace(sheet.answered(record.mends), mended=frozenset(record.mends))
        for sheet, record in zip(game.sheets, seats(state), strict=True)
    )
    return replace(game, sheets=tuple(mended))


def _in_seat(sheet: Sheet, seat: int, state: GameState) -> Sheet:
    usual = dict(zip(SEATS, state.seat_names, strict=False)).get(seat)
    return replace(sheet, seat=seat, name=sheet.name if NAME in sheet.corrected else sheet.name or usual)


def open_questions(state: GameState) -> Iterator[Question]:
    yield from _possible_duplicates(state)
    if state.asks:
        for origin, problem in unused_photos(state):
            what = message("table.unused_photo", source=problem.source, why=problem.what)
            choices: tuple[Choice, ...] = (
                (Choice.NEXT_GAME, Choice.DISCARD) if state.find(origin.id) else (Choice.DISCARD,)
            )
            yield Question(Topic.UNUSED_PHOTO, what, choices, (origin,))
    for record in seats(state):
        if (topic := record.in_question) is not None:
            what = message(f"table.{topic.name.lower()}", seat=record.sheet.origin.printed)
            choices = (
                (Choice.NEXT_GAME, Choice.CONFIRM)
                if topic is Topic.WHICH_GAME
                else (Choice.CONFIRM, Choice.GAME_BEFORE)
            )
            is_unnumbered = topic is Topic.GAME_BEFORE and not state.table
            yield Question(topic, what, (*choices, *[Choice.OTHER_TABLE] * is_unnumbered), (record.sheet.origin,))
    if counted := state.tracker:
        for other in state.trackers:
            if other is not counted and other.origin.table in (None, state.table):
                what = message("table.other_tracker", old=counted.origin.source, new=other.origin.source)
                yield Question(Topic.OTHER_TRACKER, what, _ONE_OF_THEM, (counted.origin, other.origin))
    if unread := options_unread(state):
        what = message("table.house_rules" if state.asks else "table.house_rules_flag", source=unread.source)
        yield Question(Topic.HOUSE_RULES, what, (Choice.CONFIRM,))
    if pair := _other_rules(state):
        old, new = (record.sheet.origin for record in pair)
        rules = tuple(message(f"options.{name}") for name in differing_rules(*pair))
        what = message("table.other_rules", old=old.printed, new=new.printed, rules=rules)
        yield Question(Topic.OTHER_RULES, what, (Choice.CONFIRM, Choice.REPLACE), (old, new))
    if asked := _who_played(state):
        yield Question(Topic.EVERYONE, asked, (Choice.CONFIRM,))
    elif state.is_mixed and player_count(state) in PLAYER_COUNTS:
        about = tuple(record.sheet.origin for record in seats(state))
        yield Question(Topic.MIXED, message("table.mixed"), (Choice.CONFIRM,), about)


def _who_played(state: GameState) -> Message | None:
    """Returns what to ask, unless there are grounds that these are the players, or a board is known to be missing."""
    played = {seat: record.sheet for record, seat in seats(state).items() if not record.sheet.is_blank}
    count, stated = len(played), state.expected_players
    if count < max(PLAYER_COUNTS[0], stated or 0):
        return None
    if state.asks and state.is_typing and any(sheet.is_typed for sheet in played.values()):
        return message("table.everyone", n=count)
    if count in (stated, state.confirmed_players):
        return None
    if stated:
        return message("table.more_than_stated", n=count, stated=stated)
    skipped = tuple(seat for seat in range(1, max(played)) if seat not in played)
    if skipped and not all(sheet.is_typed for sheet in played.values()):
        return message("table.skipped_seats", seats=skipped, n=count)
    return message("table.everyone", n=count) if state.asks and count < len(SEATS) else None


def _other_rules(state: GameState) -> tuple[SheetRecord, SheetRecord] | None:
    """Returns two sheets that were printed with different rules, between which nobody has chosen."""
    known = [each for each in seats(state) if not each.sheet.is_typed and not each.sheet.origin.options_unread]
    return next((pair for pair in combinations(known, 2) if differing_rules(*pair).keys() - state.named_rules), None)


def differing_rules(one: SheetRecord, other: SheetRecord) -> dict[str, str]:
    """Returns the options that one sheet was printed with, where the other's differ."""
    ours, theirs = (
        Options().overridden(rule_settings((each.sheet.origin.rules or "").split())) for each in (one, other)
    )
    return {name: value for name, value in ours._asdict().items() if value != getattr(theirs, name)}


def unused_photos(state: GameState) -> Iterator[tuple[Origin, Problem]]:
    """Yields the photos that were refused, and those that were read but have no place in this game."""
    ours, seated = state.of_this_game, seats(state)
    for record in state.in_use:
        origin = record.sheet.origin
        if record.board and not record.board.same_cells_as(state.board):
            what = message("photos.other_board", board=record.board.name, ours=state.board.name)
            if record.board.same_cells_as(replace(state.board, rounds=record.board.rounds)):
                what = message("photos.other_rounds", rounds=record.board.rounds, ours=state.board.rounds)
            yield origin, Problem(origin.source or "", ErrorCode.OTHER_BOARD, what)
        elif record not in ours:
            yield origin, _of_another_table(origin, state)
        elif record not in seated and not record.sheet.is_blank and not state.find(record.would_replace):
            what = message("errors.too_many_players", count=sum(not each.sheet.is_blank for each in ours))
            yield origin, Problem(origin.source or "", ErrorCode.TOO_MANY_PLAYERS, what)
    for tracker in state.trackers:
        if tracker.origin.table not in (None, state.table):
            yield tracker.origin, _of_another_table(tracker.origin, state)
    if state.tracker and not state.records and not state.asks:
        what = message("errors.only_tracker")
        yield state.tracker.origin, Problem(state.tracker.origin.source or "", ErrorCode.NO_SHEET, what)
    for refusal in state.refusals:
        if not is_harmless(refusal, state):
            yield Origin(refusal.problem.source, refusal.problem.seat, id=refusal.id), refusal.problem


def is_harmless(refusal: PhotoRefused, state: GameState) -> bool:
    """Says whether what shows at the edge of one photo was read from another. Among photocopies, nobody can tell."""
    if not refusal.is_glimpse:
        return False
    if refusal.problem.seat is None or refusal.table not in (None, state.table):  # the tracker is never needed
        return True
    with_its_seat = sum(record.sheet.origin.printed == refusal.problem.seat for record in state.of_this_game)
    return with_its_seat == 1 or (with_its_seat > 1 and player_count(state) == len(SEATS))


def options_unread(state: GameState) -> Origin | None:
    """Returns a sheet printed with house rules that neither it, nor another sheet, nor a person has named."""
    if state.named_rules or state.options.house_rules:
        return None
    return next((record.sheet.origin for record in state.of_this_game if record.sheet.origin.options_unread), None)


def _possible_duplicates(state: GameState) -> Iterator[Question]:
    played = [record for record in state.of_this_game if not record.sheet.is_blank]
    has_room, are_photocopies = len(played) <= len(SEATS), not state.asks and len(played) == state.expected_players
    for old, new in combinations(played, 2):
        about = (old.sheet.origin, new.sheet.origin)
        if old.id in new.is_not:
            continue
        if old.sheet.is_typed != new.sheet.is_typed:
            typed, photo = (old, new) if old.sheet.is_typed else (new, old)
            if new.would_replace == old.id or may_be_typed_from(typed.sheet, photo.sheet):
                what = message("table.typed_too", source=photo.sheet.origin.source)
                yield Question(Topic.TYPED_TOO, what, (Choice.REPLACE, Choice.KEEP_BOTH), about)
        elif not are_photocopies and not old.sheet.is_typed and old.sheet.origin.printed == new.sheet.origin.printed:
            what = message("table.same_seat", seat=old.sheet.origin.printed)
            choices = (Choice.REPLACE, Choice.KEEP_BOTH, Choice.DISCARD) if has_room else _ONE_OF_THEM
            elsewhere = (Choice.NEXT_GAME,) if state.table else (Choice.NEXT_GAME, Choice.OTHER_TABLE)
            yield Question(Topic.SAME_SEAT, what, (*elsewhere, *choices), about)


def _of_another_table(origin: Origin, state: GameState) -> Problem:
    what = message("table.other_table", table=origin.table, ours=state.table)
    return Problem(origin.source or "", ErrorCode.OTHER_TABLE, what)


def remarks(state: GameState, game: Game) -> Iterator[Message]:
    for refusal in state.refusals:
        if is_harmless(refusal, state):
            seat = refusal.problem.seat
            what = message("kit.board_of", seat=seat) if seat else message("terms.tracker")
            yield message("notes.glimpsed", source=refusal.problem.source, sheet=what)
    for record in state.of_this_game:
        origin = record.sheet.origin
        if record.photos > 1:
            yield message("notes.retake", seat=origin.printed)
        if record.photos and game.table and not origin.table:
            yield message("notes.no_table", source=origin.source, table=game.table)
    in_use = state.in_use
    yield from (message("notes.blank", source=each.sheet.origin.source) for each in state.records if each not in in_use)
    yield from _on_seats(game)
    if game.played_at and not iso_moment(game.played_at):
        yield message("notes.no_date", text=game.played_at)


def _on_seats(game: Game) -> Iterator[Message]:
    """Yields a note for each photocopy that sits in another seat than it shows."""
    asked_about = {origin.id for question in game.questions for origin in question.about}
    for sheet in game.sheets:
        printed = sheet.origin.printed
        is_copy = printed != sheet.seat and any(each.origin.printed == each.seat == printed for each in game.sheets)
        if is_copy and not sheet.origin.placed and sheet.origin.id not in asked_about:
            yield message("notes.photocopy", printed=printed, seat=sheet.seat)
    if any(sheet.dice and game.log_may_be_anothers(sheet) for sheet in game.sheets):
        yield message("notes.logs_unmatched")
