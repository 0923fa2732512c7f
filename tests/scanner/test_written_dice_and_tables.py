"""Print, write, photograph and scan: layout 2, numbered tables, and boards of format 2."""

import json
from dataclasses import replace
from functools import cache

import pytest

import farmster
from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.boxes import Die
from farmster.engine.rules.faults import FaultCode
from farmster.engine.rules.score import scores
from farmster.engine.verdict.referee import referee
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner.simulation.paper import filled, printed_page
from farmster.templates.layouts import board_layout, tracker_boxes
from support import photos
from support.evidence import confirmed
from support.kits import LONG, SHORT
from support.photos import BOARD, GAME, scan, shoot
from support.programs import farmster as command

WRITTEN = KitOrder(BOARD, 2, dice="written", tables=2)


@cache
def kit(order):
    return make_kit(order).pdf


def shot(order, index, boxes, values, **changes):
    page = filled(printed_page(kit(order), index, 8), boxes, values, photos.neat_hand(index), photos.rng(index))
    return shoot(page, size=(2400, 1800), **changes)


def photo_of(order, sheet, table=1, **changes):
    index = (table - 1) * (order.players + 1) + sheet.seat - 1
    return shot(order, index, board_layout(order.board, order.layout).boxes, sheet.values, **changes)


@cache
def honest(seat):
    return photo_of(WRITTEN, GAME.sheets[seat - 1])


def test_a_game_with_written_dice_scans_with_its_dice_and_its_table_and_the_guide_does_no_harm():
    verdict = scan(honest(1), honest(2), shot(WRITTEN, 2, {}, {}))
    assert [sheet.values for sheet in verdict.game.sheets] == [sheet.values for sheet in GAME.sheets]
    assert verdict.all_verified and verdict.game.table == 1


def test_written_dice_that_could_not_make_the_sheet_are_caught():
    first = GAME.sheets[0]
    planted = replace(first, values={box: 2 if isinstance(box, Die) else n for box, n in first.values.items()})
    verdict = referee(confirmed(scan(photo_of(WRITTEN, planted), honest(2)).game))
    assert [[fault.code for fault in player.violations] for player in verdict.players] == [[FaultCode.DICE_LOG], []]


@pytest.mark.parametrize("bend", [{"curl_mm": 28}, {"fold_mm": 16}], ids=["curled", "folded"])
def test_layout_2_needs_no_markers_at_its_sides_to_follow_bent_paper(bend):
    (read,) = scan(photo_of(WRITTEN, GAME.sheets[0], tilt=18, **bend)).game.sheets
    assert read.values == GAME.sheets[0].values


def test_two_tables_are_never_one_game(here):
    (here / "ours.jpg").write_bytes(honest(1))
    (here / "theirs.jpg").write_bytes(photo_of(WRITTEN, GAME.sheets[1], table=2))
    with pytest.raises(farmster.FarmsterError, match=r"(?s)1: .*ours\.jpg.*2: .*theirs\.jpg"):
        farmster.scan(["ours.jpg", "theirs.jpg"], lang="en")


@pytest.mark.parametrize("board", [SHORT, LONG], ids=["3 rounds", "6 rounds"])
def test_a_board_of_format_2_and_its_tracker_scan_without_the_file(board):
    order, game = KitOrder(board, 2, tables=1), seeded_game(board, 2, 1, "greedy")
    log = {sheet.as_printed(box): value for sheet in game.sheets for box, value in sheet.values.items()}
    tracker = shot(order, 2, tracker_boxes(2, board.rounds), log)
    verdict = scan(tracker, *(photo_of(order, sheet) for sheet in game.sheets))
    assert verdict.game.board == board and not verdict.awaits_a_ruling
    assert [sheet.values for sheet in verdict.game.sheets] == [sheet.values for sheet in game.sheets]
    assert [player.score for player in verdict.players] == list(scores(game).values())


def test_the_commands_print_and_describe_written_dice(here):
    command("print", "--dice", "written", "--players", "2", "--tables", "2", "-o", "kit.pdf")
    assert (here / "kit.pdf").read_bytes() == kit(WRITTEN)
    board, guide = (json.loads(command("layout", "--dice", "written", "--sheet", s).out) for s in ("board", "tracker"))
    assert "dice.5.8" in [field["id"] for field in board["fields"]] and guide["fields"] == []
