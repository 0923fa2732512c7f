"""The game's pictures, as SVG path data in a 100 × 100 box, so that the PDF and the web pages draw the same art."""

from typing import NamedTuple

from ..engine.rules.board import WHEEL, ZONE_ICONS
from ..templates.palette import INK, WHITE

_FUR, _CREAM, _PINK, _STRAW = "#f0a650", "#fff6e6", "#f6a9a0", "#f7dc7a"
_SHELL, _BARK, _NUT, _LEAF, _KERNEL, _SKY = "#e9bb7c", "#b9773f", "#6b3d1e", "#6fb85c", "#ffd83d", "#4b9fd5"
_CIRCLE = 0.5523  # the handle length that makes a Bézier curve a quarter circle


class Curve(NamedTuple):
    path: str  # absolute M, L, C and Z only
    fill: str | None = None
    outline: float = 4.0
    solid: bool = False  # black, not white, when ink is saved


class Artwork(NamedTuple):
    shapes: tuple[Curve, ...]
    turn: float = 0.0  # degrees clockwise about the centre


def _oval(x: float, y: float, rx: float, ry: float | None = None) -> str:
    ry = ry or rx
    a, b = rx * _CIRCLE, ry * _CIRCLE
    quarters = (
        (x + rx, y + b, x + a, y + ry, x, y + ry),
        (x - a, y + ry, x - rx, y + b, x - rx, y),
        (x - rx, y - b, x - a, y - ry, x, y - ry),
        (x + a, y - ry, x + rx, y - b, x + rx, y),
    )
    return f"M{x + rx} {y}" + "".join("C" + " ".join(f"{n:.1f}" for n in curve) for curve in quarters) + "Z"


def _dots(radius: float, *centres: tuple[float, float], fill: str = INK) -> Curve:
    return Curve("".join(_oval(x, y, radius) for x, y in centres), fill, 0, solid=fill == INK)


def _scale(x: float, y: float) -> Curve:
    tip = f"C{x - 15} {y - 5} {x - 8} {y - 11} {x} {y - 16}C{x + 8} {y - 11} {x + 15} {y - 5} {x + 12} {y + 6}"
    return Curve(f"M{x - 12} {y + 6}{tip}C{x + 8} {y + 15} {x - 8} {y + 15} {x - 12} {y + 6}Z", _BARK)


_HAMSTER_BODY = "M50 14C72 14 82 30 85 46C100 60 96 93 50 93C4 93 0 60 15 46C18 30 28 14 50 14Z"
_HAMSTER = (
    Curve(_oval(23, 20, 13) + _oval(77, 20, 13), _FUR, 3),
    _dots(7, (23, 20), (77, 20), fill=_PINK),
    Curve(_HAMSTER_BODY, _FUR, 0),
    Curve("M50 33C55 49 66 50 76 53C95 61 88 92 50 92C12 92 5 61 24 53C34 50 45 49 50 33Z", _CREAM, 0),
    Curve(_HAMSTER_BODY, None, 3),
    _dots(6.5, (24, 60), (76, 60), fill=_PINK),
    _dots(5, (34, 44), (66, 44)),
    _dots(1.7, (35.5, 42), (67.5, 42), fill=WHITE),
    Curve(_oval(50, 51, 3.6, 2.6), "#c9605a", 0, solid=True),
    Curve("M41 57C44 61 49 60 50 54C51 60 56 61 59 57M3 52L17 56M3 63L16 62M97 52L83 56M97 63L84 62", None, 2),
    Curve("M50 65C57 71 60 85 50 85C40 85 43 71 50 65Z", _BARK, 2),
    Curve(_oval(39, 77, 6, 4.5) + _oval(61, 77, 6, 4.5) + _oval(31, 93, 8, 4) + _oval(69, 93, 8, 4), _PINK, 2),
)
_HAT = (
    Curve(_oval(50, 22, 31, 8), _STRAW, 2.5),
    Curve("M34 21C33 -3 67 -3 66 21C58 25 42 25 34 21Z", _STRAW, 2.5),
    Curve("M34.5 15C42 19 58 19 65.5 15L66 21C58 25 42 25 34 21Z", "#d9503f", 2, solid=True),
)
_PEANUT = (
    Curve(
        "M50 0C66 0 73 13 72 25C71 37 62 41 62 48C62 56 75 60 75 75C75 90 64 100 50 100"
        "C36 100 25 90 25 75C25 60 38 56 38 48C38 41 29 37 28 25C27 13 34 0 50 0Z",
        _SHELL,
        5,
    ),
    _dots(2.8, (43, 17), (57, 21), (47, 31), (41, 69), (56, 65), (60, 80), (45, 84)),
)
_PINECONE = (
    Curve("M45 80L44 98L56 98L55 80Z", _NUT, 3, solid=True),
    _scale(50, 17),
    *(_scale(x, 31) for x in (39, 61)),
    *(_scale(x, 46) for x in (30, 70, 50)),
    *(_scale(x, 62) for x in (22, 78, 40, 60)),
    *(_scale(x, 76) for x in (32, 68, 50)),
)
_MACADAMIA = (
    Curve("M56 22C60 6 78 1 95 4C92 20 76 30 56 22Z", _LEAF, 4),
    Curve(_oval(48, 48, 31), _CREAM),
    Curve("M8 52L24 62L35 50L48 64L61 50L72 62L88 52C90 80 72 96 48 96C24 96 6 80 8 52Z", _NUT, 4, solid=True),
    Curve("M33 36C36 31 40 29 45 28", None, 3),
)
_CORN = (
    Curve("M50 2C63 2 68 26 68 50C68 70 62 86 50 86C38 86 32 70 32 50C32 26 37 2 50 2Z", _KERNEL),
    Curve("M44 5C41 30 42 55 45 80M56 5C59 30 58 55 55 80M37 19L63 19M34 33L66 33M32 47L68 47M33 61L67 61", None, 2.4),
    Curve("M50 97C72 96 74 66 92 42C66 44 50 66 50 97Z", _LEAF, 4, solid=True),
    Curve("M52 97C28 98 26 66 8 42C36 44 54 66 52 97Z", _LEAF, 4, solid=True),
)
_WHEEL = (
    Curve(_oval(50, 44, 40), _SKY, 4),
    Curve(_oval(50, 44, 30), WHITE, 3),
    Curve("M50 14L50 74M20 44L80 44M29 23L71 65M71 23L29 65", None, 3),
    Curve("M50 44L27 95L73 95ZM16 95L84 95", None, 6),
    _dots(7, (50, 44)),
)
_ALMOND = Curve("M50 0C68 14 94 38 94 64C94 88 72 98 50 98C28 98 6 88 6 64C6 38 32 14 50 0Z", "#8c3f17", 0, solid=True)

PICTURES = {
    "hamster": Artwork(_HAMSTER),
    "farmer": Artwork(_HAMSTER + _HAT),
    "peanut": Artwork(_PEANUT, 40),
    "pine": Artwork(_PINECONE),
    "macadamia": Artwork(_MACADAMIA),
    "corn": Artwork(_CORN),
    "wheel": Artwork(_WHEEL),
    "almond": Artwork((_ALMOND,)),  # dark, under a white number: nothing like handwriting
}
ICON_PICTURES = {icon: zone for zone, icon in ZONE_ICONS.items()} | {WHEEL: "wheel"}
PART_PICTURES = {"almonds": "almond", "peanut": "peanut", "corn": "corn", "majority": "farmer"}  # of the score
