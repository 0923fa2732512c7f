import json
import os
import subprocess
import sys
from io import StringIO

import pytest

from farmster import __version__
from farmster.engine.rules.score import scores
from support import photos
from support.programs import farmster

TOTALS = [score.total for score in scores(photos.GAME).values()]
COMMANDS = ["demo", "print", "scan", "score", "serve", "layout", "playtest", "board"]


def test_a_bare_farmster_says_what_to_try_first():
    assert "Try first:\n  farmster demo" in farmster().out
    assert farmster("--version").out == f"farmster {__version__}\n"


@pytest.mark.parametrize("command", [*COMMANDS, "board new", "board check", "board simulate"])
def test_every_help_has_an_example(command, monkeypatch):
    assert f"example:\n  farmster {command} " in farmster(*command.split(), "--help").out
    monkeypatch.setenv("LC_ALL", "ko_KR.UTF-8")
    assert f"예시:\n  farmster {command} " in farmster(*command.split(), "--help").out


def test_the_demo_reads_the_true_score(here):
    ran = farmster("demo", "-o", "out")
    scanned, true = (json.loads((here / "out" / name).read_bytes()) for name in ("result.json", "true-game.json"))
    assert [player["score"] for player in scanned["players"]] == [player["score"] for player in true["players"]]
    assert ran.status == 0 and "True score" in ran.out


def test_scan_names_the_winner_in_the_locales_language(two_photos, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ko_KR.UTF-8")
    assert f"님이 {max(TOTALS)}점으로 우승!" in farmster("scan", two_photos).out
    ran = farmster("scan", two_photos, "--lang", "en")
    assert ran.status == 0 and f"wins with {max(TOTALS)} points" in ran.out


@pytest.mark.parametrize(
    ("arguments", "status", "players"),
    [
        (["photos"], 0, 2),
        (["photos/1.jpg"], 1, 1),
        (["photos", "--players", "3"], 1, 2),
        (["photos", "gone.jpg"], 1, 2),
        (["gone.jpg"], 2, 0),
        (["photos", "--rule", "pine_dice"], 2, 0),
        (["photos", "--board", "gone.toml"], 2, 0),
    ],
)
def test_the_exit_status_and_json_and_nothing_else(two_photos, arguments, status, players):
    ran = farmster("scan", "--json", *arguments)
    assert (ran.status, len(ran.json["players"])) == (status, players)


def test_the_order_of_the_photos_changes_nothing(two_photos):
    assert farmster("scan", "photos/2.jpg", "photos/1.jpg", "--json") == farmster("scan", "photos", "--json")


def test_a_saved_result_is_edited_and_scored_again(two_photos, here):
    result = farmster("scan", two_photos, "--json", "-o", "result.json").json
    assert farmster("score", "result.json", "--json").json == result
    result["players"][0]["peanut"][2][2] = 9
    (here / "result.json").write_text(json.dumps(result))
    ran = farmster("score", "result.json")
    assert ran.status == 1 and "  9!" in ran.out and "Peanut field: C3 holds 9" in ran.out
    assert "not final" in ran.out and "With the wrong numbers struck" in ran.out


def test_a_saved_result_remembers_an_unread_photo_and_its_board(two_photos):
    farmster("scan", two_photos, "gone.jpg", "-o", "result.json")
    assert farmster("score", "result.json", "--json").json["provisional"]
    assert farmster("score", "result.json", "--players", 2).status == 0
    assert farmster("score", "result.json", "--board", "kids", "--json").json["errors"][0]["code"] == "other-board"


def test_a_bad_game_file_gets_one_line(here):
    (here / "game.json").write_text("{")
    ran = farmster("score", "game.json")
    assert (ran.status, ran.out) == (2, "") and ran.err.startswith("game.json: ") and ran.err.count("\n") == 1


@pytest.mark.parametrize(
    ("typed", "doubts", "value"), [("\n", 0, None), ("what\n6\n\n\n", 0, 6), ("s\n", 1, None), ("", 1, None)]
)
def test_review_asks_about_each_doubt_and_rescores(two_photos, monkeypatch, typed, doubts, value):
    content, field = photos.photo_with_a_doubt()
    (two_photos / "1.jpg").write_bytes(content)
    monkeypatch.setattr(sys, "stdin", StringIO(typed))
    ran = farmster("scan", two_photos, "--review", "--json")
    player, (zone, row, column) = ran.json["players"][0], field.field.split(".")
    assert "does not show these well" in ran.err
    assert (len(player["doubts"]), player[zone][int(row)][int(column)]) == (doubts, value)
    assert player["score"]["total"] == TOTALS[0] + (value is not None)


@pytest.mark.parametrize("outputs", [["--csv", "photos/../photos/1.jpg"], ["--report", "x", "--csv", "x"]])
def test_no_output_overwrites_an_input_or_another_output(two_photos, outputs):
    ran = farmster("scan", two_photos, *outputs)
    assert (
        ran.status == 2 and "Choose another name" in ran.err and (two_photos / "1.jpg").read_bytes() == photos.photo(1)
    )


@pytest.mark.parametrize("encoding", ["ascii", "cp949"])
def test_output_survives_a_narrow_console(here, encoding):
    player = {"name": "민지 🐹", "peanut": [], "pine": [], "macadamia": []}
    player["corn"] = [[2 if (row, column) == (2, 2) else None for column in range(7)] for row in range(5)]
    (here / "game.json").write_text(json.dumps({"players": [player, {**player, "name": "Zoë"}]}))

    def run(*flags):
        command = [sys.executable, "-m", "farmster", "score", "game.json", "--lang", "ko", *flags]
        return subprocess.run(
            command, capture_output=True, check=True, env={**os.environ, "PYTHONIOENCODING": encoding}
        )

    assert "Zo?" in run().stdout.decode(encoding)
    assert json.loads(run("--json").stdout)["players"][0]["name"] == "민지 🐹"
