"""Files as editors save them, and as people type them: read exactly, or refused with the line or the remedy."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from farmster.engine.board_file import parse_board
from farmster.engine.files import as_text
from farmster.engine.json_values import parse_json
from farmster.engine.messages import InputError
from farmster.templates.words import LANGUAGES, Words
from support.damage import damaged
from support.sheets import SMALL_TOML

GAME = '{\n"players": [\n{"name": "민지", "rounds": 5}\n]\n}'


def said(read, content):
    with pytest.raises(InputError) as caught:
        read(content)
    return " ".join(Words("en").explain(caught.value))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("name", ["민지", "햄찌네 농장", "똠방각하", "ㅋㅋ", "Bo"])
def test_text_is_read_as_editors_save_it(encoding, name):
    text = GAME.replace("민지", name).replace("\n", "\r\n")
    assert as_text(text.encode(encoding)) == text


@settings(max_examples=300)
@given(st.text(st.characters(categories=["L", "So"]), min_size=1, max_size=6))
def test_no_name_in_utf_8_is_garbled(name):
    text = GAME.replace("민지", name)
    assert as_text(text.encode()) == text


def test_another_encoding_is_refused_with_the_remedy():
    assert "UTF-8" in said(as_text, GAME.replace("민지", "José").encode("cp1252"))


@pytest.mark.parametrize("typed", ["“rounds”: 5", '"rounds": 05', '"rounds": 4²', '"rounds": 5,', '"rounds": 5 // all'])
def test_a_mistake_in_json_is_quoted(typed):
    message = said(parse_json, GAME.replace('"rounds": 5', typed))
    assert message.startswith("line 3:") and typed in message


def test_a_key_that_is_given_twice_is_refused():
    assert "rounds" in said(parse_json, GAME.replace("5", '5, "rounds": 4'))


@pytest.mark.parametrize(
    "typed", ["author = “Bo”", "rounds = 05", "rounds: 5", "format = 1", "a." * 31_000 + "a = 1"], ids=len
)
def test_a_mistake_in_toml_is_quoted(typed):
    message = said(parse_board, f"format = 1\n{typed}\n[pine]")
    assert message.startswith("line 2:") and typed[:10] in message


@settings(max_examples=300)
@given(damaged(GAME.encode()) | damaged(SMALL_TOML.encode()), st.sampled_from(LANGUAGES))
def test_damage_gives_a_reading_or_our_own_error(content, lang):
    for read in (parse_json, parse_board):
        try:
            result = read(text := as_text(content))
        except InputError as error:
            assert all(Words(lang).explain(error))
        else:
            assert result.cells if read is parse_board else result.raw == json.loads(text)


def test_an_empty_file_is_called_that():
    assert "is empty" in said(as_text, b" \r\n")
