"""A study as tables in the designer's language. The terminal and the report show the same ones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine.board import ZONES, Board
from ...generator.art import ICON_PICTURES
from ...templates.words import Words
from .figures import ALMOST_NEVER, NEARLY_ALWAYS, BoardFigures, Group
from .study import Study


class Table(NamedTuple):
    title: str
    heading: Sequence[str]
    rows: Sequence[Sequence[object]]
    is_prose: bool = False


def board_tables(words: Words, board: Board, figures: BoardFigures) -> Iterator[Table]:
    def titled(key: str, columns: Sequence[str], rows: Sequence[Sequence[object]], is_prose: bool = False) -> Table:
        title = words(f"study.{key}", always=f"{NEARLY_ALWAYS:.0%}", never=f"{ALMOST_NEVER:.0%}")
        return Table(
            title, [words(column if "." in column else f"study.{column}") for column in columns], rows, is_prose
        )

    groups = [(words(f"study.who_{group['who']}"), group) for group in figures["groups"]]
    if groups:
        yield titled(
            "scores", ["who", "games", "mean", "middle", "range"], [[who, *_spread(group)] for who, group in groups]
        )
        shares = [[who, *(f"{share:.0%}" for share in group["zone_shares"].values())] for who, group in groups]
        yield titled("zone_shares", ["who", *(f"terms.{zone}" for zone in ZONES)], shares)
        seats = [
            [who, each["players"], each["seat"], f"{each['share']:.0%}", "{:.0%} – {:.0%}".format(*each["interval"])]
            for who, group in groups
            for each in group["seat_wins"]
        ]
        yield titled("seat_wins", ["who", "players", "seat", "wins", "interval"], seats)
        extremes = [
            [who, _cells(words, board, group["nearly_always"]), _cells(words, board, group["almost_never"])]
            for who, group in groups
            if group["who"] != "random" or len(groups) == 1
        ]
        yield titled("extremes", ["who", "nearly_always", "almost_never"], extremes, is_prose=True)
    if trials := figures.get("zone_first"):
        leads = [
            [
                *(
                    words(f"terms.{each['zone']}"),
                    each["games"],
                    f"{each['lead']:+.1f}",
                    "[{:+.1f}, {:+.1f}]".format(*each["interval"]),
                ),
                words(
                    "study.better"
                    if each["beats_balanced"]
                    else "study.worse"
                    if each["interval"][1] < 0
                    else "study.level"
                ),
            ]
            for each in trials
        ]
        yield titled("zone_first", ["zone", "games", "lead", "interval", "finding"], leads)
    if "broken_rules" in figures:
        broken = [
            [
                words(f"study.rule_{each['code'].replace('-', '_')}"),
                f"{each['sheets']} ({each['share']:.0%})",
                ", ".join(f"{option}: {count}" for option, count in each["allowed_by"].items()),
            ]
            for each in figures["broken_rules"]
        ]
        yield titled(
            "broken_rules", ["rule", "sheets", "allowed_by"], broken or [[words("study.none"), "", ""]], is_prose=True
        )


def game_tables(words: Words, study: Study) -> Iterator[Table]:
    rows = [[each["game"], words(f"study.listed_{each['reason']}")] for each in study.listed]
    rows += ([each["source"], each["message"]] for each in study.errors)
    if rows:
        yield Table(words("study.listed"), [words("study.game"), words("study.why")], rows, is_prose=True)


def _spread(group: Group) -> list[object]:
    scores = group["scores"]
    mean = f"{scores['mean']:.1f} ± {scores['deviation']:.1f}"
    return [group["games"], mean, f"{scores['p10']} – {scores['p90']}", f"{scores['lowest']} – {scores['highest']}"]


def _cells(words: Words, board: Board, fields: Sequence[str]) -> str:
    by_zone = []
    for zone in board.zones:
        named = []
        for cell in (cell for cell in zone.cells if cell.field in fields):
            badge = ICON_PICTURES.get(board.token(cell)) or ("almond" if board.almonds(cell) else None)
            named.append(
                f"{cell.label} ({words(f'study.badge_{badge}', n=board.almonds(cell))})" if badge else cell.label
            )
        if named:
            by_zone.append(f"{words(f'terms.{zone.name}')} {', '.join(named)}")
    return "; ".join(by_zone) or words("study.none")
