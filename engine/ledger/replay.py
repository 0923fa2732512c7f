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
from .facts import BoardRead, Opened, PhotoRefused, TrackerRead
from .retakes import is_same_paper, is_surely_typed_from, photographed, retaken
from .state import GameState, Paper, player_count, seats, split_log, tracker_of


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
        case facts.BoxAnswered() if paper := state.find(fact.sheet):
            _settle(state, paper, dict.fromkeys(fact.boxes, fact.value))
        case facts.Mended() if paper := state.find(fact.sheet):
            paper.mends = {**paper.mends, **fact.answers}
        case facts.Checked() if paper := state.find(fact.sheet):
            _end_check(state, paper, fact)
        case facts.MarksCount() if paper := state.find(fact.sheet):
            paper.sheet = paper.sheet.counting(fact.boxes)
        case facts.NameGiven() if paper := state.find(fact.sheet):
            paper.sheet = replace(paper.sheet, name=fact.name, corrected=paper.sheet.corrected | {NAME})
        case facts.SeatChosen() if paper := state.find(fact.sheet):
            _move(state, paper, fact.seat)
        case facts.SheetRemoved() if paper := state.find(fact.sheet):
            state.papers.remove(paper)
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
        case facts.Ruled() if paper := state.find(fact.sheet):
            paper.sheet = replace(paper.sheet, ruling=fact.ruling, ruled_on=fact.faults)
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
    state.papers.append(Paper(sheet, None, [fact.id]))
    state.is_typing = True


def _end_check(state: GameState, paper: Paper, fact: facts.Checked) -> None:
    """Settles what was mended and what was shown. A mend counts even if the screen did not show it yet."""
    mends, paper.mends = paper.mends, {}
    _settle(state, paper, mends)
    shown = {box: said for box, said in fact.answers.items() if box not in mends or (mends[box] == COUNTS and said)}
    _settle(state, paper, shown, corrects=False)
    paper.note_origin(checked=not paper.sheet.is_typed or None)


def _settle(state: GameState, paper: Paper, said: Mapping[Box, Answer], corrects: bool = True) -> None:
    """Applies a person's word on these boxes, to the sheet or to its row of the tracker."""
    paper.board = paper.board or state.board
    boxes = sheet_boxes(paper.board)
    answers = {box: answer for box, answer in said.items() if box in boxes}
    paper.mends = {box: answer for box, answer in paper.mends.items() if box not in answers}
    tracker, seat = state.tracker, seats(state).get(paper)
    if tracker and seat and not paper.sheet.has_written_dice:
        seated = replace(paper.sheet, seat=seat)
        logged = {seated.as_printed(box): answers.pop(box) for box in tuple(answers) if isinstance(box, Die)}
        state.trackers[state.trackers.index(tracker)] = tracker.answered(logged, corrects)
    sheet = paper.sheet.answered(answers, corrects)
    if sheet.is_typed:  # nothing was read there, and an emptied box is as if it had never been filled
        sheet = replace(sheet, overruled={}, corrected=sheet.corrected & {NAME, *sheet.values})
    paper.sheet = sheet


def _move(state: GameState, paper: Paper, seat: int) -> None:
    seated = seats(state)
    if paper not in seated or seated[paper] == seat:
        return
    moves = {paper: seat} | {other: seated[paper] for other in seated if seated[other] == seat}
    for mover, place in moves.items():
        mover.sheet = replace(mover.sheet, seat=place)
        mover.note_origin(placed=True)
    for other in seated:  # two sheets that a person seated apart are two players'
        other.is_not.add(paper.id)
        paper.is_not.add(other.id)


def _confirm_players(state: GameState) -> None:
    if (count := player_count(state)) in PLAYER_COUNTS:
        state.expected_players, state.confirmed_players = None, count
        played = {paper.sheet.origin.printed for paper in state.of_this_game if not paper.sheet.is_blank} - {None}
        state.refusals = [refusal for refusal in state.refusals if refusal.problem.seat not in played]
        state.is_typing = False


def _answer(state: GameState, question: Question, choice: Choice) -> None:
    ids = [origin.id for origin in question.about]
    match question.topic, choice, [paper for paper in map(state.find, ids) if paper]:
        case Topic.EVERYONE, _, _:
            _confirm_players(state)
        case Topic.HOUSE_RULES, _, _:
            for paper in state.papers:
                paper.note_origin(options_unread=None)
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
    state.papers = [paper for paper in state.papers if paper.id != photo_id]
    state.trackers = [tracker for tracker in state.trackers if tracker.origin.id != photo_id]
    state.refusals = [refusal for refusal in state.refusals if refusal.id != photo_id]


def add_board(state: GameState, fact: BoardRead) -> None:
    new = Paper(fact.sheet, fact.board, [fact.id], photos=1)
    new.in_question = Topic.WHICH_GAME if fact.is_late else Topic.GAME_BEFORE if fact.may_be_earlier else None
    house_rules = " ".join(map("=".join, fact.board.options.house_rules.items()))
    new.note_origin(id=fact.id, rules=house_rules or fact.sheet.origin.rules)
    if any(fact.id in paper.ids for paper in state.papers):  # the very photo that a saved game was read from
        return
    meant = state.find(fact.retake_of)
    if old := state.photographed_before(new.sheet, fact.board):
        _absorb(old, new, retaken(old.sheet, new.sheet, is_meant=old is meant, is_in_order=state.asks))
    elif old := next((each for each in state.papers if _was_typed_from(each, new)), None):
        _absorb(old, new, photographed(old.sheet, new.sheet))
    else:
        if meant and not meant.sheet.is_blank and meant.sheet.origin.printed in (None, fact.sheet.origin.printed):
            new.would_replace = meant.id
        state.papers.append(new)
    if not new.is_spare:
        if state.asks and not fact.retake_of:
            # It may well be the retake of a photo that showed no seat. If it is not, "Is that everyone?" still asks.
            _forget_refusals(state, next((each.id for each in state.refusals if _showed_no_seat(each)), None))
        printed = [paper.sheet.origin.printed for paper in state.in_use if not paper.sheet.is_typed]
        # Where there are photocopies, a printed seat does not say whose a refused photo was.
        _forget_refusals(state, fact.retake_of, fact.sheet.origin.printed if len({*printed}) == len(printed) else None)
        forget_refusals_if_all_are_here(state)


def join_typed(state: GameState, typed: Paper, photo: Paper) -> None:
    _absorb(typed, photo, photographed(typed.sheet, photo.sheet))
    state.papers.remove(photo)


def add_tracker(state: GameState, fact: TrackerRead) -> None:
    new = tracker_of(fact.origin._replace(id=fact.id), fact.logs)
    _forget_refusals(state, fact.retake_of)
    for index, old in enumerate(state.trackers):
        if old.origin.table != new.origin.table:
            continue
        if not old.values or not new.values:  # a blank one has nothing to say
            state.trackers[index] = old if old.values else new
            return
        if is_same_paper(old, new):
            state.trackers[index] = retaken(old, new, is_meant=fact.retake_of == old.origin.id, is_in_order=state.asks)
            return
    state.trackers.append(new)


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
        state.papers.append(_as_saved(sheet, game, state))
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


def forget_refusals_if_all_are_here(state: GameState) -> None:
    """A photo that could not be read matters only for as long as a board may be missing."""
    if state.refusals and player_count(state) >= (state.expected_players or len(SEATS)):
        state.refusals = [refusal for refusal in state.refusals if refusal.is_glimpse]


def _forget_refusals(state: GameState, replaced: str | None, seat: int | None = None) -> None:
    def is_replaced(refusal: PhotoRefused) -> bool:
        return refusal.id == replaced or (seat is not None and refusal.problem.seat == seat and not refusal.is_glimpse)

    state.refusals = [refusal for refusal in state.refusals if not is_replaced(refusal)]


def _showed_no_seat(refusal: PhotoRefused) -> bool:
    return refusal.problem.seat is None and not refusal.is_glimpse


def _was_typed_from(typed: Paper, photo: Paper) -> bool:
    on_one_board = typed.board is not None and photo.board is not None and typed.board.same_cells_as(photo.board)
    return typed.sheet.is_typed and on_one_board and is_surely_typed_from(typed.sheet, photo.sheet)


def _absorb(old: Paper, new: Paper, merged: Sheet) -> None:
    name = old.sheet.name if NAME in old.sheet.corrected else merged.name or old.sheet.name or new.sheet.name
    unread = new.sheet.origin.options_unread and (old.sheet.is_typed or old.sheet.origin.options_unread)
    old.board = old.board if new.sheet.origin.options_unread else new.board
    before = old.sheet
    old.sheet = replace(merged, name=name, seat=before.seat, ruling=before.ruling, ruled_on=before.ruled_on)
    old.note_origin(options_unread=unread or None, rules=new.sheet.origin.rules or before.origin.rules)
    old.ids += new.ids
    old.photos += new.photos


def _as_saved(sheet: Sheet, game: Game, state: GameState) -> Paper:
    """It keeps its seat, and whatever the file does not ask about it was settled."""
    taken = {paper.id for paper in state.papers}
    own_id = sheet.origin.id if sheet.origin.id and sheet.origin.id not in taken else f"seat{sheet.seat}"
    asked = [{origin.id for origin in question.about} for question in game.questions]
    paper = Paper(sheet, game.board, [own_id], is_not={each for each in taken if {each, own_id} not in asked})
    printed = sheet.origin.printed
    is_held = any(each.origin.printed == each.seat == printed for each in game.sheets)  # by itself, or its original
    is_displaced = any(each.seat == printed and each.origin.placed for each in game.sheets)
    was_moved = printed is not None and not is_held and not is_displaced
    about_it = (each.topic for each in game.questions if each.about == (Origin(id=own_id),))
    paper.in_question = next((topic for topic in about_it if topic in (Topic.WHICH_GAME, Topic.GAME_BEFORE)), None)
    paper.note_origin(id=own_id, placed=sheet.origin.placed or was_moved or None)
    return paper
