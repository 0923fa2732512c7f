"""Rewrites a board that release 1.1 or 1.2 stored as it was uploaded: in any encoding, and in loose TOML."""

import json
import re

from ...engine.labels import narrowed
from ...scanner.io.paths import readable_name

_DOUBLE, _SINGLE = '"“”„‟″＂', "'‘’‚′"
_INSIDE = r"(?:[^\\\n{}]|\\.){{0,1000}}?"
_THEN_A_BREAK = r"(?=[^\S\n]*(?:[,:=.\]}#，：＝］｝]|//|/\*|\n|\Z))"  # so that "Bob’s “big” farm" stays whole
_QUOTED = "|".join(
    f"[{quotes}]{_INSIDE.format(never)}[{quotes}]{_THEN_A_BREAK}"
    for quotes, never in (('"', '"'), (_DOUBLE, '"'), (_SINGLE, ""))
)
_LONGEST_LINE = 1000
_TEXT, _COMMENT = "\0", "\1"  # stand for what is set aside while the rest is mended
_ASIDE = (
    rf"(?P<long>[{_DOUBLE}]{{3}}(?s:.*?)[{_DOUBLE}]{{3}}|[{_SINGLE}]{{3}}(?s:.*?)[{_SINGLE}]{{3}})"
    rf"|(?<![\w{_DOUBLE}])(?![{_DOUBLE}]{{3}})(?P<short>{_QUOTED})"
    r"|(?P<comment>(?:[#＃]|(?<!\S)//|(?<![^\n]);).*|/\*(?s:(?!/\*).)*?\*/(?=[^\S\n]*(?:\n|\Z)))"
)
_BARE_VALUE = rf"(?<==)( *)([^\s\[{{=,\0\1{_DOUBLE}{_SINGLE}][^\n,}}=\0\1{_DOUBLE}]*?)(?= *(?:[,}}\1\n]|\Z))"


def migrated(upload: bytes) -> str:
    """Returns a stored upload as the strict TOML that those releases understood it to be."""
    encoding = json.detect_encoding(upload)
    text = readable_name(upload) if encoding == "utf-8" else upload.decode(encoding, "replace")
    text = re.sub("[\u00a0\u2000-\u200a\u202f\u3000]", " ", re.sub("[\0\x1a\ufeff\u200b\u2060]", "", text))
    text = re.sub(r"(?m)^```\w* *$", "", re.sub("\r{1,2}\n|\r", "\n", text))
    return _mended(text) if max(map(len, text.split("\n"))) <= _LONGEST_LINE else text


def _mended(text: str) -> str:
    """Mends any quotes or none, // comments, last commas, a colon for =, full-width signs, 05 and True."""
    aside = []

    def set_aside(found: re.Match[str]) -> str:
        if found["comment"]:
            aside.append("#" + found[0].replace("\n", "\n#"))
            return _COMMENT
        aside.append(f'"""{found[0][3:-3]}"""' if found["long"] else _straightened(found[0]))
        return _TEXT

    rest = narrowed(re.sub(_ASIDE, set_aside, text.replace(_COMMENT, " ")))
    rest = re.sub(r"(?m)^( *[\w\0-]+ *):", r"\1=", rest.replace("\t", " "))
    rest = re.sub(r"([{,] *[\w\0-]+ *):", r"\1=", rest)
    rest = re.sub(r"(?m)^( *[\w\0.-]+ *=[^\[\n]*?)[,;](?= *(?:\x01|$))", r"\1", rest)
    rest = re.sub(r",(?= *\})", "", rest)
    rest = re.sub(_BARE_VALUE, lambda found: found[1] + _spelt_out(found[2]), rest)
    in_order = iter(aside)
    return re.sub(f"[{_TEXT}{_COMMENT}]", lambda _: next(in_order), rest)


def _spelt_out(bare: str) -> str:
    if re.fullmatch(r"[+-]?[0-9]{1,9}(\.0*)?", bare):
        return str(int(float(bare)))
    return bare.lower() if bare.lower() in ("true", "false") else json.dumps(bare, ensure_ascii=False)


def _straightened(quoted: str) -> str:
    inside = re.sub(r'\\.|"', lambda found: {'"': '\\"', "\\'": "'"}.get(found[0], found[0]), quoted[1:-1])
    return f'"{inside}"'
