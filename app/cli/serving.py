"""`farmster serve`, and its invitation on the terminal."""

import os
import secrets
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from ipaddress import IPv4Address
from pathlib import Path
from threading import Timer

import platformdirs
import segno
from rich.console import Console
from rich.text import Text

from ...engine.files import write_errors
from ...engine.messages import ErrorCode, excerpt, refusal
from ...templates.words import Words
from ..web.server import web_server
from . import VERIFIED, console
from .console import show, tell
from .network import EVERY_ADDRESS, LOOPBACK, Address, lan_addresses, listening

_PATIENCE_SECONDS = 45.0  # for the first phone

_BORDER = 2


def serve(flags: Namespace, words: Words) -> int:
    is_shared = flags.lan or flags.address is not None
    addresses = _addresses(flags.address, words) if is_shared else []
    token = secrets.token_urlsafe(16) if is_shared else None
    data = _made(flags.data or platformdirs.user_data_path("farmster", appauthor=False))
    with listening(EVERY_ADDRESS if is_shared else LOOPBACK, flags.port) as listener:
        port = listener.getsockname()[1]
        with (
            web_server(data, token, listener, [_url(each.ip, port) for each in addresses]) as server,
            _advice(lambda: bool(addresses) and not server.has_had_a_guest(), words),
            suppress(KeyboardInterrupt),
        ):
            _announce(addresses, port, token, data, words)
            server.run()
    return VERIFIED


def _made(data: Path) -> Path:
    with write_errors(data):
        data.mkdir(parents=True, exist_ok=True)
        return data.resolve()


def _addresses(chosen: str | None, words: Words) -> list[Address]:
    """Lists the addresses to announce.

    A chosen address need not be this computer's: a port may be forwarded to it, as to WSL or a container.
    """
    found = lan_addresses()
    if chosen is None:
        return found
    known = tuple(each.ip for each in found) or (LOOPBACK,)
    try:
        ip = str(IPv4Address(chosen.strip()))
    except ValueError:
        ip = EVERY_ADDRESS
    if ip == EVERY_ADDRESS:
        raise refusal(ErrorCode.USAGE, "errors.address", value=excerpt(chosen), known=known)
    if ip not in known:
        tell(words("cli.not_our_address", address=ip, known=known))
    return [Address(ip, ""), *(each for each in found if each.ip != ip)]


def _url(ip: str, port: int, token: str | None = None) -> str:
    return f"http://{ip}:{port}/" + (f"?token={token}" if token else "")


def _announce(addresses: list[Address], port: int, token: str | None, data: Path, words: Words) -> None:
    """Prints how to reach the app. The code comes last, so that it stays on the screen."""
    url = _url(addresses[0].ip if addresses else LOOPBACK, port, token)
    show(url)
    tell(words("cli.data_in", folder=data))
    if not addresses:
        tell(words("cli.no_network" if token else "cli.serving"))
        return
    if others := [f"  {_url(other.ip, port, token)} ({other.adapter})" for other in addresses[1:]]:
        tell("\n".join((words("cli.other_addresses"), *others)))
    tell(words("cli.serving_lan"))
    show_code(url)


@contextmanager
def _advice(nobody_came: Callable[[], bool], words: Words) -> Iterator[None]:
    def advise() -> None:
        if nobody_came():
            firewall = "cli.windows_firewall" if console.IS_WINDOWS else "cli.firewall"
            tell(f"{words('cli.no_phone_yet')} {words(firewall)}")

    timer = Timer(_PATIENCE_SECONDS, advise)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def show_code(url: str) -> None:
    code = segno.make_qr(url, error="L")
    if _draws_half_blocks():
        drawn = StringIO()
        code.terminal(drawn, border=_BORDER, compact=True)
        text = Text(drawn.getvalue(), "bright_white on black")
    else:  # each module is two coloured spaces
        text = Text()
        for row in code.matrix_iter(border=_BORDER):
            text.append_tokens([*(("  ", "on black" if dark else "on bright_white") for dark in row), ("\n", None)])
    Console(stderr=True, no_color=False).print(text, soft_wrap=True, end="")


def _draws_half_blocks() -> bool:
    """Says whether the terminal can draw a QR code.

    Windows' old console gives half blocks two columns in a Korean font.
    """
    is_old_console = console.IS_WINDOWS and "WT_SESSION" not in os.environ
    return (sys.stderr.encoding or "").lower().startswith("utf") and not is_old_console
