"""A study as tables in the designer's language: for the terminal, for a spreadsheet, and as one HTML page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from rich.console import Console, JustifyMethod
from rich.table import Table
from rich.text import Text

from ...engine.bots import STRATEGIES
from ...engine.labels import one_line
from ...engine.rules.board import NO_CELL, ROUNDS, ZONES, Board, Cell
from ...templates.words import Words
from ..views.html import environment
from ..views.spreadsheet import as_csv
from .figures import BoardFigures, BrokenRule, Comparison, Difference, Group, Played, Study
from .findings import compared_games, figure_name, findings, rule_name, telling_differences

_PAGES = Path(__file__).with_name("pages")
_FEWEST_TO_MAP = 12  # games: what happened in none of 12 happens in under a quarter, at 95%


class FigureTable(NamedTuple):
    title: str
    heading: Sequence[str]
    rows: Sequence[Sequence[object]]
    is_prose: bool = False


class Section(NamedTuple):
    title: str
    tables: Sequence[FigureTable]
    note: str = ""


def sections(words: Words, study: Study) -> Iterator[Section]:
    """Yields all that follows the findings, for the terminal and the page alike."""
    for comparison in study.comparisons:
        title = " / ".join(version_name(words, study, each) for each in comparison["versions"])
        yield Section(title, list(_comparison_tables(words, comparison)), words("study.chance"))
    for _, figures in study.boards:
        title = words("study.all_figures", name=version_name(words, study, figures["version"]))
        rules = " ".join(f"{option}={value}" for option, value in figures["rules"].items())
        yield Section(title, [table for table in _board_tables(words, figures) if table.rows], rules)
    if played := [_played(words, game) for game in study.games]:
        table = _table(words, "", ["game", "time", "version", "totals", "photos"], played, is_prose=True)
        yield Section(words("study.grouping"), [table])
    games: dict[str, list[str]] = defaultdict(list)
    for each in study.listed:
        why = words(f"study.listed_{each['reason'].name.lower()}", photos=tuple(each.get("photos", ())))
        games[why].append(each["game"])
    if listed := [["; ".join(names), why] for why, names in games.items()]:
        table = _table(words, "", ["game", "why"], listed, is_prose=True)
        yield Section(f"{words('study.listed')} ({len(study.listed)})", [table])


def _table(
    words: Words, key: str, columns: Sequence[str], rows: Sequence[Sequence[object]], is_prose: bool = False
) -> FigureTable:
    heading = [words(f"terms.{column}" if column in ZONES else f"study.{column}") for column in columns]
    return FigureTable(key and words(f"study.{key}"), heading, rows, is_prose)


def _board_tables(words: Words, figures: BoardFigures) -> Iterator[FigureTable]:
    named = [(words(f"study.who_{group['who']}"), group) for group in figures["groups"]]
    spreads = [[who, *_spread(group)] for who, group in named]
    yield _table(words, "scores", ["who", "games", "mean", "middle", "range"], spreads)
    shares = [[who, *(f"{share:.0%}" for share in group["zone_shares"].values())] for who, group in named]
    yield _table(words, "zone_shares", ["who", *ZONES], shares)
    worth = [
        [words(f"study.skill_{each['skill']}"), each["games"], f"{each['points']:+.1f}", _bracketed(each["interval"])]
        for each in figures.get("draft", ())
        if each["games"]
    ]
    yield _table(words, "draft", ["skill", "games", "points", "interval"], worth)
    broken = [_broken(words, rule) for rule in figures.get("broken_rules", ())]
    yield _table(words, "broken_rules", ["rule", "sheets", "allowed_by"], broken, is_prose=True)


def _comparison_tables(words: Words, comparison: Comparison) -> Iterator[FigureTable]:
    first, second = comparison["versions"]
    heading = [words("study.per_player"), first, second, f"{second} - {first}"]
    heading += [words("study.interval"), words("study.finding")]
    for theirs in telling_differences(comparison):
        rows = [_difference(words, each, second) for each in theirs]
        yield FigureTable(words.say(compared_games(theirs[0])), heading, rows)


def _difference(words: Words, each: Difference, second: str) -> list[str]:
    figure, means = words.say(figure_name(each["figure"])), (f"{mean:.1f}" for mean in each["means"])
    finding = words(f"study.finding_{each['finding'].name.lower()}", version=second)
    return [figure, *means, f"{each['difference']:+.1f}", _bracketed(each["interval"]), finding]


def _bracketed(interval: Sequence[float] | None) -> str:
    return "[{:+.1f}, {:+.1f}]".format(*interval) if interval else ""


def _broken(words: Words, rule: BrokenRule) -> list[str]:
    allowed_by = ", ".join(f"{option}: {count}" for option, count in rule["allowed_by"].items())
    return [words.say(rule_name(rule["code"])), f"{rule['sheets']} ({rule['share']:.0%})", allowed_by]


def _spread(group: Group) -> list[object]:
    scores = group["scores"]
    mean = f"{scores['mean']:.1f} ± {scores['deviation']:.1f}"
    return [group["games"], mean, f"{scores['p10']} – {scores['p90']}", f"{scores['lowest']} – {scores['highest']}"]


def version_name(words: Words, study: Study, version: str) -> str:
    """Names a version by the board, what is unusual about its rules, and its letter if there are others."""
    board = next(board for board, figures in study.boards if figures["version"] == version)
    rounds = [words("study.rounds", n=board.rounds)] if board.rounds != ROUNDS else []
    unusual = ", ".join([*rounds, *(f"{option}={value}" for option, value in board.options.house_rules.items())])
    name = board.name.in_language(words.lang) + (f" ({unusual})" if unusual else "")
    return f"{version}: {name}" if len(study.boards) > 1 else name


def changed_cells(first: Board, second: Board) -> tuple[set[Cell], set[Cell]]:
    """Returns each board's cells that the other lacks or has otherwise. A new row or column moves nothing."""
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
    groups = [
        {group["who"]: group for group in each["groups"] if group["games"] >= _FEWEST_TO_MAP} for each in versions
    ]
    who = next((who for who in ("people", *reversed(STRATEGIES)) if all(who in each for each in groups)), "")
    return [each.get(who) for each in groups]


def _played(words: Words, game: Played) -> list[str]:
    rulings = {seat: f" ({words(f'verdict.status_{ruling}')})" for seat, ruling in game["rulings"].items()}
    totals = " · ".join(f"{total}{rulings.get(seat, '')}" for seat, total in game["totals"].items())
    counted = totals if game["counted"] else words("study.not_counted", totals=totals)
    time = (game["time"] or "")[:16].replace("T", " ")
    return [game["game"], time, game["version"], counted, ", ".join(game["photos"])]


def terminal_text(words: Words, study: Study) -> str:
    """Returns a study for the terminal. Everything goes through `Text`, so that no name is taken for markup."""
    console = Console(highlight=False, markup=False, emoji=False)
    with console.capture() as captured:
        if study.boards:
            console.print(Text("".join(f"• {words.say(each)}\n" for each in findings(study))), soft_wrap=True)
        for section in sections(words, study):
            console.print(Text(one_line(section.title), "bold"), Text(section.note), sep="\n", soft_wrap=True)
            for table in section.tables:
                grid = Table(box=None, pad_edge=False, padding=(0, 1))
                for index, title in enumerate(table.heading):
                    side: JustifyMethod = "left" if table.is_prose or not index else "right"
                    grid.add_column(Text(title), justify=side, overflow="fold")
                for row in table.rows:
                    grid.add_row(*(Text(one_line(str(value))) for value in row))
                console.print(*([Text(f"\n{table.title}", "underline")] if table.title else []), grid)
            console.print()
    return captured.get()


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
    helpers = (sections, version_name, findings, shown_groups, changed_cells, changed_rules)
    html = page.render({helper.__name__: helper for helper in helpers}, study=study)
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
    for trial in figures.get("zone_first", []):
        yield "", "zone_first_lead", trial["zone"], trial["lead"], *trial["interval"]
    yield from (("", "worth", each["skill"], each["points"], *each["interval"]) for each in figures.get("draft", []))
    yield from (("people", "broken_rule", each["code"], each["sheets"]) for each in figures.get("broken_rules", []))
