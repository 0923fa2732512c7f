"""The app on a socket: waitress's settings, and the data folder to itself."""

import logging
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path

from filelock import FileLock, Timeout
from flask import request
from waitress.server import create_server

from ...engine.files import write_errors
from ...engine.messages import ErrorCode, refusal
from ..storage import BOARDS, GAMES, LOCK
from .app import create_app
from .context import MAX_UPLOAD_MEGABYTES, Host, state_of

_THREADS = 12  # uploads wait their turn in threads, and pages must still load meanwhile
_CONNECTIONS = 400  # a phone keeps several open
_BODY_IN_MEMORY = 32 * 2**20  # any photo, so that a full temporary folder stops none
_LARGEST_BODY = 2 * MAX_UPLOAD_MEGABYTES * 2**20  # waitress drops a larger one unread; a smaller is refused in words


class Server:
    def __init__(self, data: Path, token: str | None, listener: socket.socket, addresses: Sequence[str]) -> None:
        app = create_app(data, token, Host(addresses=addresses))
        app.before_request(self._receive)
        state_of(app).store.summaries()  # now, so that nobody waits for History
        self._guests: set[str] = set()
        # Answers are in memory already, so they never need the temporary folder.
        self._waitress = create_server(
            app,
            sockets=[listener],
            threads=_THREADS,
            connection_limit=_CONNECTIONS,
            max_request_body_size=_LARGEST_BODY,
            inbuf_overflow=_BODY_IN_MEMORY,
            outbuf_overflow=_LARGEST_BODY,
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    def run(self) -> None:
        self._waitress.run()

    def has_had_a_guest(self) -> bool:
        return bool(self._guests)

    def _receive(self) -> None:
        if request.remote_addr and not ip_address(request.remote_addr).is_loopback:
            self._guests.add(request.remote_addr)


@contextmanager
def web_server(
    data: Path, token: str | None, listener: socket.socket, addresses: Sequence[str] = ()
) -> Iterator[Server]:
    """Gives the app's server.

    `addresses` are those by which phones can reach it, best first, each like `http://192.168.0.7:8765/`.
    """
    with _locked(data):
        for pattern in (".*.part", f"{BOARDS}/.*.part", f"{GAMES}/*/.*.part"):  # left by a kill
            for unfinished in data.glob(pattern):
                with suppress(OSError):
                    unfinished.unlink()
        yield Server(data, token, listener, addresses)


@contextmanager
def _locked(data: Path) -> Iterator[None]:
    """Locks the data folder. The system lets go of the lock when the process ends, however it ends."""
    lock = FileLock(data / LOCK, timeout=0)
    with write_errors(data), suppress(NotImplementedError):  # some network drives have no locks
        try:
            lock.acquire()
        except Timeout:
            raise refusal(ErrorCode.USAGE, "web.folder_in_use").in_file(str(data)) from None
    try:
        yield
    finally:
        lock.release()
