"""What people saved with version 1.3 must open in every later one. Never remake these pins or files."""

import json
import shutil
from pathlib import Path

import pytest

import farmster
from farmster.app.web.app import create_app
from farmster.engine.formats.ledger_file import KINDS
from support.programs import farmster as command
from support.release import holds

V4 = Path(__file__).with_name("v4")
(SAVED,) = V4.glob("web/games/*/result.json")


@pytest.mark.parametrize("without", ["result.json", "ledger.json", "tables.json"])
def test_a_checked_game_with_struck_dice_opens_whole(tmp_path, without):
    data = shutil.copytree(V4 / "web", tmp_path / "data", ignore=shutil.ignore_patterns(without))
    result = create_app(data).test_client().get(f"/games/{SAVED.parent.name}/farmster.json").json
    assert holds(result, json.loads(SAVED.read_bytes()), free=("message", "notes", "unsure", "evidence"))
    first = result["players"][0]
    assert (result["status"], first["score"]["corn"], first["changed"]) == ("final", 2, {"macadamia.0.0": 3})


def test_two_names_are_still_one_person(tmp_path):
    client = create_app(shutil.copytree(V4 / "web", tmp_path / "data")).test_client()
    assert "Anna" in client.get(f"/games/{SAVED.parent.name}/standings").text


def test_an_edited_result_is_scored_and_still_protected(here):
    shutil.copy(V4 / "edited.json", "edited.json")
    assert [player["score"]["corn"] for player in farmster.score("edited.json")["players"]] == [2, 3]
    assert command("score", SAVED, "-o", "edited.json").status == 2


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_saved_results_checksum_still_tells_whether_it_was_edited(here, is_edited):
    text = (V4 / "saved.json").read_text("utf-8")
    (here / "r.json").write_text(text.replace('"a.jpg"', '"b.jpg"') if is_edited else text, "utf-8")
    assert ("left alone" in command("score", SAVED, "-o", "r.json").err) == is_edited


def test_a_playtests_ledger_still_joins_two_photocopies(here):
    shutil.copytree(V4.with_name("v2") / "playtest", "photos", ignore=shutil.ignore_patterns("*.json"))
    shutil.copytree(V4 / "farmster-ledgers", "photos/farmster-ledgers")
    (game,) = command("playtest", "photos", "--games", 0, "--json").json["games"]
    assert (game["totals"], game["counted"]) == ({"1": 68, "2": 70}, True)


def test_the_kinds_of_stored_facts():
    assert {"mended", "checked", "tables-mixed"} <= KINDS.keys()
