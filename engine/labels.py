"""Names, titles and dates as people type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime

MAX_NAME_LENGTH = 40


def one_line(text: str) -> str:
    """Returns text as one composed line, without the characters that would steer a terminal or reorder it."""

    def steers(character: str) -> bool:
        reorders = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
        return reorders or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")

    composed = unicodedata.normalize("NFC", text)
    return composed if composed.isprintable() else "".join(" " if steers(each) else each for each in composed)


def clean_name(text: str) -> str:
    return " ".join(one_line(text).split())


def iso_moment(text: str) -> str | None:
    """Returns a date in ISO 8601's extended form, or None if the text is no ISO 8601 date."""
    text = unicodedata.normalize("NFKC", text).strip().upper()
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}(-(0[1-9]|1[0-2]))?", text):
            return text
        moment = datetime.fromisoformat(text)
        return text if re.match(r"\d{4}-\d\d-\d\d", text) else moment.isoformat()
    return None


def shown_time(played_at: str | None, with_time: bool = True) -> str:
    """Formats a time to the minute or the day. What is no date is shown as it was typed."""
    moment = iso_moment(played_at or "")
    return moment[: 16 if with_time else 10].replace("T", " ") if moment else played_at or ""


def narrowed(text: str) -> str:
    """Returns text with full-width signs as ASCII, and a lone ① as 1. NFKC throughout would also turn 4² into 42."""
    return re.sub(r"[\uff01-\uff5e\u3000]|\A\W*[①-⑳]\Z", lambda found: unicodedata.normalize("NFKC", found[0]), text)
