"""The data folder in the browser's storage, and the zip of all games. No browser is needed."""

import asyncio
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

import farmster
from farmster.app import jobs
from farmster.app.site import backup
from farmster.app.site.storage import BrowserStorage, MemoryDatabase, Saving
from farmster.app.web.store import GameStore
from farmster.engine.formats.schema import as_json
from farmster.engine.ledger.facts import NameGiven, SheetRemoved, TitleGiven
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
        return Saving.FULL, ""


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


def game(name, *changes, has_ledger=True):
    """Its files, after these changes to a game that was typed in."""
    storage = BrowserStorage(MemoryDatabase())
    storage.write(f"games/{name}/result.json", RESULT)
    store = GameStore(storage)
    first = store.load(name).game.sheets[0].origin.id
    facts = {"titled": TitleGiven("titled", "Picnic"), "retitled": TitleGiven("retitled", "Rain")}
    facts |= {"named": NameGiven("named", first, "Mina"), "removed": SheetRemoved("removed", first)}
    for change in changes:
        store.add(name, [facts[change]], "en")
    storage.write(f"games/{name}/0a.jpg", b"jpeg")
    return {path: storage.read(path, 10**6) for path in storage.paths() if has_ledger or "ledger" not in path}


def zipped(files):
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


def restore(tab, file):
    return " ".join(Words("en").say(what) for _, what in run(backup.restore(tab.folder, file)))


def test_an_export_holds_the_data_folder_and_imports_once(tabs):
    files = {**game("a", "titled"), **game("b", "named")}
    for path, content in {**files, "evening.json": b"{}"}.items():
        tabs[0].write(path, content)
    run(backup.export(tabs[0].folder, (exported := BytesIO()).write))
    with ZipFile(exported) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files
    other = Tab(MemoryDatabase())
    assert restore(other, exported) == "Imported 2 games."
    assert restore(other, exported) == "Imported 0 games. 2 were here already."
    assert {path: other.read(path) for path in other.folder.paths()} == files


def test_the_later_copy_of_a_game_wins_and_changes_from_two_phones_are_merged(tabs):
    tab = tabs[0]
    restore(tab, zipped(game("a", "titled")))
    assert "1 was here already" in restore(tab, zipped(game("a")))
    assert restore(tab, zipped(game("a", "titled", "named"))) == "Imported 1 game."
    assert "now has all the changes" in restore(tab, zipped(game("a", "retitled")))
    assert "1 was here already" in restore(tab, zipped(game("a", "retitled")))
    merged = GameStore(tab.folder).load("a").game
    assert tab.folder.names("games") == ["a"] and (merged.title, merged.sheets[0].name) == ("Rain", "Mina")


def test_a_result_without_its_ledger_is_the_same_game_unless_its_totals_differ(tabs):
    tab = tabs[0]
    restore(tab, zipped(game("a", "titled")))
    assert "1 was here already" in restore(tab, zipped(game("a", "retitled", has_ledger=False)))
    assert "both are kept" in restore(tab, zipped(game("a", "removed", has_ledger=False)))
    assert "1 was here already" in restore(tab, zipped(game("a", "removed", has_ledger=False)))
    assert len(tab.folder.names("games")) == 2


@pytest.mark.parametrize(
    ("ledger", "said"), [(b'{"format": 2, "fac', "only the result"), (b'{"format": 99, "facts": []}', "(?i)update")]
)
def test_a_ledger_that_cannot_be_read_is_no_success(tabs, ledger, said):
    assert re.search(said, restore(tabs[0], zipped(game("a") | {"games/a/ledger.json": ledger})))


def test_a_board_goes_with_its_files_name(tabs):
    board = (Path(farmster.__file__).parent / "templates/boards/default.toml").read_bytes()
    files = {"boards/0a.toml": board, "boards/0a.name": "할머니.toml".encode()}
    restore(tabs[0], zipped(files))
    run(backup.export(tabs[0].folder, (exported := BytesIO()).write))
    with ZipFile(exported) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files


def test_a_repacked_zip_is_read_and_nothing_else_in_it_is_written(tabs):
    files = {f"내 게임\\{name.replace('/', chr(92))}": content for name, content in game("a", "titled").items()}
    files |= {"__MACOSX/games/a/._result.json": b"", "games/../result.json": RESULT, "games/bad/result.json": b"{"}
    assert restore(tabs[0], zipped(files)) == "Imported 1 game. 1 is damaged and left out: bad"
    assert tabs[0].folder.paths() == sorted(game("a", "titled"))


def test_with_no_games_there_is_no_export(tabs):
    with pytest.raises(InputError, match="nothing_to_export"):
        run(backup.export(tabs[0].folder, BytesIO().write))


def test_an_export_that_was_cut_anywhere_says_so_and_brings_what_is_whole(tabs):
    files = {**game("a", "titled"), **game("b", "named")}
    for path, content in files.items():
        tabs[0].write(path, content)
    run(backup.export(tabs[0].folder, (exported := BytesIO()).write))
    starts = {entry.filename: entry.header_offset for entry in ZipFile(exported).infolist()}
    with pytest.raises(InputError, match="cut_short"):
        restore(tabs[1], BytesIO(exported.getvalue()[:55]))
    for end, whole in ((starts["games/b/0a.jpg"] + 9, "a"), (starts["games/b/ledger.json"] + 99, "a"), (-1, "ab")):
        cut = BytesIO(exported.getvalue()[:end])
        assert backup.is_backup(cut)
        said = restore(other := Tab(MemoryDatabase()), cut)
        assert said.startswith(f"Imported {len(whole)} game") and "cut short" in said
        kept = {path: other.read(path) for path in other.folder.paths()}
        assert kept == {path: content for path, content in files.items() if path.split("/")[1] in whole}


@pytest.mark.parametrize(
    "file", [BytesIO(b"no zip"), zipped({"photo.jpg": b""}), BytesIO(zipped({"photo.jpg": b""}).getvalue()[:-30])]
)
def test_another_file_is_refused(tabs, file):
    with pytest.raises(InputError, match="not_a_backup"):
        restore(tabs[0], file)
