"""Uploads: one file a request, as its whole body. Each sheet goes to its table's game."""

from collections.abc import Iterator, Sequence
from threading import BoundedSemaphore

from flask import Blueprint, Response, request, url_for

from ....engine.ledger.facts import BoardRead, Fact, PhotoRefused, TrackerRead
from ....engine.ledger.ledger import Ledger
from ....engine.messages import InputError
from ....engine.rules.game import Topic
from ....scanner.batch import read_photos
from ....scanner.facts import facts_of
from ....scanner.io.sources import PhotoFile, photo_files
from ....scanner.results import Settings
from ... import jobs
from ..change_messages import printout_name
from ..context import app_state, my_game, words
from ..responses import Notice, file_name, reply
from ..tables import game_for_table
from .changes import change_id, way_back
from .game import next_game

routes = Blueprint("photos", __name__)

READING = BoundedSemaphore(2)  # more at once would only use more memory
ALREADY_READ = "farmster.photo_results"  # in the environ: a browser reads a photo before the request runs


@routes.post("/photos")
@routes.post("/games/<game_id>/photos")
def add(game_id: str | None = None) -> Response:
    """The photo is read before anything is changed, so nobody's correction waits for it."""
    store, step = app_state().store, change_id()
    sent_to = game_id or _own_game()
    if (results := request.environ.get(ALREADY_READ)) is None:
        with READING:
            results = read_photos(*uploaded(sent_to))
    read = facts_of(results, step, request.args.get("retake") or None)
    mine = my_game() if game_id else sent_to
    # A phone that has added no sheet to its game has not chosen it, and follows its first sheet.
    may_move = sent_to == mine != request.args.get("home")
    said: list[Notice] = []
    games: list[str] = []
    for table in dict.fromkeys(map(_table_of, read.facts)):
        facts = [fact for fact in read.facts if _table_of(fact) == table]
        with store.turn:
            games.append(game_for_table(store, app_state().evening, sent_to, table))
            ledger = store.add(games[-1], facts, words().lang, read.pictures)
        mine = games[0] if may_move else mine
        is_elsewhere = table and games[-1] != mine and games[-1] in app_state().evening.live()
        said += _news(facts, ledger, games[-1] if is_elsewhere else None)
    is_read = any(printout_name(words(), fact) for fact in read.facts)
    return reply(
        said,
        undo=is_read and way_back(step, *dict.fromkeys(games)),
        game=mine != my_game() and mine,
        home=is_read and mine in games and mine,
    )


def uploaded(game_id: str | None) -> tuple[list[PhotoFile], Settings]:
    upload = PhotoFile(file_name(request.args.get("name", "")), request.get_data(cache=False))
    return photo_files([upload]), Settings(
        jobs.custom_board(app_state().store.load(game_id or _own_game())), pictures=True
    )


def _own_game() -> str:
    try:
        app_state().store.load(my_game())
    except InputError:
        return next_game()
    return my_game()


def _table_of(fact: Fact) -> int | None:
    match fact:
        case BoardRead():
            return fact.sheet.origin.table
        case TrackerRead():
            return fact.origin.table
    return fact.table if isinstance(fact, PhotoRefused) and not fact.is_glimpse else None


def _news(facts: Sequence[Fact], ledger: Ledger, other_game: str | None) -> Iterator[Notice]:
    unused = {each.about[0].id: each for each in ledger.game.questions if each.topic is Topic.UNUSED_PHOTO}
    blank = [fact for fact in facts if isinstance(fact, BoardRead) and fact.sheet.is_blank]
    used = (fact for fact in facts if fact.id not in unused and fact not in blank)
    if read := tuple(name for fact in used if (name := printout_name(words(), fact))):
        if other_game:
            text = words()("changes.to_table", sheets=read, table=ledger.game.table)
            yield Notice(text, link=url_for("game.mine", game=other_game), label=words()("changes.open_table"))
        else:
            yield Notice(words()("changes.read", sheets=read))
    for fact in facts:
        if isinstance(fact, PhotoRefused) and not fact.is_glimpse:
            yield Notice(f"{fact.problem.source}: {words().say(fact.problem.what)}", good=False)
        elif fact.id in unused:
            yield Notice(words().say(unused[fact.id].what), good=False)
        elif fact in blank:
            yield Notice(words()("changes.blank", sheet=printout_name(words(), fact)), good=False)
