"""What the phone app exported opens whole, on a phone and on a computer. `tests/site/browsers` opens its storage."""

import asyncio
from pathlib import Path
from zipfile import ZipFile

import pytest

from farmster.app.site import backup
from farmster.app.site.storage import BrowserStorage, MemoryDatabase
from farmster.app.storage import DiskStorage
from farmster.app.web.app import create_app

EXPORT = Path(__file__).with_name("v2") / "site-games.zip"
GAME = "/games/20261225-144221-3607"


def unpacked(data):
    with ZipFile(EXPORT) as archive:
        archive.extractall(data)


def imported(data):
    async def restore():
        folder = BrowserStorage(MemoryDatabase())
        await folder.catch_up()
        with EXPORT.open("rb") as file:
            assert all(is_good for is_good, _ in await backup.restore(folder, file))
        for path in folder.paths():
            DiskStorage(data).write(path, await folder.content(path))

    asyncio.run(restore())


@pytest.mark.parametrize("bring", [unpacked, imported])
def test_an_export_opens_whole(bring, tmp_path):
    bring(tmp_path / "data")
    client = create_app(tmp_path / "data").test_client()
    page = client.get(GAME).text
    assert "민지" in page and '<td class="total">62</td>' in page
    assert client.get(f"{GAME}/pictures/5a4638105d39d70d.jpg").data.startswith(b"\xff\xd8")
