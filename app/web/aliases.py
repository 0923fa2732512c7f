"""The names that a user has said are one person's, kept as `aliases/KEY.json`."""

import json
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256

from ...engine.labels import clean_name
from ...engine.messages import InputError
from ..storage import ALIASES, Storage

_LARGEST = 4000


def folded(name: str | None) -> str:
    return unicodedata.normalize("NFKC", name or "").casefold()


@dataclass(unsafe_hash=True)
class Person:
    """A row of the records. Its text, in a form or a file, is `NAMESAKE:TABLE:NAME`."""

    name: str = field(compare=False)
    namesake: int = 1  # 2 for the second Sam of a game, by seat
    table: int = 0  # only for someone whose namesake played at another table meanwhile
    who: str = field(init=False)

    def __post_init__(self) -> None:
        self.who = folded(self.name)

    def __str__(self) -> str:
        return f"{self.namesake}:{self.table}:{self.name}"


Alias = tuple[Person, Person]  # the first counts as the second


def parse_person(text: str) -> Person:
    namesake, table, name = text.split(":", 2)
    return Person(clean_name(name), int(namesake), int(table))


def read_aliases(storage: Storage) -> dict[str, Alias]:
    """Returns the aliases by their keys. A damaged one is left out, so its two rows show again."""
    found = {}
    for name in sorted(storage.names(ALIASES)):
        with suppress(InputError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            stored = json.loads(storage.read(f"{ALIASES}/{name}", _LARGEST))
            found[name.removesuffix(".json")] = parse_person(stored["alias"]), parse_person(stored["person"])
    return found


def add_alias(storage: Storage, alias: Person, person: Person) -> str:
    """Stores an alias and returns its key, which comes from its content, so that a repeat or an import adds nothing."""
    content = json.dumps({"format": 1, "alias": str(alias), "person": str(person)}).encode()
    key = sha256(content).hexdigest()[:16]
    storage.write(f"{ALIASES}/{key}.json", content)
    return key


def remove_alias(storage: Storage, key: str) -> None:
    if f"{key}.json" in storage.names(ALIASES):
        storage.remove(f"{ALIASES}/{key}.json")
