import re
import shlex
from pathlib import Path

import pytest

from farmster.app.cli.flags import build_parser
from farmster.templates.words import Words

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"), ROOT / "scanner" / "MODEL_CARD.md"])


def blocks(language):
    texts = (page.read_text(encoding="utf-8") for page in PAGES)
    return [block for text in texts for block in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


@pytest.mark.parametrize("example", blocks("python"), ids=lambda example: example.splitlines()[2][:30])
def test_the_python_examples_run(example, two_photos, capsys):
    exec(example, {})
    assert capsys.readouterr().out


def test_the_commands_are_ones_that_farmster_accepts():
    lines = [line for block in blocks("sh") for line in block.splitlines() if line.startswith("farmster ")]
    assert len(lines) > 15
    assert all(build_parser(Words("en")).parse_args(shlex.split(line, comments=True)[1:]).runs for line in lines)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
