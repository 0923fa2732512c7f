"""The three things that the app answers with: a view, a reply to a change, and a file."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from flask import Response, jsonify, request, url_for

from ...engine.formats.schema import MAX_TITLE_LENGTH
from ...engine.labels import MAX_NAME_LENGTH, clean_name
from ...templates.words import catalogue
from ..views.html import environment
from . import wording
from .context import MAX_UPLOAD_MEGABYTES, app_state, my_table, words
from .guard import key_for
from .sample import SAMPLE
from .wording import PageWords

_LONGEST_FILE_NAME = 120

# Fixed here, since Windows takes them from a registry that other programs write to.
MEDIA_TYPES = {
    "css": "text/css",
    "csv": "text/csv",
    "html": "text/html",
    "jpg": "image/jpeg",
    "js": "text/javascript",
    "json": "application/json",
    "pdf": "application/pdf",
    "png": "image/png",
    "svg": "image/svg+xml",
    "toml": "application/toml",
}
STANDALONE_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
# Chrome blocks these as attachments from a plain-HTTP address. Each has the policy under which it can be shown.
SHOWN_INLINE = {"pdf": "frame-ancestors 'none'", "html": STANDALONE_POLICY}
_PAGES = Path(__file__).with_name("pages")
_LONGEST_NAME = 60


def file_name(as_sent: str) -> str:
    """Returns an upload's name, which is only ever shown. Some browsers send the whole path."""
    return clean_name(re.split(r"[/\\]", as_sent)[-1])[-_LONGEST_FILE_NAME:]


class Notice(NamedTuple):
    text: str
    good: bool = True
    link: str | None = None  # to the game that it is about
    is_asked: bool = False  # the game's own screen asks about it


def rendered(template: str, /, **values: object) -> str:
    host = app_state().host
    shared = {
        "host": host,
        "wording": wording,
        "url_for": url_for,
        "file_url": file_url,
        "script_words": catalogue(words().lang, "script"),
        "SAMPLE": SAMPLE,
        "MEDIA_TYPES": MEDIA_TYPES,
        "SHOWN_INLINE": SHOWN_INLINE,
        "MAX_NAME_LENGTH": MAX_NAME_LENGTH,
        "MAX_TITLE_LENGTH": MAX_TITLE_LENGTH,
        "MAX_UPLOAD_MEGABYTES": MAX_UPLOAD_MEGABYTES,
    }
    folders = (host.pages, _PAGES) if host.pages else (_PAGES,)
    pages = environment(words().lang, *folders, voice=PageWords)
    pages.bytecode_cache = host.template_cache
    return pages.get_template(template).render(**shared, **values)


def view(template: str, /, **values: object) -> str:
    return rendered(template, my_table=my_table(), **values)


def reply(said: Iterable[Notice], **more: object) -> Response:
    """Returns the answer to a change, as `Reply` in `static/outbox.js` describes it."""
    return jsonify(messages=[each._asdict() for each in said], **{key: value for key, value in more.items() if value})


def wants_a_reply() -> bool:
    return request.accept_mimetypes.best == MEDIA_TYPES["json"]


def file_url(endpoint: str, **values: str | list[str]) -> str:
    path = url_for(endpoint, **values).partition("?")[0]  # type: ignore[arg-type]
    return url_for(endpoint, **values, key=key_for(path, app_state().token))  # type: ignore[arg-type]


def file_stem(*parts: str | None) -> str:
    """Makes a file's name from these parts, with only letters and digits, which every system takes."""
    return re.sub(r"[\W_]+", "-", " ".join(filter(None, ("farmster", *parts))))[:_LONGEST_NAME].strip("-")


def download(content: bytes, stem: str, kind: str, as_plain_text: bool = False) -> Response:
    response = Response(content, mimetype="text/plain" if as_plain_text else MEDIA_TYPES[kind])
    in_ascii = re.sub("[^A-Za-z0-9]+", "-", stem).strip("-")
    how = "inline" if as_plain_text or kind in SHOWN_INLINE else "attachment"
    disposition = f"{how}; filename=\"{in_ascii}.{kind}\"; filename*=UTF-8''{quote(stem)}.{kind}"
    response.headers["Content-Disposition"] = disposition
    if kind in SHOWN_INLINE:
        response.headers["Content-Security-Policy"] = SHOWN_INLINE[kind]
    return response
