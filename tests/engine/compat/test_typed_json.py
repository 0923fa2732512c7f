import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from farmster.engine.json_values import parse_json
from farmster.engine.messages import InputError
from farmster.templates.words import LANGUAGES, Words
from support.damage import damaged

TEXT = '{\n"name": "Bob’s “big” farm // 1",\n"corn": [5, null, -1],\n"done": true\n}'


def read(text):
    return parse_json(text.encode()).raw


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"corn"', "“corn”"),
        ('"corn"', '"corn”'),
        ('"corn"', "'corn'"),
        ('"corn"', "corn"),
        ('"Bob’s “big” farm // 1"', "“Bob’s “big” farm // 1”"),
        ('"Bob’s “big” farm // 1"', "‘Bob’s “big” farm // 1’"),
        ("-1]", "-1,]"),
        ("true", "True,"),
        ("null", "None"),
        ("5", "５"),
        ("5", "05"),
        ("5", "+5"),
        ("-1", "−1"),
        (": [5, ", "： ［5，"),
        ("],", '], // it\'s "five"'),
        ("{", "# Sunday\n{ /* two\nlines */"),
        ("}", "};"),
    ],
)
def test_what_has_one_meaning_is_taken(old, new):
    assert old in TEXT and read(TEXT.replace(old, new)) == json.loads(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ("],", "]", 4, 'A comma is missing before "done"'),
        ("5, null", "5 null", 3, "A comma is missing before null"),
        ("null", "", 3, "Write null for an empty place"),
        ("null", "-", 3, "- is not a number"),
        ("true", "민지", 4, "민지 is not a number. Put text in quotes"),
        ('"corn":', '"corn"', 3, 'A colon is missing after "corn"'),
        ("],", "],,", 3, "A key is missing"),
        ("-1]", "-1", 4, "The [ on line 3 is still open"),
        ("-1]", "-1}", 3, "Close it with ]"),
        ("\n}", "", 4, "The { on line 1 is still open"),
        ("\n}", "}\n{}", 5, "More follows the last bracket"),
        ('"done"', '"done', 4, "A quote is not closed"),
        ('"name"', '"name', 2, "A quote is not closed"),
        ("farm", "C:\\Users", 2, "backslash"),
        ("],", "], /* five", 3, "comment is never closed"),
    ],
)
def test_any_other_mistake_is_named_with_its_line(old, new, line, says):
    with pytest.raises(InputError) as caught:
        read(TEXT.replace(old, new))
    (said,) = Words("en").explain(caught.value)
    assert f"(line {line}, " in said and says in said


plain = st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9).map(lambda x: round(x, 3))
texts = st.text("ab민 ,:/#*[}'\"“”’\\\n", max_size=6)
values = st.recursive(plain | texts, lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=10)


@given(values, st.sampled_from([None, 1]))
def test_a_comment_changes_nothing_that_strict_json_says(value, indent):
    assert read("// typed\n" + json.dumps([value], indent=indent, ensure_ascii=False)) == [value]


@settings(max_examples=300)
@given(damaged(f"// typed\n{TEXT}".encode()), st.sampled_from(LANGUAGES))
def test_damage_gives_a_value_or_our_own_error(content, lang):
    try:
        json.dumps(parse_json(content).raw)
    except InputError as error:
        assert all(Words(lang).explain(error))


@pytest.mark.parametrize(
    "text",
    ["[" * 10**5, "[" + "0," * 10**5 + "]", "//\n" + "[" * 10**5, "[" + "“" * 10**5, "[0" + "9" * 10**5 + "]"],
    ids=len,
)
def test_a_file_made_to_stall_is_refused(text):
    with pytest.raises(InputError):
        read(text)
