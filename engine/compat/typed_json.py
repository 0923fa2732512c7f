"""JSON as people type it. What has only one meaning is taken, and any other mistake is named with its place."""

import json
import re
from collections.abc import Iterable

from ..labels import narrowed
from ..messages import ErrorCode, InputError, excerpt, message, refusal

_GAP = r"(?:\s+|//.*|#.*|/\*(?s:.*?)\*/)*+"
_SIGNS = "{}[],:=;｛｝［］，：＝"
_NUMBER = r"[+-]?([0-9]{1,100}\.?[0-9]{0,100}|\.[0-9]{1,100})([eE][+-]?[0-9]{1,2})?"
_CONSTANTS = {"null": None, "none": None, "nil": None, "true": True, "false": False}
_CLOSERS = {"{": "}", "[": "]"}
_END = ""
_MOST_TOKENS = 100_000  # far more than any game's, and still quick

DOUBLE = '"“”„‟″＂'
SINGLE = "'‘’‚′"
_LONGEST = 5000
_THEN_A_BREAK = r"(?=[^\S\n]*(?:[,:=.\]}#，：＝］｝]|//|/\*|\n|\Z))"


def _between(opening: str, closing: str, never_inside: str = "") -> str:
    return rf"[{opening}](?:[^\\\n{never_inside}]|\\.){{0,{_LONGEST}}}?[{closing}]"


# Only a quote that a break follows can close, so that "Bob’s “big” farm" stays whole.
QUOTED = "|".join(
    (
        _between('"', '"', '"') + _THEN_A_BREAK,
        _between(DOUBLE, DOUBLE, '"') + _THEN_A_BREAK,
        _between(SINGLE, SINGLE) + _THEN_A_BREAK,
        _between(DOUBLE, DOUBLE, DOUBLE),  # the mistake is in what follows
    )
)
_TOKEN = rf"{QUOTED}|(?:(?!//|/\*)[^\s#{re.escape(_SIGNS)}{DOUBLE}])+|.|\Z"


def loads(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError:
        return _TypedJsonParser(text).document()


def _without_repeats(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    table = {}
    for key, value in pairs:
        if key in table:
            raise refusal(ErrorCode.UNREADABLE, "game.repeated_key", key=excerpt(key))
        table[key] = value
    return table


class _TypedJsonParser:
    """Also takes comments, any quotes, bare keys, last commas, full-width signs, 05, and Python's None."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._start = self._end = self._tokens = 0
        self._token = _END
        self._advance()

    def document(self) -> object:
        if self._token not in _CLOSERS:
            raise refusal(ErrorCode.UNREADABLE, "game.not_a_game")
        value = self._value()
        while self._token in (",", ";"):
            self._advance()
        if self._token != _END:
            raise self._mistake("syntax.after_end")
        return value

    def _value(self) -> object:
        if self._token in _CLOSERS:
            return self._collection()
        if self._is_quoted():
            return self._quoted()
        word = self._token.replace("−", "-").lower()
        if re.fullmatch(_NUMBER, word):
            value: object = int(word) if word.lstrip("+-").isdecimal() else float(word)
        elif word in _CONSTANTS:
            value = _CONSTANTS[word]
        else:
            raise self._mistake("syntax.no_value" if self._token in _SIGNS else "syntax.needs_quotes")
        self._advance()
        return value

    def _collection(self) -> object:
        opener, opened_at = self._token, self._start
        items, pairs = [], []
        self._advance()
        while self._token not in ("}", "]", _END):
            if opener == "{":
                pairs.append((self._key(), self._value()))
            else:
                items.append(self._value())
            if self._token == ",":
                self._advance()
            elif self._token == ":":  # the next key has begun
                break
            elif self._token not in ("}", "]", _END):
                raise self._mistake("syntax.no_comma")
        if self._token != _CLOSERS[opener]:
            raise self._mistake("syntax.unclosed", opened=self._line(opened_at), opener=opener, closer=_CLOSERS[opener])
        self._advance()
        return _without_repeats(pairs) if opener == "{" else items

    def _key(self) -> str:
        if self._is_quoted():
            key = self._quoted()
        elif self._token in _SIGNS:
            raise self._mistake("syntax.no_key")
        else:
            key = self._token
            self._advance()
        if self._token not in (":", "="):
            raise self._mistake("syntax.no_colon", key=excerpt(key))
        self._advance()
        return key

    def _is_quoted(self) -> bool:
        return self._token.startswith((*DOUBLE, *SINGLE))

    def _quoted(self) -> str:
        if not re.fullmatch(QUOTED, self._token):
            raise self._mistake("syntax.open_quote")
        try:
            text = str(json.loads(straightened(self._token), strict=False))
        except json.JSONDecodeError:
            raise self._mistake("syntax.backslash") from None
        quoted_at, quoted = self._start, self._token
        self._advance()
        if self._start == quoted_at + len(quoted) and self._token not in _SIGNS:  # it ran on to the next text's quote
            self._start = quoted_at
            raise self._mistake("syntax.open_quote")
        return text

    def _advance(self) -> None:
        self._tokens += 1
        if self._tokens > _MOST_TOKENS:
            raise refusal(ErrorCode.UNREADABLE, "game.not_a_game")
        gap = re.compile(_GAP).match(self._text, self._end)
        found = gap and re.compile(_TOKEN).match(self._text, gap.end())
        assert found  # each also matches nothing
        self._start, self._end = found.span()
        self._token = found[0] if found[0].startswith((*DOUBLE, *SINGLE)) else narrowed(found[0])
        if self._text.startswith("/*", self._start):
            raise self._mistake("syntax.open_comment")

    def _line(self, position: int) -> int:
        return self._text.count("\n", 0, position) + 1

    def _mistake(self, key: str, /, **values: object) -> InputError:
        column = self._start - self._text.rfind("\n", 0, self._start)
        what = message(key, found=excerpt(self._token), **values)
        return refusal(ErrorCode.UNREADABLE, "syntax.json", line=self._line(self._start), column=column, what=what)


def straightened(quoted: str) -> str:
    """In straight double quotes."""
    inside = re.sub(r'\\.|"', lambda found: {'"': '\\"', "\\'": "'"}.get(found[0], found[0]), quoted[1:-1])
    return f'"{inside}"'
