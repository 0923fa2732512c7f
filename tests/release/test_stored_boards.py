"""Boards as releases 1.1 and 1.2 stored them: just as they were uploaded."""

import tomllib

import pytest

from farmster.app.storage import DiskStorage
from farmster.app.web.app import create_app
from farmster.app.web.board_migration import migrated
from farmster.app.web.boards import BoardLibrary
from farmster.engine.board_file import board_text
from support.sheets import SMALL, SMALL_TOML

TEXT = '''rounds = 5
name = { ko = "농장 #1", en = "Bob’s “big” farm // 1" }
[pine]
grid = """
. A05
"""
[corn]
grid = """
H .
"""
[rules]
diagonals = "yes"
'''


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"yes"', "“yes”"),
        ('"yes"', '"yes”'),
        ('"yes"', "‘yes’"),
        ('"yes"', "yes"),
        ('"yes"', "yes # or no"),
        ('"yes"', '"yes",'),
        ('"yes"', '"yes" // it\'s "on"'),
        ('= """\n. A05\n"""', "= “””\n. A05\n“””"),
        ('" }', '", }'),
        ("= 5", "= 05"),
        ("= 5", "＝ ５"),
        ("= 5", "= 5;"),
        (" = 5", ": 5"),
        ("ko =", "ko:"),
        ("[pine]", "［pine］"),
        ("[pine]", "// the forest\n; old style\n/* two\nlines */\n[pine]"),
    ],
)
def test_loose_toml_is_understood_as_it_was(old, new):
    typed = TEXT.replace(old, new)
    assert typed != TEXT and tomllib.loads(migrated(typed.encode())) == tomllib.loads(TEXT)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Café Müller", "cp1252"), ("Ángel", "cp1252"), ("햄찌 농장", "cp949"), ("햄찌", "utf-16"), ("햄찌", "utf-8-sig")],
)
def test_a_stored_upload_is_migrated_once_and_its_original_is_kept(tmp_path, name, encoding):
    zones = SMALL_TOML[SMALL_TOML.index("[peanut]") :].replace('"""', "“””")
    upload = f"// my board\nname = “{name}”\n{zones}".replace("\n", "\r\n").encode(encoding)
    storage = DiskStorage(tmp_path)
    storage.write("boards/old.toml", upload)
    board = BoardLibrary(storage).board("old")
    assert board.name.en == name and board.same_cells_as(SMALL)
    assert storage.read("boards/old.toml", 9999).decode() == board_text(board)
    assert storage.read("boards/old.original", 9999) == upload
    stamp = storage.stamp("boards/old.toml")
    assert BoardLibrary(storage).board("old") == board and storage.stamp("boards/old.toml") == stamp


def test_a_stored_board_that_cannot_be_read_is_reported_and_kept(tmp_path):
    storage = DiskStorage(tmp_path)
    storage.write("boards/bad.toml", b"[pine")
    assert "boards/bad.toml" in create_app(tmp_path).test_client().get("/print").text
    assert storage.read("boards/bad.toml", 99) == b"[pine"
