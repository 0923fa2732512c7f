"""Names, titles and dates as people type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime

MAX_NAME_LENGTH = 40

_WRITTEN = (
    r"(\d{4}) ?[-./년] ?(\d\d?) ?[-./월] ?(\d\d?) ?[.일]?"
    r"(?:[ T,]+(오전|오후)? ?(\d\d?) ?[:시] ?(\d\d)분?(?::(\d\d))? ?(AM|PM)?)?"
)


def one_line(text: str) -> str:
    """Composed Hangul, without the control characters that would steer a terminal or reorder a line."""

    def steers(character: str) -> bool:
        reorders = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
        return reorders or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")

    composed = unicodedata.normalize("NFC", text)
    return composed if composed.isprintable() else "".join(" " if steers(each) else each for each in composed)


def clean_name(text: str) -> str:
    return " ".join(one_line(text).split())


def iso_moment(text: str) -> str | None:
    """In ISO 8601, or None if the text is no date. The year must come first, since 01/02/2026 has two meanings."""
    text = unicodedata.normalize("NFKC", text).strip().upper()
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}(-(0[1-9]|1[0-2]))?", text):
            return text
        moment = datetime.fromisoformat(text)
        return text if re.match(r"\d{4}-\d\d-\d\d", text) else moment.isoformat()
    if not (found := re.fullmatch(_WRITTEN, text)):
        return None
    year, month, day, hour, minute, second = (int(found[group] or 0) for group in (1, 2, 3, 5, 6, 7))
    if (half := found[4] or found[8]) and hour <= 12:
        hour = hour % 12 + 12 * (half in ("오후", "PM"))
    try:
        moment = datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None
    return moment.isoformat() if found[5] else moment.date().isoformat()


def shown_time(played_at: str | None, with_time: bool = True) -> str:
    """To the minute or the day. What is no date is shown as it was typed."""
    moment = iso_moment(played_at or "")
    return moment[: 16 if with_time else 10].replace("T", " ") if moment else played_at or ""


def narrowed(text: str) -> str:
    """With full-width signs as ASCII, and a lone ① as 1. NFKC throughout would also turn 4² into 42."""
    return re.sub(r"[\uff01-\uff5e\u3000]|\A\W*[①-⑳]\Z", lambda found: unicodedata.normalize("NFKC", found[0]), text)
