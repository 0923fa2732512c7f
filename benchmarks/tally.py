"""Counts as figures, and figures as tables."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence


def figures(counts: Counter[str]) -> dict[str, object]:
    """Of sheets, and of the games if any were counted."""
    taps = sorted(int(key.split()[1]) for key in counts.elements() if key.startswith("taps ")) or [0]
    of_games = {
        "games": counts["games"],
        "honest games that are final at once": out_of(counts, "final_at_once", "honest_games"),
        "games with every total right at once": out_of(counts, "right_at_once", "games"),
        "games with every total right after the checks": out_of(counts, "right_in_the_end", "games"),
        "games called final with a wrong total or winner": counts["final_but_wrong"],
        "of those, with no check": counts["wrong_unasked"],
    }
    return {name: figure if counts["games"] else "" for name, figure in of_games.items()} | {
        "sheets": counts["sheets"],
        "honest sheets accused before a check": out_of(counts, "accused_unasked", "honest"),
        "honest sheets accused of breaking a rule after it": counts["accused_in_the_end"],
        "neat, faultless sheets that need a check": share(counts, "neat_checked", "neat", 1),
        "checks a sheet": each(counts, "checks", "sheets"),
        "sheets that need a second": counts["checked_twice"],
        "taps in a check: median, 19 in 20, most": ", ".join(
            str(taps[int(at * (len(taps) - 1))]) for at in (0.5, 0.95, 1)
        ),
        "`unsure` boxes a sheet": each(counts, "unsure", "sheets"),
        "of those, not logged dice": each(counts - Counter(unsure=counts["unsure_dice"]), "unsure", "sheets"),
        "sheets with a misread that is in neither list": share(counts, "unlisted", "sheets", 1),
        "written cells right": share(counts, "written_right", "written"),
        "empty cells right": share(counts, "blank_right", "blank"),
        "planted illegal numbers reported": out_of(counts, "planted_found", "planted"),
        "wrong own sums reported": out_of(counts, "misadded_found", "misadded"),
        "logged dice right: clean": share(counts, "clean_dice_right", "clean_dice"),
        "logged dice right: struck out": share(counts, "struck_dice_right", "struck_dice"),
        "logs with a misread that is in neither list": out_of(counts, "unlisted_dice", "logs"),
        "logs left unchecked, with a note": out_of(counts, "unchecked_logs", "logs"),
    }


def share(counts: Counter[str], part: str, whole: str, digits: int = 2) -> str:
    return f"{counts[part] / counts[whole]:.{digits}%}" if counts[whole] else "-"


def out_of(counts: Counter[str], part: str, whole: str) -> str:
    return f"{counts[part]} of {counts[whole]}" if counts[whole] else "-"


def each(counts: Counter[str], part: str, whole: str) -> str:
    return f"{counts[part] / counts[whole]:.2f}" if counts[whole] else "-"


def print_figures(columns: Mapping[str, Counter[str]]) -> None:
    tables = [figures(counts) for counts in columns.values()]
    print_table(["figure", *columns], ([name, *(table[name] for table in tables)] for name in tables[0]))


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, for the manual."""
    print(f"| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
