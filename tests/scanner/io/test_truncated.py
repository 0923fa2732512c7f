import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageFile

import farmster
from farmster.engine.messages import InputError
from farmster.scanner.io.load import photos_in
from farmster.scanner.io.sources import PhotoFile
from support.photos import opened, photo, saved_as

NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (400, 320, 3), np.uint8))
KINDS = {
    "JPEG": saved_as(NOISE, "JPEG"),
    "restarts": saved_as(NOISE, "JPEG", restart_marker_rows=1),
    "CMYK": saved_as(NOISE.convert("CMYK"), "JPEG"),
    "PNG": saved_as(NOISE, "PNG"),
    "PNG with alpha": saved_as(NOISE.convert("LA"), "PNG"),
}


def pixels(content, colour=False):
    return photos_in(PhotoFile("cut", content))[0].pixels(1800, colour)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [0.3, 0.7, 0.999])
@pytest.mark.parametrize("padding", [b"", b"\0" * 9000], ids=["cut", "zeros"])
def test_the_rows_that_are_there_are_given_and_the_file_is_known_to_be_cut_short(kind, share, padding):
    content, there = KINDS[kind][: int(share * len(KINDS[kind]))] + padding, int(400 * share - 40)
    assert (pixels(content, True)[:there] == pixels(KINDS[kind], True)[:there]).all()
    assert photos_in(PhotoFile("cut", content))[0].picture.is_cut_short
    assert not ImageFile.LOAD_TRUNCATED_IMAGES


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("lacks", [1, 2, 40])
def test_a_photo_that_lacks_its_last_bytes_reads_the_same(progressive, lacks):
    whole = saved_as(opened(photo(1)), "JPEG", quality=90, progressive=progressive)
    part = pixels(whole[:-lacks])
    assert len(part) > 1300 and (part[:1300] == pixels(whole)[:1300]).all()


def test_what_follows_the_end_marker_is_no_damage():
    (only,) = photos_in(PhotoFile("motion photo", KINDS["JPEG"] + b"\0\0\0\x18ftypmp42 video"))
    assert not only.picture.is_cut_short and len(only.pixels(1800)) == 400


@pytest.mark.parametrize(
    "saved",
    [("WEBP", {}), ("BMP", {}), ("GIF", {}), ("TIFF", {}), ("AVIF", {"speed": 10})],
    ids=lambda saved: saved[0],
)
def test_a_picture_whose_decoder_gives_nothing_of_a_part_is_refused(saved):
    whole = saved_as(NOISE, saved[0], **saved[1])
    with pytest.raises(InputError, match=r"photos\.damaged"):
        pixels(whole[: len(whole) // 20])


def test_a_heic_that_has_lost_tiles_is_called_cut_short():
    pillow_heif.register_heif_opener()
    whole = saved_as(NOISE, "HEIF", enc_params={"preset": "ultrafast"})
    assert len(pixels(whole)) == 400
    assert not photos_in(PhotoFile("whole", whole))[0].picture.is_cut_short
    (error,) = farmster.scan([whole[: len(whole) * 9 // 10]])["errors"]
    assert "cut short" in error["message"]


def test_the_missing_part_of_a_sheet_is_hidden_and_never_blank():
    def read(content):
        player = farmster.scan([content])["players"][0]
        zones = ((zone, player[zone]) for zone in ("peanut", "pine", "macadamia", "corn"))
        cells = {f"{z}.{r}.{c}": n for z, grid in zones for r, row in enumerate(grid) for c, n in enumerate(row)}
        return cells, {doubt["field"] for doubt in player["doubts"] + player["unsure"] if doubt["reason"] == "hidden"}

    (true, _), (cut, hidden) = read(photo(1)), read(photo(1)[: len(photo(1)) * 8 // 10])
    changed = {field for field in true if true[field] != cut[field]}
    assert sum(true.get(field) is not None for field in hidden) > 3 and changed and changed <= hidden


def test_a_photo_with_too_little_left_is_called_cut_short_and_not_badly_taken():
    (error,) = farmster.scan([photo(1)[: len(photo(1)) // 4]])["errors"]
    assert error["code"] == "unreadable" and "cut short" in error["message"]


def test_a_sheet_that_is_lost_whole_with_the_end_of_a_photo_is_not_passed_over():
    both = Image.new("RGB", (1800, 2700))
    for seat in (1, 2):
        both.paste(opened(photo(seat)), (0, 1350 * (seat - 1)))
    whole = saved_as(both, "JPEG")
    result = farmster.scan([whole[: len(whole) * 48 // 100]])
    assert len(result["players"]) == 1 and ["cut short" in error["message"] for error in result["errors"]] == [True]
