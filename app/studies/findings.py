"""What a study says, in at most five sentences, and how two boards differ. Nothing is claimed from too few games."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from math import sqrt

from ...engine.bots import STRATEGIES
from ...engine.messages import Message, message
from ...engine.rules.board import FIELD_ZONES, NO_CELL, ZONES, Board, Cell, Zone, column_label, row_label
from .figures import ALMOST_NEVER, FEWEST_TO_SAY, BoardFigures, Comparison, Finding, Group, Study

MOST_FINDINGS = 5
FEWEST_TO_DESCRIBE = 12  # games: what happened in none of 12 happens in under a quarter, at 95%
BY_WEIGHT = ("people", *reversed(STRATEGIES))  # whose play says most about a board

_MOST_DIFFERENCES = 2  # of one comparison
_OFTEN_BROKEN, _FEWEST_BROKEN = 0.1, 3  # a share of the sheets, and a count
_RICH, _POOR = 0.35, 0.15  # a zone's share of the points; an even one is a quarter
_SEAT_ERRORS = 3  # not 2: there are up to nine seats to look at, and one would stand out by chance


def findings(study: Study) -> list[Message]:
    """Lists what a study found: the comparisons, and then the last version that was played."""
    played = [each for each in study.boards if each[1]["groups"]] or study.boards
    compared = [each for comparison in reversed(study.comparisons) for each in _differences(comparison)]
    described = list(_described(*played[-1])) if played else []
    if len(study.boards) > 1:
        described = [message("study.in_version", version=played[-1][1]["version"], what=each) for each in described]
    return [*compared, *described][:MOST_FINDINGS]


def has_enough_games(group: Group) -> bool:
    return group["games"] >= FEWEST_TO_DESCRIBE


def _who(who: str) -> Message:
    return message(f"study.who_{who}")


def _zone(name: str) -> Message:
    return message(f"terms.{name}")


def _differences(comparison: Comparison) -> Iterator[Message]:
    versions = dict(zip(("first", "second"), comparison["versions"], strict=True))
    enough = [each for each in comparison["differences"] if min(each["games"]) >= FEWEST_TO_SAY]
    who = min((each["who"] for each in enough), key=BY_WEIGHT.index, default=None)
    theirs = [each for each in enough if each["who"] == who]
    clear = sorted((each for each in theirs if each["finding"].is_clear), key=lambda each: -abs(each["difference"]))
    for each in clear[:_MOST_DIFFERENCES]:
        name = each["figure"]
        figure = message("study.zone_points", zone=_zone(name)) if name in ZONES else message(f"study.figure_{name}")
        means = dict(zip(("before", "after"), (f"{mean:.1f}" for mean in each["means"]), strict=True))
        yield message(f"study.found_{each['finding']}", who=_who(each["who"]), figure=figure, **means, **versions)
    if who and all(each["finding"] is Finding.LEVEL for each in theirs):
        yield message("study.found_level", who=_who(who), **versions)
    elif not clear:
        yield message("study.found_too_few_to_compare", **versions)


def _described(board: Board, figures: BoardFigures) -> Iterator[Message]:
    """Yields the findings about one board. What a designer would act on comes first."""
    group = min(
        filter(has_enough_games, figures["groups"]), key=lambda each: BY_WEIGHT.index(each["who"]), default=None
    )
    for rule in islice(figures.get("broken_rules", ()), 1):
        if rule["sheets"] >= _FEWEST_BROKEN and rule["share"] >= _OFTEN_BROKEN:
            name = message(f"study.rule_{rule['code'].replace('-', '_')}")
            yield message("study.found_broken", rule=name, n=rule["sheets"], share=f"{rule['share']:.0%}")
    if "broken_rules" in figures and not (group and group["who"] == "people"):
        games = sum(each["games"] for each in figures["groups"] if each["who"] == "people")
        yield message("study.found_few_people", n=games, fewest=FEWEST_TO_DESCRIBE)
    elif not group:
        yield message("study.found_few_bots", fewest=FEWEST_TO_DESCRIBE)
    if not group:
        return
    for trial in sorted(figures.get("zone_first", ()), key=lambda trial: -trial["lead"])[:1]:
        if trial["beats_balanced"] and trial["games"] >= FEWEST_TO_DESCRIBE:
            yield message("study.found_zone_first", zone=_zone(trial["zone"]), lead=f"{trial['lead']:.1f}")
    yield from _lucky_seats(group)
    yield from (each for zone in board.zones for each in _unused(zone, group))
    yield _shares(group)
    yield from _draft(figures)
    scores = group["scores"]
    yield message("study.found_scores", who=_who(group["who"]), low=scores["p10"], high=scores["p90"])


def _lucky_seats(group: Group) -> Iterator[Message]:
    for each in group["seat_wins"]:
        fair = 1 / each["players"]
        error = sqrt(fair * (1 - fair) / each["games"])
        if each["games"] >= FEWEST_TO_DESCRIBE and each["share"] > fair + _SEAT_ERRORS * error:
            about = {"seat": each["seat"], "players": each["players"], "share": f"{each['share']:.0%}"}
            yield message("study.found_seat", who=_who(group["who"]), **about)


def _unused(zone: Zone, group: Group) -> Iterator[Message]:
    """Yields findings on little-used parts: a forest's lines that are hardly begun or finished, or a field's cells."""
    rare = {cell for cell in zone.cells if group["cells_taken"][cell.field] <= ALMOST_NEVER}
    about = {"who": _who(group["who"]), "zone": _zone(zone.name)}
    if rare and zone.name in FIELD_ZONES:
        yield message("study.found_unused_cells", n=len(rare), names=tuple(sorted(rare)), **about)
    elif rare:
        unused = [line for line in zone.lines if line[0] in rare]
        firsts = [line[0] for line in unused or zone.lines if rare.intersection(line)]
        names = tuple(column_label(cell.column) if zone.name == "pine" else row_label(cell.row) for cell in firsts)
        yield message(
            f"study.found_{'unused' if unused else 'unfinished'}_{zone.name}", n=len(names), names=names, **about
        )


def _shares(group: Group) -> Message:
    shares = group["zone_shares"]
    rich, poor = max(shares, key=shares.__getitem__), min(shares, key=shares.__getitem__)
    key = "study.found_uneven" if shares[rich] >= _RICH or shares[poor] <= _POOR else "study.found_even"
    ends = {"rich": _zone(rich), "most": f"{shares[rich]:.0%}", "poor": _zone(poor), "least": f"{shares[poor]:.0%}"}
    return message(key, who=_who(group["who"]), **ends)


def _draft(figures: BoardFigures) -> Iterator[Message]:
    for skill in figures.get("draft", ()):
        if skill["games"] >= FEWEST_TO_DESCRIBE and skill["interval"][0] > 0:
            yield message(f"study.found_{skill['skill']}", points=f"{skill['points']:.1f}")


def changed_cells(first: Board, second: Board) -> tuple[set[Cell], set[Cell]]:
    """Returns each board's cells that the other lacks or has otherwise.

    Zones are lined up, so a new row moves nothing.
    """
    changed: tuple[set[Cell], set[Cell]] = set(), set()
    for zones in zip(first.zones, second.zones, strict=True):
        old, new = ({cell: zone.token(cell) for cell in (*zone.cells, *zone.hamsters)} for zone in zones)
        shifts = Counter((b.row - a.row, b.column - a.column) for a, b in product(old, new) if old[a] == new[b])
        down, right = max(shifts, key=lambda shift: (shifts[shift], shift == (0, 0)), default=(0, 0))
        moved = {cell: Cell(cell.zone, cell.row + down, cell.column + right) for cell in old}
        same = {cell for cell in old if old[cell] == new.get(moved[cell], NO_CELL)}
        changed[0].update(old.keys() - same)
        changed[1].update(new.keys() - {moved[cell] for cell in same})
    return changed
