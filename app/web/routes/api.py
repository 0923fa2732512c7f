"""The route for programs."""

from flask import Blueprint, Response, request
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.exceptions import RequestEntityTooLarge

from ....engine.formats.schema import as_json
from ....engine.messages import ErrorCode, check_choice, excerpt, refusal
from ....engine.options import ALL_CHOICES, rule_settings
from ....engine.rules.board import PLAYER_COUNTS
from ....scanner.io.sources import PhotoFile, photo_files
from ....templates.words import Words
from ... import jobs
from ..context import words
from ..responses import MEDIA_TYPES, file_name
from .photos import READING

routes = Blueprint("api", __name__, url_prefix="/api")

_PHOTOS = "photos"
_MOST_PARTS = 1000
_EMPTY_FORM_BYTES = 80  # a closing boundary


@routes.post("/scan")
def scan() -> Response:
    """Stateless: nothing is saved, and no game is touched."""
    with READING:
        fields, files = _form()
        verdict = jobs.scan_game(photo_files(_photos(fields, files)), _setup(fields)).verdict
    result = as_json(jobs.result_in(Words(words().lang), verdict))
    return Response(result, 200 if verdict.players or verdict.game.tracker else 422, mimetype=MEDIA_TYPES["json"])


def _form() -> tuple[MultiDict[str, str], MultiDict[str, FileStorage]]:
    """Returns the request's fields and files."""
    if request.content_length and request.mimetype != "multipart/form-data":
        raise refusal(ErrorCode.NO_SHEET, "web.not_multipart")
    request.max_form_parts = _MOST_PARTS
    try:
        if not (request.form or request.files) and (request.content_length or 0) > _EMPTY_FORM_BYTES:
            raise refusal(ErrorCode.UNREADABLE, "web.unreadable_form")
    except RequestEntityTooLarge:
        if (request.content_length or 0) > (request.max_content_length or 0):
            raise
        raise refusal(ErrorCode.TOO_LARGE, "web.too_many_parts", limit=_MOST_PARTS) from None
    return request.form, request.files


def _photos(fields: MultiDict[str, str], files: MultiDict[str, FileStorage]) -> list[PhotoFile]:
    if _PHOTOS in files:
        return [PhotoFile(file_name(file.filename or ""), file.read()) for file in files.getlist(_PHOTOS)]
    if _PHOTOS in fields:
        raise refusal(ErrorCode.NO_SHEET, "web.part_is_text")
    if files:
        raise refusal(ErrorCode.NO_SHEET, "web.part_misnamed", name=excerpt(next(iter(files))))
    raise refusal(ErrorCode.NO_SHEET, "errors.no_photos")


def _setup(fields: MultiDict[str, str]) -> jobs.GameSetup:
    """Reads the settings from the address or from parts: `players=3`, `pine_dice=pair` or `rule=pine_dice=pair`."""
    rules, players = {}, None
    for name, text in (*request.args.items(multi=True), *fields.items(multi=True)):
        if name == "players" and text.strip():
            check_choice(name, text.strip(), tuple(map(str, PLAYER_COUNTS)))
            players = int(text)
        elif name in ALL_CHOICES:
            rules[name] = text
        elif name == "rule":
            rules |= rule_settings([text])
    return jobs.GameSetup(rules=rules, players=players)
