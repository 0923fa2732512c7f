"""The whole kit as one PDF: each table's boards and round tracker, then the rules."""

from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..engine.messages import Message, message
from ..engine.rules.board import pairs_among
from ..templates.geometry import PAPERS
from ..templates.markers import TABLES
from .board_page import draw_board
from .fonts import DRAWING, font, missing_glyphs
from .order import KitOrder as KitOrder
from .order import checked
from .pen import Pen
from .rulebook.pages import drawn_rules
from .tracker_page import draw_tracker


class Kit(NamedTuple):
    pdf: bytes
    warnings: tuple[Message, ...]


def make_kit(order: KitOrder) -> Kit:
    order = checked(order)
    with DRAWING:
        return Kit(_pdf(order), tuple(_warnings(order)))


def kit_warnings(order: KitOrder) -> tuple[Message, ...]:
    """Returns a kit's warnings without drawing it."""
    with DRAWING:
        return tuple(_warnings(checked(order)))


def _warnings(order: KitOrder) -> Iterator[Message]:
    for text in dict.fromkeys((*order.names, *order.board.name, order.board.author, order.scorer_url or "")):
        if missing := missing_glyphs(text):
            yield message("printing.left_out", text=text, glyphs=" ".join(missing))
    if not pairs_among(order.board.squares("pine"), order.board.options):
        yield message("editor.problem_squares_apart", zone=message("terms.pine"))


def _pdf(order: KitOrder) -> bytes:
    width, height = PAPERS[order.paper]
    file = BytesIO()
    canvas = Canvas(
        file,
        pagesize=(width * mm, height * mm),
        invariant=True,
        initialFontName=font().fontName,  # type: ignore[arg-type]  # or reportlab names Helvetica, unembedded
        lang=order.languages[0],
    )
    pen = Pen(canvas, order.paper, order.languages, order.ink == "mono")
    for number, titles in enumerate(_drawn_pages(pen, order), 1):
        canvas.bookmarkPage(f"page{number}")
        canvas.addOutlineEntry(" · ".join(titles), f"page{number}")
        canvas.showPage()
    canvas.setTitle(" · ".join(pen.each("kit.title")))
    canvas.setAuthor("Farmster")
    canvas.setCreator("Farmster")
    canvas.setSubject(" · ".join(pen.each("kit.subject")))
    if order.paper == "a4":  # Letter's margin is 7.7 mm, and cheap inkjets cannot print the last 13 to 17
        canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("DisplayDocTitle", "true")
    canvas.save()
    return file.getvalue()


def _drawn_pages(pen: Pen, order: KitOrder) -> Iterator[list[str]]:
    """Draws one page at a time, and yields its titles."""
    for table in TABLES[: order.tables] if order.tables else (None,):
        at_table = pen.each("terms.table", table=table) if table else []
        for seat in range(1, order.players + 1) if "boards" in order.parts else ():
            draw_board(pen, order, seat, table)
            yield at_table + pen.each("kit.board_of", seat=seat)
        if "tracker" in order.parts:
            draw_tracker(pen, order, table)
            yield at_table + pen.each("terms.tracker")
    for lang in order.languages if "rules" in order.parts else ():
        yield from ([title] for title in drawn_rules(pen, lang, order))
