import asyncio
from io import BytesIO

from farmster.app.site import backup
from farmster.app.site.storage import BrowserStorage, MemoryDatabase
from farmster.app.web.aliases import Person, add_alias, read_aliases


def test_joined_names_survive_export_and_import():
    ours, theirs, file = BrowserStorage(MemoryDatabase()), BrowserStorage(MemoryDatabase()), BytesIO()
    key = add_alias(ours, *(pair := (Person("Sammy"), Person("샘", 2, 3))))
    asyncio.run(backup.export(ours, file.write))
    asyncio.run(backup.restore(theirs, file))
    assert read_aliases(theirs) == {key: pair}
