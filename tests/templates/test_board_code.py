import pytest
from hypothesis import given, settings

from farmster.engine.messages import InputError
from farmster.templates.board_code import decode_board, encode_board
from farmster.templates.built_in import built_in_board
from support.kits import EVERY_HOUSE_RULE, HOUSE_RULES, LONG, SHORT, changed
from support.sheets import valid_boards

DEFAULT = built_in_board()


@settings(max_examples=25)
@given(valid_boards())
def test_a_board_travels_in_its_code(board):
    assert decode_board(encode_board(board)) == board


@pytest.mark.parametrize(
    ("board", "prefix"),
    [
        (built_in_board("kids"), b"FS1:"),
        (DEFAULT.with_rules(HOUSE_RULES), b"FS1:"),
        (DEFAULT.with_rules(EVERY_HOUSE_RULE), b"FS2:"),
        (DEFAULT.with_rules({"majority_points": 0}), b"FS2:"),
        (changed("default", rounds=4), b"FS2:"),
        (SHORT, b"FS2:"),
        (LONG, b"FS2:"),
        (LONG.with_rules({"tray": "any"}), b"FS2:"),
    ],
)
def test_a_code_has_the_lowest_format_that_holds_its_board(board, prefix):
    code = encode_board(board)
    assert code.startswith(prefix) and decode_board(code) == board


def test_no_damaged_code_of_format_2_gives_a_board():
    code = encode_board(SHORT)
    flipped = [
        code[:at] + bytes([code[at] ^ 1 << bit]) + code[at + 1 :] for at in range(4, len(code)) for bit in range(8)
    ]
    assert not any(map(decode_board, (*flipped, *(code[:end] for end in range(4, len(code))))))


def test_other_codes_are_ignored_and_later_ones_ask_for_an_update():
    assert not any(map(decode_board, (b"", b"https://example.org", b"FS1:", b"FS1:junk")))
    with pytest.raises(InputError) as refused:
        decode_board(b"FS3:anything")
    assert refused.value.code == "newer-version"
