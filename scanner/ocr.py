"""What Tesseract reads, where it is installed: players' names, and numbers for `--reader tesseract`."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from ..engine.labels import MAX_NAME_LENGTH, clean_name
from ..engine.messages import ErrorCode, Message, message, refusal
from ..engine.rules.boxes import Box, Die, SomeBox, Tick, enterable
from ..engine.rules.sheet import Doubt, Entries, Reason
from ..templates.layouts import BADGE_MM, NAME_BOX
from . import thresholds
from .locate.warp import Warp, flatten
from .pixels import Floats, Pixels
from .reader.inputs import CUT_PX, cut

_TIME_OUT_S = 60

_HEIGHTS_PX = (30, 46)  # a name must read the same at both
# Tesseract is sure of "lan" for Ian and of "AIex" for Alex, so a word must be cased as names are.
_WORD = r"(?:[A-ZÀ-Þ][a-zß-ž]*|[A-ZÀ-Þ]+|[a-km-z][a-zß-ž]*)"
_NAME_BY_LANGUAGE = {"kor": r"[가-힣]{2,}", "eng": rf"(?=..){_WORD}(?:[ .'-]{{1,2}}{_WORD})*\.?"}

_BADGE_PX = round(CUT_PX * BADGE_MM / 11.5)


class TextLine(NamedTuple):
    text: str
    confidence: float  # of its least sure word, from 0 to 1


def tesseract_program() -> str | None:
    # The Windows installer leaves it off the PATH.
    on_windows = Path(os.environ.get("PROGRAMFILES", "/"), "Tesseract-OCR")
    return shutil.which("tesseract") or shutil.which("tesseract", path=on_windows)


def require_tesseract() -> None:
    if not tesseract_program():
        raise refusal(ErrorCode.USAGE, "errors.no_tesseract")


def _lacks_language(language: str) -> bool:
    """Says whether the program is there without this language's data."""
    import subprocess

    if not (found := tesseract_program()):
        return False
    try:
        # As bytes, which pytesseract cannot: the list starts with a folder's name, in the system's own encoding.
        listed = subprocess.run([found, "--list-langs"], capture_output=True, timeout=_TIME_OUT_S, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return language.encode() not in listed.stdout.split()


def read_lines(pictures: Sequence[Pixels], language: str, settings: str) -> list[TextLine]:
    """Reads a line of text from each picture, in one run, since starting Tesseract is most of its time.

    Texts are empty if it fails.
    """
    from tempfile import TemporaryDirectory

    import pytesseract
    from PIL import Image

    pytesseract.pytesseract.tesseract_cmd = tesseract_program()
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its threads only slow it down on pictures this small
    words: list[list[TextLine]] = [[] for _ in pictures]
    with TemporaryDirectory() as folder:
        first, *rest = map(Image.fromarray, pictures)
        first.save(file := Path(folder, "lines.tif"), save_all=True, append_images=rest, dpi=(300, 300))
        settings += " -c tessedit_create_tsv=1 -c tessedit_do_invert=0"
        try:
            table = pytesseract.run_and_get_output(str(file), "tsv", language, settings, timeout=_TIME_OUT_S)
        except (RuntimeError, OSError, UnicodeDecodeError):  # on Korean Windows, it complains in cp949
            table = ""
    for row in table.splitlines()[1:]:
        _, page, *_, confidence, text = row.split("\t")
        if text.strip():
            words[int(page) - 1].append(TextLine(text.strip(), float(confidence) / 100))
    return [
        TextLine(" ".join(word.text for word in line), min((word.confidence for word in line), default=0))
        for line in words
    ]


def ink_alone(inside: Pixels, height: int) -> Pixels | None:
    """Returns a box's writing on white, or None if there is none. `inside` is the box without its outline."""
    size = inside.shape[0] // 4 | 1
    even = cv2.divide(inside, cv2.morphologyEx(inside, cv2.MORPH_CLOSE, np.ones((size, size), np.uint8)), scale=255)
    darkest = int(cv2.blur(even, (2, 2)).min())
    _, _, pieces, _ = cv2.connectedComponentsWithStats((even < min(205, (darkest + 255) // 2 + 10)).astype(np.uint8))
    strokes = [(x, y, x + w, y + h) for x, y, w, h, area in pieces[1:].tolist() if area > inside.shape[0] / 4]
    if not strokes:
        return None
    (left, top, _, _), (_, _, right, bottom) = np.min(strokes, axis=0), np.max(strokes, axis=0)
    if bottom - top < inside.shape[0] / 5:
        return None
    writing = even[max(0, top - 2) : bottom + 2, max(0, left - 2) : right + 2]
    writing = cv2.convertScaleAbs(
        cv2.subtract(writing, np.full_like(writing, darkest)), alpha=255 / max(1, 235 - darkest)
    )
    scaled = cv2.resize(
        writing, (max(1, writing.shape[1] * height // writing.shape[0]), height), interpolation=cv2.INTER_AREA
    )
    return np.pad(scaled, height // 3, constant_values=255)


def name_pictures(grey: Pixels, warp: Warp) -> list[Pixels]:
    """Returns pictures of the name box, or none if nothing is written."""
    inside = flatten(grey, warp, NAME_BOX.grown(-1.1), 8)
    return [picture for height in _HEIGHTS_PX if (picture := ink_alone(inside, height)) is not None]


def read_names(sheets: Sequence[Sequence[Pixels]]) -> list[str | None]:
    pictures = [picture for sheet in sheets for picture in sheet]
    if not pictures or not tesseract_program():
        return [None] * len(sheets)
    from concurrent.futures import ThreadPoolExecutor

    def read_in(language: str) -> list[str | None]:
        texts = iter(read_lines(pictures, language, "--psm 7"))
        return [_agreed([next(texts) for _ in sheet], _NAME_BY_LANGUAGE[language]) for sheet in sheets]

    # Side by side, two runs take half as long as one with both languages.
    with ThreadPoolExecutor() as pool:
        korean, latin = pool.map(read_in, _NAME_BY_LANGUAGE)
    return [None if one and other else one or other for one, other in zip(korean, latin, strict=True)]


def notes_on_names(sheets: Sequence[Sequence[Pixels]], names: Sequence[str | None]) -> list[Message]:
    """Says what would have let `read_names` read more."""
    is_any_unread = any(len(pictures) and not name for pictures, name in zip(sheets, names, strict=True))
    return [message("errors.no_korean_data")] if is_any_unread and _lacks_language("kor") else []


def _agreed(readings: Sequence[TextLine], pattern: str) -> str | None:
    # Tesseract puts spaces between Hangul syllables at will.
    names = {re.sub(r"(?<=[가-힣]) (?=[가-힣])", "", clean_name(reading.text)) for reading in readings}
    if len(names) != 1 or min(reading.confidence for reading in readings) < thresholds.SURE_OF_A_NAME:
        return None
    name = names.pop()
    return name if re.fullmatch(pattern, name) and len(name) <= MAX_NAME_LENGTH else None


def tesseract_numbers(
    grey: Pixels, corners: Mapping[SomeBox, Floats], badged: Collection[Box]
) -> dict[SomeBox, tuple[int, float]]:
    """Returns Tesseract's number and confidence, for the boxes in which it sees one."""
    pictures = {}
    for box, its_corners in corners.items():
        inside = cut(grey, its_corners, margin=-0.07)
        if box in badged:
            inside[:_BADGE_PX, :_BADGE_PX] = np.median(inside)
        if (picture := ink_alone(inside, 36)) is not None:
            pictures[box] = picture
    if not pictures:
        return {}
    texts = read_lines(list(pictures.values()), "eng", "--psm 7 -c tessedit_char_whitelist=0123456789")
    pairs = zip(pictures, texts, strict=True)
    return {box: (int(text), sure) for box, (text, sure) in pairs if text.isdecimal() and len(text) <= 2}


def reread(entries: Entries, grey: Pixels, corners: Mapping[Box, Floats], badged: Collection[Box]) -> Entries:
    """Reads the numbers again with Tesseract.

    It is often sure and wrong, so a number stands only where both readers agree.
    """
    # It cannot read a struck die at all.
    written = {box: corners[box] for box in entries.values if not isinstance(box, Tick | Die)}
    numbers, unclear, doubts = tesseract_numbers(grey, written, badged), entries.unclear, {}
    for box in written:
        ours = entries.values[box]
        theirs, confidence = numbers.get(box, (None, 0.0))
        if theirs != ours and box not in unclear:
            reading, other = (theirs, ours) if theirs in enterable(box) else (ours, None)
            doubts[box] = Doubt(box, reading, round(confidence / 2, 3), (other,), Reason.UNCLEAR)
    agreed = entries.only(lambda box: box not in doubts)
    return replace(agreed.with_values({box: doubts[box].reading for box in doubts}), doubts=tuple(doubts.values()))
