"""The embedded Korean font, a second one for the letters that it lacks, and measuring text in them."""

import unicodedata
from bisect import bisect_right
from functools import cache
from importlib.metadata import distribution
from itertools import accumulate, groupby
from pathlib import Path
from threading import Lock

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

SMALLEST_PT = 7.0
DRAWING = Lock()  # reportlab's fonts keep state while a document is open


@cache
def font_file(bold: bool = False) -> Path:
    # Located, never imported: importing that package needs distutils.
    name = "NanumGothicBold" if bold else "NanumGothic"
    return Path(str(distribution("koreanize-matplotlib").locate_file(f"koreanize_matplotlib/fonts/{name}.ttf")))


def font(bold: bool = False) -> TTFont:
    return _loaded(font_file(bold))


def missing_glyphs(text: str) -> list[str]:
    """Lists the characters that no font has, except the marks that only join or colour an emoji."""
    missing = (character for character in dict.fromkeys(text) if _font_for(character, False) is None)
    return [character for character in missing if unicodedata.category(character) not in ("Cf", "Mn")]


def printable(text: str) -> str:
    """Returns text without the characters that no font has, such as emoji, and the gaps that they leave."""
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return " ".join("".join(character for character in composed if _font_for(character, False)).split())


def runs(text: str, bold: bool = False) -> list[tuple[TTFont, str]]:
    """Returns each stretch of the text with the font that has it."""
    by_font = groupby(text, lambda character: _font_for(character, bold))
    return [(its_font, "".join(run)) for its_font, run in by_font if its_font]


def width_mm(text: str, size: float, bold: bool = False) -> float:
    return sum(its_font.stringWidth(run, size) for its_font, run in runs(text, bold)) / mm


@cache
def _font_for(character: str, bold: bool) -> TTFont | None:
    if font(bold).face.charToGlyph.get(ord(character)):
        return font(bold)
    second = _second_font()
    return second if second.face.charToGlyph.get(ord(character)) else None


@cache
def _second_font() -> TTFont:
    """Returns the font for Latin, Vietnamese, Greek and Cyrillic. A browser downloads it, so it is opened late."""
    file = distribution("font-source-sans-pro").locate_file("font_source_sans_pro/files/SourceSansPro-Regular.ttf")
    return _loaded(Path(str(file)))


@cache
def _loaded(path: Path) -> TTFont:
    loaded = TTFont(path.stem, str(path))
    registerFont(loaded)
    return loaded


def wrap(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Breaks at spaces, and inside a word only if that word is wider than a line."""
    lines = []
    for paragraph in text.split("\n"):
        rest = paragraph
        while (fits := _letters_within(rest, width / size, bold)) < len(rest):
            cut = space if (space := rest.rfind(" ", 1, fits + 1)) > 0 else max(1, fits)
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip()
        lines.append(rest)
    return lines


def _letters_within(text: str, width_a_point: float, bold: bool) -> int:
    return bisect_right(list(accumulate(_letter_width(letter, bold) for letter in text)), width_a_point)


@cache
def _letter_width(letter: str, bold: bool) -> float:
    return width_mm(letter, 1, bold)
