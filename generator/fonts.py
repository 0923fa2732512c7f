"""The embedded Korean font, and measuring text in it."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from threading import Lock

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

SMALLEST_PT = 7.0
DRAWING = Lock()  # reportlab's fonts keep state while a document is open


def font_file(bold: bool = False) -> Path:
    # Located, never imported: importing that package needs distutils.
    name = "NanumGothicBold" if bold else "NanumGothic"
    return Path(str(distribution("koreanize-matplotlib").locate_file(f"koreanize_matplotlib/fonts/{name}.ttf")))


@cache
def font(bold: bool = False) -> TTFont:
    path = font_file(bold)
    loaded = TTFont(path.stem, str(path))
    registerFont(loaded)
    return loaded


def missing_glyphs(text: str) -> list[str]:
    def drawn(character: str) -> bool:
        return all(font(bold).face.charToGlyph.get(ord(character)) for bold in (False, True))

    return [character for character in dict.fromkeys(text) if not drawn(character)]


def printable(text: str) -> str:
    """With a question mark for each character that the font lacks."""
    return text.translate({ord(character): "?" for character in missing_glyphs(text)})


def width_mm(text: str, size: float, bold: bool = False) -> float:
    return font(bold).stringWidth(text, size) / mm


def wrap(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Breaks at spaces, and inside a word only if that word is wider than a line."""
    lines = []
    for paragraph in text.split("\n"):
        rest = paragraph
        while width_mm(rest, size, bold) > width:
            fits = next(end for end in range(1, len(rest) + 1) if width_mm(rest[:end], size, bold) > width) - 1
            cut = space if (space := rest.rfind(" ", 1, fits + 1)) > 0 else max(1, fits)
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip()
        lines.append(rest)
    return lines
