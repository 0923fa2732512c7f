"""A board and its rule options as the bytes of the QR code on its sheets.

`FS1:` and then, deflated, the name in Korean, the name in English, the options and the four grids, one to a line.
An option is the digit of its place in `CHOICES`; a grid is its tokens without spaces, with `/` between rows.

A board that needs format 2 has `FS2:`, the CRC-32 of the rest in four bytes, and then, deflated, its options as digits
of `ALL_CHOICES`. Unless it is the default board, these lines follow: the two names, the rounds, the tray and the grids.
The tray is empty, or each zone's squares as digits, with `/` between zones.
"""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..engine.board_file import MAX_BOARD_BYTES, board_from_table, drawn_squares
from ..engine.messages import ErrorCode, InputError, refusal
from ..engine.options import ALL_CHOICES, CHOICES, Options
from ..engine.rules.board import ZONES, Board
from .built_in import built_in_board
from .layouts import kind_of_board
from .markers import Kind

Choices = Mapping[str, Sequence[str]]

_FIRST, _SECOND = b"FS1:", b"FS2:"
_RAW_DEFLATE = -15
_OPTIONS_IN_FORMAT_2 = 8  # any later option gets a digit only where it is set
_TOKEN = re.compile(r"A\d+(?:\+.)?|.")


def encode_board(board: Board) -> bytes:
    grids = ["/".join("".join(row) for row in zone.tokens) for zone in board.zones]
    if not board.needs_format_2:
        return _FIRST + _deflated([*board.name, _digits(board.options, CHOICES), *grids])
    lines = [_digits(board.options, ALL_CHOICES).rstrip("0").ljust(_OPTIONS_IN_FORMAT_2, "0")]
    if kind_of_board(board) is Kind.CUSTOM_BOARD:
        tray = "/".join("".join(map(str, sorted(squares))) for squares in board.tray or ())
        lines += [*board.name, str(board.rounds), tray, *grids]
    body = _deflated(lines)
    return _SECOND + _checksum(body) + body


def decode_board(code: bytes) -> Board | None:
    """Decodes a board's QR code, or returns None if these bytes are not one."""
    prefix, rest = code[:4], code[4:]
    if prefix not in (_FIRST, _SECOND) and re.match(rb"FS\d", prefix):
        raise refusal(ErrorCode.NEWER_VERSION, "errors.newer_sheet")
    try:
        if prefix == _FIRST:
            return _from_format_1(_inflated(rest))
        if prefix == _SECOND and rest[:4] == _checksum(rest[4:]):
            return _from_format_2(_inflated(rest[4:]))
    except (zlib.error, ValueError, IndexError, InputError):
        pass
    return None


def _from_format_1(lines: list[str]) -> Board:
    korean, english, options, *grids = lines
    return board_from_table({"name": {"ko": korean, "en": english}, "rules": _rules(options, CHOICES), **_zones(grids)})


def _from_format_2(lines: list[str]) -> Board:
    rules = _rules(lines[0].ljust(len(ALL_CHOICES), "0"), ALL_CHOICES)
    if len(lines) == 1:
        return replace(built_in_board(), options=Options().overridden(rules))
    _, korean, english, rounds, tray, *grids = lines
    table = {"format": 2, "name": {"ko": korean, "en": english}, "rounds": int(rounds), "rules": rules}
    if tray:
        drawn = (drawn_squares(frozenset(map(int, squares))) for squares in tray.split("/"))
        table["tray"] = dict(zip(ZONES, drawn, strict=True))
    return board_from_table({**table, **_zones(grids)})


def _digits(options: Options, choices: Choices) -> str:
    return "".join(str(values.index(getattr(options, name))) for name, values in choices.items())


def _rules(digits: str, choices: Choices) -> dict[str, str]:
    return {name: choices[name][int(digit)] for name, digit in zip(choices, digits, strict=True)}


def _zones(grids: Sequence[str]) -> dict[str, dict[str, str]]:
    spaced = (" ".join(_TOKEN.findall(grid)).replace("/", "\n") for grid in grids)
    return {zone: {"grid": grid} for zone, grid in zip(ZONES, spaced, strict=True)}


def _deflated(lines: Sequence[str]) -> bytes:
    return zlib.compress("\n".join(lines).encode(), 9, _RAW_DEFLATE)


def _inflated(body: bytes) -> list[str]:
    return zlib.decompressobj(_RAW_DEFLATE).decompress(body, MAX_BOARD_BYTES).decode().split("\n")


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4, "big")
