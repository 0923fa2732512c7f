"""Checked access to JSON that a person may have typed, directly or through a schema. Every error says where it is."""

from __future__ import annotations

import json
import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache, partial
from types import NoneType
from typing import (
    Annotated,
    Any,
    NamedTuple,
    NotRequired,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from .labels import clean_name, iso_moment, narrowed
from .messages import ErrorCode, InputError, Message, excerpt, message, refusal, unknown_key

_Shape = TypeVar("_Shape", bound=Mapping[str, object])
_LONGEST_LIST = 100_000
_LONGEST_LABEL = 4096


@dataclass(frozen=True)
class JsonValue:
    raw: object
    path: str = ""

    def error(self, what: Message) -> InputError:
        return InputError(ErrorCode.UNREADABLE, message("game.at", path=self.path, what=what) if self.path else what)

    def expected(self, key: str, **values: object) -> InputError:
        shown = "[…]" if isinstance(self.raw, list) else "{…}" if isinstance(self.raw, dict) else None
        found = shown or excerpt(json.dumps(self.raw, ensure_ascii=False, default=str))
        return self.error(message(f"game.{key}", found=found, **values))

    def __getitem__(self, key: str) -> JsonValue:
        return JsonValue(self.table().get(key), f"{self.path}.{key}".lstrip("."))

    def table(self, known: Collection[str] | None = None) -> dict[str, object]:
        if self.raw is None:
            return {}
        if not isinstance(self.raw, dict):
            raise self.expected("want_object")
        for key in self.raw:
            if known is not None and key not in known:
                raise self.error(unknown_key(str(key), known))
        return self.raw

    def items(self, most: int) -> list[JsonValue]:
        if self.raw is None:
            return []
        if not isinstance(self.raw, list | tuple):
            raise self.expected("want_list")
        if len(self.raw) > most:
            raise self.error(message("game.too_long", count=len(self.raw), limit=most))
        return [JsonValue(item, f"{self.path}[{index}]") for index, item in enumerate(self.raw)]

    def number(self, low: int, high: int) -> int | None:
        """Reads a whole number within limits. Spreadsheets and forms turn 3 into "3" or 3.0, and nothing into ""."""
        raw = narrowed(self.raw.strip()) if isinstance(self.raw, str) else self.raw
        if raw is None or raw == "":
            return None
        if isinstance(raw, str) and re.fullmatch(r"-?[0-9]{1,9}(\.0+)?", raw):
            raw = float(raw)
        if isinstance(raw, bool) or not isinstance(raw, int | float) or not low <= raw <= high or raw != int(raw):
            raise self.expected("want_number", low=low, high=high)
        return int(raw)

    def measure(self) -> float | None:
        if self.raw is None:
            return None
        if not isinstance(self.raw, int | float) or not 0 <= self.raw <= 1000 or math.isnan(self.raw):
            raise self.expected("want_number", low=0, high=1000)
        return float(self.raw)

    def text(self, most: int) -> str | None:
        if self.raw is None:
            return None
        if isinstance(self.raw, bool) or not isinstance(self.raw, str | int) or len(clean_name(str(self.raw))) > most:
            raise self.expected("want_text", limit=most)
        return clean_name(str(self.raw)) or None

    def moment(self) -> str | None:
        """Reads a date in ISO 8601. Anything else is only a label, and is kept as it was typed."""
        typed = self.text(_LONGEST_LABEL)
        return typed and (iso_moment(typed) or typed)


def parse_json(text: str | bytes) -> JsonValue:
    """Parses JSON, which is bytes only where Farmster wrote it. A refusal quotes the line that is wrong."""
    try:
        return JsonValue(json.loads(text, object_pairs_hook=_without_repeats))
    except json.JSONDecodeError as error:
        found = excerpt(error.doc.split("\n")[error.lineno - 1][max(0, error.colno - 20) :].strip())
        raise refusal(ErrorCode.UNREADABLE, "errors.json", line=error.lineno, found=found) from None
    except (ValueError, RecursionError):
        raise refusal(ErrorCode.UNREADABLE, "game.not_a_game") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(table := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise refusal(ErrorCode.UNREADABLE, "game.repeated_key", key=excerpt(key))
    return table


Reader = Callable[[JsonValue], object]


class AtMost(NamedTuple):
    """The longest that a list may be."""

    items: int


def number(low: int, high: int) -> Reader:
    return partial(JsonValue.number, low=low, high=high)


def text(most: int) -> Reader:
    return partial(JsonValue.text, most=most)


def worked_out(_value: JsonValue) -> None:
    """Skips a key that is written for people and programs, and worked out again when the file is read."""


def conformed(value: JsonValue, shape: type[_Shape]) -> _Shape:
    """Returns plain data of that shape, without the keys that are missing, null or worked out."""
    return cast(_Shape, _conformed(value, shape))


def in_order(table: _Shape, shape: type[_Shape]) -> _Shape:
    return cast(_Shape, {key: table[key] for key in _keys(shape) if key in table})


def _conformed(value: JsonValue, shape: Any, longest: int = _LONGEST_LIST) -> object:
    origin, parts = get_origin(shape), get_args(shape)
    if origin is NotRequired:
        return _conformed(value, parts[0])
    if origin is Annotated:
        return _conformed(value, parts[0], parts[1].items) if isinstance(parts[1], AtMost) else parts[1](value)
    if is_typeddict(shape):
        value.table(_keys(shape))
        given = ((key, part) for key, part in _keys(shape).items() if value[key].raw is not None)
        return {key: read for key, part in given if (read := _conformed(value[key], part)) is not None}
    if origin is list:
        items = (_conformed(item, parts[0]) for item in value.items(longest))
        return [item for item in items if item is not None or _may_be_null(parts[0])]
    if origin is dict:
        return {str(key): _conformed(value[key], parts[1]) for key in value.table()}
    return value.raw is True if shape is bool else value.raw


def _may_be_null(shape: Any) -> bool:
    return get_origin(shape) is Annotated and NoneType in get_args(get_args(shape)[0])


@cache
def _keys(shape: type) -> dict[str, Any]:
    return get_type_hints(shape, include_extras=True)


def check_format(table: Mapping[str, object], newest: int) -> None:
    stated = str(newest if table.get("format") is None else table["format"]).strip().removesuffix(".0")
    if not stated.isdecimal() or len(stated) > 9 or int(stated) < 1:
        raise refusal(ErrorCode.UNREADABLE, "errors.format", value=excerpt(stated), newest=newest)
    if int(stated) > newest:
        raise refusal(ErrorCode.NEWER_VERSION, "errors.newer_file", found=stated, newest=newest)
