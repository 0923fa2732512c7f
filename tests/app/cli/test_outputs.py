"""An output replaces an earlier one of its own kind that holds nobody's work, and nothing else."""

import json
import sys
from io import StringIO

import pytest

import farmster as library
from support.photos import photo
from support.programs import farmster
from support.sheets import SMALL_TOML

TYPED = {"players": [{"peanut": [], "pine": [], "macadamia": [], "corn": []}] * 2}
SIMULATE = ("board", "simulate", "--games", "2", "--strategy", "random", "--players", "2")


@pytest.fixture(autouse=True)
def files(here):
    (here / "game.json").write_text(json.dumps(TYPED, indent=2))
    (here / "farm.toml").write_text(SMALL_TOML, "utf-8")
    for seat in (1, 2):
        (here / f"{seat}.jpg").write_bytes(photo(seat))
    (here / "notes.csv").write_text("seat,name,rank\n1,Bo,1\n", "utf-8-sig")
    (here / "page.html").write_text("<!doctype html><p>Mine")
    (here / "mine.pdf").write_bytes(b"%PDF-1.4 mine %%EOF")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def is_refused(folder, *command):
    before, ran = contents(folder), farmster(*command)
    return (ran.status, ran.out) == (2, "") and "Choose another name" in ran.err and contents(folder) == before


@pytest.mark.parametrize(
    "command",
    [
        ("scan", "--report", "1.jpg", "2.jpg"),
        ("scan", "2.jpg", "-o", "game.json"),
        ("scan", "2.jpg", "--csv", "notes.csv"),
        ("score", "game.json", "--report", "page.html"),
        ("score", "game.json", "-o", "game.json"),
        ("score", "game.json", "--csv", "new", "--report", "new"),
        ("print", "-o", "mine.pdf"),
        ("board", "check", "farm.toml", "--preview", "1.jpg"),
        (*SIMULATE, "--report", "farm.toml"),
        ("playtest", ".", "--csv", "notes.csv"),
    ],
    ids=" ".join,
)
def test_a_users_file_is_never_replaced(here, command):
    assert is_refused(here, *command)


@pytest.mark.parametrize("name", ["kit.pdf", "result.json", "true-game.json", "report.html", "photos/tracker.jpg"])
def test_the_demo_looks_at_all_its_files_first(here, name):
    (here / "photos").mkdir()
    (here / name).write_bytes(photo(1))
    assert is_refused(here, "demo", "-o", ".")


def test_a_program_cannot_print_over_a_users_file(here):
    with pytest.raises(library.FarmsterError, match="left alone"):
        library.print_kit("1.jpg", players=2, only="tracker")
    assert (here / "1.jpg").read_bytes() == photo(1)


@pytest.mark.parametrize(
    "command",
    [
        ("scan", "1.jpg", "2.jpg", "-o", "r.json", "--csv", "r.csv", "--report", "r.html", "--faults", "strike"),
        ("scan", "1.jpg", "--debug", "stages"),
        ("score", "game.json", "-o", "r.json"),
        ("print", "--only", "tracker", "-o", "kit.pdf"),
        ("board", "check", "farm.toml", "--preview", "farm.png"),
        (*SIMULATE, "--report", "r.html", "--csv", "r.csv"),
    ],
    ids=" ".join,
)
def test_a_command_can_be_run_again(command):
    first, again = farmster(*command), farmster(*command)
    assert first.status == again.status != 2 and first.err == again.err


@pytest.mark.parametrize("work", ["name", "cell", "number", "answer", "title"])
def test_a_result_with_work_in_it_is_replaced_only_by_itself(here, work):
    scan, file = ("scan", "1.jpg", "2.jpg", "-o", "r.json"), here / "r.json"
    farmster(*scan)
    result = json.loads(file.read_bytes())
    player = result["players"][0]
    row, column = next((r, c) for r, cells in enumerate(player["corn"]) for c, n in enumerate(cells) if n)
    if work == "answer":
        result = library.settle(result, 1, f"corn.{row}.{column}", player["corn"][row][column])
    elif work == "cell":
        player["corn"][row][column] = None
    elif work == "number":  # which changes no total
        cells = next(cells for cells in player["macadamia"] if cells[0])
        cells[0] = cells[0] % 6 + 1
    else:
        (player if work == "name" else result)[work] = "Bo"
    file.write_text(json.dumps(result, indent=2))
    for _ in range(2):
        assert is_refused(here, *scan) and is_refused(here, "score", "game.json", "-o", "r.json")
        assert "Saved r.json" in farmster("score", "r.json", "-o", "r.json").err
    assert json.loads(file.read_bytes())["players"][0]["corn"] == result["players"][0]["corn"]


def test_a_review_is_not_lost_by_running_it_again(here, monkeypatch):
    doubt = {"field": "corn.0.2", "reading": None, "alternatives": [3], "confidence": 0.5, "reason": "unclear"}
    (here / "game.json").write_text(json.dumps({"players": [{**TYPED["players"][0], "doubts": [doubt]}] * 2}))
    monkeypatch.setattr(sys, "stdin", StringIO("3\n\n3\n\n"))
    farmster("score", "game.json", "--review", "-o", "r.json")
    assert is_refused(here, "score", "game.json", "-o", "r.json")


def test_a_result_that_was_only_saved_again_by_an_editor_holds_no_work(here):
    farmster(*(scan := ("scan", "1.jpg", "2.jpg", "-o", "r.json")))
    (file := here / "r.json").write_text(json.dumps(json.loads(file.read_bytes()), indent=2))
    assert "Saved r.json" in farmster(*scan).err


def test_the_kit_of_a_pine_forest_that_no_dice_can_reach_says_so(here):
    (here / "farm.toml").write_text(f'{SMALL_TOML}\n[tray]\npine = """\nx . x\n. . .\nx . x\n"""\n', "utf-8")
    kit = ("print", "--board", "farm.toml", "--only", "tracker", "--rule")
    assert ["none of its squares do" in farmster(*kit, f"pairs={p}").err for p in ("any", "touching")] == [False, True]
