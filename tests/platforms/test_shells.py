"""Windows' shells and console, simulated."""

import json
import sys
from io import BytesIO, TextIOWrapper
from pathlib import Path

import numpy as np
import pytest
import zxingcpp
from rich.text import Text

from farmster.app.cli import console
from farmster.app.cli.console import as_typed
from farmster.app.cli.serving import show_code
from support.programs import farmster

URL = "http://172.30.1.25:8765/?token=abcdefghijklmnopqrstuv"


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    monkeypatch.setattr(console, "IS_WINDOWS", True)
    monkeypatch.delenv("WT_SESSION", raising=False)


def through_powershell(typed):
    """It quotes what has a space and escapes nothing; Windows then takes \\" for a quote in the argument."""
    line = " ".join(f'"{argument}"' if " " in argument else argument for argument in typed)
    arguments, is_quoted = [""], False
    for character in line.replace('\\"', "\0"):
        if character == '"':
            is_quoted = not is_quoted
        elif character == " " and not is_quoted:
            arguments.append("")
        else:
            arguments[-1] += character.replace("\0", '"')
    return arguments


@pytest.mark.parametrize(
    "rest", [[], ["--json"], ["-o", "my game.json", "--players", "3"], [".\\more of them\\", "--csv", "a b.csv"]]
)
def test_a_folder_that_ends_in_a_backslash_takes_nothing_with_it(rest):
    typed = ["scan", ".\\12월 모임\\", *rest]
    assert '"' in through_powershell(typed)[1]
    assert as_typed(through_powershell(typed)) == [argument.removesuffix("\\") for argument in typed]


def test_the_command_gets_the_mended_arguments(here):
    (here / "my photos").mkdir()
    (here / "my photos" / "a.jpg").touch()
    assert farmster("scan", 'my photos" --json').json["errors"][0]["source"] == "a.jpg"


def test_other_quotes_stay_and_a_tilde_is_home():
    assert as_typed(['Bo "B" Kim', '5" disk', "~\\r.json"]) == ['Bo "B" Kim', '5" disk', f"{Path.home()}\\r.json"]


@pytest.mark.parametrize("code_page", ["cp949", "cp437"])
def test_json_survives_being_redirected_by_powershell(here, code_page):
    player = {"name": "민지 José 🐹", "peanut": [], "pine": [], "macadamia": [], "corn": []}
    (here / "game.json").write_text(json.dumps({"players": [player]}))
    printed = farmster("score", "game.json", "--json", "--lang", "ko").out.encode()
    (here / "result.json").write_bytes(printed.decode(code_page, "replace").replace("\n", "\r\n").encode("utf-16"))
    assert farmster("score", "result.json", "--json").json["players"][0]["name"] == player["name"]


def on_a_console(output, block_columns):
    """A pixel for each column and half line."""
    halves = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255)}
    rows = []
    for line in Text.from_ansi(output).split():
        columns = []
        for index, character in enumerate(line.plain):
            paper = next(span.style.bgcolor.number for span in line.spans if span.start <= index < span.end)
            columns += [halves[character]] * block_columns if character in halves else [(255 * bool(paper),) * 2]
        rows += zip(*columns, strict=True)
    picture = np.zeros((len(rows), max(map(len, rows))), np.uint8)
    for row, pixels in zip(picture, rows, strict=True):
        row[: len(pixels)] = pixels
    return np.kron(picture, np.ones((4, 4), np.uint8))


@pytest.mark.parametrize(("is_windows_terminal", "block_columns"), [(False, 2), (True, 1)])
def test_the_qr_code_scans_on_a_korean_console(monkeypatch, is_windows_terminal, block_columns):
    for name, value in {"FORCE_COLOR": "1", "NO_COLOR": "1", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    if is_windows_terminal:
        monkeypatch.setenv("WT_SESSION", "1")
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)
    monkeypatch.setattr(sys, "stderr", screen := TextIOWrapper(BytesIO(), "utf-8", newline="\n"))
    show_code(URL)
    picture = on_a_console(screen.buffer.getvalue().decode(), block_columns)
    assert picture.shape[0] - picture.shape[1] in (0, 4)
    assert [code.text for code in zxingcpp.read_barcodes(picture)] == [URL]
