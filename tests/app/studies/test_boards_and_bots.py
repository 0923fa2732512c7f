import csv
import os
import re
from collections import Counter

import pytest

from farmster.app import jobs
from farmster.app.studies.figures import difference, group_figures, zone_first_figures
from farmster.app.studies.simulation import Plan, simulate
from farmster.app.studies.statistics import Tally, estimate, interval, sign_beyond_chance
from farmster.templates.built_in import BOARD_NAMES, built_in_board
from support import photos
from support.programs import farmster
from support.sheets import SMALL, SMALL_TOML, game, sheet


@pytest.mark.parametrize(("model", "lang"), list(zip(BOARD_NAMES, ("en", "ko", "en"), strict=True)))
def test_a_starter_file_is_a_valid_board_with_a_preview(here, model, lang):
    assert farmster("board", "new", "farm.toml", "--from", model, "--lang", lang).status == 0
    assert farmster("board", "check", "farm.toml", "--preview", "farm.png").status == 0
    assert jobs.load_board("farm.toml").same_cells_as(built_in_board(model))
    assert photos.opened((here / "farm.png").read_bytes()).format == "PNG"


def test_a_starter_file_never_replaces_the_designers_work(here):
    (here / "board.toml").write_text("mine")
    assert (farmster("board", "new").status, (here / "board.toml").read_text()) == (2, "mine")


def test_check_lists_every_problem(here):
    (here / "farm.toml").write_text(SMALL_TOML.replace("H", "."), encoding="utf-8")
    ran = farmster("board", "check", "farm.toml")
    assert ran.status == 2 and [line[:18] for line in ran.err.splitlines()] == [
        "farm.toml: line 4:",
        "farm.toml: line 24",
    ]


def test_the_figures_of_two_known_games():
    tally = Tally()
    tally.add(game(sheet(1, peanut="1 2"), sheet(2, peanut=". 2", corn=". 3")))  # 4 against 5
    tally.add(game(sheet(1, peanut=". 1"), sheet(2, peanut=". 2")))  # a tie at 1
    figures = group_figures("people", tally, SMALL)
    assert figures["scores"]["mean"] == 11 / 4 and figures["scores"]["histogram"] == {"1": 2, "4": 1, "5": 1}
    assert figures["zone_shares"] == pytest.approx(
        {"peanut": 7 / 11, "pine": 0, "macadamia": 0, "corn": 4 / 11}, abs=1e-4
    )
    assert [seat["share"] for seat in figures["seat_wins"]] == [0.25, 0.75]
    assert figures["seat_wins"][0]["interval"] == pytest.approx([0.027, 0.802], abs=1e-3)
    assert figures["nearly_always"] == ["peanut.0.1"] and "pine.2.0" in figures["almost_never"]


def measured(*values):
    return estimate(Counter(values))


def test_one_zone_first_beats_balanced_play_only_beyond_chance():
    assert zone_first_figures("pine", measured(5, 6, 4, 5, 5))["beats_balanced"]
    assert not zone_first_figures("pine", measured(25, -15, 20, -10, 5))["beats_balanced"]


@pytest.mark.parametrize(("games", "t"), [(2, 12.706), (3, 4.303), (5, 2.776), (11, 2.228), (121, 1.980)])
def test_intervals_follow_students_table(games, t):
    assert interval({"games": games, "mean": 0, "deviation": 100 * games**0.5})[1] == pytest.approx(100 * t, rel=0.01)


@pytest.mark.parametrize(("games", "t"), [(5, 7.173), (11, 4.144), (61, 3.232)])
def test_a_finding_needs_students_t_for_one_chance_in_500(games, t):
    def sign(errors):
        return sign_beyond_chance({"games": games, "mean": 100 * errors, "deviation": 100 * games**0.5})

    assert [sign(factor * t) for factor in (-1.01, -0.99, 0.99, 1.01)] == [-1, 0, 0, 1]


def test_a_difference_has_welchs_interval():
    # Variances 2.5 and 10 in five games each: an error of 1.581 with 5.88 degrees of freedom, so t is 2.459.
    found = difference("people", 2, "score", measured(1, 2, 3, 4, 5), measured(10, 12, 14, 16, 18))
    assert (found["difference"], found["interval"], found["finding"]) == (11, [7.11, 14.89], "higher")


@pytest.mark.parametrize(
    ("first", "second", "finding"),
    [
        ([80], [20] * 9, "too-few-games"),
        ([80, 81, 80], [20, 21, 20], "too-few-games"),
        ([70, 90] * 4, [72, 92] * 4, "too-few-games"),
        ([70, 90] * 20, [71, 91] * 20, "no-clear-difference"),
        ([70, 90] * 20, [60, 80] * 20, "lower"),
    ],
)
def test_a_difference_is_believed_only_with_enough_games(first, second, finding):
    assert difference("people", 2, "score", measured(*first), measured(*second))["finding"] == finding


def test_a_simulation_depends_on_its_seed_and_not_on_the_cores(monkeypatch):
    def run(seed, cores):
        monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores), raising=False)
        return simulate([Plan(SMALL, 2, 12, ["greedy"], seed)], lambda *_: None)

    assert run(1, cores=2) == run(1, cores=1) != run(2, cores=1)


def test_two_rule_sets_are_compared_with_the_worth_of_the_draft(here):
    (here / "small.toml").write_text(SMALL_TOML, encoding="utf-8")
    flags = ("--games", 8, "--players", 2, "--strategy", "greedy", "--json", "--report", "a.html", "--csv", "a.csv")
    ran = farmster(
        "board", "simulate", "small.toml", "--versus", "tray=corners", "--versus", "majority_points=9", *flags
    )
    (comparison,) = ran.json["comparisons"]
    findings = {each["figure"]: each["finding"] for each in comparison["differences"]}
    assert (comparison["versions"], findings["corn"]) == (["A", "B"], "higher")
    assert [[skill["games"] for skill in each["draft"]] for each in ran.json["boards"]] == [[8, 0], [8, 8]]
    assert "B: Small farm (tray=corners, majority_points=9)" in (here / "a.html").read_text(encoding="utf-8")
    assert ",difference,corn," in (here / "a.csv").read_text(encoding="utf-8-sig")


def test_two_boards_are_compared_unless_they_are_one(here):
    (here / "short.toml").write_text("rounds = 3\n" + SMALL_TOML, encoding="utf-8")
    ran = farmster("board", "simulate", "kids", "short.toml", "--games", 6, "--strategy", "random")
    assert re.search(r"Score .* lower in B", ran.out) and "B: Small farm (3 rounds)" in ran.out
    assert "nothing to compare" in farmster("board", "simulate", "kids", "kids").err
    assert "[tray]" in farmster("board", "simulate", "--versus", "tray=board").err


def test_the_starter_files_settings_work_once_uncommented(here):
    farmster("board", "new", "--lang", "ko")
    text = (here / "board.toml").read_text(encoding="utf-8").replace("# rounds = 5", "rounds = 6")
    head, section = text.split("# [tray]")
    (here / "board.toml").write_text(head + "[tray]" + section.replace("# ", ""), encoding="utf-8")
    board = jobs.load_board("board.toml")
    assert (board.rounds, board.squares("corn")) == (6, {4, 5, 7, 8})
    (here / "board.toml").write_text(head.replace("# tray =", "tray =") + "[tray]" + section.replace("# ", ""), "utf-8")
    assert "[tray] section has no effect" in farmster("board", "check", "board.toml").out


def test_simulate_gives_a_summary_a_table_and_a_report(here):
    ran = farmster("board", "simulate", "kids", "--games", 4, "--players", 2, "--csv", "a.csv", "--report", "a.html")
    assert ran.status == 0 and "Look-ahead bots" in ran.out and "Picking dice" in ran.out
    rows = list(csv.DictReader((here / "a.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert sum(row["figure"] == "cell_taken" for row in rows) == 3 * len(built_in_board("kids").cells)
    shown, _, folded = (here / "a.html").read_text(encoding="utf-8").partition("<details")
    assert "nothing beyond chance" in shown and "<table" not in shown and "fill-opacity" not in shown
    assert "Middle 80%" in folded and sum(row["figure"] == "zone_first_lead" for row in rows) == 4
