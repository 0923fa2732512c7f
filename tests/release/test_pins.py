"""What printed paper and other programs depend on. A failure here is a broken promise, not a stale test."""

import inspect
import tomllib
from itertools import product
from pathlib import Path

import pytest

import farmster
from farmster.engine.board_file import board_from_table, board_table
from farmster.engine.options import CHOICES
from farmster.templates import markers
from farmster.templates.built_in import built_in_board
from farmster.templates.layouts import BOARD_CODE, board_layout
from farmster.templates.markers import sheet_of
from support.programs import farmster as command
from support.release import fingerprint

ROOT = Path(__file__).parents[2]


def test_the_default_board_and_its_layout():
    assert fingerprint([board_table(built_in_board()), farmster.layout()]) == "ec284e3815e4"


def test_the_trackers_layouts():
    assert fingerprint([farmster.layout(sheet="tracker", players=players) for players in (2, 3, 4)]) == "0171f157ecac"


def test_the_layout_of_custom_boards_of_many_shapes():
    def grid(first, rows, columns):
        return {"grid": "\n".join([first + " ." * (columns - 1), *[". " * columns] * (rows - 1)])}

    layouts = []
    for upper, lower, columns in product((1, 3, 6), (1, 4, 5), (2, 5, 7, 8)):
        zones = {"peanut": grid("H", upper, columns), "pine": grid(".", lower + 1, 3)}
        zones |= {"macadamia": grid(".", lower, 4), "corn": grid("H", upper, columns)}
        layouts.append(
            {field: [round(mm, 3) for mm in box] for field, box in board_layout(board_from_table(zones)).fields.items()}
        )
    assert fingerprint([layouts, BOARD_CODE]) == "4d70a2391e47"


def test_the_markers_and_what_their_ids_mean():
    meanings = [(sheet_of(id_).kind.value, sheet_of(id_).number, sheet_of(id_).markers[id_]) for id_ in range(150)]
    assert (markers.DICTIONARY, fingerprint(meanings)) == ("DICT_APRILTAG_36h11", "837776f58f37")


def test_the_order_of_rule_options_which_qr_codes_count_on():
    assert fingerprint(CHOICES) == "d8cbfc515f64"


def test_the_public_names():
    assert {"FarmsterError", "Result", "layout", "print_kit", "scan", "score"} <= set(farmster.__all__)
    assert all(getattr(farmster, name) for name in farmster.__all__)


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("print_kit", "output players lang paper ink names board rules"),
        ("layout", "sheet players paper board"),
        ("scan", "paths lang players board rules reader"),
        ("score", "game lang players board rules"),
    ],
)
def test_the_public_functions_parameters(name, parameters):
    released, now = parameters.split(), inspect.signature(getattr(farmster, name)).parameters
    assert [each for each in now if each in released] == released
    assert next(iter(now)) == released[0]
    added = [each for each in now.values() if each.name not in released]
    assert all(each.kind is each.KEYWORD_ONLY and each.default is not each.empty for each in added)


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("demo", "output lang"),
        ("print", "output players lang paper ink names board rule"),
        ("layout", "sheet players paper board json"),
        ("scan", "json report csv lang output board players rule review reader"),
        ("score", "json report csv lang output board players rule review"),
        ("serve", "port lan data lang"),
        ("board new", "from lang"),
        ("board check", "preview lang"),
        ("board simulate", "players rule games seed strategy json report csv lang"),
        ("playtest", "board games json report csv lang"),
    ],
)
def test_the_commands_flags(name, flags):
    assert {f"--{flag}" for flag in flags.split()} <= set(command(*name.split(), "--help").out.split())


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]["packages"]
    folders = (
        file.parent
        for top in ("app", "engine", "generator", "scanner", "templates")
        for file in (ROOT / top).rglob("*.py")
    )
    assert {"farmster", *(".".join(("farmster", *folder.relative_to(ROOT).parts)) for folder in folders)} == set(listed)
