"""Things to say, kept as a key and its values until the reader's language is known."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from enum import StrEnum
from typing import NamedTuple, Self


class ErrorCode(StrEnum):
    NOT_FOUND = "not-found"
    UNREADABLE = "unreadable"
    TOO_LARGE = "too-large"
    NO_SHEET = "no-sheet"
    POOR_PHOTO = "poor-photo"
    OTHER_BOARD = "other-board"
    OTHER_TABLE = "other-table"
    NEWER_VERSION = "newer-version"
    TOO_MANY_PLAYERS = "too-many-players"
    UNWRITABLE = "unwritable"
    USAGE = "usage"
    FORBIDDEN = "forbidden"
    INTERNAL = "internal"


class Message(NamedTuple):
    key: str
    values: Mapping[str, object]


def message(key: str, /, **values: object) -> Message:
    return Message(key, values)


def each_once(messages: Iterable[Message]) -> tuple[Message, ...]:
    return tuple({repr(each): each for each in messages}.values())


class InputError(Exception):
    """Something that the user gave cannot be used. Its messages name the cause and the remedy."""

    def __init__(self, code: ErrorCode, *messages: Message, source: str | None = None) -> None:
        super().__init__(code, *messages)
        self.code = code
        self.messages = messages
        self.source = source

    def in_file(self, source: str) -> Self:
        return type(self)(self.code, *self.messages, source=self.source or source)


def refusal(code: ErrorCode, key: str, /, **values: object) -> InputError:
    return InputError(code, message(key, **values))


def check_choice(what: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise refusal(ErrorCode.USAGE, "errors.choice", what=what, value=excerpt(value), choices=choices)


def unknown_key(key: str, known: Iterable[str]) -> Message:
    names = list(known)
    if close := get_close_matches(key.lower(), names, n=1):
        return message("errors.misspelt_key", key=excerpt(key), meant=close[0])
    return message("errors.unknown_key", key=excerpt(key), known=", ".join(names))


def excerpt(value: object) -> str:
    """Returns a user's value, short enough to quote in one line."""
    text = str(value)
    return text if len(text) <= 40 else text[:37] + "..."
