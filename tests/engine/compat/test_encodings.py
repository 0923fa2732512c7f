import pytest
from hypothesis import given
from hypothesis import strategies as st

from farmster.engine.compat.encodings import decode
from farmster.engine.json_values import JsonValue
from farmster.engine.messages import InputError
from farmster.templates.words import LANGUAGES, Words

WESTERN = [
    "Ángel",
    "José",
    "Zoë",
    "Conceição",
    "Jääskeläinen",
    "Þórður",
    "ÉMILE",
    "Größe",
    "Åsa O’Neil",
    "“Bo”",
    "à 2×3",
]
KOREAN = ["민지", "이", "현", "똠방", "A팀", "Alex님", "金민지", "햄스터 농장 ★", "ㅋㅋ", "“민지”", "김똠 B조"]


def in_a_file(name):
    return f'{{\n"name": "{name}"}}'


def complaint(data):
    with pytest.raises(InputError) as caught:
        decode(data)
    return Words("en").explain(caught.value)[0]


@pytest.mark.parametrize(("name", "encoding"), [*((n, "cp1252") for n in WESTERN), *((n, "cp949") for n in KOREAN)])
def test_a_name_saved_by_western_or_korean_windows_is_read_as_written(name, encoding):
    assert decode(in_a_file(name).encode(encoding)) == in_a_file(name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_unicode_in_every_form(encoding, line_end):
    text = in_a_file("민지 José 🐹")
    assert decode(text.replace("\n", line_end).encode(encoding)) == text


def test_what_reads_well_in_both_encodings_is_not_guessed():
    said = complaint(in_a_file("Án").encode("cp1252"))
    assert said.startswith("line 2: ") and '"햚"' in said and '"Án"' in said and "UTF-8" in said


def test_the_rest_of_the_file_settles_a_word_that_reads_both_ways():
    assert "Án" in decode(in_a_file("Án y José").encode("cp1252"))
    assert "햚" in decode(in_a_file("햚 민지").encode("cp949"))


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (in_a_file("José").encode("mac-roman"), "line 2: Some letters here are in an unknown encoding"),
        (in_a_file("Łukasz").encode("cp1250"), "unknown encoding"),
        ("민지 철수 영희 ".encode("cp949") + "Ángel".encode("cp1252"), "two mixed"),
        (in_a_file("민지").encode("utf-16")[:-1], "unknown encoding"),
        (b"{\\rtf1\\ansi format = 1}", "Make Plain Text"),
        (b"\n<!DOCTYPE html>", "web page"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "not a text file"),
        (b"\xef\xbb\xbf \r\n", "empty"),
    ],
)
def test_what_cannot_be_read_gets_its_cause(data, says):
    assert says in complaint(data)


def test_what_a_chat_app_adds_is_dropped_and_the_lines_stay():
    assert decode("```json\n\ufeff{\u200b\u00a0}\n```\n\x1a".encode()) == "\n{ }\n\n"


EVERYDAY_HANGUL = [
    bytes([first, second]).decode("cp949") for first in range(0xB0, 0xC9) for second in range(0xA1, 0xFF)
]


@given(st.lists(st.text(st.sampled_from(EVERYDAY_HANGUL), min_size=1, max_size=4), min_size=1, max_size=3))
def test_everyday_hangul_is_never_taken_for_western_text(words):
    data = in_a_file(" ".join(words)).encode("cp949")
    assert decode(data) in (data.decode("cp949"), data.decode("utf-8", "replace"))  # a few pairs are UTF-8 too


@given(st.binary(max_size=40), st.sampled_from(LANGUAGES))
def test_any_bytes_give_text_or_our_own_error(data, lang):
    try:
        assert decode(data).strip()
    except InputError as error:
        assert all(Words(lang).explain(error))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("2026-12-24T20:15:30+09:00", "2026-12-24T20:15:30+09:00"),
        ("2026-12-24", "2026-12-24"),
        ("2026-12", "2026-12"),
        ("20261224T2015", "2026-12-24T20:15:00"),
        ("2026. 1. 2.", "2026-01-02"),
        ("2026/12/24 8:15 pm", "2026-12-24T20:15:00"),
        ("2026-12-24 08:15 PM", "2026-12-24T20:15:00"),
        ("2026년 12월 24일 오후 8시 15분", "2026-12-24T20:15:00"),
        ("", None),
    ],
)
def test_a_date_is_kept_in_iso_8601(typed, kept):
    assert JsonValue(typed).moment() == kept


@pytest.mark.parametrize("typed", ["last tuesday", "01/02/2026", "2026-02-30", "2026-12-24T25:00"])
def test_what_is_no_date_or_may_be_two_is_kept_as_typed(typed):
    assert JsonValue(typed).moment() == typed


@pytest.mark.parametrize("typed", [True, [2026]])
def test_a_date_that_is_no_text_is_refused(typed):
    with pytest.raises(InputError) as caught:
        JsonValue(typed, "played_at").moment()
    assert Words("en").explain(caught.value)[0].startswith("played_at: Found ")
