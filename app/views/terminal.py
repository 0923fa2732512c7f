"""A verdict as lines for the terminal. They are plain text, since importing rich would add a sixth to a scan's time."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from shutil import get_terminal_size
from unicodedata import combining, east_asian_width

from ...engine.labels import one_line
from ...engine.rules.board import Zone, column_label, row_label
from ...engine.rules.boxes import CORN_HEADER, SCORE_PARTS, Box
from ...engine.rules.game import Game
from ...engine.verdict.referee import PlayerVerdict, Verdict
from ...templates.words import Words
from . import check, sentences
from .highlights import Highlight, faults_by_rule, highlight_for, highlights_of

_BOLD, _DIM, _UNDERLINED = "1", "2", "4"  # ANSI
# Plain ASCII, since a Korean console draws other signs twice as wide.
_SIGNS = {
    Highlight.FAULT: ("!", "1;31"),
    Highlight.MISADDED: ("*", "1;34"),
    Highlight.DOUBT: ("?", "1;33"),
    Highlight.UNSURE: ("~", _DIM),
    Highlight.CHANGED: ("+", _BOLD),
}
_GAP = "  "


def verdict_lines(words: Words, verdict: Verdict) -> Iterator[str]:
    """Yields a verdict for the terminal. The sheets come first, so that the ranking is what stays on the screen."""
    for player in verdict.players:
        yield from sheet_lines(words, verdict.game, player)
    if verdict.majorities:
        names = [sentences.player_name(words, player.sheet) for player in verdict.players]
        bonus = f" (+{verdict.game.options.points_a_majority})"
        rows = (
            [each.number, *(f"{n}{bonus * (seat in each.seats)}" for seat, n in each.cells.items())]
            for each in verdict.majorities
        )
        yield from (*aligned([[words("terms.part_majority"), *names], *rows], left=range(5)), "")
    heading = ["", words("verdict.player"), *(words(f"verdict.short_{part}") for part in SCORE_PARTS), ""]
    ranked = (
        [place, sentences.player_name(words, player.sheet), *player.score, sentences.status(words, player)]
        for place, player in sentences.ranking(verdict)
    )
    yield from (*aligned([heading, *ranked], left=(1, len(heading) - 1)), "")
    yield _styled(sentences.headline(words, verdict), _BOLD)
    yield from sentences.caveats(words, verdict)


def aligned(rows: Iterable[Sequence[object]], left: Sequence[int] = (0,)) -> Iterator[str]:
    """Columns flush right, except those in `left`."""
    texts = [[str(value) for value in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*texts, strict=True)]
    for row in texts:
        spaces = (" " * (width - _width(text)) for text, width in zip(row, widths, strict=True))
        cells = (
            text + space if at in left else space + text
            for at, (text, space) in enumerate(zip(row, spaces, strict=True))
        )
        yield _GAP.join(cells).rstrip()


def sheet_lines(words: Words, game: Game, player: PlayerVerdict) -> Iterator[str]:
    sheet, highlights = player.sheet, highlights_of(player)
    source = f"  ({one_line(sheet.origin.source)})" if sheet.origin.source else ""
    yield _styled(sentences.player_name(words, sheet), _BOLD) + source
    zones = [list(_zone(words, zone, sheet.values, highlights)) for zone in game.board.zones]
    widest = max(_width(line) for zone in zones for line in zone) + len(_GAP)
    abreast = max(1, get_terminal_size().columns // widest)
    for start in range(0, len(zones), abreast):
        lines = zip_longest(*zones[start : start + abreast], fillvalue="")
        yield from (_GAP + line for line in aligned(lines, left=range(abreast)))
    if sheet.has_corn_header:
        yield f"  {words('terms.corn_header')}:" + "".join(_box(sheet.values, highlights, box) for box in CORN_HEADER)
    for faults in faults_by_rule(player):
        yield f"  {_styled(*_SIGNS[highlight_for(faults[0])])} {sentences.fault_sentence(words, faults)}"
        yield from (f"      {line}" for line in sentences.working(words, faults[0]))
    for reason in check.reasons(words, game, sheet):
        yield f"  {_styled(*_SIGNS[Highlight.DOUBT])} {reason}"
    if sheet.changed:
        yield f"  + {words('verdict.changed', changes=sentences.changes(words, sheet))}"
    if sheet.unsure:
        yield _styled(f"  ~ {words('verdict.unsure', where=sentences.fields_name(words, sheet.unsure))}", _DIM)
    if player.score_without_faults and not player.ruling:
        yield "  " + words("verdict.without_faults", total=player.score_without_faults.total)
    yield ""


def _zone(words: Words, zone: Zone, values: Mapping[Box, int], highlights: Mapping[Box, Highlight]) -> Iterator[str]:
    yield _styled(words(f"terms.{zone.name}"), _UNDERLINED)
    yield _styled("  " + "".join(f"{column_label(column):>3} " for column in range(zone.columns)), _DIM)
    for index, row in enumerate(zone.grid):
        cells = (
            _box(values, highlights, cell) if cell in zone.cells else "  @ " if cell in zone.hamsters else "    "
            for cell in row
        )
        yield _styled(f"{row_label(index):>2}", _DIM) + "".join(cells)


def _box(values: Mapping[Box, int], highlights: Mapping[Box, Highlight], box: Box) -> str:
    text = f"{values.get(box, '.'):>3}"
    if box not in highlights:
        return f"{text} "
    sign, style = _SIGNS[highlights[box]]
    return _styled(text + sign, style)


def _styled(text: str, style: str) -> str:
    """Colours text, unless the terminal would show the codes, as Windows' old console does."""
    knows_codes = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    return (
        f"\x1b[{style}m{text}\x1b[0m"
        if knows_codes and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        else text
    )


def _width(text: str) -> int:
    shown = re.sub(r"\x1b\[[\d;]*m", "", text)
    return sum(0 if combining(character) else 1 + (east_asian_width(character) in "WF") for character in shown)
