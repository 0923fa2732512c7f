"""A study as tables in the designer's language: for the terminal, for a spreadsheet, and as one HTML page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ...engine.labels import one_line
from ...engine.rules.board import ROUNDS, ZONES, Board
from ...generator.art import ICON_PICTURES
from ...templates.words import Words
from ..views.html import environment
from ..views.spreadsheet import as_csv
from .figures import (
    ALMOST_NEVER,
    NEARLY_ALWAYS,
    BoardFigures,
    BrokenRule,
    Comparison,
    Difference,
    Group,
    Listed,
    Played,
    Skill,
    Study,
    ZoneFirst,
)
from .findings import BY_WEIGHT, changed_cells, findings, has_enough_games

_PAGES = Path(__file__).with_name("pages")
_BARS = 24


class Span(NamedTuple):
    """A difference and its interval, for drawing."""

    low: float
    middle: float
    high: float
    is_clear: bool


class FigureTable(NamedTuple):
    title: str
    heading: Sequence[str]
    rows: Sequence[Sequence[object]]
    is_prose: bool = False
    spans: Sequence[Span] = ()  # one for each row

    @property
    def reach(self) -> float:
        """Returns how far from zero the spans go."""
        return max([1.0, *(max(-span.low, span.high) for span in self.spans)])


def board_tables(words: Words, board: Board, figures: BoardFigures) -> Iterator[FigureTable]:
    if figures["groups"]:
        yield from _group_tables(words, board, figures["groups"])
    if trials := figures.get("zone_first"):
        leads = [_lead(words, trial) for trial in trials]
        yield table_of(words, "zone_first", ["zone", "games", "lead", "interval", "finding"], leads)
    if skills := figures.get("draft"):
        worth = [_skill(words, skill) for skill in skills]
        yield table_of(words, "draft", ["skill", "games", "points", "interval", "finding"], worth)
    if "broken_rules" in figures:
        broken = [_broken(words, rule) for rule in figures["broken_rules"]] or [[words("study.none"), "", ""]]
        yield table_of(words, "broken_rules", ["rule", "sheets", "allowed_by"], broken, is_prose=True)


def bracketed(interval: Sequence[float] | None) -> str:
    return "[{:+.1f}, {:+.1f}]".format(*interval) if interval else ""


def table_of(
    words: Words, key: str, columns: Sequence[str], rows: Sequence[Sequence[object]], is_prose: bool = False
) -> FigureTable:
    title = words(f"study.{key}", always=f"{NEARLY_ALWAYS:.0%}", never=f"{ALMOST_NEVER:.0%}")
    heading = [words(f"terms.{column}" if column in ZONES else f"study.{column}") for column in columns]
    return FigureTable(title, heading, rows, is_prose)


def _group_tables(words: Words, board: Board, groups: Sequence[Group]) -> Iterator[FigureTable]:
    named = [(words(f"study.who_{group['who']}"), group) for group in groups]
    spreads = [[who, *_spread(group)] for who, group in named]
    yield table_of(words, "scores", ["who", "games", "mean", "middle", "range"], spreads)
    shares = [[who, *(f"{share:.0%}" for share in group["zone_shares"].values())] for who, group in named]
    yield table_of(words, "zone_shares", ["who", *ZONES], shares)
    seats = [
        [who, each["players"], each["seat"], f"{each['share']:.0%}", "{:.0%} – {:.0%}".format(*each["interval"])]
        for who, group in named
        for each in group["seat_wins"]
    ]
    yield table_of(words, "seat_wins", ["who", "players", "seat", "wins", "interval"], seats)
    extremes = [
        [who, _cells(words, board, group["nearly_always"]), _cells(words, board, group["almost_never"])]
        for who, group in named
        if group["who"] != "random" or len(groups) == 1
    ]
    yield table_of(words, "extremes", ["who", "nearly_always", "almost_never"], extremes, is_prose=True)


def _lead(words: Words, trial: ZoneFirst) -> list[object]:
    finding = "better" if trial["beats_balanced"] else "worse" if trial["interval"][1] < 0 else "level"
    zone, lead = words(f"terms.{trial['zone']}"), f"{trial['lead']:+.1f}"
    return [zone, trial["games"], lead, bracketed(trial["interval"]), words(f"study.{finding}")]


def _skill(words: Words, skill: Skill) -> list[object]:
    name = words(f"study.skill_{skill['skill']}")
    if not skill["games"]:
        return [name, "", "0", "", words("study.no_effect")]
    finding = words("study.matters" if skill["interval"][0] > 0 else "study.level")
    return [name, skill["games"], f"{skill['points']:+.1f}", bracketed(skill["interval"]), finding]


def _broken(words: Words, rule: BrokenRule) -> list[str]:
    return [
        words(f"study.rule_{rule['code'].replace('-', '_')}"),
        f"{rule['sheets']} ({rule['share']:.0%})",
        ", ".join(f"{option}: {count}" for option, count in rule["allowed_by"].items()),
    ]


def _spread(group: Group) -> list[object]:
    scores = group["scores"]
    mean = f"{scores['mean']:.1f} ± {scores['deviation']:.1f}"
    return [group["games"], mean, f"{scores['p10']} – {scores['p90']}", f"{scores['lowest']} – {scores['highest']}"]


def _cells(words: Words, board: Board, fields: Sequence[str]) -> str:
    by_zone = []
    for zone in board.zones:
        named = []
        for cell in (cell for cell in zone.cells if cell.field in fields):
            badges = [words("study.badge_almond", n=board.almonds(cell))] if board.almonds(cell) else []
            badges += [words(f"study.badge_{ICON_PICTURES[icon]}")] if (icon := board.icon(cell)) else []
            named.append(f"{cell.label} ({' + '.join(badges)})" if badges else cell.label)
        if named:
            by_zone.append(f"{words(f'terms.{zone.name}')} {', '.join(named)}")
    return "; ".join(by_zone) or words("study.none")


def version_name(words: Words, study: Study, version: str) -> str:
    """Names a version by the board, what is unusual about its rules, and its letter if there are others."""
    board = next(board for board, figures in study.boards if figures["version"] == version)
    unusual = ", ".join(_unusual(words, board))
    name = board.name.in_language(words.lang) + (f" ({unusual})" if unusual else "")
    return f"{version}: {name}" if len(study.boards) > 1 else name


def comparison_tables(words: Words, comparison: Comparison) -> Iterator[FigureTable]:
    """Yields a comparison's tables: one for people and one for each kind of bot.

    Random bots tell little, so they are shown only if alone.
    """
    first, second = comparison["versions"]
    players = {each["who"] for each in comparison["differences"]}
    for who in sorted(players, key=BY_WEIGHT.index):
        if who == "random" and len(players) > 1:
            continue
        differences = [each for each in comparison["differences"] if each["who"] == who]
        counts = dict(zip(("first", "second"), differences[0]["games"], strict=True))
        title = words("study.compared", who=words(f"study.who_{who}"), **counts)
        heading = [words("study.per_player"), first, second, f"{second} - {first}"]
        heading += [words("study.interval"), words("study.finding")]
        rows = [_difference(words, each, second) for each in differences]
        yield FigureTable(title, heading, rows, spans=[_span(each) for each in differences])


def changed_rules(words: Words, first: Board, second: Board, letters: Sequence[str]) -> Iterator[FigureTable]:
    def described(board: Board) -> Iterator[tuple[str, str]]:
        yield words("printing.rounds"), str(board.rounds)
        for option, value in board.options._asdict().items():
            yield words(f"options.{option}"), words(f"options.{option}_{value}")
        for zone in ZONES if first.options.tray == second.options.tray else ():
            squares = ", ".join(str(square + 1) for square in sorted(board.squares(zone)))
            yield words("study.squares_of", zone=words(f"terms.{zone}")), squares

    pairs = zip(described(first), described(second), strict=True)
    if rows := [[name, old, new] for (name, old), (_, new) in pairs if old != new]:
        yield FigureTable(words("study.changed_rules"), [words("study.rule"), *letters], rows, is_prose=True)


def shown_groups(*versions: BoardFigures) -> Sequence[Group | None]:
    """Returns the groups to show on boards side by side: the same players on each, or nobody."""
    groups = [{group["who"]: group for group in each["groups"] if has_enough_games(group)} for each in versions]
    shared = (who for who in BY_WEIGHT if all(who in each for each in groups))
    who = next(shared, "")
    return [each.get(who) for each in groups]


def grouping_tables(words: Words, study: Study) -> Iterator[FigureTable]:
    if study.games:
        rows = [_played(words, game) for game in study.games]
        yield table_of(words, "grouping", ["game", "time", "version", "totals", "photos"], rows, is_prose=True)


def listed_tables(words: Words, study: Study) -> Iterator[FigureTable]:
    games: dict[str, list[str]] = defaultdict(list)
    for each in study.listed:
        games[_why(words, each)].append(each["game"])
    if games:
        rows = [["; ".join(names), why] for why, names in games.items()]
        yield table_of(words, "listed", ["game", "why"], rows, is_prose=True)


def _unusual(words: Words, board: Board) -> Iterator[str]:
    if board.rounds != ROUNDS:
        yield words("study.rounds", n=board.rounds)
    yield from (f"{option}={value}" for option, value in board.options.house_rules.items())


def _difference(words: Words, each: Difference, second: str) -> Sequence[object]:
    figure = words(f"terms.{each['figure']}" if each["figure"] in ZONES else f"study.figure_{each['figure']}")
    finding = words(f"study.finding_{each['finding'].name.lower()}", version=second)
    means = (f"{mean:.1f}" for mean in each["means"])
    return [figure, *means, f"{each['difference']:+.1f}", bracketed(each["interval"]), finding]


def _span(each: Difference) -> Span:
    low, high = each["interval"] or (each["difference"], each["difference"])
    return Span(low, each["difference"], high, each["finding"].is_clear)


def _played(words: Words, game: Played) -> list[str]:
    rulings = {seat: f" ({words(f'verdict.status_{ruling}')})" for seat, ruling in game["rulings"].items()}
    totals = " · ".join(f"{total}{rulings.get(seat, '')}" for seat, total in game["totals"].items())
    return [
        game["game"],
        (game["time"] or "")[:16].replace("T", " "),
        game["version"],
        totals if game["counted"] else words("study.not_counted", totals=totals),
        ", ".join(game["photos"]),
    ]


def _why(words: Words, listed: Listed) -> str:
    return words(f"study.listed_{listed['reason'].name.lower()}", photos=tuple(listed.get("photos", ())))


def terminal_text(words: Words, study: Study) -> str:
    console = Console(highlight=False, markup=False, emoji=False)
    with console.capture() as captured:
        for part in _terminal_parts(words, study):
            console.print(part, soft_wrap=isinstance(part, str | Text))
    return captured.get()


def _terminal_parts(words: Words, study: Study) -> Iterator[RenderableType]:
    """Yields a study's parts for the terminal. Everything goes through `Text`, so that no name is taken for markup."""

    def drawn(table: FigureTable) -> list[RenderableType]:
        grid = Table(box=None, pad_edge=False, padding=(0, 1))
        for index, title in enumerate(table.heading):
            grid.add_column(Text(title), justify="left" if table.is_prose or not index else "right", overflow="fold")
        for row in table.rows:
            grid.add_row(*(Text(one_line(str(value))) for value in row))
        return [
            Text(table.title, "underline"),
            grid,
            "",
        ]

    def heading(*versions: str) -> Text:
        return Text("".join(one_line(version_name(words, study, each)) + "\n" for each in versions), "bold")

    yield Text("".join(f"• {words.say(each)}\n" for each in findings(study)))
    yield from (part for table in grouping_tables(words, study) for part in drawn(table))
    for board, figures in study.boards:
        yield heading(figures["version"])
        yield from (part for table in board_tables(words, board, figures) for part in drawn(table))
    for comparison in study.comparisons:
        yield heading(*comparison["versions"])
        yield from (part for table in comparison_tables(words, comparison) for part in drawn(table))
    yield from (part for table in listed_tables(words, study) for part in drawn(table))


def study_csv(words: Words, study: Study) -> bytes:
    """Returns a study as CSV, one figure a row, ready for a pivot table."""
    rows: list[tuple[str, tuple[object, ...]]] = []
    for board, figures in study.boards:
        rows += ((figures["version"], (board.name.in_language(words.lang), *row)) for row in _figure_rows(figures))
    for comparison in study.comparisons:
        for each in comparison["differences"]:
            row = ("", each["who"], "difference", each["figure"], each["difference"], *(each["interval"] or ()))
            rows.append(("-".join(reversed(comparison["versions"])), row))
    for game in study.games:
        rows += ((game["version"], ("", "people", "photo", game["game"], photo)) for photo in game["photos"])
    rows += (("", ("", "people", "listed", each["game"], each["reason"].value)) for each in study.listed)
    rows += (("", ("", "people", "error", each["source"], each["code"])) for each in study.errors)
    heading = ["board", "who", "figure", "of", "value", "low", "high", "version"]
    return as_csv(heading, ((*(*row, "", "")[:7], version) for version, row in rows))


def study_html(words: Words, study: Study) -> bytes:
    page = environment(words.lang, _PAGES).get_template("study.html")
    tables = (board_tables, comparison_tables, grouping_tables, listed_tables, changed_rules)
    helpers = (*tables, version_name, findings, shown_groups, changed_cells)
    html = page.render({helper.__name__: helper for helper in helpers}, study=study, bars=_bars)
    return html.encode("utf-8", "replace")


def _figure_rows(figures: BoardFigures) -> Iterator[tuple[object, ...]]:
    for group in figures["groups"]:
        who = group["who"]
        named: dict[str, Mapping[str, object]] = {
            "count": {"games": group["games"], "sheets": group["sheets"]},
            "score": {name: value for name, value in group["scores"].items() if name != "histogram"},
            "sheets_with_score": group["scores"]["histogram"],
            "zone_share": group["zone_shares"],
            "cell_taken": group["cells_taken"],
        }
        yield from ((who, figure, of, value) for figure, values in named.items() for of, value in values.items())
        for each in group["seat_wins"]:
            yield who, "seat_wins", f"{each['seat']} of {each['players']}", each["share"], *each["interval"]
    yield from (
        ("", "zone_first_lead", each["zone"], each["lead"], *each["interval"]) for each in figures.get("zone_first", [])
    )
    yield from (("", "worth", each["skill"], each["points"], *each["interval"]) for each in figures.get("draft", []))
    yield from (("people", "broken_rule", each["code"], each["sheets"]) for each in figures.get("broken_rules", []))


def _bars(figures: BoardFigures, histogram: Mapping[str, int]) -> list[tuple[int, int]]:
    """Returns each bar's lowest score and its count, on one scale for all of a board's groups."""
    highest = max(group["scores"]["highest"] for group in figures["groups"])
    width = 5 * (highest // (5 * _BARS) + 1)
    counts: Counter[int] = Counter()
    for total, sheets in histogram.items():
        counts[int(total) // width] += sheets
    return [(bar * width, counts[bar]) for bar in range(highest // width + 1)]
