"""What can be saved from a game, and its pictures."""

from flask import Blueprint, Response

from ....engine.formats.schema import as_json
from ....engine.labels import shown_time
from ....engine.rules.game import Game
from ....templates.words import Words
from ... import jobs
from ...views.html import report_html
from ...views.spreadsheet import verdict_csv
from ..context import app_state, words
from ..responses import MEDIA_TYPES, download, file_stem

routes = Blueprint("downloads", __name__, url_prefix="/games/<game_id>")


@routes.get("/pictures/<name>")
def picture(game_id: str, name: str) -> Response:
    # Its name comes from its content, so it never changes.
    return Response(
        app_state().store.picture(game_id, name),
        mimetype=MEDIA_TYPES["jpg"],
        headers={"Cache-Control": "private, max-age=86400"},
    )


@routes.get("/farmster.<any(png, html, csv, json):kind>")
def export(game_id: str, kind: str) -> Response:
    verdict = app_state().store.load(game_id).verdict
    if kind == "png":
        from ...views.pictures import result_png

        content = result_png(words(), verdict)
    elif kind == "html":
        store = app_state().store
        names = verdict.game.pictures.intersection(store.picture_names(game_id))
        content = report_html(words(), verdict, {name: store.picture(game_id, name) for name in names})
    elif kind == "csv":
        content = verdict_csv(words(), verdict)
    else:
        content = as_json(jobs.result_in(Words(words().lang), verdict))
    return download(content, stem_of(verdict.game), kind)


def stem_of(game: Game) -> str:
    when = shown_time(game.played_at).replace(":", "")
    return file_stem(when, f"table {game.table}" if game.table else None, game.title)
