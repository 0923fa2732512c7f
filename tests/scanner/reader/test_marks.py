"""What the networks make of a page, before any rule helps."""

import cv2
import numpy as np
import pytest

from farmster.engine.board_file import board_from_table
from farmster.engine.rules.boxes import CLAIMED, NAME, Die, Tick
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner.locate.quality import unseen_boxes
from farmster.scanner.reader.inputs import BLANK, COVERED, CROSSED, GLANCE_PX, OTHER, channels, close_ups, cut
from farmster.scanner.reader.networks import MODEL, networks, read_boxes, softmax
from farmster.scanner.simulation.hand import Cancel
from farmster.scanner.simulation.ink import WritingPen
from farmster.scanner.simulation.paper import printed_page
from farmster.templates.layouts import board_layout
from support import photos
from support.photos import BOARD, BOXES, GAME
from training.gestures import RoundMark
from training.habits import Drawn, Habits, Totals, badges_on, marked

VALUES = GAME.sheets[0].values
WRITTEN = [cell for cell in BOARD.cells if cell in VALUES]
EMPTY = [cell for cell in BOARD.cells if cell not in VALUES]
TICKS = [box for box in BOXES if isinstance(box, Tick)]


def written(habits, values=VALUES, page=None, boxes=BOXES, hand=None):
    hand = hand or photos.neat_hand()
    return marked(page or photos.blank(), boxes, values, hand, habits, photos.rng(), badges_on(BOARD, boxes))


def located(page, wanted, boxes=BOXES):
    grey = cv2.GaussianBlur(cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY), (0, 0), 0.8) // 8 * 7
    return grey, np.array([page.on_paper(boxes[box]).corners for box in wanted], np.float32) * page.px_per_mm - 0.5


def chances(page, wanted, boxes=BOXES):
    return softmax(read_boxes(*located(page, wanted, boxes), wanted).logits)


def share_right(page, truth, boxes=BOXES):
    return np.mean(chances(page, list(truth), boxes).argmax(axis=1) == list(truth.values()))


@pytest.mark.parametrize(
    ("habit", "mark"),
    [("rings", Drawn.RING), ("underlines", Drawn.UNDERLINE), ("ticks", Drawn.TICK), ("dots", Drawn.DOT)],
)
def test_a_mark_added_to_a_number_leaves_it_as_it_is(habit, mark):
    page, marks = written(Habits(**{habit: 1}))
    assert {marks[cell] for cell in WRITTEN} == {mark}
    assert share_right(page, {cell: VALUES[cell] for cell in WRITTEN}) > 0.95


def test_a_marked_badge_is_no_number():
    page, marks = written(Habits(badge_marks=4))
    assert set(marks) == BOARD.badged_cells
    assert share_right(page, {cell: VALUES.get(cell, BLANK) for cell in marks}) > 0.95


def test_small_cells_with_two_badges_are_read():
    grid = {"grid": "\n".join(["A7+C A12+P A1+M A4+W A9+N A2+C A11+W A5+P"] * 5)}
    field = {"grid": grid["grid"].replace("A4+W", "H", 1)}
    board = board_from_table({"format": 2, "peanut": field, "pine": grid, "macadamia": grid, "corn": field})
    boxes, cells = board_layout(board, 2).boxes, board.zone("pine").cells
    blank = printed_page(make_kit(KitOrder(board, 2, "en", dice="written")).pdf, 0, 8)
    values = {cell: 1 + place % 12 for place, cell in enumerate(cells)}
    page, _ = marked(blank, boxes, values, photos.neat_hand(), Habits(), photos.rng())
    assert share_right(page, values, boxes) > 0.9
    assert share_right(blank, dict.fromkeys(cells, BLANK), boxes) == 1


@pytest.mark.parametrize("habits", [*(Habits(cancels=1, cancel=way) for way in Cancel), Habits(dead_cells=1)])
def test_a_cancelled_or_dead_cell_is_empty(habits):
    assert share_right(written(habits).page, dict.fromkeys(EMPTY, CROSSED)) > 0.85


def test_a_correction_is_read_as_its_new_number():
    page, _ = written(Habits(corrections=1))
    assert share_right(page, {cell: VALUES[cell] for cell in WRITTEN}) > 0.85
    for each, is_corrected in ((page, True), (written(Habits()).page, False)):
        assert np.mean((read_boxes(*located(each, WRITTEN), WRITTEN).corrected > 0) == is_corrected) > 0.9


def test_an_overwritten_number_is_read_as_the_top_one_or_shows_that_it_was_changed():
    scores, corrected, *_ = read_boxes(*located(written(Habits(overwrites=1)).page, WRITTEN), WRITTEN)
    is_wrong = scores.argmax(axis=1) != [VALUES[cell] for cell in WRITTEN]
    seems_plain = (softmax(scores).max(axis=1) > 0.99) & (corrected < 0)
    assert is_wrong.mean() < 0.3 and (is_wrong & seems_plain).mean() < 0.04  # a bold 1 on a 4 is still a 4


def test_the_stroke_that_cancels_a_cell_only_spends_a_die():
    boxes = board_layout(BOARD, 2).boxes
    blank = printed_page(make_kit(KitOrder(BOARD, 2, "en", dice="written")).pdf, 0, 8)
    dice = {box: face for box, face in VALUES.items() if isinstance(box, Die)}
    page, _ = written(Habits(struck_dice=1), dice, blank, boxes)
    assert share_right(page, dice, boxes) > 0.95
    as_cells = read_boxes(*located(page, dice, boxes), [EMPTY[0]] * len(dice))
    assert np.mean(as_cells.logits.argmax(axis=1) == CROSSED) > 0.7


@pytest.mark.parametrize("way", RoundMark)
def test_any_mark_in_a_round_box_is_a_tick(way):
    page, marks = written(Habits(round_mark=way, forgotten_ticks=1), dict.fromkeys(TICKS, 1))
    assert marks == {TICKS[-1]: Drawn.FORGOTTEN}
    assert chances(page, TICKS).argmax(axis=1).tolist() == [OTHER] * (len(TICKS) - 1) + [BLANK]


def test_a_whole_total_in_one_box_is_no_digit():
    row = CLAIMED["total"]
    page, _ = written(Habits(totals=Totals.IN_ONE_BOX), {row[1]: 7, row[2]: 2})
    assert sorted(chances(page, row).argmax(axis=1)) == [BLANK, BLANK, OTHER]


def test_no_faint_or_covered_cell_passes_for_plainly_blank():
    faint = photos.neat_hand()._replace(pen=WritingPen(0.4, (190, 190, 190), 0.2), height=0.4)
    assert chances(written(Habits(), hand=faint).page, WRITTEN)[:, BLANK].max() < 0.5
    page = photos.blank()
    for cell in EMPTY[::5]:
        page = photos.with_a_coin_on(page, BOXES[cell])
    assert share_right(page, dict.fromkeys(EMPTY[::5], COVERED)) == 1


def test_a_box_coloured_in_to_its_lines_is_in_view_and_one_under_a_card_is_not():
    grey, corners = located(photos.blank(), [TICKS[0], TICKS[3]])
    for (top_left, _, bottom_right, _), spill_px in zip(corners.astype(int), (2, 16), strict=True):
        cv2.rectangle(grey, top_left - spill_px, bottom_right + spill_px, 40, cv2.FILLED)
    assert unseen_boxes(grey, corners, np.zeros((2, 4))).tolist() == [False, True]


def test_round_boxes_coloured_in_past_their_lines_are_plainly_ticked():
    page = written(Habits(), {cell: VALUES[cell] for cell in WRITTEN}).page
    for corners in located(page, TICKS)[1].astype(int):
        cv2.rectangle(page.pixels, corners[0] - 2, corners[2] + 2, (30, 45, 110), cv2.FILLED)
    (sheet,) = photos.scan(photos.shoot(page)).game.sheets
    assert set(TICKS) <= set(sheet.values)
    assert not {doubt.box for doubt in (*sheet.doubts, *sheet.unsure) if doubt.reason == "hidden"}


def test_a_crop_does_not_depend_on_those_read_with_it():
    crops = photos.rng().integers(0, 256, (3, GLANCE_PX, GLANCE_PX), np.uint8)
    crops[0], crops[2] = 0, 255
    assert np.array_equal(channels(crops)[1], channels(crops[1:2])[0])


def test_a_close_up_shows_its_window():
    cuts = np.full((1, 96, 96), 255, np.uint8)
    cuts[0, 12:36, 60:72] = 0
    (close_up,) = close_ups(cuts, np.array([[66, 24, 48, 48]]) / 96)
    assert cv2.boundingRect((close_up < 128).astype(np.uint8)) == (12, 8, 8, 16)


def test_some_boxes_of_every_number_get_a_shape_and_those_of_one_number_are_alike():
    shapes = read_boxes(*located(written(Habits()).page, BOARD.cells), BOARD.cells).embeddings
    studied = shapes.any(axis=1)
    numbers = np.array([VALUES.get(cell, -1) for cell in BOARD.cells])[studied]
    assert set(numbers) == {VALUES[cell] for cell in WRITTEN} and len(numbers) < len(WRITTEN)
    pairs = np.triu_indices(len(numbers), 1)
    likeness, same = np.inner(shapes[studied], shapes[studied])[pairs], np.equal.outer(numbers, numbers)[pairs]
    assert np.median(likeness[same]) > 0.7 and np.median(likeness[~same]) < 0.2


def test_a_box_outside_the_picture_can_still_be_cut():
    grey, (corners,) = located(photos.blank(), [NAME])
    assert (cut(grey, corners + 9000) == grey[-1, -1]).all() and (cut(grey, corners - 9000) == grey[0, 0]).all()


def test_both_networks_together_are_under_three_mebibytes():
    assert sum(network.file.stat().st_size for network in networks(MODEL)) < 3 * 2**20
