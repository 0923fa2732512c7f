import os
import time

import pytest

from farmster.engine.files import check_writable, read_small, write_whole
from farmster.engine.messages import InputError


def test_a_failed_write_leaves_the_old_file_whole_and_no_litter(here, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    write_whole(here / "scores.csv", b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        write_whole(here / "scores.csv", b"new")
    assert {file.name: file.read_bytes() for file in here.iterdir()} == {"scores.csv": b"old"}


def test_a_file_over_its_limit_is_refused(here):
    (here / "game.json").write_bytes(b" " * 2001)
    with pytest.raises(InputError, match="too-large"):
        read_small(here / "game.json", 2000)


@pytest.fixture
def held_by_a_virus_scanner(monkeypatch):
    """As on Windows: renaming fails so many times, then works. Gives the pauses that were made."""

    def hold(times):
        real, pauses = os.replace, []

        def replace(*paths):
            if len(pauses) < times:
                raise PermissionError(13, "Access is denied")
            real(*paths)

        monkeypatch.setattr(os, "replace", replace)
        monkeypatch.setattr(time, "sleep", pauses.append)
        return pauses

    return hold


def test_a_brief_lock_loses_no_save(here, held_by_a_virus_scanner):
    held_by_a_virus_scanner(times=4)
    write_whole(here / "result.json", b"new")
    assert {file.name: file.read_bytes() for file in here.iterdir()} == {"result.json": b"new"}


def test_a_lasting_lock_is_reported_after_a_few_seconds(here, held_by_a_virus_scanner):
    pauses = held_by_a_virus_scanner(times=1000)
    with pytest.raises(InputError, match="Access is denied"):
        write_whole(here / "result.json", b"new")
    assert 2 < sum(pauses) < 5 and not list(here.iterdir())


@pytest.mark.parametrize("name", ["folder", "old.csv/new.csv", "x" * 300, "a\0b"])
def test_an_output_that_cannot_be_written_is_found_beforehand(here, name, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    (here / "folder").mkdir()
    (here / "old.csv").write_bytes(b"old")
    with pytest.raises(InputError, match="unwritable"):
        check_writable(here / name)


@pytest.mark.parametrize("name", ["old.csv", "new.csv", "new/deep/new.csv"])
def test_checking_an_output_changes_nothing(here, name):
    (here / "old.csv").write_bytes(b"old")
    check_writable(here / name)
    assert {file.name: file.read_bytes() for file in here.iterdir()} == {"old.csv": b"old"}
