"""A real `farmster serve`."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from farmster.engine.rules.score import score_alone
from support import photos
from support.programs import farmster, in_a_network_namespace, needs
from support.server import serving

TESTS = Path(__file__).parents[1]


def scan(url, content):
    boundary, body = encode_multipart({"photos": FileStorage(BytesIO(content), "image.jpg")})
    headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    with urlopen(Request(f"{url}api/scan", body, headers)) as answer:
        return json.load(answer)["players"][0]["score"]["total"]


def test_it_sweeps_and_locks_its_folder_and_reads_uploads_side_by_side(tmp_path):
    (tmp_path / "games" / "a").mkdir(parents=True)
    (tmp_path / "games" / "a" / ".0123.part").touch()
    with serving(tmp_path) as url, ThreadPoolExecutor(4) as pool:
        assert url.startswith("http://127.0.0.1:") and list(tmp_path.rglob("*.part")) == []
        second = farmster("serve", "--port", "0", "--data", tmp_path)
        assert second.status == 2 and "already using this folder" in second.err
        totals = list(pool.map(scan, [url] * 4, [photos.photo(1), photos.photo(2)] * 2))
    assert totals == [score_alone(photos.BOARD, sheet).total for sheet in photos.GAME.sheets] * 2
    with serving(tmp_path) as url:  # the kill left no lock behind
        assert urlopen(url).status == 200


def test_a_full_temporary_folder_stops_no_photo(tmp_path):
    resource = pytest.importorskip("resource")
    with serving(tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))) as url:
        total = scan(url, photos.photo(1) + bytes(2_000_000))
    assert total == score_alone(photos.BOARD, photos.GAME.sheets[0]).total


def test_a_port_in_use_gets_a_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = farmster("serve", "--port", taken.getsockname()[1], "--data", tmp_path)
    assert ran.status == 2 and "already in use" in ran.err


@needs("chromium")
@needs("unshare")
@needs("ip")
def test_a_guest_joins_from_a_second_address(tmp_path):
    apart = in_a_network_namespace()
    command = [*apart, sys.executable, "-m", "support.browser_lan", str(tmp_path)]
    ran = subprocess.run(command, cwd=TESTS, capture_output=True, text=True, timeout=200)
    assert (ran.returncode, ran.stdout) == (0, "joined\n"), ran.stderr
