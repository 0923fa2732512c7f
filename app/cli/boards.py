"""`farmster print`, `layout`, `board new` and `board check`."""

import os
from argparse import Namespace
from collections.abc import Iterator

from ...engine.board_file import MAX_COLUMNS, MAX_ROWS, UNNAMED, drawn_grid, drawn_squares
from ...engine.files import write_whole
from ...engine.formats.schema import as_json
from ...engine.messages import ErrorCode, refusal
from ...engine.options import ALL_CHOICES, CHOICES, rule_settings
from ...engine.rules.board import CORNERS, ROUND_COUNTS, ZONES, Board, dice_rolled
from ...generator.order import KitOrder
from ...scanner.io.paths import readable_name
from ...templates.built_in import built_in_board
from ...templates.layouts import board_layout
from ...templates.words import Words
from .. import jobs
from ..outputs import Output, check_output, write_output
from . import VERIFIED
from .console import print_bytes, show, tell
from .outputs import check_outputs


def print_kit(flags: Namespace, words: Words) -> int:
    from ...generator.kit import make_kit

    check_output(flags.output, Output.KIT)
    board = jobs.board_with_rules(jobs.load_board(flags.board), rule_settings(flags.rule)).with_rounds(flags.rounds)
    names = [readable_name(name) for name in flags.names]
    order = KitOrder(board, flags.players, flags.lang, flags.paper, flags.ink, names, flags.dice)
    kit = make_kit(order._replace(tables=flags.tables, scorer_url=flags.scorer_url, only=flags.only))
    for warning in kit.warnings:
        tell(words.say(warning))
    write_output(flags.output, Output.KIT, kit.pdf)
    show(words("cli.printed", file=flags.output))
    show(words(f"cli.dice_{order.dice}", n=order.dice_needed, fewer=dice_rolled(order.players)))
    return VERIFIED


def layout(flags: Namespace, _words: Words) -> int:
    board = jobs.load_board(flags.board)
    print_bytes(as_json(jobs.page_layout(board, flags.sheet, flags.players, flags.paper, flags.dice, flags.rounds)))
    return VERIFIED


def new(flags: Namespace, words: Words) -> int:
    if os.path.lexists(flags.file):
        raise refusal(ErrorCode.USAGE, "errors.exists").in_file(str(flags.file))
    write_whole(flags.file, starter_file(words, built_in_board(flags.model)).encode())
    show(words("cli.board_made", file=flags.file))
    return VERIFIED


def check(flags: Namespace, words: Words) -> int:
    from ...generator.kit import kit_warnings, make_kit

    kind = Output.KIT if flags.preview and flags.preview.suffix.lower() == ".pdf" else Output.PICTURE
    check_outputs([(flags.preview, kind)])
    board = jobs.load_board(flags.file)
    assert board
    smallest = min(zone.cell_mm for zone in board_layout(board).zones.values())
    icons, almonds = sum(bool(board.icon(cell)) for cell in board.cells), sum(map(board.almonds, board.cells))
    counts = {"cells": len(board.cells), "icons": icons, "almonds": almonds}
    show(words("cli.board_ok", board=board.name, size=f"{smallest:g}", **counts))
    if board.tray and board.options.tray != "board":
        show(words("board.tray_overruled", value=board.options.tray))
    for warning in kit_warnings(KitOrder(board)):
        show(words.say(warning))
    if flags.preview:
        from ..views.pictures import page_png

        pdf = make_kit(KitOrder(board, 2, words.lang)).pdf
        write_output(flags.preview, kind, pdf if kind is Output.KIT else page_png(pdf))
        show(words("cli.saved", file=flags.preview))
    return VERIFIED


def starter_file(words: Words, model: Board) -> str:
    """Returns a commented board file to start from. It is format 1, with what format 2 adds commented out."""
    left, right = MAX_ROWS.values()
    lines = [*_comment(words("starter.introduction", columns=MAX_COLUMNS, left=left, right=right)), "", "format = 1"]
    lines += [f'name = {{ ko = "{UNNAMED.ko}", en = "{UNNAMED.en}" }}', ""]
    lines += _comment(words("starter.author"), 'author = ""', "")
    lines += _comment(words("starter.rounds", low=ROUND_COUNTS[0], high=ROUND_COUNTS[-1]), f"rounds = {model.rounds}")
    for zone in model.zones:
        lines += [
            "",
            *_comment(words(f"starter.{zone.name}")),
            f"[{zone.name}]",
            'grid = """',
            drawn_grid(zone.tokens),
            '"""',
        ]
    lines += ["", *_comment(words("starter.rules")), "[rules]", *_options(words, model)]
    corners = (f'{zone} = """\n{drawn_squares(squares)}\n"""' for zone, squares in zip(ZONES, CORNERS, strict=True))
    lines += ["", *_comment(words("starter.tray"), "[tray]", *corners)]
    return "\n".join(lines) + "\n"


def _comment(*texts: str) -> list[str]:
    return [f"# {line}".rstrip() for text in texts for line in text.split("\n")]


def _options(words: Words, model: Board) -> Iterator[str]:
    for option, choices in ALL_CHOICES.items():
        meanings = "; ".join(f'"{choice}": {words(f"options.{option}_{choice}")}' for choice in choices)
        is_a_number = choices[0].isdecimal()
        yield f"# {words(f'options.{option}')}. {f'{min(choices)}-{max(choices)}' if is_a_number else meanings}"
        value = getattr(model.options, option)
        setting = f"{option} = {value}" if is_a_number else f'{option} = "{value}"'
        yield setting if option in CHOICES else f"# {setting}"
