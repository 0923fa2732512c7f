"""What `serve` says, with the network and the server itself simulated."""

import threading
from contextlib import contextmanager, nullcontext
from types import SimpleNamespace

import pytest

from farmster.app.cli import console, serving
from farmster.app.cli.network import Address
from support.programs import farmster

FOUND = [Address("172.30.1.25", "Wi-Fi"), Address("192.168.56.1", "VirtualBox")]


@pytest.fixture
def serve(monkeypatch, here):
    def run(*flags, found=FOUND, has_guest=True):
        given, timers = SimpleNamespace(), []

        @contextmanager
        def server(_data, token, _listener, addresses):
            given.token, given.addresses = token, addresses
            yield SimpleNamespace(run=lambda: timers[0].function(), has_had_a_guest=lambda: has_guest)

        def listening(host, port):
            given.host = host
            return nullcontext(SimpleNamespace(getsockname=lambda: (host, port)))

        monkeypatch.setattr(serving, "Timer", lambda *how: timers.append(threading.Timer(*how)) or timers[0])
        monkeypatch.setattr(serving, "lan_addresses", lambda: found)
        monkeypatch.setattr(serving, "listening", listening)
        monkeypatch.setattr(serving, "web_server", server)
        return farmster("serve", "--data", here, *flags), given

    return run


def test_without_lan_only_this_computer_is_served(serve):
    ran, given = serve(has_guest=False)
    assert (ran.out, given.host, given.token, given.addresses) == ("http://127.0.0.1:8765/\n", "127.0.0.1", None, [])
    assert "No phone" not in ran.err


def test_the_best_address_is_shown_and_the_others_are_listed(serve):
    ran, given = serve("--lan")
    assert ran.out == f"http://172.30.1.25:8765/?token={given.token}\n"
    assert f"http://192.168.56.1:8765/?token={given.token} (VirtualBox" in ran.err and "No phone" not in ran.err


@pytest.mark.parametrize(("address", "is_ours"), [("192.168.56.1", True), ("192.168.0.9", False)])
def test_a_chosen_address_comes_first_on_the_terminal_and_the_page(serve, address, is_ours):
    ran, given = serve("--address", address)
    assert given.token and ran.out.startswith(given.addresses[0]) and given.addresses[0] == f"http://{address}:8765/"
    assert ("not one of this computer's" not in ran.err) == is_ours


@pytest.mark.parametrize("address", ["my-laptop", "0.0.0.0", "172.30.1", ""])
def test_what_is_no_address_is_refused_with_the_real_ones(serve, address):
    ran, _ = serve("--address", address)
    assert ran.status == 2 and "172.30.1.25, 192.168.56.1" in ran.err


@pytest.mark.parametrize("is_windows", [True, False])
def test_the_firewall_is_mentioned_when_no_phone_comes(serve, monkeypatch, is_windows):
    monkeypatch.setattr(console, "IS_WINDOWS", is_windows)
    said = serve("--lan", has_guest=False)[0].err
    assert "No phone has connected" in said and ("Windows Firewall" in said) == is_windows


def test_a_computer_on_no_network_says_so(serve):
    ran, _ = serve("--lan", found=[], has_guest=False)
    assert ran.out.startswith("http://127.0.0.1:8765/?token=") and "no network" in ran.err and "No phone" not in ran.err
