import json
import shutil
from dataclasses import replace
from pathlib import Path

from farmster.app import jobs
from farmster.engine.formats.schema import as_json
from farmster.engine.verdict.referee import referee
from farmster.templates.words import Words
from support import photos
from support.programs import farmster
from support.sheets import game, sheet


def save(path, played):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_json(jobs.result_in(Words("en"), referee(played))))


def test_playtests_by_board_with_corrections_winning_and_bad_games_listed(here):
    for folder in ("photos", "corrected", "doubtful", "broken"):
        (here / "tests" / folder).mkdir(parents=True)
        (here / "tests" / folder / "1.jpg").write_bytes(
            photos.photo_with_a_doubt()[0] if folder == "doubtful" else photos.photo(1)
        )
        (here / "tests" / folder / "2.jpg").write_bytes(photos.photo(2))
    save(here / "tests" / "corrected" / "fixed.json", game(sheet(1, peanut="3"), sheet(2, peanut=". 1")))
    save(here / "tests" / "games" / "from-the-web" / "result.json", game(sheet(1, peanut="3")))
    (here / "tests" / "broken" / "result.json").write_text("{")
    ran = farmster("playtest", "tests", "--games", 2, "--json", "--report", "report.html")
    small, default = ran.json["boards"]
    assert ran.status == 1
    assert [(group["who"], group["games"]) for group in default["groups"]] == [
        ("people", 1),
        ("greedy", 2),
        ("lookahead", 2),
    ]
    assert small["broken_rules"] == [
        {"code": "peanut-detached", "games": [2, 2], "sheets": 2, "share": 0.6667, "allowed_by": {"diagonals=yes": 2}}
    ]
    assert ran.json["listed"] == [
        {"game": "corrected", "reason": "faults"},
        {"game": "doubtful", "reason": "doubts"},
        {"game": "from-the-web", "reason": "incomplete"},
    ]
    assert [error["source"] for error in ran.json["errors"]] == ["broken"]
    assert "Peanuts must join the hamster" in (here / "report.html").read_text(encoding="utf-8")


def test_a_folder_without_games_says_what_it_should_hold(here):
    (here / "notes.json").write_text(json.dumps({"title": "not a game"}))
    ran = farmster("playtest", ".")
    assert ran.status == 2 and "one folder for each game" in ran.err


def test_the_web_apps_data_folder_works_as_it_is(here):
    shutil.copytree(Path(__file__).parents[2] / "release" / "v1" / "web", "data")
    found = farmster("playtest", "data", "--games", 0, "--json").json
    assert ([each["game"] for each in found["games"]], found["errors"]) == (["20261225-052916-14a2"], [])


def test_every_game_that_score_accepts_is_studied_and_other_json_is_named(here):
    typed = "{'players': [{'peanut': [], 'pine': [], 'macadamia': [], 'corn': [], 'name': 'Ana'}]}"
    (here / "typed.json").write_text(typed.replace("'", '"'), "utf-16")
    save(here / "titled.json", replace(game(sheet(1, peanut="3"), sheet(2, peanut=". 1")), title="groups"))
    (here / "notes.json").write_text(json.dumps({"title": "not a game"}))
    ran = farmster("playtest", ".", "--games", 0, "--json")
    assert len(ran.json["games"]) == 2 and "notes.json" in ran.out + ran.err


def test_a_saved_game_with_no_sheet_has_not_begun(here):
    save(here / "games" / "played" / "result.json", photos.GAME)
    save(here / "games" / "not-begun" / "result.json", game())
    ran = farmster("playtest", ".", "--games", 0, "--json")
    assert (ran.status, [each["game"] for each in ran.json["games"]]) == (0, ["played"])
