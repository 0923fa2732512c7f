import re
from pathlib import Path

import pytest

import farmster
from farmster.templates.words import WORDING_FOLDER, Words, catalogue

TOPICS = sorted({file.stem for file in WORDING_FOLDER.glob("*/*.toml")})


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


@pytest.mark.parametrize("topic", TOPICS)
def test_both_languages_have_the_same_keys_and_placeholders(topic):
    english, korean = catalogue("en", topic), catalogue("ko", topic)
    assert {key: placeholders(text) for key, text in english.items()} == {
        key: placeholders(text) for key, text in korean.items()
    }


def test_no_particle_that_depends_on_pronunciation_follows_a_placeholder():
    texts = (text for topic in TOPICS for text in catalogue("ko", topic).values())
    # {where} always ends in 칸.
    assert [text for text in texts if re.search(r"(?<!\{where)\}(이|가|을|를|은|는|와|과|으로|로)\b", text)] == []


def test_every_key_that_the_source_spells_out_exists():
    root = Path(farmster.__file__).parent
    files = (
        file for part in ("app", "engine", "generator", "scanner", "templates") for file in (root / part).rglob("*")
    )
    text = "".join(file.read_text(encoding="utf-8") for file in files if file.suffix in (".py", ".html"))
    used = re.findall(
        rf'\b(?:t|words|words\(\)|message|each|refusal)\((?:"[\w-]+", )?["\']({"|".join(TOPICS)})\.(\w*[^_\W])["\']',
        text,
    )
    assert len(used) > 200
    assert [(topic, key) for topic, key in used if key not in catalogue("en", topic)] == []


def test_english_counts_agree():
    assert [Words("en")("verdict.sheets", n=n) for n in (1, 2)] == ["1 board was scored.", "2 boards were scored."]
