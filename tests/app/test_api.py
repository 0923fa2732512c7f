"""The public functions, as a chat bot would use them: photo by photo."""

import json
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

import farmster
from farmster.app import jobs
from farmster.engine.rules.boxes import parse_box
from farmster.scanner.io.sources import PhotoFile
from farmster.templates.words import Words
from support import photos
from support.facts import ANA, BO, covered, photo, scanned
from support.programs import farmster as command


def totals(result):
    return [player["score"]["total"] for player in result["players"]]


@pytest.fixture(scope="module")
def both():
    return farmster.scan([photos.photo(1), BytesIO(photos.photo(2))])


def test_photo_by_photo_gives_what_one_scan_does(both):
    failed = farmster.scan(b"not a photo", players=2)
    one = farmster.scan(photos.photo(2), into=json.loads(json.dumps(failed)))
    assert (one["complete"], len(one["errors"])) == (False, 1)
    two = farmster.scan([photos.photo(1)], into=one)
    assert (totals(two), two["winners"], two["provisional"], two["errors"]) == (
        totals(both),
        both["winners"],
        False,
        [],
    )


def test_corrections_are_kept_when_the_sheet_comes_again(both):
    cells = list(photos.GAME.sheets[0].numbers(photos.BOARD.cells))[:10]
    result = both
    for cell in cells:
        result = farmster.settle(result, 1, cell.field, 11)
    again = farmster.scan(PhotoFile("again.jpg", photos.photo(1)), into=result)
    first, _ = again["players"]
    assert {first[cell.zone][cell.row][cell.column] for cell in cells} == {11} and not first["doubts"]
    assert "corrected" not in both["players"][0]


def test_a_doubts_picture_shows_its_box_and_lasts_while_it_is_open():
    sheet = photos.GAME.sheets[0]
    cell = next(cell for cell in sheet.numbers(photos.BOARD.cells) if photos.BOARD.almonds(cell))
    page = photos.written(sheet)
    left, top, size, _ = (round(mm * page.px_per_mm) for mm in page.on_paper(photos.BOXES[cell].grown(1)))
    pixels = page.pixels.copy()
    pixels[top : top + size, left : left + size] = (200, 30, 30)
    result = farmster.scan(photos.shoot(page._replace(pixels=pixels)), pictures=True)
    result = farmster.settle(farmster.scan(photos.photo(2), into=result), 2, "name", "민지")
    (url,) = (doubt["picture"] for doubt in result["players"][0]["doubts"] if doubt["field"] == cell.field)
    kind, _, content = url.partition(",")
    crop = photos.opened(b64decode(content))
    red, green, _ = crop.getpixel((crop.width // 2, crop.height // 2))
    assert kind == "data:image/jpeg;base64" and red > 2 * green and result["players"][1]["name"] == "민지"


@pytest.fixture
def one_doubt():
    return jobs.result_in(Words("en"), scanned(covered(photo("a", 1, ANA), "macadamia.0.2"), photo("b", 2, BO)).verdict)


def test_settling_the_last_doubt_makes_the_result_final(one_doubt):
    after = farmster.settle(one_doubt, 1, "macadamia.0.2", 3)
    assert (one_doubt["provisional"], after["provisional"], totals(after)[0] - totals(one_doubt)[0]) == (True, False, 4)


@pytest.mark.parametrize(
    ("seat", "field", "value", "says"),
    [
        (3, "pine.2.0", 1, "Choose one of: 1, 2"),
        (1, "pine.9.9", 1, "not a box"),
        (1, "dice.2.1.0", 1, "not a box"),
        (1, "dice.1.1.0", 7, "from 1 to 6"),
        (1, "pine.2.0", "many", "from 0 to 99"),
    ],
)
def test_settle_names_what_is_wrong(one_doubt, seat, field, value, says):
    with pytest.raises(farmster.FarmsterError, match=says):
        farmster.settle(one_doubt, seat, field, value)


def test_something_that_is_no_photo_or_game_at_all_is_our_own_error():
    with pytest.raises(farmster.FarmsterError):
        farmster.scan([42])
    with pytest.raises(farmster.FarmsterError, match="not a game file"):
        farmster.settle(None, 1, "pine.4.0", 7)


def test_debug_draws_each_stage_as_far_as_the_photo_got(two_photos):
    (two_photos / "2.jpg").write_bytes(photos.saved_as(photos.opened(photos.photo(2)).crop((0, 0, 60, 60)), "JPEG"))
    command("scan", "photos", "--debug", "stages")
    drawn = {file.name: photos.opened(file.read_bytes()) for file in (two_photos.parent / "stages").iterdir()}
    stages = ["1-load", "2-find", "3-flatten", "4-align", "5-cut", "6-read", "7-judge"]
    assert sorted(drawn) == [*(f"1.jpg.{stage}.jpg" for stage in stages), "2.jpg.1-load.jpg", "2.jpg.2-find.jpg"]
    assert len({picture.tobytes() for picture in drawn.values()}) == len(drawn)


def test_every_field_id_reads_back_as_its_box():
    ids = [field["id"] for sheet in ("board", "tracker") for field in farmster.layout(sheet=sheet)["fields"]]
    assert [parse_box(field).field for field in ids] == ids
    assert [parse_box(field) for field in ("", "pine", "pine.1.x", "claimed.all.0", "dice.1")] == [None] * 5


def test_scanning_leaves_pillows_pixel_limit_alone(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 123_456_789)
    farmster.scan([photos.photo(1)])
    assert Image.MAX_IMAGE_PIXELS == 123_456_789
