from dataclasses import replace
from itertools import combinations, product

from hypothesis import given, settings
from hypothesis import strategies as st

import farmster
from farmster.engine.rules.boxes import Die
from farmster.templates.built_in import built_in_board
from farmster.templates.geometry import FRAME
from farmster.templates.layouts import CODES, TRAY, board_layout, boxes_on, used_spot
from farmster.templates.markers import QUIET_MM, Kind, PrintoutId
from support.kits import overlap
from support.sheets import valid_boards


def fits(printout, rects):
    markers = [marker.grown(QUIET_MM) for marker in printout.markers.values()]
    is_inside = all(0 <= x <= FRAME.width and 0 <= y <= FRAME.height for rect in rects for x, y in rect.corners)
    return is_inside and not any(overlap(a, b) for a, b in combinations([*rects, *markers], 2))


@settings(max_examples=40)
@given(valid_boards(), st.integers(3, 6), st.integers(1, 2))
def test_any_valid_board_fits_either_layout_with_nothing_overlapping(board, rounds, layout):
    boxes = board_layout(replace(board, rounds=rounds), layout).boxes
    assert all(boxes[cell].width >= 10 for cell in board.cells)
    assert fits(PrintoutId(Kind.CUSTOM_BOARD, 1, layout), [*boxes.values(), CODES[layout], *[TRAY] * (layout == 1)])


def test_layout_2_has_a_tray_for_each_round_numbered_row_by_row():
    for rounds in (3, 4, 5, 6):
        boxes = board_layout(replace(built_in_board(), rounds=rounds), 2).boxes
        dice = {box: rect for box, rect in boxes.items() if isinstance(box, Die)}
        assert [die.field for die in dice] == [f"dice.{n}.{k}" for n in range(1, rounds + 1) for k in range(9)]
        assert min(rect.width for rect in dice.values()) >= 8
        last = [dice[Die(rounds, place)] for place in range(9)]
        assert last == sorted(last, key=lambda rect: (rect.y, rect.x))


def test_every_trackers_log_fits():
    for players, rounds in product((2, 4), (3, 4, 5, 6)):
        tracker = PrintoutId(Kind.TRACKER, players, rounds=rounds)
        dice = boxes_on(tracker).values()
        assert len(dice) == players * rounds * 9 and fits(tracker, [*dice, *map(used_spot, dice)])


def test_the_paper_only_moves_the_frame():
    a4, letter = (farmster.layout(paper=paper)["fields"] for paper in ("a4", "letter"))
    shifts = {
        tuple(round(x - y, 2) for x, y in zip(a["rect_mm"], b["rect_mm"], strict=True))
        for a, b in zip(a4, letter, strict=True)
    }
    assert shifts == {(8.8, -2.95, 0, 0)}


def test_the_tracker_has_45_dice_for_each_seat():
    ids = [field["id"] for field in farmster.layout(sheet="tracker", players=3)["fields"]]
    assert (len(set(ids)), ids[0], ids[-1]) == (135, "dice.1.1.0", "dice.3.5.8")
