"""`serve --lan` and a guest, each in a network namespace of its own, with one virtual cable between them."""

import subprocess
import sys
from pathlib import Path

from support import photos
from support.programs import in_a_network_namespace, needs

# Run in the host's namespace. The guest says when it has its own, and then waits for the address.
HOST = """
import subprocess, sys
from urllib.parse import urlsplit
from support.server import serving

def ip(*commands):
    for command in commands:
        subprocess.run(["ip", *command.split()], check=True)

data, guests_script, photo = sys.argv[1:]
assert not subprocess.check_output(["ip", "-o", "link", "show", "up"]), "this is not a fresh network namespace"
command = ["unshare", "--net", sys.executable, "-c", guests_script, photo]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as guest:
    guest.stdout.readline()
    ip("link set lo up", f"link add wlan0 type veth peer name air netns {guest.pid}")
    ip("address add 192.168.77.10/24 dev wlan0", "link set wlan0 up")
    with serving(data, "--lan") as printed:
        address = urlsplit(printed)
        print(guest.communicate(f"http://192.168.77.10:{address.port}/ {address.query}")[0], end="")
sys.exit(guest.returncode)
"""
GUEST = """
import subprocess, sys
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

print(flush=True)
site, token = input().split()
for command in ("address add 192.168.77.20/24 dev air", "link set air up"):
    subprocess.run(["ip", *command.split()], check=True)
browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
try:
    browser.open(site)
except HTTPError as refusal:
    print("uninvited:", refusal.code)
browser.open(f"{site}?{token}")
print("can invite:", f"{site}?{token}" in browser.open(f"{site}invite").read().decode())
with open(sys.argv[1], "rb") as photo:
    browser.open(Request(f"{site}photos?name=a.jpg", photo.read(), {"Content-Type": "application/octet-stream"}))
print("seats taken:", browser.open(site).read().decode().count('<li class="taken">'))
"""


@needs("unshare")
@needs("ip")
def test_a_guest_on_another_network_stack_joins_and_adds_a_photo(tmp_path):
    apart = in_a_network_namespace()
    (photo := tmp_path / "photo.jpg").write_bytes(photos.photo(1))
    command = [*apart, sys.executable, "-c", HOST, tmp_path / "data", GUEST, photo]
    ran = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True, timeout=200)
    assert ran.stdout.splitlines() == ["uninvited: 403", "can invite: True", "seats taken: 1"], ran.stderr
