"""TOML as people type it. What has only one meaning is taken, and any other mistake is named with its line."""

import json
import re
import tomllib
from contextlib import suppress
from typing import NamedTuple

from ..labels import narrowed
from ..messages import ErrorCode, InputError, message, refusal
from .encodings import decode
from .typed_json import DOUBLE, QUOTED, SINGLE, straightened

_MOST_DOTS_A_LINE = 120  # more than a whole grid on one line. tomllib's time grows with the square of a key's dots.
_LONGEST_MENDED_LINE = 1000
_TEXT, _COMMENT = "\0", "\1"  # stand for what is set aside while the rest is mended
_ASIDE = (
    rf"(?P<long>[{DOUBLE}]{{3}}(?s:.*?)[{DOUBLE}]{{3}}|[{SINGLE}]{{3}}(?s:.*?)[{SINGLE}]{{3}})"
    rf"|(?<![\w{DOUBLE}])(?![{DOUBLE}]{{3}})(?P<short>{QUOTED})"
    r"|(?P<comment>(?:[#＃]|(?<!\S)//|(?<![^\n]);).*|/\*(?s:(?!/\*).)*?\*/(?=[^\S\n]*(?:\n|\Z)))"
)
_BARE_VALUE = rf"(?<==)( *)([^\s\[{{=,\0\1{DOUBLE}{SINGLE}][^\n,}}=\0\1{DOUBLE}]*?)(?= *(?:[,}}\1\n]|\Z))"
_BARE_NAME_AND_COMMENT = r"\b(?:name|ko|en) *= *[^\s{\0\1][^\n{}=\0\1]*\x01"  # `Farm #2` may be all name
# tomllib tells its causes only in words. The first that fits is taken.
_CAUSES = {
    "overwrite|twice|Duplicate|redefine|mutate": "syntax.repeated",
    "Unescaped|hex value|scalar value": "syntax.backslash",
    "Unterminated string|Illegal character '\\\\n'|invalid character '\\\\n'|Expected \"'": "syntax.open_quote",
    "Expected '='|Invalid statement|initial character": "syntax.not_a_setting",
    "table declaration|array declaration": "syntax.open_section",
    "Unclosed": "syntax.open_bracket",
    "Invalid value": "syntax.no_setting_value",
    "Expected newline": "syntax.after_setting",
}


class TomlFile(NamedTuple):
    table: dict[str, object]
    text: str  # as it was understood, line for line


def read_toml(data: bytes) -> TomlFile:
    text = decode(data)
    with suppress(ValueError, RecursionError):
        return _parsed(text)
    if text.lstrip().startswith("{"):
        raise refusal(ErrorCode.UNREADABLE, "syntax.json_for_toml")
    if max(map(len, text.split("\n"))) <= _LONGEST_MENDED_LINE:
        text = _mended(text)
    try:
        return _parsed(text)
    except (ValueError, RecursionError) as error:
        raise _mistake(text, str(error)) from None


def _parsed(text: str) -> TomlFile:
    for number, line in enumerate(text.split("\n"), 1):
        if len(re.findall(r"\.+", line)) > _MOST_DOTS_A_LINE:
            raise refusal(ErrorCode.UNREADABLE, "syntax.line_too_long", line=number)
    return TomlFile(tomllib.loads(text), text)


def _mended(text: str) -> str:
    """Any quotes or none, // comments, last commas, a colon for =, full-width signs, 05 and True."""
    aside = []

    def set_aside(found: re.Match[str]) -> str:
        if found["comment"]:
            aside.append("#" + found[0].replace("\n", "\n#"))
            return _COMMENT
        aside.append(f'"""{found[0][3:-3]}"""' if found["long"] else straightened(found[0]))
        return _TEXT

    rest = narrowed(re.sub(_ASIDE, set_aside, text.replace(_COMMENT, " ")))
    rest = re.sub(r"(?m)^( *[\w\0-]+ *):", r"\1=", rest.replace("\t", " "))
    rest = re.sub(r"([{,] *[\w\0-]+ *):", r"\1=", rest)
    rest = re.sub(r"(?m)^( *[\w\0.-]+ *=[^\[\n]*?)[,;](?= *(?:\x01|$))", r"\1", rest)
    rest = re.sub(r",(?= *\})", "", rest)
    if unclear := re.search(_BARE_NAME_AND_COMMENT, rest):
        line = 1 + _restored(rest[: unclear.end() - 1], aside).count("\n")
        raise refusal(ErrorCode.UNREADABLE, "syntax.toml", line=line, what=message("syntax.name_or_remark"))
    rest = re.sub(_BARE_VALUE, lambda found: found[1] + _spelt_out(found[2]), rest)
    return _restored(rest, aside)


def _restored(rest: str, aside: list[str]) -> str:
    in_order = iter(aside)
    return re.sub(f"[{_TEXT}{_COMMENT}]", lambda _: next(in_order), rest)


def _spelt_out(bare: str) -> str:
    if re.fullmatch(r"[+-]?[0-9]{1,9}(\.0*)?", bare):
        return str(int(float(bare)))
    return bare.lower() if bare.lower() in ("true", "false") else json.dumps(bare, ensure_ascii=False)


def _mistake(text: str, said: str) -> InputError:
    found = re.search(r"line (\d+)", said)
    line = int(found[1]) if found else text.rstrip().count("\n") + 1
    cause = next((key for words, key in _CAUSES.items() if re.search(words, said)), "syntax.other")
    if (unclosed := _unclosed_long_text(text)) and unclosed <= line:
        line, cause = unclosed, "syntax.open_long_quote"
    return refusal(ErrorCode.UNREADABLE, "syntax.toml", line=line, what=message(cause))


def _unclosed_long_text(text: str) -> int | None:
    """The line of a `= \"\"\"` that runs on into the next one, or to the end."""
    opened = None
    for found in re.finditer(rf"(= *)?[{DOUBLE}]{{3}}", text):
        if opened is not None and found[1]:
            break
        opened = found.start() if opened is None and found[1] else None
    return None if opened is None else text.count("\n", 0, opened) + 1
