"""What people printed and saved with version 1 must open in every later one. Never remake these files."""

import json
import re
import shutil
from pathlib import Path

import pytest

import farmster
from farmster.app.web.app import create_app
from support.release import holds

V1 = Path(__file__).with_name("v1")
WRITTEN = json.loads((V1 / "written.json").read_bytes())


@pytest.mark.parametrize("kind", ["default", "custom", "house-rules"])
def test_a_printed_board_scans(kind):
    result = farmster.scan(V1 / f"{kind}.jpg")
    assert holds(result["players"][0], WRITTEN[kind]["player"]) and holds(result["rules"], WRITTEN[kind]["rules"])


def test_a_printed_tracker_scans():
    result = farmster.scan([V1 / "default.jpg", V1 / "tracker.jpg"])
    assert [result["players"][0]["dice"], result["waiting_logs"][0]["dice"]] == WRITTEN["tracker"]


def test_a_board_file_and_a_game_file_open_whole():
    assert holds(farmster.score(V1 / "game.json", board=V1 / "board.toml"), json.loads((V1 / "game.json").read_bytes()))


def test_a_saved_web_game_opens_whole(tmp_path):
    client = create_app(shutil.copytree(V1 / "web", tmp_path / "data")).test_client()
    (saved,) = V1.glob("web/games/*/result.json")
    url = f"/games/{saved.parent.name}"
    assert holds(client.get(f"{url}/farmster.json").json, json.loads(saved.read_bytes()))
    assert client.get(re.search(r'<image id="[^"]*" href="([^"]*)"', client.get(url).text)[1]).mimetype == "image/jpeg"
    assert "일요일" in client.get("/history").text and "Small farm" in client.get("/print").text
