"""Whole games in strangers' handwriting, in ordinary simulated photos: `python -m benchmarks.accuracy SHARED`."""

from collections import Counter, defaultdict

from .games import parser_for, seated, seen_games, without_own_sums
from .outcomes import outcome_of
from .tally import print_figures


def main() -> None:
    parser = parser_for(__doc__, games=300)
    parser.add_argument("--group", choices=("test", "tune"), default="test", help="which held-out writers")
    parser.add_argument("--no-own-sums", action="store_true", help="as if nobody had added up")
    arguments = parser.parse_args()
    columns = defaultdict[str, Counter[str]](Counter)
    for seen in seen_games(arguments, arguments.group):
        game = without_own_sums(seen) if arguments.no_own_sums else seen
        outcome = outcome_of(seated(game), game.truths)
        columns["all"] += outcome.game
        for truth, counts in outcome.sheets:
            for name in ("all", "marked" if truth.is_marked else "neat", truth.source):
                columns[name] += counts
    print_figures(dict(sorted(columns.items())))


if __name__ == "__main__":
    main()
