"""From a game's state to the game that the referee sees, with the questions and notes on how it was put together."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from ..labels import iso_moment
from ..messages import ErrorCode, Message, message
from ..rules.board import PLAYER_COUNTS, SEATS
from ..rules.boxes import NAME, Die
from ..rules.game import Choice, Game, Problem, Question, Topic
from ..rules.sheet import Origin, Sheet
from .facts import PhotoRefused
from .retakes import may_be_typed_from
from .state import GameState, logs_on, player_count, seats, with_logs

_ONE_OF_THEM = (Choice.REPLACE, Choice.DISCARD)


def game_of(state: GameState) -> Game:
    sheets = [_in_seat(paper.sheet, seat, state) for paper, seat in seats(state).items()]
    if not options_unread(state):
        sheets = [replace(sheet, origin=sheet.origin._replace(options_unread=None)) for sheet in sheets]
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
        replace(sheet.answered(paper.mends), mended=frozenset(paper.mends))
        for sheet, paper in zip(game.sheets, seats(state), strict=True)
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
            choices = (Choice.NEXT_GAME, Choice.DISCARD) if state.find(origin.id) else (Choice.DISCARD,)
            yield Question(Topic.UNUSED_PHOTO, what, choices, (origin,))
    for origin in (paper.sheet.origin for paper in seats(state) if paper.is_late):
        what = message("table.which_game", seat=origin.printed)
        yield Question(Topic.WHICH_GAME, what, (Choice.NEXT_GAME, Choice.CONFIRM), (origin,))
    if counted := state.tracker:
        for other in state.trackers:
            if other is not counted and other.origin.table in (None, state.table):
                what = message("table.other_tracker", old=counted.origin.source, new=other.origin.source)
                yield Question(Topic.OTHER_TRACKER, what, _ONE_OF_THEM, (counted.origin, other.origin))
    if unread := options_unread(state):
        what = message("table.house_rules" if state.asks else "table.house_rules_flag", source=unread.source)
        yield Question(Topic.HOUSE_RULES, what, (Choice.CONFIRM,))
    count = player_count(state)
    is_typing = state.is_typing and any(paper.sheet.is_typed and not paper.sheet.is_blank for paper in seats(state))
    may_be_short = count not in (len(SEATS), state.expected_players, state.confirmed_players) or is_typing
    if state.asks and may_be_short and count >= max(PLAYER_COUNTS[0], state.expected_players or 0):
        yield Question(Topic.EVERYONE, message("table.everyone", n=count), (Choice.CONFIRM,))


def unused_photos(state: GameState) -> Iterator[tuple[Origin, Problem]]:
    """Those that were refused, and those that were read but have no place in this game."""
    ours, seated = state.of_this_game, seats(state)
    for paper in state.in_use:
        origin = paper.sheet.origin
        if paper.board and not paper.board.same_cells_as(state.board):
            what = message("photos.other_board", board=paper.board.name, ours=state.board.name)
            yield origin, Problem(origin.source or "", ErrorCode.OTHER_BOARD, what)
        elif paper not in ours:
            yield origin, _of_another_table(origin, state)
        elif paper not in seated and not paper.sheet.is_blank and not state.find(paper.would_replace):
            what = message("errors.too_many_players", count=sum(not each.sheet.is_blank for each in ours))
            yield origin, Problem(origin.source or "", ErrorCode.TOO_MANY_PLAYERS, what)
    for tracker in state.trackers:
        if tracker.origin.table not in (None, state.table):
            yield tracker.origin, _of_another_table(tracker.origin, state)
    if state.tracker and not state.papers and not state.asks:
        what = message("errors.only_tracker")
        yield state.tracker.origin, Problem(state.tracker.origin.source or "", ErrorCode.NO_SHEET, what)
    for refusal in state.refusals:
        if not is_harmless(refusal, state):
            yield Origin(refusal.problem.source, refusal.problem.seat, id=refusal.id), refusal.problem


def is_harmless(refusal: PhotoRefused, state: GameState) -> bool:
    """Whether what shows at the edge of one photo was read from another. Among photocopies, nobody can tell."""
    if not refusal.is_glimpse:
        return False
    if refusal.problem.seat is None or refusal.table not in (None, state.table):  # the tracker is never needed
        return True
    with_its_seat = sum(paper.sheet.origin.printed == refusal.problem.seat for paper in state.of_this_game)
    return with_its_seat == 1 or (with_its_seat > 1 and player_count(state) == len(SEATS))


def options_unread(state: GameState) -> Origin | None:
    """A sheet printed with house rules that neither it, nor another sheet, nor a person has named."""
    if state.rules_were_named or state.options.house_rules:
        return None
    return next((paper.sheet.origin for paper in state.of_this_game if paper.sheet.origin.options_unread), None)


def _possible_duplicates(state: GameState) -> Iterator[Question]:
    played = [paper for paper in state.of_this_game if not paper.sheet.is_blank]
    has_room = len(played) <= len(SEATS)
    for old, new in combinations(played, 2):
        about = (old.sheet.origin, new.sheet.origin)
        if old.id in new.is_not:
            continue
        if old.sheet.is_typed != new.sheet.is_typed:
            typed, photo = (old, new) if old.sheet.is_typed else (new, old)
            if new.would_replace == old.id or may_be_typed_from(typed.sheet, photo.sheet):
                what = message("table.typed_too", source=photo.sheet.origin.source)
                yield Question(Topic.TYPED_TOO, what, (Choice.REPLACE, Choice.KEEP_BOTH), about)
        elif state.asks and not old.sheet.is_typed and old.sheet.origin.printed == new.sheet.origin.printed:
            what = message("table.same_seat", seat=old.sheet.origin.printed)
            choices = (Choice.REPLACE, Choice.KEEP_BOTH, Choice.DISCARD) if has_room else _ONE_OF_THEM
            yield Question(Topic.SAME_SEAT, what, (Choice.NEXT_GAME, *choices), about)


def _of_another_table(origin: Origin, state: GameState) -> Problem:
    what = message("table.other_table", table=origin.table, ours=state.table)
    return Problem(origin.source or "", ErrorCode.OTHER_TABLE, what)


def remarks(state: GameState, game: Game) -> Iterator[Message]:
    for refusal in state.refusals:
        if is_harmless(refusal, state):
            seat = refusal.problem.seat
            what = message("kit.board_of", seat=seat) if seat else message("terms.tracker")
            yield message("notes.glimpsed", source=refusal.problem.source, sheet=what)
    for paper in state.of_this_game:
        origin = paper.sheet.origin
        if paper.photos > 1:
            yield message("notes.retake", seat=origin.printed)
        is_known = paper.photos and not origin.options_unread
        if is_known and paper.board and paper.board.options not in (game.board.options, game.options):
            yield message("notes.options_differ", source=origin.source)
        if paper.photos and game.table and not origin.table:
            yield message("notes.no_table", source=origin.source, table=game.table)
    in_use = state.in_use
    yield from (message("notes.blank", source=each.sheet.origin.source) for each in state.papers if each not in in_use)
    yield from _on_seats(game)
    if game.played_at and not iso_moment(game.played_at):
        yield message("notes.no_date", text=game.played_at)


def _on_seats(game: Game) -> Iterator[Message]:
    """No proof of anything: people may use any of the printed sheets."""
    if game.complete and not game.expected_players and game.skipped_seats:
        yield message("notes.empty_seats", seats=game.skipped_seats)
    asked_about = {origin.id for question in game.questions for origin in question.about}
    for sheet in game.sheets:
        printed = sheet.origin.printed
        is_copy = printed != sheet.seat and any(each.origin.printed == each.seat == printed for each in game.sheets)
        if is_copy and not sheet.origin.placed and sheet.origin.id not in asked_about:
            yield message("notes.photocopy", printed=printed, seat=sheet.seat)
    if any(sheet.dice and game.log_may_be_anothers(sheet) for sheet in game.sheets):
        yield message("notes.logs_unmatched")
