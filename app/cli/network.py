"""This computer's addresses, ranked by its routing table, and a port to listen on. Nothing is sent anywhere."""

import errno
import os
import re
import socket
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

import ifaddr

from ...engine.messages import ErrorCode, refusal
from . import console

_IP = r"\d+\.\d+\.\d+\.\d+"

# By a Linux or Mac adapter's name, or a Windows one's description.
_TUNNEL = re.compile(
    r"(?i)^(u?tun|tap|wg|ppp|ipsec|zt|nordlynx|cscotun)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|anyconnect|fortinet|pangp|cloudflare"
)
_VIRTUAL = re.compile(
    r"(?i)^(docker|br-|veth|virbr|vbox|vmnet|vnic|lx[cd]|cni|podman|bridge)|virtualbox|vmware|hyper-v|loopback|bluetooth"
)
_WIRELESS = re.compile(r"(?i)^wl|wi-?fi|wireless|wlan|802\.11|무선")

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
_WSAEACCES = 10013  # held exclusively, or reserved by the system


class Route(NamedTuple):
    adapter: str  # its name, or on Windows its address
    is_default: bool
    cost: int


def routes() -> list[Route]:
    """Empty where it cannot be read."""
    with suppress(OSError, subprocess.SubprocessError):
        if console.IS_WINDOWS:
            program = Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "System32", "route.exe")
            return _of_windows(_output_of(str(program), "print", "-4"))
        if console.IS_MAC:
            return _of_mac(_output_of("/usr/sbin/netstat", "-rn", "-f", "inet"))
        return _of_linux(Path("/proc/net/route").read_text(errors="replace"))
    return []


def _output_of(*command: str) -> str:
    """Its headings are in the system's language and code page, and are not needed."""
    ran = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=5, check=True)
    return ran.stdout.decode("ascii", "replace")


def _of_windows(table: str) -> list[Route]:
    """Destination, mask, gateway, interface and metric. A stored route that is not active has no interface."""
    rows = re.findall(rf"(?m)^ *{_IP} +({_IP}) +\S.* ({_IP}) +(\d+)\s*$", table)
    return [Route(address, mask == "0.0.0.0", int(metric)) for mask, address, metric in rows]


def _of_mac(table: str) -> list[Route]:
    """Destination, gateway, flags, two counts on older systems, and interface; the preferred default comes first."""
    rows = re.findall(r"(?m)^(default|\d\S*) +\S+ +\w+ +(?:\d+ +\d+ +)?([a-z]\w*)", table)
    return [Route(name, destination == "default", place) for place, (destination, name) in enumerate(rows)]


def _of_linux(table: str) -> list[Route]:
    rows = (line.split() for line in table.splitlines()[1:])
    return [Route(row[0], row[7] == "00000000", int(row[6])) for row in rows if len(row) > 7]


class Address(NamedTuple):
    ip: str
    adapter: str


def lan_addresses() -> list[Address]:
    table = routes()
    ranked = sorted(
        (_rank(ip.ip, adapter.name, (adapter.nice_name, ip.nice_name), table), Address(ip.ip, ip.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    )
    return [address for _, address in ranked]


def _rank(ip: str, name: str, descriptions: Sequence[str], table: Sequence[Route]) -> tuple[float, ...]:
    """Lowest first. A VPN may hold the default route, and so may a virtual switch that carries the real network."""

    def is_a(kind: re.Pattern[str]) -> bool:
        return any(map(kind.search, descriptions))

    own = [route for route in table if route.adapter in (ip, name.partition(":")[0])]
    default_costs = [route.cost for route in own if route.is_default]
    return (
        is_a(_TUNNEL),
        not default_costs,
        is_a(_VIRTUAL),
        not own,  # unplugged, and still holding its last address
        not is_a(_WIRELESS),
        min(default_costs, default=0),
        not ip_address(ip).is_private,
        ip.endswith(".1"),  # the host's end of a virtual network
    )


def listening(host: str, port: int) -> socket.socket:
    try:
        if port and (console.IS_WINDOWS or console.IS_MAC):
            # These let one server take the loopback address and another all the rest, so both are tried.
            socket.create_server((EVERY_ADDRESS if host == LOOPBACK else LOOPBACK, port)).close()
        return socket.create_server((host, port))
    except (OSError, OverflowError) as error:
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE or getattr(error, "winerror", None) == _WSAEACCES
        key, reason = (
            "errors.port_in_use" if is_taken else "errors.port",
            os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error,
        )
        raise refusal(ErrorCode.USAGE, key, port=port, reason=reason) from None
