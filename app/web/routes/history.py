"""Earlier games, each player's record, and the standings of one evening."""

from flask import Blueprint, Response, request

from ....engine.messages import ErrorCode, refusal
from ...views.spreadsheet import as_csv
from ..context import app_state, words
from ..records import Summary, evenings, placed, records, records_by_board
from ..responses import Notice, download, file_stem, reply, view
from ..wording import game_name, record_name

routes = Blueprint("history", __name__)

_GAMES_A_PAGE = 10
_RECORDS_AT_FIRST = 10


@routes.get("/history")
def show() -> str:
    store = app_state().store
    version, games = store.version, _listed()
    last_page = max(0, len(games) - 1) // _GAMES_A_PAGE + 1
    page = min(max(1, request.args.get("page", 1, type=int)), last_page)
    shown = games[(page - 1) * _GAMES_A_PAGE :][:_GAMES_A_PAGE]
    return view(
        "history.html",
        evenings=list(evenings(shown)),
        boards_records=records_by_board(games) if page == 1 else [],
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


@routes.get("/games/<game_id>/standings")
def standings(game_id: str) -> str:
    version, games = app_state().store.version, _evening_of(game_id)
    values = {"games": games[::-1], "placed": placed(records(games)), "stem": _stem(games)}
    return view("standings.html", game_id=game_id, version=version, **values)


@routes.get("/games/<game_id>/standings.csv")
def standings_csv(game_id: str) -> Response:
    games = _evening_of(game_id)
    rows = (
        [
            *(place, record_name(words(), record), len(record.totals), record.wins),
            *(sum(record.totals), max(record.totals), " ".join(map(str, record.tables))),
        ]
        for place, record in placed(records(games))
    )
    return download(as_csv(("rank", "name", "games", "wins", "points", "best", "tables"), rows), _stem(games), "csv")


def _listed() -> list[Summary]:
    """Lists the games in which someone has played."""
    return [game for game in app_state().store.summaries() if game.lines or game.trouble]


def _evening_of(game_id: str) -> list[Summary]:
    for games in evenings(_listed()):
        if any(game.id == game_id for game in games):
            return games
    raise refusal(ErrorCode.NOT_FOUND, "web.no_such_game")


def _stem(games: list[Summary]) -> str:
    return file_stem("standings", f"{games[-1].when:%Y-%m-%d}")
