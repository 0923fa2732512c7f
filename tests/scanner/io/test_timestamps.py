from datetime import UTC, datetime

import pillow_heif
import pytest
from PIL import Image

from farmster.scanner.io.sources import PhotoFile
from farmster.scanner.io.timestamps import PhotoTime, photo_time, time_in_name
from support.photos import saved_as

pillow_heif.register_heif_opener()
EVENING = datetime(2026, 12, 24, 20, 15, 30)
IN_UTC = EVENING.astimezone(UTC)


@pytest.mark.parametrize(
    "name",
    [
        "KakaoTalk_20261224_201530123_02.jpg",
        "KakaoTalk_Photo_2026-12-24-20-15-30 001.jpeg",
        f"{int(EVENING.timestamp())}123-4.jpg",
        "WhatsApp Image 2026-12-24 at 8.15.30 PM (1).jpeg",
        "WhatsApp Image 2026-12-24 at 20.15.30.jpeg",
        "photo_3_2026-12-24_20-15-30.jpg",
        "2025-01-01/IMG_20261224_201530.jpg",
        "IMG20261224201530.jpg",
        f"PXL_{IN_UTC:%Y%m%d_%H%M%S}123.MP.jpg",
        "스크린샷 2026-12-24 오후 8.15.30.png",
        "Screenshot 2026-12-24 at 8.15.30\u202fPM.png",
    ],
)
def test_the_time_in_a_name(name):
    assert time_in_name(name) == PhotoTime(EVENING)


def test_a_name_with_only_a_day_or_with_no_time():
    assert time_in_name("IMG-20261224-WA0003.jpg") == PhotoTime(datetime(2026, 12, 24), is_day_only=True)
    assert [time_in_name(name) for name in ("IMG_2026.HEIC", "20269999_201530.jpg", "a1700000000000f.jpg")] == [
        None
    ] * 3


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_the_cameras_time_beats_the_names(kind):
    exif = Image.Exif()
    exif[0x0132] = "2026:12:25 09:00:00"
    exif.get_ifd(0x8769)[0x9003] = f"{EVENING:%Y:%m:%d %H:%M:%S}"
    content = saved_as(Image.new("RGB", (64, 64)), kind, exif=exif.tobytes())
    assert photo_time(PhotoFile("KakaoTalk_20261226_100000000.jpg", content)) == PhotoTime(EVENING)


@pytest.mark.parametrize("content", [b"", b"\xff\xd8 damaged", saved_as(Image.new("L", (9, 9)), "JPEG")], ids=len)
def test_without_metadata_the_name_is_used(content):
    assert photo_time(PhotoFile("20261224_201530.jpg", content)) == PhotoTime(EVENING)
