"""Earlier games, each player's record, and the standings of one evening."""

from datetime import datetime

from flask import Blueprint, Response, request, url_for

from ....engine.messages import ErrorCode, refusal
from ....engine.thresholds import LONGEST_PAUSE
from ...views.spreadsheet import as_csv
from ..aliases import Alias, add_alias, parse_person, read_aliases, remove_alias
from ..context import app_state, words
from ..records import Summary, evenings, have_met, placed, records, records_by_board, time_of, versions
from ..responses import Notice, download, file_stem, reply, view
from ..wording import game_name, joined_names, record_name

routes = Blueprint("history", __name__)

_GAMES_A_PAGE = 10
_RECORDS_AT_FIRST = 10


@routes.get("/history")
def show() -> str:
    store = app_state().store
    version, games, aliases = store.version, _listed(), _aliases()
    last_page = max(0, len(games) - 1) // _GAMES_A_PAGE + 1
    page = min(max(1, request.args.get("page", 1, type=int)), last_page)
    shown = games[(page - 1) * _GAMES_A_PAGE :][:_GAMES_A_PAGE]
    return view(
        "history.html",
        evenings=list(evenings(shown)),
        boards_records=records_by_board(games, aliases.values()) if page == 1 else [],
        versions=versions(games),
        aliases=aliases,
        most_records=None if "everyone" in request.args else _RECORDS_AT_FIRST,
        page=page,
        last_page=last_page,
        version=version,
    )


@routes.post("/games/<game_id>/delete")
def delete(game_id: str) -> Response:
    name = next((game_name(words(), game) for game in app_state().store.summaries() if game.id == game_id), None)
    app_state().store.delete(game_id)
    return reply([Notice(words()("history.deleted", game=name))] if name else [])


@routes.post("/aliases")
def join() -> Response:
    try:
        alias, person = parse_person(request.form["alias"]), parse_person(request.form["person"])
    except ValueError:
        raise refusal(ErrorCode.USAGE, "history.choose_two") from None
    if alias == person:
        raise refusal(ErrorCode.USAGE, "history.choose_two")
    if have_met(_listed(), _aliases().values(), alias, person):
        return reply([Notice(joined_names(words(), alias, person, "history.played_together"), good=False)])
    undo = {
        "path": url_for("history.separate", key=add_alias(app_state().storage, alias, person)),
        "fields": {},
    }
    return reply([Notice(joined_names(words(), alias, person))], undo=undo)


@routes.post("/aliases/<key>/remove")
def separate(key: str) -> Response:
    remove_alias(app_state().storage, key)
    return reply([Notice(words()("history.separated"))])


@routes.get("/games/<game_id>/standings")
def standings(game_id: str) -> str:
    """Shows an evening's standings, or History once all its games are deleted."""
    version, games, aliases = app_state().store.version, _evening_of(game_id), _aliases()
    if not games:
        return show()
    values = {"games": games[::-1], "placed": placed(records(games, aliases.values())), "stem": _stem(games)}
    return view("standings.html", version=version, versions=versions(_listed()), aliases=aliases, **values)


@routes.get("/games/<game_id>/standings.csv")
def standings_csv(game_id: str) -> Response:
    if not (games := _evening_of(game_id)):
        raise refusal(ErrorCode.NOT_FOUND, "web.no_such_game")
    found = records(games, _aliases().values())
    rows = (
        [
            *(place, record_name(words(), record, found), len(record.totals), record.wins),
            *(sum(record.totals), max(record.totals), " ".join(map(str, record.tables))),
        ]
        for place, record in placed(found)
    )
    return download(as_csv(("rank", "name", "games", "wins", "points", "best", "tables"), rows), _stem(games), "csv")


def _listed() -> list[Summary]:
    """Lists the games in which someone has played."""
    return [game for game in app_state().store.summaries() if game.lines or game.trouble]


def _aliases() -> dict[str, Alias]:
    return read_aliases(app_state().storage)


def _evening_of(game_id: str) -> list[Summary]:
    """Returns the games of a game's evening. The address gives its hours too, since that game may be deleted."""
    since, until = (time_of(request.args.get(end), datetime.now()) for end in ("since", "until"))

    def is_meant(game: Summary) -> bool:
        return game.id == game_id or (
            "since" in request.args and since <= game.when and game.when - until <= LONGEST_PAUSE
        )

    return [game for games in evenings(_listed()) if any(map(is_meant, games)) for game in games]


def _stem(games: list[Summary]) -> str:
    return file_stem("standings", f"{games[-1].when:%Y-%m-%d}")
