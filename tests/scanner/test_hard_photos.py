import cv2
import numpy as np
import pytest

from benchmarks.conditions import CONDITIONS, OBSTACLES
from farmster.engine.rules.score import score_alone
from farmster.scanner.simulation.camera import as_jpeg
from farmster.templates.markers import DICTIONARY
from support import photos
from support.photos import BOARD, BOXES, FOUR, GAME, codes, on_board, scan, shoot, written
from support.sheets import box

SHEET = GAME.sheets[0]


def unflagged_misreads(read, truth):
    """A misreading that changes the score must be asked about. Any other must at least be listed."""
    asked, listed = ({doubt.box for doubt in doubts} for doubts in (read.doubts, read.uncertain))

    def changes_the_score(field):
        return score_alone(BOARD, truth.with_values({field: read.values.get(field)})) != score_alone(BOARD, truth)

    misread = (field for field in BOXES if read.values.get(field) != truth.values.get(field))
    return [field for field in misread if field not in (asked if changes_the_score(field) else listed)]


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_hard_photo_reads_as_a_clean_one_does(condition):
    (read,) = scan(CONDITIONS[condition](written(SHEET), photos.rng(2))).game.sheets
    assert read.values == on_board(SHEET) and len(read.doubts) <= 3


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_a_covered_cell_is_hidden_and_never_a_blank(obstacle):
    field = next(iter(SHEET.numbers(BOARD.cells)))
    verdict = scan(shoot(OBSTACLES[obstacle](written(SHEET), BOXES[field], photos.rng()), light=(1, 1, 1)))
    (read,) = verdict.game.sheets
    assert (field, "hidden") in [(doubt.box, doubt.reason) for doubt in read.doubts]
    assert unflagged_misreads(read, SHEET) == [] and not verdict.awaits_a_ruling


def test_overexposed_paper_is_not_taken_for_glare():
    pixels = written(SHEET).pixels
    lit = np.clip(pixels * np.linspace(0.55, 1.2, pixels.shape[1])[:, None], 0, 255).astype(np.uint8)
    assert scan(as_jpeg(lit)).players[0].verified


def test_cells_outside_the_picture_are_hidden():
    (read,) = scan(as_jpeg(np.asarray(photos.opened(photos.photo(1)))[:, :1380])).game.sheets
    hidden = {doubt.box for doubt in (*read.doubts, *read.unsure) if doubt.reason == "hidden"}
    assert {box("corn.2.6"), box("macadamia.3.6")} <= hidden and read.doubts
    assert unflagged_misreads(read, SHEET) == []


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"blur_px": 4}, "blurred"),
        ({"blur_px": 11}, "blurred"),
        ({"light": (0.06, 0.06, 0.05)}, "dark"),
        ({"size": (480, 360)}, "small"),
        ({"fill": 0.22}, "small"),
    ],
)
def test_a_poor_photo_is_refused_with_its_reason(changes, reason):
    verdict = scan(shoot(written(SHEET), **changes))
    assert [(problem.code, problem.what.key) for problem in verdict.problems] == [("poor-photo", f"photos.{reason}")]


@pytest.mark.parametrize("printed_seat", [None, 1], ids=["four seats", "four photocopies"])
def test_one_photo_of_the_whole_table(printed_seat):
    pages = [written(sheet, printed_seat=printed_seat) for sheet in FOUR.sheets]
    verdict = scan(shoot(*pages, size=(4000, 3000), fill=0.97))
    assert len(verdict.players) == 4 and not verdict.problems
    assert all(on_board(sheet) in [read.values for read in verdict.game.sheets] for sheet in FOUR.sheets)


def test_a_sheet_that_is_partly_in_view_is_never_dropped_in_silence():
    first, second = (written(sheet) for sheet in GAME.sheets)
    partial = as_jpeg(np.hstack([first.pixels, second.pixels[:, :420]]))
    assert [problem.what.key for problem in scan(partial).problems] == ["photos.partly_seen"]
    both = scan(partial, photos.photo(2))
    assert both.all_verified and [note.key for note in both.notes] == ["notes.glimpsed"]


def test_markers_that_this_version_does_not_know_ask_for_an_update():
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))
    markers = [np.pad(dictionary.generateImageMarker(id_, 80), 120, constant_values=255) for id_ in range(400, 404)]
    assert codes(scan(cv2.imencode(".png", np.hstack(markers))[1].tobytes())) == ["newer-version"]
