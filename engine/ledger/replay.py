"""What each fact does to a game's state. One about a sheet or a question that is gone does nothing."""

from collections.abc import Mapping
from dataclasses import replace

from ..rules.board import PLAYER_COUNTS, SEATS
from ..rules.boxes import NAME, Box, Die, sheet_boxes
from ..rules.game import Choice, Game, Question, Topic
from ..rules.sheet import COUNTS, Answer, Origin, Sheet
from ..verdict.plain import with_doubts
from ..verdict.referee import referee
from . import facts
from .assembly import differing_rules, open_questions
from .facts import Opened, PhotoRefused
from .photos import add_board, add_tracker, forget_refusals_if_all_are_here, join_typed
from .state import GameState, SheetRecord, player_count, seats, split_log, tracker_of


def apply(fact: facts.Fact, state: GameState) -> None:
    match fact:
        case facts.Opened():
            open_game(state, fact)
        case facts.Started():
            state.played_at, state.chosen_table = state.played_at or fact.played_at, fact.table or state.chosen_table
            state.earlier_rules = fact.rules
        case facts.BoardRead():
            add_board(state, fact)
        case facts.TrackerRead():
            add_tracker(state, fact)
        case facts.PhotoRefused():
            state.refusals.append(fact)
        case facts.SheetTyped():
            _add_typed(state, fact)
        case facts.BoxAnswered() if record := state.find(fact.sheet):
            _settle(state, record, dict.fromkeys(fact.boxes, fact.value))
        case facts.Mended() if record := state.find(fact.sheet):
            record.mends = {**record.mends, **fact.answers}
        case facts.Checked() if record := state.find(fact.sheet):
            _end_check(state, record, fact)
        case facts.MarksCount() if record := state.find(fact.sheet):
            record.sheet = record.sheet.counting(fact.boxes)
        case facts.NameGiven() if record := state.find(fact.sheet):
            record.sheet = replace(record.sheet, name=fact.name, corrected=record.sheet.corrected | {NAME})
        case facts.SeatChosen() if record := state.find(fact.sheet):
            _move(state, record, fact.seat)
        case facts.SheetRemoved() if record := state.find(fact.sheet):
            state.records.remove(record)
        case facts.TrackerRemoved():
            state.trackers.clear()
        case facts.BoardChosen():
            state.chosen_board = fact.board
        case facts.OptionSet():
            _set_rules(state, {fact.option: fact.setting})
        case facts.TablesMixed():
            state.is_mixed = True
        case facts.PlayersSet():
            state.expected_players, state.confirmed_players = fact.players, None
            forget_refusals_if_all_are_here(state)
        case facts.TitleGiven():
            state.title = fact.title
        case facts.EveryoneIsHere():
            _confirm_players(state)
        case facts.SamePlayers():
            state.seat_names, state.expected_players = fact.names, fact.players
        case facts.Ruled() if record := state.find(fact.sheet):
            record.sheet = replace(record.sheet, ruling=fact.ruling, ruled_on=fact.faults)
        case facts.Stopped():
            state.stopped_after = fact.rounds
        case facts.QuestionAnswered():
            for question in tuple(open_questions(state)):
                if question.id == fact.question and fact.choice in question.choices:
                    _answer(state, question, fact.choice)


def _set_rules(state: GameState, rules: Mapping[str, str]) -> None:
    state.settings.update(rules)
    state.named_rules = state.named_rules.union(rules)


def _add_typed(state: GameState, fact: facts.SheetTyped) -> None:
    taken = seats(state).values()
    free = [seat for seat in SEATS if seat not in taken] or [SEATS[-1]]
    is_chosen = fact.seat is not None and fact.seat in free
    origin = Origin(id=fact.id, placed=is_chosen or None)
    sheet = Sheet(fact.seat if fact.seat and is_chosen else free[0], corn_header_is_optional=True, origin=origin)
    state.records.append(SheetRecord(sheet, None, [fact.id]))
    state.is_typing = True


def _end_check(state: GameState, record: SheetRecord, fact: facts.Checked) -> None:
    """Settles what was mended and what was shown. A mend counts even if the screen did not show it yet."""
    mends, record.mends = record.mends, {}
    _settle(state, record, mends)
    shown = {box: said for box, said in fact.answers.items() if box not in mends or (mends[box] == COUNTS and said)}
    _settle(state, record, shown, corrects=False)
    record.note_origin(checked=not record.sheet.is_typed or None)


def _settle(state: GameState, record: SheetRecord, said: Mapping[Box, Answer], corrects: bool = True) -> None:
    """Applies a person's word on these boxes, to the sheet or to its row of the tracker."""
    record.board = record.board or state.board
    boxes = sheet_boxes(record.board)
    answers = {box: answer for box, answer in said.items() if box in boxes}
    record.mends = {box: answer for box, answer in record.mends.items() if box not in answers}
    tracker, seat = state.tracker, seats(state).get(record)
    if tracker and seat and not record.sheet.has_written_dice:
        seated = replace(record.sheet, seat=seat)
        logged = {seated.as_printed(box): answers.pop(box) for box in tuple(answers) if isinstance(box, Die)}
        state.trackers[state.trackers.index(tracker)] = tracker.answered(logged, corrects)
    sheet = record.sheet.answered(answers, corrects)
    if sheet.is_typed:  # nothing was read there, and an emptied box is as if it had never been filled
        sheet = replace(sheet, overruled={}, changed={}, corrected=sheet.corrected & {NAME, *sheet.values})
    record.sheet = sheet


def _move(state: GameState, record: SheetRecord, seat: int) -> None:
    seated = seats(state)
    if record not in seated or seated[record] == seat:
        return
    moves = {record: seat} | {other: seated[record] for other in seated if seated[other] == seat}
    for mover, place in moves.items():
        mover.sheet = replace(mover.sheet, seat=place)
        mover.note_origin(placed=True)
    for other in seated:  # two sheets that a person seated apart are two players'
        other.is_not.add(record.id)
        record.is_not.add(other.id)


def _confirm_players(state: GameState) -> None:
    if (count := player_count(state)) in PLAYER_COUNTS:
        state.expected_players, state.confirmed_players = None, count
        played = {record.sheet.origin.printed for record in state.of_this_game if not record.sheet.is_blank} - {None}
        state.refusals = [refusal for refusal in state.refusals if refusal.problem.seat not in played]
        state.is_typing = False


def _answer(state: GameState, question: Question, choice: Choice) -> None:
    ids = [origin.id for origin in question.about]
    match question.topic, choice, [record for record in map(state.find, ids) if record]:
        case Topic.EVERYONE, _, _:
            _confirm_players(state)
        case Topic.HOUSE_RULES, _, _:
            for record in state.records:
                record.note_origin(options_unread=None)
        case Topic.OTHER_RULES, _, [old, new]:
            _set_rules(state, differing_rules(*((old, new) if choice is Choice.CONFIRM else (new, old))))
        case Topic.MIXED, _, _:
            state.is_mixed = False
        case Topic.WHICH_GAME | Topic.GAME_BEFORE, _, [late]:
            late.in_question = None
        case _, Choice.KEEP_BOTH, [old, new]:
            new.is_not.add(old.id)
            new.would_replace = None
        case Topic.TYPED_TOO, Choice.REPLACE, [old, new]:
            join_typed(state, *((old, new) if old.sheet.is_typed else (new, old)))
        case Topic.SAME_SEAT, Choice.REPLACE, [old, new]:
            new.sheet = replace(new.sheet, name=new.sheet.name or old.sheet.name, seat=old.sheet.seat)
            new.note_origin(placed=old.sheet.origin.placed)
            _discard(state, ids[0])
        case _:
            _discard(state, ids[0] if choice is Choice.REPLACE else ids[-1])


def _discard(state: GameState, photo_id: str | None) -> None:
    state.records = [record for record in state.records if record.id != photo_id]
    state.trackers = [tracker for tracker in state.trackers if tracker.origin.id != photo_id]
    state.refusals = [refusal for refusal in state.refusals if refusal.id != photo_id]


def open_game(state: GameState, fact: Opened) -> None:
    game = _with_rulings_bound(fact.game)
    state.stopped_after = game.stopped_after
    state.title, state.played_at, state.chosen_table = game.title, game.played_at, game.table
    state.expected_players = game.expected_players
    if game.played_seats or not game.board.same_cells_as(state.default_board):
        state.chosen_board = game.board
    options = game.options._asdict()
    # Until a board has been played on, one that is printed with house rules may still bring them along.
    open_to_paper = (
        [] if game.played_seats else [name for name in options if options[name] == getattr(game.board.options, name)]
    )
    state.settings.update((name, setting) for name, setting in options.items() if name not in open_to_paper)
    sheets, logs = list(game.sheets), list(game.waiting_logs)
    if game.tracker or logs:
        parts = [split_log(each) for each in sheets]
        sheets = [sheet for sheet, _ in parts]
        logs += (log for _, log in parts)
        state.trackers.append(tracker_of(game.tracker or Origin(), logs))
    # The first holder of a printed seat came first.
    for sheet in sorted(sheets, key=lambda sheet: sheet.origin.printed != sheet.seat):
        state.records.append(_as_saved(sheet, game, state))
    # That a tracker came without any board is worked out again.
    problems = (each for each in game.problems if game.sheets or not game.tracker or each.source != game.tracker.source)
    state.refusals += (PhotoRefused(f"{fact.id}-{index}", problem) for index, problem in enumerate(problems))
    forget_refusals_if_all_are_here(state)
    topics = {question.topic for question in game.questions}
    if state.asks and Topic.EVERYONE not in topics and not game.may_change and not game.skipped_seats:
        state.confirmed_players = None if game.expected_players else len(game.played_seats)
    state.asks |= Topic.EVERYONE in topics and not game.skipped_seats and not game.expected_players  # as the app does
    state.is_mixed = Topic.MIXED in topics


def _with_rulings_bound(game: Game) -> Game:
    """Binds each ruling that names no faults to those that the file shows."""
    if all(sheet.ruled_on is not None for sheet in game.sheets if sheet.ruling):
        return game
    judged = zip(game.sheets, referee(with_doubts(game)).players, strict=True)
    return replace(
        game, sheets=tuple(replace(s, ruled_on=each.fault_keys) if s.ruled_on is None else s for s, each in judged)
    )


def _as_saved(sheet: Sheet, game: Game, state: GameState) -> SheetRecord:
    """Makes the record of a sheet from a game file.

    It keeps its seat, and whatever the file does not ask about it was settled.
    """
    taken = {record.id for record in state.records}
    own_id = sheet.origin.id if sheet.origin.id and sheet.origin.id not in taken else f"seat{sheet.seat}"
    asked = [{origin.id for origin in question.about} for question in game.questions]
    record = SheetRecord(sheet, game.board, [own_id], is_not={each for each in taken if {each, own_id} not in asked})
    printed = sheet.origin.printed
    is_held = any(each.origin.printed == each.seat == printed for each in game.sheets)  # by itself, or its original
    is_displaced = any(each.seat == printed and each.origin.placed for each in game.sheets)
    was_moved = printed is not None and not is_held and not is_displaced
    about_it = (each.topic for each in game.questions if each.about == (Origin(id=own_id),))
    record.in_question = next((topic for topic in about_it if topic in (Topic.WHICH_GAME, Topic.GAME_BEFORE)), None)
    record.note_origin(id=own_id, placed=sheet.origin.placed or was_moved or None)
    return record
