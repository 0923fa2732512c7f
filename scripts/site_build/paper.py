"""What the site holds ready-drawn: the kits, the rules and the home screen's icons."""

from io import BytesIO

from PIL import Image
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.generator.pen import Pen
from farmster.scanner.io.pdf import page_bitmap
from farmster.templates.built_in import built_in_board
from farmster.templates.geometry import FRAME, PAPERS, Rect

from .packages import Files

ICON_SIZES = (192, 512)


def kits(url: str | None) -> Files:
    order = KitOrder(built_in_board(), dice="written", scorer_url=url)  # as the welcome screen offers it
    made = {paper: make_kit(order._replace(paper=paper)).pdf for paper in PAPERS}
    made["rules"] = make_kit(order._replace(only="rules")).pdf
    return {f"kits/farmster-{name}.pdf": pdf for name, pdf in made.items()}


def icons() -> Files:
    file = BytesIO()
    width, height = PAPERS["a4"]
    canvas = Canvas(file, pagesize=(width * mm, height * mm))
    pen = Pen(canvas, "a4", ["en"], mono=False)
    pen.box(FRAME.grown(30), pen.tones().pale)
    side = height * 0.64  # launchers cut the corners off
    pen.picture("farmer", Rect(FRAME.centre[0] - side / 2, FRAME.centre[1] - side / 2, side, side))
    canvas.save()
    page = Image.fromarray(page_bitmap(file.getvalue(), 0, 1500).pixels())
    margin = (page.width - page.height) // 2
    square = page.crop((margin, 0, margin + page.height, page.height))
    return {f"icon-{size}.png": _png(square.resize((size, size), Image.Resampling.LANCZOS)) for size in ICON_SIZES}


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
