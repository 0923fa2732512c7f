"""Puts messages into Korean or English. The wording is data: `wording/LANG/TOPIC.toml`, keyed `TOPIC.name`."""

import tomllib
from functools import cache
from pathlib import Path

from ..engine.labels import one_line
from ..engine.messages import InputError, Message
from ..engine.options import CHOICES, Options
from ..engine.rules.board import Bilingual, Cell

LANGUAGES = ("ko", "en")
WORDING_FOLDER = Path(__file__).with_name("wording")


@cache
def catalogue(lang: str, topic: str) -> dict[str, str]:
    return tomllib.loads((WORDING_FOLDER / lang / f"{topic}.toml").read_text(encoding="utf-8"))


class Words:
    """One language. English plurals are written `{n} [n|point|points]`."""

    def __init__(self, lang: str) -> None:
        self.lang = lang

    def __call__(self, key: str, /, **values: object) -> str:
        topic, _, name = key.partition(".")
        pattern = catalogue(self.lang, topic)[name]
        for counted, value in values.items():
            while (start := pattern.find(f"[{counted}|")) >= 0:
                end = pattern.index("]", start)
                _, one, many = pattern[start + 1 : end].split("|")
                single = len(value) == 1 if isinstance(value, tuple) else value == 1
                pattern = pattern[:start] + (one if single else many) + pattern[end + 1 :]
        return pattern.format_map({name: self._text(value) for name, value in values.items()})

    def say(self, message: Message) -> str:
        return self(message.key, **message.values)

    def explain(self, error: InputError) -> list[str]:
        """Words an error, one line a problem, each naming the file."""
        prefix = f"{one_line(error.source)}: " if error.source else ""
        return [prefix + self.say(message) for message in error.messages]

    def _text(self, value: object) -> str:
        if isinstance(value, Message):
            return self.say(value)
        if isinstance(value, Bilingual):
            return value.in_language(self.lang)
        if isinstance(value, Cell):
            return value.label
        if isinstance(value, tuple):
            return ", ".join(map(self._text, value))
        return one_line(str(value))


def reminder(words: Words, zone: str, options: Options) -> str:
    """Words a zone's rule, short enough for the zone's heading."""
    near = words(f"kit.diagonals_{options.diagonals}")
    phrases = {name: words(f"kit.{name}_{getattr(options, name)}", diagonals=near) for name in (*CHOICES, "pairs")}
    return words(f"kit.{zone}", majority_points=options.majority_points, **phrases)


def zone_rule(words: Words, zone: str, options: Options) -> str:
    """Words a zone's rule in full, for the rules page."""
    phrases = {name: words(f"rulebook.{name}_{getattr(options, name)}") for name in CHOICES}
    return words(f"rulebook.{zone}", majority_points=options.majority_points, **phrases)
