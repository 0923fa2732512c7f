import os
import shutil
from functools import cache

import pytest

import farmster
from farmster.engine.rules.boxes import NAME
from farmster.scanner import ocr
from farmster.scanner.ocr import ink_alone, notes_on_names, read_names
from farmster.scanner.simulation import strokes
from support import photos
from support.photos import BOXES, GAME, scan, shoot
from support.programs import needs

NAMES = ("김민지", "Alex", "서준", "Mary Jo")


@cache
def name_pictures(seat):
    page = photos.blank(seat - 1, names=NAMES)
    x, y, width, height = (round(mm * page.px_per_mm) for mm in page.on_paper(BOXES[NAME].grown(-1.1)))
    return [ink_alone(page.pixels[y : y + height, x : x + width, 1].copy(), size) for size in (30, 46)]


def said(monkeypatch, **by_language):
    """What is read from one sheet when Tesseract gives these (text, confidence) pairs for its two sizes."""
    monkeypatch.setattr(ocr, "tesseract_program", lambda: "tesseract")
    monkeypatch.setattr(
        ocr,
        "read_lines",
        lambda _, language, __: [ocr.TextLine(*each) for each in by_language.get(language, [("", 0)] * 2)],
    )
    return read_names([name_pictures(1)])[0]


@needs("tesseract")
def test_each_photo_gets_its_own_name_and_a_scrawl_gets_none():
    pages = [photos.blank(index, names=NAMES) for index in (3, 0)]
    scrawl, page = strokes.scribble(photos.rng()), photos.blank(1)
    pages.append(photos.drawn_on(page, lambda hand, ink: hand.mark(ink, scrawl, page.on_paper(BOXES[NAME]).grown(-3))))
    sheets = scan(*map(shoot, pages)).game.sheets
    assert {sheet.seat: sheet.name for sheet in sheets} == {1: "김민지", 2: None, 4: "Mary Jo"}


@needs("tesseract")
def test_a_sheet_without_a_name_does_not_shift_the_others():
    sheets = [name_pictures(2), [], name_pictures(3), name_pictures(1)]
    names = read_names(sheets)
    assert names == ["Alex", None, "서준", "김민지"]
    assert notes_on_names(sheets, names) == []


@pytest.mark.parametrize(
    ("readings", "name"),
    [
        ({"eng": [("Alex", 0.9), ("Alex", 0.95)]}, "Alex"),
        ({"kor": [("김 민지", 0.9), ("김민 지", 0.95)]}, "김민지"),
        ({"eng": [("Alex", 0.95), ("Alec", 0.95)]}, None),
        ({"eng": [("Alex", 0.95), ("Alex", 0.8)]}, None),
        ({"eng": [("lan", 0.95)] * 2}, None),
        ({"eng": [("AIex", 0.95)] * 2}, None),
        ({"eng": [("A", 0.95)] * 2}, None),
        ({"kor": [("416", 0.95)] * 2}, None),
        ({"kor": [("이나", 0.95)] * 2, "eng": [("Ol Lt", 0.95)] * 2}, None),
    ],
)
def test_a_name_is_never_guessed(monkeypatch, readings, name):
    assert said(monkeypatch, **readings) == name


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for Tesseract is a shell script")
def test_missing_korean_data_is_said_whatever_encoding_tesseract_speaks(tmp_path, monkeypatch):
    script = """#!/bin/sh
        if [ "$1" = --list-langs ]; then printf 'Languages in "C:/사용자/" (2):\\r\\neng\\r\\nosd\\r\\n'; exit 0; fi
        echo 'Error opening data file C:/사용자/kor.traineddata' >&2; exit 1"""
    (program := tmp_path / "tesseract").write_bytes(script.encode("cp949"))
    program.chmod(0o755)
    monkeypatch.setattr(ocr, "tesseract_program", lambda: str(program))
    sheets = [name_pictures(1), []]
    assert read_names(sheets) == [None, None]
    assert [note.key for note in notes_on_names(sheets, [None, None])] == ["errors.no_korean_data"]
    assert notes_on_names(sheets, ["Alex", None]) == []


@needs("tesseract")
def test_the_second_reader_is_never_wrong_without_a_doubt(two_photos):
    (player,) = farmster.scan(two_photos / "1.jpg", reader="tesseract")["players"]
    doubted = {doubt["field"] for doubt in player["doubts"]}
    truth = GAME.sheets[0].numbers(photos.BOARD.cells)
    sure = {cell: player[cell.zone][cell.row][cell.column] for cell in truth if cell.field not in doubted}
    assert sure.items() <= truth.items() and len(sure) > len(truth) / 4


def test_without_tesseract_only_its_flag_fails(two_photos, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    with pytest.raises(farmster.FarmsterError, match="apt install tesseract-ocr"):
        farmster.scan(two_photos, reader="tesseract")
    assert scan(shoot(photos.blank(0, names=("Alex",)))).game.sheets[0].name is None
