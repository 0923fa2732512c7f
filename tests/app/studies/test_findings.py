"""A finding is made where the figures show it, and only there."""

from copy import deepcopy

import pytest

from farmster.app.studies.figures import study_of
from farmster.app.studies.findings import changed_cells, findings
from farmster.app.studies.reports import study_html
from farmster.templates.built_in import built_in_board
from farmster.templates.words import LANGUAGES, Words
from support.kits import changed

KIDS = built_in_board("kids")


def figures(games=100, who="lookahead", rare=(), shares=(0.25,) * 4, wins=0.5, score=60, **more):
    group = {
        "who": who,
        "games": games,
        "scores": {
            "mean": 60,
            "deviation": 9,
            "lowest": 40,
            "p10": 50,
            "p90": 70,
            "highest": 80,
            "histogram": {"60": 1},
        },
        "zone_shares": dict(zip(("peanut", "pine", "macadamia", "corn"), shares, strict=True)),
        "seat_wins": [{"players": 2, "seat": 1, "games": games, "share": wins, "interval": [0, 1]}],
        "cells_taken": {cell.field: 0.02 if cell.field in rare else 0.5 for cell in KIDS.cells},
        "nearly_always": [],
        "almost_never": list(rare),
        "per_game": {"score": {"games": games, "mean": score, "deviation": 5}},
    }
    return {"rules": {}, "groups": [group], **more}


def said(*versions):
    found = findings(study_of([KIDS] * len(versions), deepcopy(versions)))
    assert 1 <= len(found) <= 5 and all(Words(lang).say(each) for lang in LANGUAGES for each in found)
    return "\n".join(map(Words("en").say, found))


def lead(low):
    return [{"zone": "corn", "games": 25, "lead": 4.0, "interval": [low, 9], "beats_balanced": low > 0}]


def worth(low):
    return [{"skill": "picking", "games": 100, "points": 3.0, "interval": [low, 7]}]


def broken(sheets):
    return [{"code": "pine-gap", "sheets": sheets, "share": sheets / 20, "allowed_by": {}}]


SHOWN = {
    "3 pine columns are almost never used: A, B, D": {"rare": ["pine.2.0", "pine.2.1", "pine.2.3", "pine.0.2"]},
    "1 macadamia row is almost never finished: 3": {"rare": ["macadamia.2.5"]},
    "2 cells of the Corn field are almost never written in: B1, C4": {"rare": ["corn.0.1", "corn.3.2"]},
    "the Pine forest gives 45% of the points, and the Corn field 10%": {"shares": (0.25, 0.45, 0.2, 0.1)},
    "Player 1 wins 70% of 2-player games": {"wins": 0.7},
    "Corn field may be too rich": {"zone_first": lead(1)},
    "picks at random loses 3.0": {"draft": worth(1)},
}


@pytest.mark.parametrize("sentence", SHOWN)
def test_what_the_figures_show_is_said_unless_the_games_are_too_few(sentence):
    assert sentence in said(figures(**SHOWN[sentence]))
    assert said(figures(games=11, **SHOWN[sentence])).startswith("There are too few games")
    assert sentence not in said(figures(games=11, **SHOWN[sentence]))


def test_what_may_be_chance_is_no_finding():
    plain = said(figures(wins=0.62, zone_first=lead(-1), draft=worth(-1), who="people", broken_rules=broken(2)))
    assert [line[:20] for line in plain.splitlines()] == ["The zones pay about ", "Four scores in five "]


def test_a_few_playtests_leave_the_word_to_the_bots():
    both = figures(3, "people", rare=["corn.0.1"], broken_rules=broken(5))
    both["groups"] += figures(rare=["pine.2.0"])["groups"]
    text = said(both)
    assert "on 5 sheets (25%)" in text and "finished 3 games, too few" in text
    assert "almost never used: A. (Look-ahead bots)" in text and "B1" not in text


@pytest.mark.parametrize(
    ("games", "score", "sentence"),
    [
        (100, 65, "Score: higher in B than in A, 65.0 against 60.0"),
        (100, 60.5, "A and B play alike"),
        (8, 61, "too few games to say"),
    ],
)
def test_a_comparison_comes_first_and_five_findings_are_all(games, score, sentence):
    everything = {key: value for each in SHOWN.values() for key, value in each.items()}
    assert sentence in said(figures(games), figures(games, score=score, **everything)).splitlines()[0]


def test_two_boards_differ_only_where_they_were_changed_even_if_a_new_row_moves_the_rest():
    taller = changed("kids", pine={"grid": "- A9 - -\n- A4 A4 -\nA4 A2 A3 A4\nA1 A1 A1 A1"}, rules={"diagonals": "yes"})
    old, new = changed_cells(KIDS, taller)
    assert ({cell.field for cell in old}, {cell.field for cell in new}) == ({"pine.1.2"}, {"pine.0.1", "pine.2.2"})
    later = figures()
    later["groups"][0]["cells_taken"] = dict.fromkeys((cell.field for cell in taller.cells), 0.5)
    shown = study_html(Words("en"), study_of([KIDS, taller], [figures(), later])).decode().partition("<details")[0]
    assert shown.count('class="changed"') == 3 and "Diagonals too" in shown and "Pine forest dice" not in shown
