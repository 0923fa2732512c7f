"""Text files as editors save them: Unicode, Korean Windows' cp949, or Western Windows' cp1252.

Many byte strings are valid in both code pages, so each word is checked against how the two scripts are written.
"""

import codecs
import re
import unicodedata
from contextlib import suppress

from ..messages import ErrorCode, excerpt, refusal

_MARKS = {  # the longer first, since UTF-32's begins with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_DOCUMENT = re.compile(rb"\{\\rtf|PK\x03\x04|\xd0\xcf\x11\xe0|\s*<(!doctype|html)", re.IGNORECASE)
_CODE_FENCE = re.compile(r"(?m)^```\w* *$")

_KOREAN, _WESTERN = "cp949", "cp1252"
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_PUNCTUATION = "[“”„‘’‚–—…•€™\u00a0]+"
_CAPITALS, _SMALL = "A-ZÀ-ÖØ-ÞŠŒŽŸ", "a-zß-öø-ÿšœž"
_WESTERN_WORD = rf"[¡¿]?(?:[{_CAPITALS}]+|[{_SMALL}]+|(?:[{_CAPITALS}][{_SMALL}]+)+)[ºª]?|[^\x00-\x7f]|"
# Hangul read as cp1252 is mostly pairs of accented capitals, of which Western spelling has few.
_NOT_WESTERN = r"[^\x00-\x7f]{4}|^[^\x00-\x7f]{2,}$|(?!Ç[ÃÕ]|ÄÄ|ÖÖ)[À-Þ]{2}"


def decode(data: bytes) -> str:
    """Unicode, cp949 or cp1252; any line ends; without what a word processor or a chat app adds unseen."""
    if _DOCUMENT.match(data):
        raise refusal(ErrorCode.UNREADABLE, "syntax.document")
    text = unicodedata.normalize("NFC", _as_text(data).removesuffix("\x1a"))
    if "\0" in text.rstrip("\0"):
        raise refusal(ErrorCode.UNREADABLE, "errors.not_text")
    text = re.sub("[\0\ufeff\u200b\u2060]", "", text)
    text = re.sub("[\u00a0\u2000-\u200a\u202f\u3000]", " ", text)
    text = _CODE_FENCE.sub("", re.sub("\r{1,2}\n|\r", "\n", text))
    if not text.strip():
        raise refusal(ErrorCode.UNREADABLE, "errors.empty_file")
    return text


def _as_text(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if encoding is None and (unmarked := re.match(rb"(?:\0[\t-~]){2}|([\t-~]\0){2}", data)):
        encoding = "utf-16-le" if unmarked[1] else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if re.search(rb"[\0-\x08]", data) and not encoding:
            raise refusal(ErrorCode.UNREADABLE, "errors.not_text") from None
        if encoding:
            raise refusal(
                ErrorCode.UNREADABLE, "syntax.unknown_encoding", line=data.count(b"\n", 0, error.start) + 1
            ) from None
    return decode_old(data)


def decode_old(data: bytes) -> str:
    words = [word for word in dict.fromkeys(_WORD.findall(data)) if not word.isascii()]
    korean, western = ({word for word in words if fits(word)} for fits in (_is_korean, _is_western))
    if len(korean) == len(western) == len(words):
        readings = {"korean": excerpt(words[0].decode(_KOREAN)), "western": excerpt(words[0].decode(_WESTERN))}
        raise refusal(ErrorCode.UNREADABLE, "syntax.two_encodings", line=_line_of(words[0], data), **readings)
    encoding, fitting = (_KOREAN, korean) if len(korean) >= len(western) else (_WESTERN, western)
    # An odd word among many is a rare spelling, unless it is plainly in the other encoding.
    if 2 * len(fitting) > len(words) and korean | western == fitting:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    odd = next(word for word in words if word not in fitting)
    raise refusal(ErrorCode.UNREADABLE, "syntax.unknown_encoding", line=_line_of(odd, data))


def is_cp949(data: bytes) -> bool:
    return all(map(_is_korean, _WORD.findall(data)))


def _is_korean(word: bytes) -> bool:
    """Only everyday syllables and signs stand against Latin letters: "햚gel" is "Ángel"."""
    try:
        text = word.decode(_KOREAN)
    except UnicodeDecodeError:
        return False
    others = [character.encode(_KOREAN) for character in text if not character.isascii()]
    return len(others) == len(text) or all(0xA1 <= first <= 0xC8 and second >= 0xA1 for first, second in others)


def _is_western(word: bytes) -> bool:
    try:
        parts = re.split(_PUNCTUATION, word.decode(_WESTERN))
    except UnicodeDecodeError:
        return False
    return all(
        part.isascii() or (re.fullmatch(_WESTERN_WORD, part) and not re.search(_NOT_WESTERN, part)) for part in parts
    )


def _line_of(word: bytes, data: bytes) -> int:
    return len(data[: data.index(word) + 1].splitlines())
