"""The data folder in the browser's storage, and the zip of all games. No browser is needed."""

import asyncio
import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from farmster.app import jobs
from farmster.app.site import backup
from farmster.app.site.storage import BrowserStorage, MemoryDatabase, Saving
from farmster.engine.formats.schema import as_json
from farmster.engine.messages import InputError
from farmster.engine.verdict.referee import referee
from farmster.templates.words import Words
from support import photos

RESULT = as_json(jobs.result_in(Words("en"), referee(photos.GAME)))
run = asyncio.run


class Tab:
    def __init__(self, database):
        self.folder = BrowserStorage(database)
        run(self.folder.catch_up())

    def write(self, path, content):
        self.folder.write(path, content)
        return run(self.folder.save())

    def read(self, path):
        run(self.folder.catch_up())
        run(self.folder.fetch([path]))
        return self.folder.read(path, 10**6)


class Full(MemoryDatabase):
    async def save(self, *_):
        return Saving.FULL


@pytest.fixture
def tabs():
    storage = MemoryDatabase()
    return Tab(storage), Tab(storage)


def test_a_picture_takes_memory_only_while_it_is_used(tabs):
    tabs[0].write("games/a/1.jpg", b"picture")
    for tab in tabs:
        assert tab.read("games/a/1.jpg") == b"picture"
        assert run(tab.folder.save()) is Saving.SAVED
        with pytest.raises(InputError, match="not_found"):
            tab.folder.read("games/a/1.jpg", 10**6)


def test_a_tab_never_saves_over_what_it_has_not_seen(tabs):
    one, two = tabs
    assert one.write("games/a/result.json", b"first") is Saving.SAVED
    assert two.write("games/a/result.json", b"second") is Saving.STALE
    assert two.read("games/a/result.json") == b"first"


def test_what_could_not_be_saved_is_not_shown_as_saved():
    tab = Tab(Full())
    assert tab.write("games/a/result.json", b"lost") is Saving.FULL
    assert run(tab.folder.catch_up()) and not tab.folder.paths()


def game(name, *facts):
    ledger = json.dumps({"facts": [{"id": fact} for fact in facts]}).encode()
    return {f"games/{name}/result.json": RESULT, f"games/{name}/ledger.json": ledger, f"games/{name}/0a.jpg": b"jpeg"}


def zipped(files):
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


def restore(tab, file):
    return " ".join(Words("en").say(what) for _, what in run(backup.restore(tab.folder, file)))


def test_an_export_holds_the_data_folder_and_imports_once(tabs):
    files = {**game("a", "1"), **game("b", "2")}
    for path, content in {**files, "evening.json": b"{}"}.items():
        tabs[0].write(path, content)
    run(backup.export(tabs[0].folder, (exported := BytesIO()).write))
    with ZipFile(exported) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files
    other = Tab(MemoryDatabase())
    assert restore(other, exported) == "Imported 2 games."
    assert restore(other, exported) == "Imported 0 games. 2 were here already."
    assert {path: other.read(path) for path in other.folder.paths()} == files


def test_the_later_copy_of_a_game_wins_and_two_different_ones_are_both_kept(tabs):
    tab = tabs[0]
    restore(tab, zipped(game("a", "1", "2")))
    assert "1 was here already" in restore(tab, zipped(game("a", "1")))
    assert restore(tab, zipped(game("a", "1", "2", "3"))) == "Imported 1 game."
    assert "both are kept" in restore(tab, zipped(game("a", "1", "other")))
    assert "1 was here already" in restore(tab, zipped(game("a", "1", "other")))
    assert len(tab.folder.names("games")) == 2 and b'"3"' in tab.read("games/a/ledger.json")


def test_a_repacked_zip_is_read_and_nothing_else_in_it_is_written(tabs):
    files = {f"내 게임\\{name.replace('/', chr(92))}": content for name, content in game("a", "1").items()}
    files |= {"__MACOSX/games/a/._result.json": b"", "games/../result.json": RESULT, "games/bad/result.json": b"{"}
    assert restore(tabs[0], zipped(files)) == "Imported 1 game. 1 is damaged and left out: bad"
    assert tabs[0].folder.paths() == sorted(game("a"))


@pytest.mark.parametrize(
    "file", [BytesIO(b"no zip"), zipped({"photo.jpg": b""}), BytesIO(zipped(game("a")).getvalue()[:-30])]
)
def test_another_file_is_refused(tabs, file):
    with pytest.raises(InputError, match="not_a_backup"):
        restore(tabs[0], file)
