"""What a study says, in at most five sentences. `benchmarks/findings.py` measures how often each kind is wrong."""

from collections.abc import Iterator

from ...engine.bots import STRATEGIES
from ...engine.bots.match import SKILLS
from ...engine.messages import Message, message
from ...engine.rules.board import ZONES
from .figures import BoardFigures, Comparison, Difference, Finding, Study
from .statistics import FEWEST_GAMES, share_interval, sign_beyond_chance

_MOST_FINDINGS = 5
_MOST_DIFFERENCES = 2  # of one comparison, from people and again from bots
_OFTEN = 0.25  # of games


def findings(study: Study) -> list[Message]:
    """Lists what a study found: in the last version, and then in the comparisons, newest first."""
    found = [each for _, figures in study.boards[-1:] for each in _described(figures)]
    if len(study.boards) > 1:
        found = [message("study.in_version", version=study.boards[-1][1]["version"], what=each) for each in found]
    found += (each for comparison in reversed(study.comparisons) for each in _compared(comparison))
    return found[:_MOST_FINDINGS] or [message("study.found_nothing", fewest=FEWEST_GAMES)]


def telling_differences(comparison: Comparison) -> Iterator[list[Difference]]:
    """Yields people's differences, and then those of the strongest bots."""
    differences = comparison["differences"]
    bots = [who for who in STRATEGIES if any(each["who"] == who for each in differences)]
    return filter(None, ([each for each in differences if each["who"] == who] for who in ("people", *bots[-1:])))


def compared_games(each: Difference) -> Message:
    who, (first, second) = message(f"study.who_{each['who']}"), each["games"]
    return message("study.compared", who=who, players=each["players"], first=first, second=second)


def figure_name(figure: str) -> Message:
    if figure in ZONES:
        return message("study.zone_points", zone=message(f"terms.{figure}"))
    return message(f"study.figure_{figure}")


def rule_name(code: str) -> Message:
    return message(f"study.rule_{code.replace('-', '_')}")


def _compared(comparison: Comparison) -> Iterator[Message]:
    first, second = comparison["versions"]
    for theirs in telling_differences(comparison):
        clear = [each for each in theirs if each["finding"] in (Finding.HIGHER, Finding.LOWER)]
        clear.sort(key=lambda each: (each["figure"] != "score", -abs(each["difference"])))
        for each in clear[:_MOST_DIFFERENCES]:
            before, after = (f"{mean:.1f}" for mean in each["means"])
            about = {"figure": figure_name(each["figure"]), "games": compared_games(each)}
            yield message(
                f"study.found_{each['finding']}", first=first, second=second, before=before, after=after, **about
            )


def _described(figures: BoardFigures) -> Iterator[Message]:
    for rule in sorted(figures.get("broken_rules", ()), key=lambda rule: -rule["games"][0])[:1]:
        broken, games = rule["games"]  # not sheets, since a table that was taught wrongly errs together
        if games >= FEWEST_GAMES and share_interval(broken / games, games)[0] > _OFTEN:
            yield message("study.found_broken", rule=rule_name(rule["code"]), broken=broken, n=games)
    for group in figures["groups"]:
        for skill in SKILLS:
            if (loss := group["per_game"].get(skill)) and sign_beyond_chance(loss) > 0:
                who = message(f"study.who_{group['who']}")
                yield message(f"study.found_{skill}", points=f"{loss['mean']:.1f}", who=who, n=loss["games"])
