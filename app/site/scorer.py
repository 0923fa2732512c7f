"""Answers the page's requests in the worker: the web app, with the browser for its server, disk and decoder.

The app cannot wait for the browser. So what a route needs is loaded before it runs, and its writes are saved after.
"""

import asyncio
import gc
import io
import json
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple
from urllib.parse import unquote

from flask import Flask, request
from jinja2 import BytecodeCache
from jinja2.bccache import Bucket

from ...engine.messages import ErrorCode, InputError, refusal
from ...templates.words import Words
from ..storage import GAMES
from ..web.app import open_data, routed_app
from ..web.context import Host
from ..web.routes.photos import ALREADY_READ, uploaded
from ..web.sample import SAMPLE
from . import backup
from .browser import BlobFile, load
from .storage import BrowserStorage, IndexedDatabase, MemoryDatabase, Saving

PAGES = Path(__file__).with_name("pages")
_BACKUP = "/farmster-games.zip"
_COMPILED = "compiled"
_LARGEST_TEMPLATE = 10**7
_READ_AT_ONCE = 2**23  # a whole photo: each read is a call to another process
_LARGE_BODY = 10**5
_REFUSAL = "farmster.refusal"
_DRAWING = ("scanner", "printing")  # the kit's markers come from OpenCV
# By endpoint, by an export's kind, or by game.
_PACKAGES = {
    "game.sample": ("sample",),
    SAMPLE: ("sample",),
    "printing.show": _DRAWING,
    "printing.add_board": ("printing",),
    "printing.kit": _DRAWING,
    "printing.preview": (*_DRAWING, "pdf"),
    "png": (*_DRAWING, "pdf"),
}

_APP = routed_app()  # now, so that the snapshot of `worker/python.js` holds its compiled routes

Write = Callable[[bytes], object]


class Request(NamedTuple):
    method: str
    address: str
    headers: Mapping[str, str]
    body: BinaryIO


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes = b""


class Scorer:
    def __init__(self, storage: BrowserStorage, url: str, version: str, app: Flask) -> None:
        self._storage, self._app, self._turn = storage, app, asyncio.Lock()
        self._host = Host(False, url=url, pages=PAGES, template_cache=_CompiledTemplates(storage, version))
        app.before_request(_refuse_if_told)
        app.register_error_handler(MemoryError, lambda _: app.handle_user_exception(_out_of_memory()))

    async def answer(self, method: str, address: str, headers: str, body: Any, write: Write) -> str:
        """Answers one request from JavaScript, with the headers as JSON both ways."""
        stream: Any = io.BufferedReader(BlobFile(body), min(body.size + 1, _READ_AT_ONCE))
        answer = await self.handle(Request(method, address, json.loads(headers), stream), write)
        write(answer.body)
        if body.size > _LARGE_BODY:
            gc.collect()  # a photo's buffers are held in cycles, and the heap never shrinks
        return json.dumps({"status": answer.status, "headers": answer.headers})

    async def handle(self, asked: Request, write: Write) -> Answer:
        try:
            if asked.address == _BACKUP or backup.is_backup(asked.body):  # given in place of a photo
                return await self._back_up(asked, write)
            return await self._run(asked, await self._load_for(asked))
        except (InputError, MemoryError) as error:
            return await self._run(asked, {_REFUSAL: error if isinstance(error, InputError) else _out_of_memory()})

    async def _load_for(self, asked: Request) -> dict[str, object]:
        """Packages and photos, out of turn, so that a download holds nobody up. Returns what to add to the environ."""
        async with self._turn:
            with (await self._current_app()).request_context(_environ(asked, {})):
                route = request.view_args or {}
                needs = (route.get("game_id"), route.get("kind") or request.endpoint)
                packages = [group for need in needs for group in _PACKAGES.get(need or "", ())]
                upload = uploaded(route.get("game_id")) if request.endpoint == "photos.add" else None
        await load(*packages)
        if upload is None:
            return {}
        from .photos import read_photos

        return {ALREADY_READ: await read_photos(*upload)}

    async def _run(self, asked: Request, loaded: Mapping[str, object]) -> Answer:
        """Runs one request.

        A request is saved whole or not at all, so it can run again if another tab has saved meanwhile.
        """
        async with self._turn:
            while True:
                app = await self._current_app()
                await self._storage.fetch(self._pictures_for(app, asked))
                with app.response_class.from_app(app, _environ(asked, loaded), buffered=True) as response:
                    answer = Answer(response.status_code, dict(response.headers), response.get_data())
                saving = await self._storage.save()
                if saving is Saving.SAVED or _REFUSAL in loaded or asked.method == "GET":  # a view writes only caches
                    return answer
                if saving is Saving.FULL:
                    raise refusal(ErrorCode.UNWRITABLE, "site.full")

    def _pictures_for(self, app: Flask, asked: Request) -> list[str]:
        with app.request_context(_environ(asked, {})):
            route = request.view_args or {}
            folder = f"{GAMES}/{route.get('game_id')}"
            if request.endpoint == "downloads.picture":
                return [f"{folder}/{route['name']}"]
            needs_all = route.get("kind") == "html" or request.endpoint in ("moves.move", "moves.answer")
            return [f"{folder}/{name}" for name in self._storage.names(folder)] if needs_all else []

    async def _back_up(self, asked: Request, write: Write) -> Answer:
        async with self._turn:
            await self._current_app()
            if asked.method == "GET":
                await backup.export(self._storage, write)
                return Answer(200, {"Content-Type": "application/zip"})
            try:
                outcomes = await backup.restore(self._storage, asked.body)
            finally:
                open_data(self._app, self._storage, self._host)
        words = Words(asked.headers["Accept-Language"])
        said = [{"good": good, "text": words.say(what)} for good, what in outcomes]
        return Answer(200, {"Content-Type": "application/json"}, json.dumps({"messages": said}).encode())

    async def _current_app(self) -> Flask:
        """Returns the app, whose data is opened anew whenever the files have changed under it."""
        if await self._storage.catch_up():
            open_data(self._app, self._storage, self._host)
        return self._app


class _CompiledTemplates(BytecodeCache):
    """Stored with the games, since compiling the templates would be a sixth of every start."""

    def __init__(self, storage: BrowserStorage, version: str) -> None:
        self._storage, self._version = storage, version

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(InputError):
            bucket.bytecode_from_string(self._storage.read(self._path(bucket), _LARGEST_TEMPLATE))

    def dump_bytecode(self, bucket: Bucket) -> None:
        for name in self._storage.names(_COMPILED):
            if not name.startswith(self._version):
                self._storage.remove(f"{_COMPILED}/{name}")
        self._storage.write(self._path(bucket), bucket.bytecode_to_string())

    def _path(self, bucket: Bucket) -> str:
        return f"{_COMPILED}/{self._version}-{bucket.key}"


def start(database: Any, url: str, version: str) -> Scorer:
    gc.freeze()  # what was imported stays, so no collection need look at it
    gc.enable()
    return Scorer(BrowserStorage(IndexedDatabase(database) if database else MemoryDatabase()), url, version, _APP)


def _out_of_memory() -> InputError:
    return refusal(ErrorCode.TOO_LARGE, "photos.out_of_memory")


def _refuse_if_told() -> None:
    """Raises the refusal that came with the request, so that it is worded and shown as the app's are."""
    if refused := request.environ.get(_REFUSAL):
        raise refused


def _environ(asked: Request, more: Mapping[str, object]) -> dict[str, Any]:
    path, _, query = asked.address.partition("?")
    headers = {name.upper().replace("-", "_"): value for name, value in asked.headers.items()}
    length = asked.body.seek(0, io.SEEK_END)
    asked.body.seek(0)
    return {
        **{name if name == "CONTENT_TYPE" else f"HTTP_{name}": value for name, value in headers.items()},
        "REQUEST_METHOD": asked.method,
        "PATH_INFO": unquote(path, "latin-1"),
        "QUERY_STRING": query.encode().decode("latin-1"),
        "CONTENT_LENGTH": str(length),
        "SERVER_NAME": "localhost",
        "SERVER_PORT": "80",
        "SERVER_PROTOCOL": "HTTP/1.1",
        "wsgi.url_scheme": "http",
        "wsgi.input": asked.body,
        "wsgi.errors": sys.stderr,
        **more,
    }
