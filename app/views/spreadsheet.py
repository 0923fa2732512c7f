"""CSV that Korean Excel opens as it is meant."""

import csv
import unicodedata
from collections.abc import Iterable, Sequence
from io import StringIO

from ...engine.rules.board import ZONES
from ...engine.rules.boxes import SCORE_PARTS
from ...engine.rules.score import zone_points
from ...engine.verdict.referee import Verdict
from ...templates.words import Words
from .sentences import changes, player_name, ranking


def as_csv(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    file = StringIO()
    csv.writer(file).writerows([heading, *([_inert(value) for value in row] for row in rows)])
    return file.getvalue().encode("utf-8-sig", "replace")


def verdict_csv(words: Words, verdict: Verdict) -> bytes:
    """Returns a verdict as CSV. Its headings are never translated, since formulas and scripts refer to them."""
    heading = [
        *("seat", "name", "rank", *SCORE_PARTS, "winner", "provisional", "verified", "claimed_total"),
        *(f"{zone}_zone" for zone in ZONES),
        *("violations", "doubts", "source", "messages", "unsure", "table", "status", "ruling"),
        *("dice_check", "changed"),
    ]
    places = {player.sheet.seat: place for place, player in ranking(verdict)}
    rows = (
        [
            *(sheet.seat, player_name(words, sheet), places.get(sheet.seat), *player.score),
            *(sheet.seat in verdict.winners, verdict.provisional, player.verified, sheet.claimed("total")),
            *(zone_points(verdict.game.board, player.counted, zone) for zone in ZONES),
            *(len(player.violations), len(sheet.doubts), sheet.origin.source),
            " ".join(words.say(fault.in_full) for fault in player.violations),
            *(len(sheet.unsure), verdict.game.table, verdict.status, player.ruling),
            *(player.dice_check, changes(words, sheet)),
        ]
        for player, sheet in zip(verdict.players, verdict.game.sheets, strict=True)
    )
    return as_csv(heading, rows)


def _inert(value: object) -> object:
    """Keeps text from running as a formula in a spreadsheet, by putting an apostrophe first."""
    starts_a_formula = isinstance(value, str) and unicodedata.normalize("NFKC", value).lstrip().startswith(
        tuple("=+-@")
    )
    return f"'{value}" if starts_a_formula else value
