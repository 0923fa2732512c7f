"""Whether a board's QR code is read wherever its markers are: `python -m benchmarks.board_codes`."""

from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
import zxingcpp

from farmster.engine.messages import InputError
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner.io.formats import CLOSE_PX
from farmster.scanner.io.load import photos_in
from farmster.scanner.io.sources import PhotoFile
from farmster.scanner.locate.printed_board import what_is_printed
from farmster.scanner.locate.warp import Warp, flatten
from farmster.scanner.pipeline import fit_to_read, load_and_find
from farmster.scanner.simulation.camera import as_jpeg
from farmster.scanner.simulation.paper import printed_page
from farmster.templates.built_in import built_in_board
from farmster.templates.layouts import CODES

from .conditions import CONDITIONS, Condition, shot_with
from .tally import print_table

_ORDERS = (
    KitOrder(built_in_board("expert"), 2),
    KitOrder(replace(built_in_board("expert"), rounds=6), 2, dice="written", tables=1),
    KitOrder(built_in_board("kids"), 2, ink="mono", tables=1),
    KitOrder(built_in_board().with_rules({"diagonals": "yes"}), 2, dice="written"),
)
_CONDITIONS: dict[str, Condition] = {
    **CONDITIONS,
    "blur near the limit": lambda page, rng: as_jpeg(shot_with(page, rng, blur_px=4.2)),
}
_COLUMNS = ("photos", "sheet found", "code read", "by zxing alone", "wrong board or table")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=2, help="of each of four kits, in each condition")
    parser.add_argument("--only", nargs="+", choices=_CONDITIONS, default=list(_CONDITIONS), metavar="CONDITION")
    arguments = parser.parse_args()
    counts = {name: Counter[str]() for name in arguments.only}
    for kit, order in enumerate(_ORDERS):
        page = printed_page(make_kit(order).pdf, 0)
        for name, counted in counts.items():
            for seed in range(arguments.photos):
                rng = np.random.default_rng([kit, list(_CONDITIONS).index(name), seed])
                counted.update(_trial(order, _CONDITIONS[name](page, rng)))
    counts["all"] = sum(counts.values(), Counter())
    print_table(
        ("condition", *_COLUMNS), ([name, *(each[column] for column in _COLUMNS)] for name, each in counts.items())
    )


def _trial(order: KitOrder, picture: bytes) -> list[str]:
    """The columns that this photo counts in."""
    given, found, read, plainly, wrong = _COLUMNS
    photo, counted = photos_in(PhotoFile("photo", picture))[0], [given]
    try:
        grey, (located, *_) = load_and_find(photo)
        printout, _ = fit_to_read(grey, located)
        counted.append(found)
        warp = Warp.through(located.homography(), located.on_paper, located.in_picture)
        counted += [plainly] * bool(zxingcpp.read_barcodes(flatten(grey, warp, CODES[order.layout].grown(4), 12)))
        printed = what_is_printed(printout, grey, warp, partial(photo.pixels, CLOSE_PX)).board
    except InputError:
        return counted
    if printed and printed.options_are_known:
        counted.append(read if (printed.board, printout.table) == (order.board, order.tables) else wrong)
    return counted


if __name__ == "__main__":
    main()
