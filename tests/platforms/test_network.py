"""Adapters and ports as Windows, macOS and Linux have them, simulated. No real address is used."""

import errno
from types import SimpleNamespace

import ifaddr
import pytest

from farmster.app.cli import console, network
from farmster.engine.messages import InputError
from farmster.templates.words import Words

WINDOWS_ADAPTERS = {
    "192.168.56.1": "VirtualBox Host-Only Ethernet Adapter",
    "192.168.0.14": "Realtek PCIe GbE Family Controller",  # unplugged
    "10.8.0.6": "TAP-Windows Adapter V9",
    "169.254.3.9": "Microsoft Wi-Fi Direct Virtual Adapter",
    "172.30.1.25": "Intel(R) Wi-Fi 6 AX201 160MHz",
    "127.0.0.1": "Software Loopback Interface 1",
}
MAC_ADAPTERS = {"192.168.64.1": "bridge100", "10.8.0.6": "utun3", "192.168.0.14": "en5", "172.30.1.25": "en0"}
LINUX_ADAPTERS = {"172.17.0.1": "docker0", "10.8.0.6": "wg0", "192.168.0.14": "enp3s0", "172.30.1.25": "wlp4s0"}


@pytest.fixture
def computer(monkeypatch):
    def be(name, adapters=()):
        monkeypatch.setattr(console, "IS_WINDOWS", name == "Windows")
        monkeypatch.setattr(console, "IS_MAC", name == "Mac")
        found = [ifaddr.Adapter(adapters[ip], adapters[ip], [ifaddr.IP(ip, 24, adapters[ip])]) for ip in adapters]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return be


@pytest.mark.parametrize(
    "simulated", [("Windows", WINDOWS_ADAPTERS), ("Mac", MAC_ADAPTERS), ("Linux", LINUX_ADAPTERS)], ids=lambda s: s[0]
)
def test_the_wifi_comes_before_virtual_vpn_and_stale_adapters(computer, simulated):
    computer(*simulated)
    ranked = [address.ip for address in network.lan_addresses()]
    assert (ranked[0], ranked[-1], len(ranked)) == ("172.30.1.25", "10.8.0.6", 4)


@pytest.mark.parametrize("name", ["Windows", "Mac"])
@pytest.mark.parametrize("first", [network.LOOPBACK, network.EVERY_ADDRESS])
@pytest.mark.parametrize("second", [network.LOOPBACK, network.EVERY_ADDRESS])
def test_a_second_server_cannot_share_the_port(computer, monkeypatch, name, first, second):
    bound = set()

    def create_server(address):
        """These systems refuse only the very same address."""
        if address in bound:
            raise OSError(errno.EADDRINUSE, "in use")
        bound.add(address)
        return SimpleNamespace(address=address, close=lambda: bound.remove(address))

    computer(name)
    monkeypatch.setattr(network.socket, "create_server", create_server)
    network.listening(first, 8765)
    with pytest.raises(InputError) as caught:
        network.listening(second, 8765)
    assert "already in use" in Words("en").explain(caught.value)[0]
    assert network.listening(second, 8766).address == (second, 8766)
