import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from farmster.engine.compat.typed_toml import read_toml
from farmster.engine.messages import InputError
from farmster.templates.words import LANGUAGES, Words
from support.damage import damaged

TEXT = '''rounds = 5
name = { ko = "농장 #1", en = "Bob’s “big” farm // 1" }
[pine]
grid = """
. A05
"""
[corn]
grid = """
H .
"""
[rules]
diagonals = "yes"
'''


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"yes"', "“yes”"),
        ('"yes"', '"yes”'),
        ('"yes"', "‘yes’"),
        ('"yes"', "yes"),
        ('"yes"', "yes # or no"),
        ('"yes"', '"yes",'),
        ('"yes"', '"yes" // it\'s "on"'),
        ('= """\n. A05\n"""', "= “””\n. A05\n“””"),
        ('" }', '", }'),
        ("= 5", "= 05"),
        ("= 5", "＝ ５"),
        ("= 5", "= 5;"),
        (" = 5", ": 5"),
        ("ko =", "ko:"),
        ("[pine]", "［pine］"),
        ("[pine]", "// the forest\n; old style\n/* two\nlines */\n[pine]"),
    ],
)
def test_what_has_one_meaning_is_taken_and_no_line_moves(old, new):
    typed = TEXT.replace(old, new)
    table, understood = read_toml(typed.encode())
    assert typed != TEXT and table == tomllib.loads(TEXT) and understood.count("\n") == typed.count("\n")


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ("[corn]", "[pine]", 7, "appears twice"),
        ("rounds = 5", "rounds = 5\nrounds = 6", 2, "appears twice"),
        ("[corn]", "[corn", 7, "Close it with ]"),
        ('A05\n"""', "A05", 4, '""" here is never closed'),
        ('H .\n"""', "H .", 8, '""" here is never closed'),
        ('"yes"', '"yes', 12, "A quote is not closed"),
        ('"yes"', '"yes" pine_gaps = "no"', 12, "one setting a line"),
        ('"yes"', "", 12, "value after = is missing"),
        ('#1",', '#1"', 2, "comma is missing"),
        ("농장", "a\\qb", 2, "backslash"),
        ("[rules]", "my own rules\n[rules]", 11, "# before a remark"),
        ("rounds", "a." * 31_000 + "a", 1, "far more parts"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_any_other_mistake_is_named_with_its_line(old, new, line, says):
    with pytest.raises(InputError) as caught:
        read_toml(TEXT.replace(old, new).encode())
    (said,) = Words("en").explain(caught.value)
    assert said.startswith(f"line {line}: ") and says in said


@settings(max_examples=400)
@given(damaged(f"// typed\n{TEXT}".encode()), st.sampled_from(LANGUAGES))
def test_damage_gives_a_table_or_our_own_error(content, lang):
    try:
        table, understood = read_toml(content)
    except InputError as error:
        assert all(Words(lang).explain(error))
    else:
        assert table == tomllib.loads(understood)


def test_an_unquoted_value_is_kept_to_the_letter_or_refused():
    assert read_toml("name = ㅋㅋ".encode()).table == {"name": "ㅋㅋ"}
    assert read_toml("rounds = 4²".encode()).table != {"rounds": 42}
    with pytest.raises(InputError):
        read_toml(b"name = Farm #2")
