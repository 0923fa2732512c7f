import json
import os
import signal
import subprocess
import sys
import textwrap
from io import StringIO
from pathlib import Path

import pytest

from farmster.app.cli import outputs
from farmster.app.cli.outputs import problem_lines
from farmster.engine.messages import ErrorCode, refusal
from farmster.templates.words import Words
from support.programs import farmster

PLAYER = {"peanut": [], "pine": [], "macadamia": [], "corn": [[None, None, 2, *[None] * 4], *[[None] * 7] * 4]}
DOUBT = {"field": "corn.0.2", "reading": 2, "alternatives": [3], "confidence": 0.5, "reason": "unclear"}
SCORE = [sys.executable, "-m", "farmster", "score", "game.json", "-o", "r.json", "--csv", "r.csv"]
on_posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals or devices")


@pytest.fixture(autouse=True)
def game(here):
    (here / "game.json").write_text(json.dumps({"players": [{**PLAYER, "doubts": [DOUBT]}] * 2}))


def saved(folder):
    return [player["corn"][0][2] for player in json.loads((folder / "r.json").read_bytes())["players"]]


def test_a_reader_that_leaves_loses_no_file_and_keeps_the_status(here):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run(SCORE, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert saved(here) == [2, 2] and (here / "r.csv").stat().st_size
    assert ran.returncode == 1 and "Saved r.json" in ran.stderr and "Traceback" not in ran.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
@pytest.mark.parametrize("command", [SCORE, [*SCORE[:3], "--help"]], ids=["score", "help"])
def test_a_full_device_is_named(here, command):
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert ran.returncode == 2 and ran.stderr.splitlines()[-1].startswith("The output cannot be written (No space left")
    assert (here / "r.json").exists() == (command is SCORE)


def test_an_unwritable_output_is_refused_before_any_question(monkeypatch):
    monkeypatch.setattr(sys, "stdin", typed := StringIO("3\n3\n"))
    ran = farmster("score", "game.json", "--review", "-o", "game.json/r.json")
    assert (ran.status, ran.out, typed.tell()) == (2, "", 0) and "cannot be written" in ran.err


def test_an_output_that_fails_late_stops_neither_the_others_nor_the_result(here, monkeypatch):
    def write(path, content):
        if path.suffix == ".json":
            raise refusal(ErrorCode.UNWRITABLE, "errors.cannot_write", reason="full").in_file(str(path))
        path.write_bytes(content)

    monkeypatch.setattr(outputs, "write_whole", write)
    ran = farmster(*SCORE[3:], "--json")
    assert (ran.status, len(ran.json["players"])) == (2, 2)
    assert "Saved r.csv" in ran.err and "r.json: The file cannot be written" in ran.err


@on_posix
def test_ctrl_c_in_a_review_saves_the_answers_so_far(here):
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    listening = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([*SCORE, "--review"], bufsize=0, **pipes, **listening) as process:
        process.stdin.write(b"3\n\n")
        said = b""
        while said.count(b"> ") < 3:
            said += process.stderr.read(1) or pytest.fail(said.decode())
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
    assert saved(here) == [3, 2]


def test_ctrl_c_while_saving_waits_for_the_files(here, monkeypatch):
    def write(path, content):
        signal.raise_signal(signal.SIGINT)
        path.write_bytes(content)

    monkeypatch.setattr(outputs, "write_whole", write)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert farmster(*SCORE[3:]).status == 130
    finally:
        signal.signal(signal.SIGINT, usual)
    assert saved(here) == [2, 2] and (here / "r.csv").exists()


@pytest.mark.parametrize("module", ["argparse", "farmster.engine.options", "farmster.app.views.terminal"])
def test_ctrl_c_during_start_up_is_silent(module):
    """It comes as that module is imported, which turns it into another error, as compiled libraries do."""
    program = f"""
        import signal, sys
        class Interrupting:
            def find_spec(self, name, *_):
                if name == {module!r}:
                    try:
                        signal.raise_signal(signal.SIGINT)
                    except KeyboardInterrupt:
                        raise ImportError from None
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.meta_path.insert(0, Interrupting())
        from farmster.app.cli.main import run
        sys.exit(run())
    """
    ran = subprocess.run([sys.executable, "-c", textwrap.dedent(program), "score", "game.json"], capture_output=True)
    assert (ran.returncode, ran.stderr) == (130, b"")


def test_repeated_errors_are_summed_up(here):
    for number in range(300):
        (here / f"{number}.jpg").write_bytes(b"junk" * (number > 0))
    empty, junk = farmster("scan", ".").err.splitlines()
    assert empty.startswith("0.jpg: The file is empty") and junk.startswith(
        "1.jpg, 2.jpg and 297 more files: This is not"
    )
    assert len(farmster("scan", ".", "--json").json["errors"]) == 300


def test_errors_that_all_differ_are_cut_off_with_a_count():
    lines = problem_lines(Words("en"), [(f"{number}.png", f"{number} pixels") for number in range(100)])
    assert len(lines) == 20 and lines[-1].startswith("81 more files")


@on_posix
def test_ctrl_c_while_workers_start_has_no_traceback():
    program = """
        import os, signal, time
        from farmster.app.processes import on_every_core
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            with on_every_core(time.sleep, [0.1] * 1000) as results:
                os.killpg(0, signal.SIGINT)
                list(results)
        except KeyboardInterrupt:
            print("interrupted")
    """
    command = [sys.executable, "-c", textwrap.dedent(program)]
    ran = subprocess.run(command, capture_output=True, text=True, start_new_session=True)
    assert (ran.stdout.split(), ran.stderr) == (["interrupted"], "")


def test_a_library_that_cannot_be_loaded_is_named_without_a_traceback(here):
    program = "import sys; sys.modules['reportlab'] = None; from farmster.app.cli.main import run; sys.exit(run())"
    ran = subprocess.run([sys.executable, "-c", program, "print"], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1) and "reportlab" in ran.stderr
