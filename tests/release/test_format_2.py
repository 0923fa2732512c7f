"""What people printed and saved with version 1.1 must open in every later one. Never remake these pins or files."""

import json
import re
import shutil
from functools import partial
from inspect import signature
from itertools import product
from pathlib import Path

import pytest

import farmster
from farmster.app.web.app import create_app
from farmster.engine.board_file import board_from_table, parse_board
from farmster.engine.options import ALL_CHOICES
from farmster.templates.board_code import decode_board
from farmster.templates.layouts import CODES, board_layout, tracker_boxes
from farmster.templates.markers import Kind, PrintoutId
from support import release
from support.programs import farmster as command
from support.release import fingerprint

V2 = Path(__file__).with_name("v2")
WRITTEN = json.loads((V2 / "written.json").read_bytes())
holds = partial(release.holds, free=("message", "notes", "unsure"))  # later versions may weigh readings better


def rounded(boxes):
    return {box.field: [round(mm, 3) for mm in rect] for box, rect in boxes.items()}


def test_the_default_board_with_written_dice():
    assert fingerprint([command("layout", "--dice", "written").json, CODES[2]]) == "85a649a705c4"


def test_both_layouts_of_custom_boards_of_many_shapes_and_lengths():
    def grid(first, rows, columns):
        return {"grid": "\n".join([first + " ." * (columns - 1), *[". " * columns] * (rows - 1)])}

    layouts = []
    for upper, lower, columns, rounds in product((1, 3, 6), (1, 4, 5), (2, 5, 8), (3, 4, 5, 6)):
        zones = {"peanut": grid("H", upper, columns), "pine": grid(".", lower + 1, 3)}
        zones |= {"macadamia": grid(".", lower, 4), "corn": grid("H", upper, columns)}
        board = board_from_table({"format": 2, "rounds": rounds, **zones})
        layouts += [rounded(board_layout(board, layout).boxes) for layout in (1, 2)]
    assert fingerprint(layouts) == "a3e537bc653d"


def test_the_trackers_of_every_length():
    assert fingerprint([rounded(tracker_boxes(*each)) for each in product((2, 3, 4), (3, 4, 6))]) == "734e4055bb5b"


def test_the_markers_of_every_printout_at_every_table():
    boards = product((Kind.DEFAULT_BOARD, Kind.CUSTOM_BOARD, Kind.HOUSE_RULES), (1, 2, 3, 4), (5,))
    kinds = (*boards, *product((Kind.TRACKER,), (2, 3, 4), (3, 4, 5, 6)))
    every = product(kinds, (1, 2), (None, *range(1, 31)))
    markers = [
        PrintoutId(kind, number, layout, table, rounds).markers for (kind, number, rounds), layout, table in every
    ]
    assert fingerprint(markers) == "5b6415de2aae"


def test_the_order_of_rule_options_which_qr_codes_count_on():
    assert fingerprint(list(ALL_CHOICES.items())[:8]) == "cd9dab46c036"


def test_the_bytes_of_a_qr_code():
    assert decode_board(bytes.fromhex((V2 / "code.hex").read_text())) == parse_board(
        (V2 / "board.toml").read_text("utf-8")
    )


@pytest.mark.parametrize("kind", ["written-dice", "written-dice-house-rules", "six-rounds"])
def test_a_printed_board_scans(kind):
    assert holds(farmster.scan(V2 / f"{kind}.jpg"), WRITTEN[kind])


def test_a_printed_tracker_of_six_rounds_scans():
    result = farmster.scan([V2 / "six-rounds.jpg", V2 / "six-rounds-tracker.jpg"])
    assert [result["players"][0]["dice"], result["waiting_logs"][0]["dice"]] == WRITTEN["tracker"]


def test_a_board_file_and_a_game_file_open_whole():
    assert holds(farmster.score(V2 / "game.json", board=V2 / "board.toml"), json.loads((V2 / "game.json").read_bytes()))


@pytest.mark.parametrize("without", ["result.json", "ledger.json"])
def test_a_saved_web_game_opens_whole_from_either_of_its_files(tmp_path, without):
    data = shutil.copytree(V2 / "web", tmp_path / "data", ignore=shutil.ignore_patterns(without))
    client = create_app(data).test_client()
    (saved,) = V2.glob("web/games/*/result.json")
    url = f"/games/{saved.parent.name}"
    assert holds(client.get(f"{url}/farmster.json").json, json.loads(saved.read_bytes()))
    assert client.get(re.search(r'<image id="[^"]*" href="([^"]*)"', client.get(url).text)[1]).mimetype == "image/jpeg"
    assert "크리스마스" in client.get("/history").text


def test_the_added_functions_and_parameters():
    assert list(signature(farmster.settle).parameters)[:5] == ["result", "seat", "field", "value", "lang"]
    assert {"into": None, "pictures": False}.items() <= farmster.scan.__kwdefaults__.items()


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("print", "dice tables scorer-url"),
        ("layout", "dice"),
        ("scan", "debug"),
        ("serve", "address"),
        ("playtest", "review"),
    ],
)
def test_the_added_flags(name, flags):
    assert {f"--{flag}" for flag in flags.split()} <= set(command(name, "--help").out.split())
