"""A guest's evening under `--lan`. It runs only inside a network namespace of its own."""

import socket
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from .browser import chromium, edit, enter, phone
from .browser_table import Table, played
from .server import serving

HOST, GUEST = "192.168.77.10", "192.168.77.20"


def make_the_network():
    links = subprocess.run(["ip", "-o", "link", "show", "up"], capture_output=True, check=True).stdout
    assert links == b"", "this is not a fresh network namespace"
    for command in (
        "link set lo up",
        "link add wlan0 type veth peer name air",
        "link set wlan0 up",
        "link set air up",
        f"address add {HOST}/24 dev wlan0",
        f"address add {GUEST}/32 dev lo",
        f"route replace local {HOST} dev wlan0 src {GUEST} table local",  # whoever calls the host is the guest
    ):
        subprocess.run(["ip", *command.split()], check=True)


def main(data):
    make_the_network()
    Table(data).add(played(1, name="Ana"))
    with chromium() as browser:
        with serving(data, "--lan") as printed:
            address = urlsplit(printed)
            token, site = address.query.removeprefix("token="), f"http://{HOST}:{address.port}/"
            with socket.create_connection((HOST, address.port)) as call:
                assert call.getsockname()[0] == GUEST
            with phone(browser, f"http://127.0.0.1:{address.port}/invite?{address.query}") as host:
                (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(host.locator("#code").screenshot())))
                assert code.text == host.input_value("#invitation") and code.text.startswith(site)

            guest = browser.new_context(locale="ko", has_touch=True).new_page()
            assert guest.goto(site).status == 403
            expect(guest.locator("main")).to_contain_text("초대가 필요해요")
            guest.goto(code.text)
            expect(guest.locator("#ranking")).to_contain_text("Ana")
            assert token not in guest.content() and token not in guest.url
            guest.tap("#files summary")
            with guest.expect_popup() as report:
                guest.tap("#save-html")
            expect(report.value.locator(".panel").first).to_have_css("border-radius", "14px")
            links = [guest.locator("#save-html").evaluate("link => link.href")]
            guest.tap("#menu-print")
            guest.fill("#name-1", "Ana")
            links.append(guest.locator("#pdf").evaluate("link => link.href"))

            stranger = browser.new_context().request  # another app, with none of the cookies
            for link in links:
                assert token not in link and stranger.get(link).headers["content-disposition"].startswith("inline")
                assert stranger.get(f"{site}history?{urlsplit(link).query}").status == 403
            guest.tap("#menu-score")
            edit(guest, 1)
            expect(guest.locator("#done")).to_be_visible()

        with serving(data, "--lan", "--port", str(address.port)) as printed:
            expect(guest.locator("#state")).to_contain_text("초대가 만료되었어요")
            enter(guest, "pine.4.0", "1")
            guest.goto(f"{site}?{urlsplit(printed).query}")
            expect(guest.locator("#ranking")).to_contain_text("규칙에 안 맞음")
    print("joined")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
