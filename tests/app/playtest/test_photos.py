"""The reader is replaced: a "photo" here is a text file that names the facts read from it."""

import io
import json
import shutil
import zipfile
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from farmster.app import jobs
from farmster.app.playtest import photos as playtest_photos
from farmster.app.studies import simulation
from farmster.engine.bots.match import seeded_game
from farmster.engine.formats.ledger_file import read_facts
from farmster.engine.formats.schema import as_json
from farmster.engine.json_values import parse_json
from farmster.engine.ledger.facts import BoardRead, TrackerRead
from farmster.engine.messages import ErrorCode, message
from farmster.engine.rules.board import Cell
from farmster.engine.rules.boxes import Die
from farmster.engine.rules.game import Problem
from farmster.engine.rules.score import scores
from farmster.engine.rules.sheet import DiceLog, Origin
from farmster.templates.built_in import built_in_board
from farmster.templates.words import Words
from support.facts import blurred, covered, scanned
from support.programs import farmster

BOARD = built_in_board("kids")
A, B, C = (seeded_game(BOARD, players, seed, "greedy") for seed, players in enumerate((2, 2, 3)))
CORNERS = seeded_game(BOARD.with_rules({"tray": "corners"}), 2, 9, "greedy")
_numbers = count()


def board_of(game, seat, table=None, numbers=None, **origin):
    sheet = game.sheets[seat - 1].only(lambda box: not isinstance(box, Die))
    if numbers:
        sheet = sheet.only([box for box in sheet.values if isinstance(box, Cell)][:numbers].__contains__)
    return BoardRead("", game.board, replace(sheet, origin=Origin(None, seat, 1.0, table=table, **origin)))


def tracker_of(game, table=None):
    logs = (DiceLog(sheet.seat).joined(sheet.only(lambda box: isinstance(box, Die))) for sheet in game.sheets)
    return TrackerRead("", Origin(None, len(game.sheets), 1.0, table=table), tuple(logs))


def totals(game):
    return {str(seat): score.total for seat, score in scores(game).items()}


class Heap:
    def __init__(self, folder):
        self.folder, self.shown, self.read = folder, {}, []

    def add(self, time, *facts, folder=""):
        """Named as KakaoTalk does, with the time `HHMM`, or with none."""
        number = next(_numbers)
        name = f"KakaoTalk_20261224_{time}00000_{number}.jpg" if time else f"photo{number}.jpg"
        (self.folder / folder).mkdir(parents=True, exist_ok=True)
        (self.folder / folder / name).write_text(str(number))
        self.shown[str(number).encode()] = facts
        return name

    def add_game(self, time, game, table=None, folder=""):
        return [self.add(time, board_of(game, sheet.seat, table), folder=folder) for sheet in game.sheets]

    def reader(self, files, _board, _progress):
        self.read += (file.name for file in files.values())
        return {key: list(self._facts(key, file)) for key, file in files.items()}

    def _facts(self, key, file):
        with file.open() as stream:
            facts = self.shown[stream.read()]
        for index, fact in enumerate(facts):
            fact, source = replace(fact, id=f"{key}.{index}"), f"<{key}>"
            if isinstance(fact, BoardRead):
                yield replace(fact, sheet=replace(fact.sheet, origin=fact.sheet.origin._replace(source=source)))
            elif isinstance(fact, TrackerRead):
                yield replace(fact, origin=fact.origin._replace(source=source))
            else:
                yield replace(fact, problem=fact.problem._replace(source=source))


@pytest.fixture
def imported(here, monkeypatch):
    imported = Heap(here / "heap")
    monkeypatch.setattr(playtest_photos, "_read", imported.reader)
    return imported


@pytest.fixture
def typing(monkeypatch):
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text))


def study(*flags, path="heap"):
    return farmster("playtest", path, "--games", 0, "--json", *flags).json


def counted(found):
    return [(game["game"], game["totals"]) for game in found["games"] if game["counted"]]


def reasons(found):
    return [each["reason"] for each in found["listed"]]


def test_tables_and_their_successive_games_are_told_from_retakes(imported):
    second = imported.add_game("2000", B, table=1)
    imported.add_game("1900", C, table=2)
    first = imported.add_game("1900", A, table=1)
    first += [imported.add("1830", board_of(A, 1, table=1, numbers=12)), imported.add("2001", board_of(A, 2, table=1))]
    found = study()
    assert counted(found) == [
        ("Table 1, game 1", totals(A)),
        ("Table 1, game 2", totals(B)),
        ("Table 2, game 1", totals(C)),
    ]
    assert [set(game["photos"]) for game in found["games"][:2]] == [set(first), set(second)]
    assert (found["listed"], found["errors"], found["games"][0]["time"]) == ([], [], "2026-12-24T19:00:00")


def test_ambiguous_photos_are_named_and_count_for_nothing(imported):
    names = imported.add_game(None, A, table=1) + imported.add_game(None, B, table=1)
    ran = farmster("playtest", "heap", "--report", "report.html")
    assert ran.status == 1 and all(name in Path("report.html").read_text(encoding="utf-8") for name in names)
    imported.add_game(None, C, table=2)
    found = study()
    assert found["listed"] == [{"game": "Table 1", "reason": "ambiguous", "photos": sorted(names)}]
    assert [group["games"] for group in found["boards"][0]["groups"]] == [1]


@pytest.mark.parametrize("put", [shutil.move, shutil.copy])
def test_a_folder_for_one_game_settles_the_rest_too(imported, put):
    first = imported.add_game(None, A)
    imported.add_game(None, B)
    assert reasons(study()) == ["ambiguous"]
    (imported.folder / "first").mkdir()
    for name in first:
        put(imported.folder / name, imported.folder / "first")
    assert counted(study()) == [("first", totals(A)), ("Game 1", totals(B))] and len(imported.read) == 4


def test_kits_with_other_rules_are_kept_apart_and_compared(imported):
    imported.add_game("1900", A)
    imported.add_game("1900", CORNERS)
    found = study()
    assert {each["rules"].get("tray"): each["groups"][0]["games"] for each in found["boards"]} == {
        None: 1,
        "corners": 1,
    }
    assert {each["finding"] for each in found["comparisons"][0]["differences"]} == {"too-few-games"}


def test_one_photo_of_a_whole_table_is_a_game_but_one_of_half_a_table_is_not(imported):
    for game in (A, B):
        imported.add(None, board_of(game, 1), board_of(game, 2))
    assert sorted(map(str, (each for _, each in counted(study())))) == sorted(map(str, (totals(A), totals(B))))
    imported.add(None, board_of(C, 3))
    assert (counted(study()), reasons(study())) == ([], ["ambiguous"])


def test_blank_sheets_are_nobodys(imported):
    blank = board_of(C, 3)
    imported.add("1900", replace(blank, sheet=replace(blank.sheet, values={})))
    ran = farmster("playtest", "heap")
    assert ran.status == 2 and "No games were found" in ran.err
    imported.add_game("1900", A)
    assert counted(study()) == [("Game 1", totals(A))]


def test_a_game_whose_house_rules_are_unknown_joins_no_version(imported):
    for seat in (1, 2):
        imported.add(None, board_of(A, seat, options_unread=True))
    assert (study()["boards"], reasons(study())) == ([], ["unknown-rules"])
    kids = (Path(jobs.__file__).parents[1] / "templates/boards/kids.toml").read_text(encoding="utf-8")
    Path("farm.toml").write_text(kids + "[rules]\nmajority_points = 5", encoding="utf-8")
    assert study("--board", "farm.toml")["boards"][0]["rules"]["majority_points"] == "5"


def test_a_tracker_goes_only_to_a_game_that_is_clearly_its_own(imported):
    imported.add_game("1900", A, table=1)
    imported.add_game("2000", B, table=1)
    own, stray = imported.add("1901", tracker_of(A, table=1)), imported.add(None, tracker_of(B, table=1))
    found = study()
    assert own in found["games"][0]["photos"] and found["boards"][0]["broken_rules"] == []
    assert found["listed"] == [{"game": "Round tracker", "reason": "stray-tracker", "photos": [stray]}]


def test_a_blurred_sheet_holds_its_game_back_until_it_is_retaken(imported):
    for seat in (1, 2):
        imported.add("1900", board_of(C, seat, table=3))
    name = imported.add("1900", blurred(seat=3, table=3))
    found = study()
    assert (counted(found), reasons(found), [each["source"] for each in found["errors"]]) == (
        [],
        ["incomplete"],
        [name],
    )
    imported.add("1902", board_of(C, 3, table=3))
    assert (counted(study()), study()["errors"]) == ([("Table 3, game 1", totals(C))], [])


def test_a_photo_of_the_snacks_holds_back_only_a_game_of_that_moment(imported, typing):
    snacks = replace(blurred(), problem=Problem("", ErrorCode.NO_SHEET, message("photos.blurred")))
    imported.add_game("1900", A)
    imported.add_game("2000", B)
    for time in ("1930", None, "2001"):
        imported.add(time, snacks)
    assert (counted(study()), len(study()["errors"])) == ([("Game 1", totals(A))], 3)
    typing("y\n")
    assert len(counted(study("--review"))) == 2


def test_a_second_run_reads_only_new_photos_even_from_a_zip_under_other_names(imported):
    imported.add_game("1900", A)
    study()
    new = imported.add_game("2000", B)
    with zipfile.ZipFile("chat.zip", "w") as archive:
        for file in imported.folder.iterdir():
            archive.write(file, f"채팅방/{file.stem} (1).jpg")
    imported.read.clear()
    found = study(path="chat.zip")
    assert counted(found) == [("Game 1", totals(A)), ("Game 2", totals(B))]
    assert sorted(imported.read) == sorted(found["games"][1]["photos"]) == sorted(n.replace(".", " (1).") for n in new)


def test_overlapping_downloads_count_each_game_once(imported):
    Path("zips").mkdir()
    for time, game in (("1900", A), ("2000", B), ("2100", C)):
        imported.add_game(time, game)
        shutil.make_archive(f"zips/{time}", "zip", imported.folder)
    assert [each for _, each in counted(study(path="zips"))] == [totals(A), totals(B), totals(C)]


def test_a_game_saved_beside_its_photos_counts_once(imported):
    imported.add_game("1900", A)
    imported.add_game("2000", B)
    saved = scanned(*(replace(board_of(A, seat), id=str(seat)) for seat in (1, 2))).verdict
    (imported.folder / "first.json").write_bytes(as_json(jobs.result_in(Words("en"), saved)))
    assert counted(study()) == [("first.json", totals(A)), ("Game 1", totals(B))]


def test_one_sitting_settles_the_whole_heap_and_can_be_resumed(imported, typing):
    cells = [next(box for box in game.sheets[0].values if BOARD.almonds(box)) for game in (A, B)]
    for game, cell in zip((A, B), cells, strict=True):
        imported.add(None, covered(board_of(game, 1, table=1), cell.field))
        imported.add(None, board_of(game, 2, table=1))
    first, second = (game.sheets[0].values[cell] for game, cell in zip((A, B), cells, strict=True))
    order = sorted(file.name for file in imported.folder.iterdir())
    mine = " ".join(str(order.index(name) + 1) for name in sorted(order, key=lambda name: int(name[5:-4]))[:2])
    typing(f"9\n{mine}\n{first}\n\nq\n")
    assert reasons(study("--review")) == ["doubts"]
    typing(f"{second}\n\n")
    assert reasons(study("--review")) == []
    shutil.move(imported.folder, "moved")
    assert [each for _, each in counted(study(path="moved"))] == [totals(A), totals(B)]


def test_a_later_clear_photo_reopens_a_wrong_answer(imported, typing):
    cell = next(box for box in A.sheets[0].values if BOARD.almonds(box))
    imported.add("1900", covered(board_of(A, 1), cell.field))
    imported.add("1900", board_of(A, 2))
    typing("-\n\n")
    assert reasons(study("--review")) == []
    imported.add("1905", board_of(A, 1))
    assert reasons(study()) == ["doubts"]


def test_damaged_answers_are_refused_and_kept_but_a_damaged_cache_is_made_again(imported, monkeypatch):
    imported.add_game("1900", A)
    monkeypatch.setenv("FARMSTER_CACHE", "cache")
    before = study()
    for file in Path("cache").glob("*/*"):
        file.write_bytes(file.read_bytes().replace(b"1", b"2"))
    assert study() == before and len(imported.read) == 4
    (imported.folder / "farmster-answers.json").write_text("{")
    ran = farmster("playtest", "heap", "--review")
    assert ran.status == 2 and "farmster-answers.json" in ran.err
    assert (imported.folder / "farmster-answers.json").read_text() == "{"


def test_a_review_is_kept_as_an_ordinary_ledger_and_a_late_sheet_still_finds_its_game(imported, typing):
    cell = next(box for box in C.sheets[0].values if BOARD.almonds(box))
    imported.add("1900", covered(board_of(C, 1), cell.field), board_of(C, 2))
    typing(f"{C.sheets[0].values[cell]}\n\n")
    study("--review")
    (stored,) = imported.folder.glob("farmster-ledgers/*/ledger.json")
    assert not jobs.new_ledger(*read_facts(parse_json(stored.read_bytes()), BOARD)).verdict.has_doubts
    imported.add("1901", board_of(C, 3))
    assert counted(study()) == [("Game 1", totals(C))]


def test_two_games_in_one_subfolder_are_never_one_game(imported):
    for game in (A, B):
        imported.add_game(None, game, folder="friday")
    assert (counted(study()), reasons(study())) == ([], ["ambiguous"])


def test_the_bots_play_once_for_each_board_and_rules(imported, monkeypatch):
    imported.add_game("1900", A)
    first = farmster("playtest", "heap", "--games", 2, "--json")
    assert "Bots are playing 4 games" in first.err
    with monkeypatch.context() as without_bots:
        without_bots.delattr(simulation, "play_game")
        second = farmster("playtest", "heap", "--games", 2, "--json")
    assert (json.loads(second.out), "Bots" in second.err) == (first.json, False)
    imported.add_game("2000", CORNERS)
    third = farmster("playtest", "heap", "--games", 2, "--json")
    assert "Bots are playing 4 games" in third.err
    assert {each["who"] for each in third.json["comparisons"][0]["differences"]} == {"people", "greedy", "lookahead"}
