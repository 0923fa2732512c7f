"""What people saved with version 1.2 must open in every later one. Never remake these pins or files."""

import json
import shutil
from pathlib import Path

import pytest

import farmster
from farmster.app.web.app import create_app
from farmster.engine.formats.ledger_file import KINDS
from support.programs import farmster as command
from support.release import holds

V3 = Path(__file__).with_name("v3")
RULED, STOPPED = sorted(V3.glob("web/games/*/result.json"))


@pytest.mark.parametrize("without", ["result.json", "ledger.json"])
@pytest.mark.parametrize(("saved", "totals"), [(RULED, [84, 87]), (STOPPED, [62, 55])], ids=["ruled", "stopped"])
def test_a_closed_game_opens_whole_from_either_of_its_files(tmp_path, saved, totals, without):
    data = shutil.copytree(V3 / "web", tmp_path / "data", ignore=shutil.ignore_patterns(without))
    result = create_app(data).test_client().get(f"/games/{saved.parent.name}/farmster.json").json
    assert holds(result, json.loads(saved.read_bytes()), free=("message", "notes", "unsure", "evidence"))
    assert (result["status"], [player["score"]["total"] for player in result["players"]]) == ("final", totals)


def test_a_photo_that_was_held_back_still_waits(tmp_path):
    client = create_app(shutil.copytree(V3 / "web", tmp_path / "data")).test_client()
    assert 'id="held-' in client.get(f"/games/{RULED.parent.name}").text


def test_a_result_keeps_its_ruling_and_its_question_about_marks():
    result = farmster.score(V3 / "open-habit.json")
    assert (result["status"], result["players"][1]["ruling"]) == ("questions", "allow")
    counted, emptied = (farmster.settle(result, 1, "macadamia.1.0", value) for value in (1, None))
    assert (counted["status"], counted["players"][0]["score"]["total"]) == ("final", 84)
    assert emptied["players"][0]["score"]["total"] < 84


def test_a_ruling_among_a_playtests_answers_still_counts(here):
    shutil.copytree(V3.with_name("v2") / "playtest", "photos")
    shutil.copy(V3 / "farmster-answers.json", "photos")
    (game,) = command("playtest", "photos", "--games", 0, "--json").json["games"]
    assert (game["totals"], game["rulings"], game["counted"]) == ({"1": 65, "2": 70}, {"1": "strike"}, True)


def test_the_kinds_of_stored_facts():
    stored = """opened started board-read tracker-read photo-refused sheet-typed box-answered marks-count name-given
        seat-chosen sheet-removed tracker-removed board-chosen option-set players-set title-given everyone-is-here
        question-answered same-players ruled stopped closed held undone"""
    assert set(stored.split()) <= KINDS.keys()


def test_the_added_names_and_parameters():
    added = "settle DoubtResult ErrorResult Layout LayoutField PlayerResult QuestionResult ViolationResult"
    assert set(added.split()) <= set(farmster.__all__)
    assert farmster.scan.__kwdefaults__["faults"] == farmster.score.__kwdefaults__["faults"] == "ask"
    assert {"dice", "tables", "scorer_url", "only", "rounds"} <= farmster.print_kit.__kwdefaults__.keys()
    assert {"dice", "rounds"} <= farmster.layout.__kwdefaults__.keys()


@pytest.mark.parametrize(
    ("name", "flags"),
    [("scan", "faults"), ("score", "faults"), ("playtest", "faults"), ("print", "only rounds"), ("layout", "rounds")],
)
def test_the_added_flags(name, flags):
    assert {f"--{flag}" for flag in flags.split()} <= set(command(name, "--help").out.split())
