"""The accuracy figures mean what they say: a broken reader does badly on them."""

import json
from dataclasses import replace

import farmster
from benchmarks.outcomes import outcome_of
from benchmarks.real_games import counts_of
from benchmarks.sheets import Truth
from farmster.engine.rules.board import Cell
from support.photos import GAME

TRUTHS = [Truth(sheet.seat, sheet.values, {}) for sheet in GAME.sheets]


def test_a_reader_that_takes_every_number_for_a_one_fails():
    ones = (each.with_values({box: 1 for box in each.values if isinstance(box, Cell)}) for each in GAME.sheets)
    perfect, broken = outcome_of(GAME, TRUTHS), outcome_of(replace(GAME, sheets=tuple(ones)), TRUTHS)
    assert [each.game["final_at_once"] + each.game["right_in_the_end"] for each in (perfect, broken)] == [2, 0]
    assert [counts["accused_unasked"] + counts["unlisted"] for _, counts in broken.sheets] == [2, 2]


def test_photos_are_measured_against_their_settled_result(two_photos):
    result = farmster.scan(two_photos)
    for player in result["players"]:
        player["doubts"] = player["unsure"] = []
    row = next(row for row in result["players"][0]["peanut"] if any(row))
    row[row.index(next(filter(None, row)))] = None
    (two_photos / "result.json").write_text(json.dumps(farmster.settle(result, 1, "checked", True)))
    counts = counts_of(two_photos / "result.json")
    assert (counts["sheets"], counts["blank"] - counts["blank_right"], counts["right_at_once"]) == (2, 1, 0)
