import os
import struct
import unicodedata
from io import BytesIO, StringIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings

import farmster
from farmster.engine.messages import InputError
from farmster.scanner.io import formats
from farmster.scanner.io.load import photos_in
from farmster.scanner.io.sources import PhotoFile, photo_files
from farmster.templates.words import Words
from support.damage import damaged
from support.photos import photo

DECOMPOSED = unicodedata.normalize("NFD", "민지.jpg")


def names(*given):
    return [file.name for file in photo_files(given)]


def zipped(entries, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_raw_name(name):
    """A zip whose one name is these bytes, not marked as UTF-8."""
    return zipped({"#" * len(name): b"x"}).replace(b"#" * len(name), name)


def patched(archive, offset, form, value):
    """With a field of its first entry's index record changed."""
    changed = bytearray(archive)
    struct.pack_into(form, changed, archive.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def refusal_of(given):
    (file,) = photo_files(given)
    with pytest.raises(InputError) as caught:
        photos_in(file)
    return Words("en").explain(caught.value)[0]


def test_a_motion_photos_video_is_skipped(here):
    for name in ("PXL_1.MP.jpg", "PXL_1.MP", "PXL_1.MP.jpg.json", "clip.MKV"):
        (here / name).write_bytes(name.encode())
    assert [file.name for file in photo_files(".")] == ["PXL_1.MP.jpg"]


def test_folders_wildcards_and_decomposed_names(here):
    for name in (".DS_Store", "._a.jpg", "Thumbs.db", "result.json", "IMG_10.jpg", "IMG_9.jpg", "a[1].png", DECOMPOSED):
        (here / name).touch()
    assert names(".") == ["a[1].png", "IMG_9.jpg", "IMG_10.jpg", "민지.jpg"]
    assert names("*.jpg", "IMG_9.jpg") == ["IMG_9.jpg", "IMG_10.jpg", "민지.jpg"]
    assert all(file.content.exists() for file in photo_files(["민지.jpg", "a[1].png", "민*"]))


def test_brackets_are_part_of_a_name_before_they_are_a_class(here):
    for name in ("[12월] 모임/a1.jpg", "[12월] 모임/a2.jpg", "[12월] 모임/a3.jpg", "1 모임/other.jpg"):
        (here / name).parent.mkdir(exist_ok=True)
        (here / name).touch()
    assert names("[12월] 모임/*.jpg") == ["a1.jpg", "a2.jpg", "a3.jpg"]
    assert names("[12월] 모임/a[12].jpg") == ["a1.jpg", "a2.jpg"]
    assert names("[01] 모임/*") == ["other.jpg"]


def test_a_zip_is_scanned_like_a_folder_and_nothing_is_unpacked(here):
    clutter = {"__MACOSX/사진/._1.jpg": b"x", "사진/.DS_Store": b"x", "사진/": b"", "chat.txt": b"x"}
    (here / "album.zip").write_bytes(zipped({"사진/2.jpg": photo(2), "../1.jpg": photo(1), **clutter}))
    result = farmster.scan("album.zip")
    assert [player["source"] for player in result["players"]] == ["1.jpg", "2.jpg"] and not result["errors"]
    assert [path.name for path in here.iterdir()] == ["album.zip"] and not (here.parent / "1.jpg").exists()


@pytest.mark.parametrize("name", ["사진\\민지.jpg".encode("cp949"), DECOMPOSED.encode(), "민지.jpg".encode()])
def test_names_in_a_zip_from_windows_or_a_mac(name):
    assert names(with_raw_name(name)) == ["민지.jpg"]


def test_a_western_name_in_a_zip_is_not_taken_for_korean():
    assert names(with_raw_name("Müller.jpg".encode("cp437"))) == ["Müller.jpg"]


def test_each_file_knows_its_folders_and_two_of_one_name_are_told_apart(here):
    (here / "evening").mkdir()
    (here / "evening" / "a.zip").write_bytes(zipped({"one/1.jpg": b"1", "two/1.jpg": b"2", "two/game.json": b"{}"}))
    first, second, game = photo_files(".", also=[".json"])
    assert (first.name, second.name) == (os.path.join("evening", "a.zip/one/1.jpg"), first.name.replace("one", "two"))  # noqa: PTH118
    assert (game.folders, game.open().read()) == (("evening", "a.zip", "two"), b"{}")


ONE = zipped({"1.jpg": b"\xff\xd8" + bytes(5000)})
BAD_ZIPS = {
    "cut short": (lambda: ONE[:-30], "zip is damaged"),
    "changed": (lambda: patched(ONE, 16, "<I", 1), "zip is damaged"),
    "larger than it says": (lambda: patched(ONE, 24, "<I", 100), "zip is damaged"),
    "locked": (lambda: patched(ONE, 8, "<H", 1), "password"),
    "bzip2": (lambda: zipped({"1.jpg": b"x"}, ZIP_BZIP2), "unusual way"),
    "no photos": (lambda: zipped({"chat.txt": b"x"}), "no photos in this zip"),
    "nested": (lambda: zipped({"inner.zip": ONE}), "zip inside a zip"),
    "a document": (lambda: zipped({"[Content_Types].xml": b"x", "word/1.png": b"x"}), "not a picture"),
    "a huge entry": (lambda: patched(ONE, 24, "<I", 201 * 2**20), "200 MB"),
    "entries": (lambda: zipped({f"{number}.jpg": b"" for number in range(2001)}), "more than 2000 files"),
    "a huge index": (lambda: ONE[:-10] + struct.pack("<I", 10**8) + ONE[-6:], "more than 2000 files"),
}


@pytest.mark.parametrize("kind", BAD_ZIPS)
def test_a_bad_zip_gets_one_error_with_its_cause(kind):
    make, says = BAD_ZIPS[kind]
    assert says in refusal_of(make())


def test_the_limits_on_unpacked_size_and_on_a_folders_files(here, monkeypatch):
    monkeypatch.setattr(formats, "MAX_UNPACKED_GIGABYTES", 1)
    monkeypatch.setattr(formats, "MAX_ENTRIES", 3)
    assert "more than 1 GB" in refusal_of(patched(ONE, 24, "<I", 2**30 + 1))
    for number in range(3):
        (here / f"{number}.jpg").touch()
    assert len(names(".")) == 3
    for number in range(5):
        (here / f"{number}.txt").touch()
    assert len(names(".")) == 3
    (here / "3.jpg").touch()
    assert "more than 3 files" in refusal_of(".")


def test_a_folder_has_the_same_limit_on_its_size_as_a_zip(here, monkeypatch):
    monkeypatch.setattr(formats, "MAX_UNPACKED_GIGABYTES", 2**-20)
    (here / "1.jpg").write_bytes(bytes(1000))
    assert len(names(".")) == 1
    (here / "2.jpg").write_bytes(bytes(1000))
    assert "GB" in refusal_of(".")


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=300)
@given(damaged(zipped({"사진/1.jpg": b"\xff\xd8 one", "2.png": b"\x89PNG two"})))
def test_a_damaged_zip_gives_only_our_own_errors(content):
    for file in photo_files(content):
        assert len(file.fingerprint()) == 16
        with pytest.raises(InputError):
            photos_in(file)


def test_bytes_and_open_files_are_photos_and_are_known_by_their_content(here):
    (here / "a.jpg").write_bytes(b"same")
    just_written = BytesIO()
    just_written.write(b"same")
    with (here / "a.jpg").open("rb") as opened:
        files = photo_files([b"same", bytearray(b"same"), just_written, opened, PhotoFile("b.jpg", b"other")])
        assert not opened.closed and names(opened) == ["a.jpg"]
    assert [file.name for file in files] == ["#1", "#2", "#3", "a.jpg", "b.jpg"]
    assert [file.fingerprint() == photo_files("a.jpg")[0].fingerprint() for file in files] == [*[True] * 4, False]


@pytest.mark.parametrize(
    ("given", "says"), [(None, "NoneType"), ([3], "int"), ([["a.jpg"]], "list"), ({}, "dict"), (StringIO("x"), '"rb"')]
)
def test_anything_else_is_the_callers_mistake(given, says):
    with pytest.raises(InputError, match="usage") as caught:
        photo_files(given)
    assert says in Words("en").explain(caught.value)[0]


def test_a_motion_photos_videos_are_skipped():
    takeout = zipped({"PXL.MP.jpg": b"photo", "PXL.MP": b"video", "PXL.MP~2": b"video"})
    assert [name.rpartition("/")[2] for name in names(PhotoFile("takeout.zip", takeout))] == ["PXL.MP.jpg"]
