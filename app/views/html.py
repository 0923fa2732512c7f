"""The Jinja environment that all pages share, and the report: one HTML file that needs nothing else."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...engine.labels import shown_time
from ...engine.rules import board, boxes
from ...engine.verdict.referee import Verdict
from ...generator.art import ICON_PICTURES, PART_PICTURES, PICTURES
from ...templates import palette
from ...templates.geometry import FRAME
from ...templates.layouts import badge_rect, board_layout
from ...templates.words import Words
from . import check, highlights, sentences
from .breakdown import score_lines

Voice = Callable[[str], Words]

_PAGES = Path(__file__).with_name("pages")


def environment(lang: str, *own_pages: Path, voice: Voice = Words) -> Environment:
    """Returns the template environment: one for each language, so that imported macros can speak it."""
    return _environment(lang, own_pages, voice)


@cache
def _environment(lang: str, own_pages: tuple[Path, ...], voice: Voice) -> Environment:
    loader = FileSystemLoader([*own_pages, _PAGES])
    made = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    made.globals.update(
        t=voice(lang),
        lang=lang,
        check=check,
        sentences=sentences,
        palette=palette,
        boards=board,
        fields=boxes,
        highlights=highlights,
        score_lines=score_lines,
        shown_time=shown_time,
        board_layout=board_layout,
        badge_rect=badge_rect,
        FRAME=FRAME,
        PICTURES=PICTURES,
        ICON_PICTURES=ICON_PICTURES,
        PART_PICTURES=PART_PICTURES,
    )
    return made


def report_html(words: Words, verdict: Verdict, pictures: Mapping[str, bytes]) -> bytes:
    photos = {name: f"data:image/jpeg;base64,{b64encode(jpeg).decode()}" for name, jpeg in pictures.items()}
    page = environment(words.lang, voice=type(words)).get_template("report.html").render(verdict=verdict, photos=photos)
    return page.encode("utf-8", "replace")
