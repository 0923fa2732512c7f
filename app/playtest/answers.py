"""What the designer has settled, kept beside the photos. Photos are named by content, so they may be moved."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...engine.files import about_file, read_small, write_whole
from ...engine.formats.ledger_file import MAX_LEDGER_BYTES, read_fact
from ...engine.formats.schema import as_json
from ...engine.json_values import JsonValue, check_format, parse_json
from ...engine.ledger.facts import Fact
from ...scanner.io.paths import as_stored
from ...templates.built_in import built_in_board
from .. import jobs

ANSWERS = "farmster-answers.json"
ANSWERS_FORMAT = 1
_LONGEST_ID = 100


class _GameAnswers(NamedTuple):
    """Answers about one game, and what had been read of it by then."""

    seen: list[str]
    facts: list[Fact]


class PlaytestAnswers:
    def __init__(self, folder: Path) -> None:
        folder = as_stored(folder)
        self.path = (folder if folder.is_dir() else folder.parent) / ANSWERS
        self.games: list[list[str]] = []  # the ids of sheets that were said to be one game
        self._answered: list[_GameAnswers] = []
        if self.path.exists():
            with about_file(self.path):
                self._load(parse_json(read_small(self.path, MAX_LEDGER_BYTES)))

    def among(self, read: Mapping[str, Fact]) -> Iterator[Fact]:
        """One game's facts in the order that they happened, so that a later photo can contradict an answer."""
        for answered in self._answered:
            if known := [read[id_] for id_ in answered.seen if id_ in read]:
                yield from (*known, *answered.facts)
        yield from read.values()

    def add(self, fact: Fact, seen: Sequence[str]) -> Fact:
        if not self._answered or self._answered[-1].seen != list(seen):
            self._answered.append(_GameAnswers(list(seen), []))
        fact = replace(fact, id=f"said-{sum(len(answered.facts) for answered in self._answered)}")
        self._answered[-1].facts.append(fact)
        self._save()
        return fact

    def add_game(self, sheets: Sequence[str]) -> None:
        self.games.append(list(sheets))
        self._save()

    def _save(self) -> None:
        answers = [
            {"seen": seen, "facts": [json.loads(jobs.stored_fact(fact)) for fact in facts]}
            for seen, facts in self._answered
        ]
        write_whole(self.path, as_json({"format": ANSWERS_FORMAT, "games": self.games, "answers": answers}))

    def _load(self, file: JsonValue) -> None:
        def ids(saved: JsonValue) -> list[str]:
            return [each.text(_LONGEST_ID) or "" for each in saved.items(MAX_LEDGER_BYTES)]

        check_format(file.table(), ANSWERS_FORMAT)
        self.games = list(map(ids, file["games"].items(MAX_LEDGER_BYTES)))
        for each in file["answers"].items(MAX_LEDGER_BYTES):
            facts = [read_fact(fact, built_in_board()) for fact in each["facts"].items(MAX_LEDGER_BYTES)]
            self._answered.append(_GameAnswers(ids(each["seen"]), facts))
