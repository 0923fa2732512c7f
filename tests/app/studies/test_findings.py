"""A finding is made where the games show it, and only there. benchmarks/findings.py measures the rates."""

import pytest

from farmster.app.playtest.games import VersionTally
from farmster.app.studies.figures import board_figures, group_figures, study_of
from farmster.app.studies.findings import findings
from farmster.app.studies.reports import changed_cells, study_html, terminal_text
from farmster.app.studies.statistics import Tally
from farmster.engine.verdict.referee import referee
from farmster.templates.built_in import built_in_board
from farmster.templates.words import LANGUAGES, Words
from support.kits import changed
from support.sheets import SMALL, game, sheet

KIDS = built_in_board("kids")
NOTHING = "These games show nothing beyond chance"


def group(who, scores, board=KIDS, **skills):
    """Makes figures from each game's mean score, by number of players, and from its losses without a skill."""
    tally = Tally()
    for players, values in scores.items():
        tally.games[players] += len(values)
        tally.totals.update(values * players)
        tally.measured.update((players, name, n) for name, some in {"score": values, **skills}.items() for n in some)
    return group_figures(who, tally, board)


def version(*groups):
    return board_figures(KIDS, list(groups))


def said(*versions):
    study = study_of([KIDS] * len(versions), versions)
    assert all(terminal_text(Words(lang), study) for lang in LANGUAGES)
    return [Words("en").say(each) for each in findings(study)]


def around(mean, games=10):
    return [mean - 2, mean + 2] * (games // 2)


def test_people_and_the_strongest_bots_each_speak_with_their_games():
    def played(people, bots):
        return version(
            group("people", {3: around(people)}),
            group("greedy", {3: around(bots - 9, 100)}),
            group("lookahead", {3: around(bots, 100)}),
        )

    assert said(played(60, 80), played(70, 75)) == [
        "Score: higher in B than in A, 70.0 against 60.0. (People, 3 players, 10 and 10 games)",
        "Score: lower in B than in A, 75.0 against 80.0. (Look-ahead bots, 3 players, 100 and 100 games)",
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({2: around(70)}, {4: around(60)}),
        ({2: around(70, 40), 4: around(60)}, {2: around(70), 4: around(60, 40)}),
        ({2: around(90, 4)}, {2: around(30, 4)}),
        ({2: around(60)}, {2: around(63)}),  # the 95% interval misses zero, as one of ten figures often does
    ],
)
def test_table_sizes_a_few_games_and_chance_make_no_difference(first, second):
    (sentence,) = said(version(group("people", first)), version(group("people", second)))
    assert sentence.startswith(NOTHING)


def test_the_size_of_table_that_both_versions_have_most_of_is_compared():
    first, second = {2: around(70, 40), 4: around(60)}, {2: around(70, 2), 4: around(50, 8)}
    assert said(version(group("people", first)), version(group("people", second))) == [
        "Score: lower in B than in A, 50.0 against 60.0. (People, 4 players, 10 and 8 games)"
    ]


def test_the_score_leads_and_the_largest_other_gap_follows():
    def played(score, pine, corn):
        return version(group("people", {2: around(score)}, corn=around(corn), pine=around(pine)))

    found = said(played(60, 10, 20), played(66, 30, 10))
    assert [each.partition(":")[0] for each in found] == ["Score", "Pine forest points"]


def test_a_skill_matters_only_if_its_lack_clearly_costs_points():
    assert said(version(group("lookahead", {2: around(60)}, picking=around(6, 20), placing=around(1, 20)))) == [
        "Picking dice well matters: a bot that picks at random loses 6.0 points. (Look-ahead bots, 20 games)"
    ]


@pytest.mark.parametrize(
    ("broken", "games", "sentence"),
    [
        (6, 10, "This rule is often broken: Peanuts must join the hamster. (People, in 6 of 10 games)"),
        (5, 10, NOTHING),
        (4, 4, NOTHING),
    ],
)
def test_a_table_that_breaks_a_rule_together_counts_once(broken, games, sentence):
    tally = VersionTally("A", SMALL)
    for number in range(games):
        tally.add(referee(game(*(sheet(seat, peanut="3" if number < broken else ". 1") for seat in (1, 2, 3)))))
    (found,) = said(tally.figures())
    assert found.startswith(sentence)


def test_five_findings_are_all_and_the_newest_version_leads():
    found = said(*(version(group("people", {2: around(10 * n)})) for n in range(1, 9)))
    assert len(found) == 5 and "higher in H than in A" in found[0]


def test_two_boards_differ_only_where_they_were_changed_even_if_a_new_row_moves_the_rest():
    taller = changed("kids", pine={"grid": "- A9 - -\n- A4 A4 -\nA4 A2 A3 A4\nA1 A1 A1 A1"}, rules={"diagonals": "yes"})
    old, new = changed_cells(KIDS, taller)
    assert ({cell.field for cell in old}, {cell.field for cell in new}) == ({"pine.1.2"}, {"pine.0.1", "pine.2.2"})
    versions = [version(group("greedy", {2: around(60, 12)}, board)) for board in (KIDS, taller)]
    shown = study_html(Words("en"), study_of([KIDS, taller], versions)).decode().partition("<details")[0]
    assert shown.count('class="changed"') == 3 and "Diagonals too" in shown and "Pine forest dice" not in shown
    assert shown.count("Greedy bots, 12 games: how often") == 2
