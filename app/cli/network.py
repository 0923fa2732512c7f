"""This computer's addresses, and a port to listen on. Nothing is sent anywhere."""

import errno
import os
import re
import socket
from collections.abc import Sequence
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

from ...engine.messages import ErrorCode, refusal
from . import console

# By a Linux or Mac adapter's name, or a Windows one's description.
_TUNNEL = re.compile(
    r"(?i)^(u?tun|tap|wg|ppp|ipsec|zt|nordlynx|cscotun)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|anyconnect|fortinet|pangp|cloudflare"
)
_VIRTUAL = re.compile(
    r"(?i)^(docker|br-|veth|virbr|vbox|vmnet|vnic|lx[cd]|cni|podman|bridge)|virtualbox|vmware|hyper-v|loopback|bluetooth"
)
_WIRELESS = re.compile(r"(?i)^wl|^en0$|wi-?fi|wireless|wlan|802\.11|무선")

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
_WSAEACCES = 10013  # held exclusively, or reserved by the system


class Address(NamedTuple):
    ip: str
    adapter: str


def lan_addresses() -> list[Address]:
    """Lists this computer's addresses, first the one that phones on its Wi-Fi are likeliest to reach."""
    ranked = sorted(
        (_rank(ip.ip, (adapter.nice_name, ip.nice_name)), Address(ip.ip, ip.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    )
    return [address for _, address in ranked]


def _rank(ip: str, descriptions: Sequence[str]) -> tuple[bool, ...]:
    is_tunnel, is_virtual, is_wireless = (
        any(map(kind.search, descriptions)) for kind in (_TUNNEL, _VIRTUAL, _WIRELESS)
    )
    is_host_end = ip.endswith(".1")  # of a virtual network
    return is_tunnel, is_virtual, not is_wireless, not ip_address(ip).is_private, is_host_end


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
