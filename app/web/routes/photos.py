"""Uploads: one file a request, as its whole body. Each sheet goes to the game that it is from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from threading import BoundedSemaphore

from flask import Blueprint, Response, g, request, url_for

from ....engine.ledger.facts import BoardRead, Fact, PhotoRefused, TrackerRead
from ....engine.messages import InputError
from ....engine.rules.game import Status, Topic
from ....engine.thresholds import LONGEST_PAUSE
from ....scanner.batch import read_photos
from ....scanner.facts import facts_of
from ....scanner.io.sources import PhotoFile, photo_files
from ....scanner.results import Settings
from ... import jobs
from ..change_messages import printout_name
from ..context import NOT_BEGUN, app_state, ledger_of, my_game, my_table, table_of, words
from ..responses import Notice, file_name, reply
from ..tables import UNNUMBERED, Placed, is_within
from .changes import change_id, way_back
from .game import address_of

routes = Blueprint("photos", __name__)

READING = BoundedSemaphore(2)  # more at once would only use more memory
ALREADY_READ = "farmster.photo_results"  # in the environ: a browser reads a photo before the request runs


@routes.post("/photos")
@routes.post("/games/<game_id>/photos")
def add(game_id: str | None = None) -> Response:
    """Adds an uploaded photo to its game.

    The photo is read before anything is changed, so nobody's correction waits for it.
    """
    store, tables, step = app_state().store, app_state().tables, change_id()
    if (results := request.environ.get(ALREADY_READ)) is None:
        with READING:
            results = read_photos(*uploaded(game_id))
    read = facts_of(results, step, request.args.get("retake") or None)
    placed: list[tuple[Fact, Placed]] = []
    with store.turn:
        for fact in read.facts:
            table = _table_of(fact) or _usual_table(game_id)
            if isinstance(fact, BoardRead) and not _is_seated():
                g.my_table = table
            placed.append((fact, place := tables.place(fact, table, game_id or _prepared_game(table), words().lang)))
            if place.game_id and place.facts:
                store.add(place.game_id, place.facts, words().lang, read.pictures)
        said = list(_news(placed, game_id))
    games = dict.fromkeys(
        place.game_id for fact, place in placed if place.facts and isinstance(fact, BoardRead | TrackerRead)
    )
    changed = [each for each in games if each]
    has_moved_on = game_id and changed and game_id not in changed and my_game() in changed
    return reply(
        said,
        undo=changed and way_back(step, *changed),
        table=str(my_table()),
        go=has_moved_on and address_of(my_game()),
    )


def uploaded(game_id: str | None) -> tuple[list[PhotoFile], Settings]:
    """Returns the request's photos, and the settings to read them with.

    An open game's board stands in for a QR code that cannot be read.
    """
    upload, board = PhotoFile(file_name(request.args.get("name", "")), request.get_data(cache=False)), None
    with suppress(InputError):
        if not (ledger := ledger_of(game_id or my_game())).closing:
            board = jobs.custom_board(ledger)
    return photo_files([upload]), Settings(board, pictures=True)


def _usual_table(game_id: str | None) -> int:
    """Returns the table for a printout that has no table's number."""
    with suppress(InputError):
        if game_id:
            return table_of(game_id)
    return my_table() if _was_here_tonight() else UNNUMBERED


def _was_here_tonight() -> bool:
    tables = app_state().tables
    recent = (is_within(game, LONGEST_PAUSE) for game in tables.games(my_table()))
    return bool(tables.current(my_table())) or any(recent)


def _is_seated() -> bool:
    """Says whether this phone has a table yet. Until then, a phone joins the table of the sheet that it photographs."""
    game = app_state().tables.current(my_table())
    return _was_here_tonight() if my_table() else bool(game and game.lines and game.status is not Status.FINAL)


def _prepared_game(table: int) -> str | None:
    """Settings may be made before any sheet has shown the table's number."""
    tables = app_state().tables
    game = tables.current(UNNUMBERED)
    is_prepared = game and not tables.current(table) and not ledger_of(game.id).game.sheets
    return game.id if game and is_prepared and not tables.games(UNNUMBERED) else None


def _table_of(fact: Fact) -> int | None:
    match fact:
        case BoardRead():
            return fact.sheet.origin.table
        case TrackerRead():
            return fact.origin.table
    return fact.table if isinstance(fact, PhotoRefused) and not fact.is_glimpse else None


def _news(placed: Sequence[tuple[Fact, Placed]], shown: str | None) -> Iterator[Notice]:
    """Yields one line for all that went well into one game, and one for each of the rest."""
    read: defaultdict[str, list[str]] = defaultdict(list)
    troubles = []
    for fact, place in placed:
        if trouble := _trouble(fact, place, shown):
            troubles.append(trouble)
        elif place.game_id and (name := printout_name(words(), ledger_of(place.game_id), fact)):
            read[place.game_id].append(name)
    for game_id, names in read.items():
        table = ledger_of(game_id).game.table
        key = "read" if game_id in (shown, my_game()) else "to_table" if table not in (None, my_table()) else "to_game"
        yield _linked(Notice(words()(f"changes.{key}", sheets=tuple(names), table=table)), game_id, shown)
    yield from dict.fromkeys(troubles)


def _trouble(fact: Fact, place: Placed, shown: str | None) -> Notice | None:
    ledger, is_shown = ledger_of(place.game_id or NOT_BEGUN), place.game_id == (shown or my_game())
    name = printout_name(words(), ledger, fact)
    unused = [
        each for each in ledger.game.questions if each.topic is Topic.UNUSED_PHOTO and each.about[0].id == fact.id
    ]
    if isinstance(fact, PhotoRefused):
        said = Notice(words().say(fact.problem.what), good=False, is_asked=is_shown and bool(unused))
        return None if fact.is_glimpse else said
    if not place.game_id or (isinstance(fact, BoardRead) and fact.sheet.is_blank):
        return Notice(words()("changes.blank"), good=False)
    if not place.facts:
        return _linked(Notice(words()("changes.already_in", sheet=name)), place.game_id, shown)
    if any(each.id == fact.id for _, each in ledger.held):
        return _linked(Notice(words()("changes.held", sheet=name), good=False, is_asked=is_shown), place.game_id, shown)
    return next((Notice(words().say(each.what), good=False, is_asked=is_shown) for each in unused), None)


def _linked(notice: Notice, game_id: str, shown: str | None) -> Notice:
    """Gives a notice a link to its game, if that is not on the screen."""
    if game_id in (shown, my_game()):
        return notice
    table = ledger_of(game_id).game.table or UNNUMBERED
    is_current = (current := app_state().tables.current(table)) and current.id == game_id
    link = url_for("game.mine", table=table) if is_current else url_for("game.show", game_id=game_id)
    return notice._replace(link=link)
