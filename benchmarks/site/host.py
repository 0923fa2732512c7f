"""The plainest file host, on loopback, with the site in a subfolder. The site's tests use it too."""

from collections.abc import Callable
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Self

SUBFOLDER = "/board-games/farmster/"


class FileHost:
    def __init__(self, site: Path) -> None:
        self.site = site
        self.asked: list[str] = []
        self.allows: Callable[[str], bool] = lambda _: True  # False drops the connection
        self.answers: Callable[[SimpleHTTPRequestHandler], bool] = lambda _: (
            False
        )  # True if it has, in the file's place
        self._port = 0
        self._server: ThreadingHTTPServer | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}{SUBFOLDER}"

    def start(self) -> None:
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self) -> None:
                if self.path == "/favicon.ico":  # the browser's own wish, for a PDF or a text in a tab
                    self.send_error(404)
                    return
                self.directory, self.path = (
                    str(host.site),
                    self.path.replace(SUBFOLDER, "/", 1) if SUBFOLDER in self.path else "/outside",
                )
                host.asked.append(self.path.lstrip("/"))
                if host.allows(self.path) and not host.answers(self):
                    super().do_GET()

            def end_headers(self) -> None:
                self.send_header("Cache-Control", "no-store")  # so that only the site's own cache can serve it offline
                super().end_headers()

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self._port), Handler)
        self._port = self._server.server_port
        Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self) -> None:
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
