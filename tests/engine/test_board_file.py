import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from farmster.engine.board_file import board_from_table, board_table, parse_board
from farmster.engine.files import as_text
from farmster.engine.messages import InputError
from farmster.templates.words import LANGUAGES, Words
from support.damage import damaged
from support.sheets import SMALL, SMALL_TOML, valid_boards


def problems(text):
    with pytest.raises(InputError) as caught:
        parse_board(text)
    return Words("en").explain(caught.value)


@pytest.mark.parametrize(
    "saved",
    [
        SMALL_TOML.encode("utf-8-sig"),
        SMALL_TOML.replace("\n", "\r\n").encode("cp949"),
        SMALL_TOML.encode("utf-16"),
        SMALL_TOML.replace("A2 .  .", "a2\t.  .").replace("H", "h").encode(),
        SMALL_TOML.replace("A2 .  .", "# the top\nA2 .  .   # an almond").replace(".  A3", ".  A3 // why?").encode(),
    ],
    ids=["byte-order mark", "cp949 and CRLF", "UTF-16", "lower case and tabs", "remarks inside a grid"],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert parse_board(as_text(saved)) == SMALL


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        (".  H  .\nW", ".  .  .\nW", 4, "no hamster"),
        ("A2 .  .\n.  H", "A2 -  .\n-  H", 6, "A1 cannot be reached"),
        ("W  .  -", "W  .", 8, "has 2 cells, but the others have 3"),
        (".  A3", "-  A3", 14, "hole at A2"),
        (".  P  A4", ".  -  A4", 20, "hole at B1"),
        (".  A1 -", ".  X1 -", 21, 'Unknown token "X1"'),
        (".  P  A4\n.  A1 -", ". " * 9, 20, "Keep it to 8"),
        ("format = 1", "fromat = 1", 1, 'Did you mean "format"'),
        ("[pine]", "[pine", 11, "not valid TOML"),
    ],
)
def test_each_problem_is_told_with_its_line(old, new, line, says):
    (problem,) = problems(SMALL_TOML.replace(old, new, 1))
    assert problem.startswith(f"line {line}: ") and says in problem


def test_every_problem_is_told_at_once():
    assert len(problems(SMALL_TOML.replace("H", ".") + '[rules]\ndiagonals = "maybe"')) == 3


def test_a_file_from_a_newer_version_asks_for_an_update():
    assert "Update Farmster" in problems(SMALL_TOML.replace("format = 1", "format = 3\nlake = 1"))[0]


@settings(max_examples=25)
@given(valid_boards())
def test_a_board_is_written_and_read_back(board):
    assert board_from_table(board_table(board)) == board


@settings(max_examples=300)
@given(damaged(SMALL_TOML.encode()), st.sampled_from(LANGUAGES))
def test_a_damaged_file_gives_a_board_or_our_own_error(content, lang):
    try:
        assert parse_board(as_text(content)).cells
    except InputError as error:
        assert all(Words(lang).explain(error))


TOP_ROW = '[tray]\npeanut = """\nx x x\n. . .\n. . .\n"""\n'


def test_format_2_holds_rounds_two_badges_and_a_tray():
    text = SMALL_TOML.replace("format = 1", "format = 2\nrounds = 6").replace("P  A4", "A7+C  w + a4") + TOP_ROW
    board = parse_board(text)
    assert [(board.almonds(cell), board.icon(cell)) for cell in board.zone("macadamia").cells[:3]] == [
        (0, None),
        (7, "C"),
        (4, "W"),
    ]
    assert (board.rounds, board.options.tray) == (6, "board")
    assert (board.squares("peanut"), len(board.squares("pine"))) == ({0, 1, 2}, 9)
    for each in (board, board.with_rules({"tray": "any"}), board.with_rules({"tray": "corners"})):
        assert board_from_table(board_table(each)) == each


def test_each_zone_has_the_corner_nearest_to_it():
    board = SMALL.with_rules({"tray": "corners"})
    corners = {zone.name: board.squares(zone.name) & {0, 2, 4, 6, 8} for zone in board.zones}
    assert corners == {"peanut": {0, 4}, "macadamia": {2, 4}, "pine": {4, 6}, "corn": {4, 8}}


@pytest.mark.parametrize(
    ("text", "lowest"),
    [
        (SMALL_TOML.replace("format = 1", "format = 2\nrounds = 5") + "[rules]\nmajority_points = 3", 1),
        (SMALL_TOML + '[rules]\ndiagonals = "yes"', 1),
        ("rounds = 3\n" + SMALL_TOML, 2),
        (SMALL_TOML.replace("A4", "A4+N"), 2),
        (SMALL_TOML + TOP_ROW + '[rules]\ntray = "any"', 2),
        (SMALL_TOML + "[rules]\nmajority_points = 0", 2),
        (SMALL_TOML + '[rules]\npairs = "touching"', 2),
    ],
)
def test_a_board_is_written_in_the_lowest_format_that_holds_it(text, lowest):
    table = board_table(parse_board(text))
    assert table["format"] == lowest
    assert (table.keys() == board_table(SMALL).keys() and len(table["rules"]) == 5) or lowest == 2


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("rounds = 7\n" + SMALL_TOML, 1, "from 3 to 6"),
        (SMALL_TOML.replace("A4", "P+N"), 20, 'Unknown token "P+N"'),
        (SMALL_TOML + TOP_ROW.replace("x x x", "x x"), 31, "three rows of three"),
        (SMALL_TOML + TOP_ROW.replace("peanut", "pine").replace("x x x", "x . ."), 31, "at least 2 squares"),
        (SMALL_TOML + TOP_ROW.replace("peanut", "peanuts"), 31, 'Did you mean "peanut"'),
        (SMALL_TOML + '[rules]\ntray = "board"', 31, "needs a [tray] section"),
        (SMALL_TOML + "[rules]\nmajority_points = 10", 31, "0, 1, 2"),
        ('tray = "corners"\n' + SMALL_TOML, 1, "under [rules]"),
        (TOP_ROW + SMALL_TOML.split("\n", 2)[2].replace("H", ".", 1), 8, "no hamster"),
    ],
)
def test_each_problem_of_format_2_is_told_with_its_line(text, line, says):
    (problem,) = problems(text)
    assert problem.startswith(f"line {line}: ") and says in problem


def test_a_key_of_thousands_of_parts_never_reaches_the_parser(monkeypatch):
    monkeypatch.delattr("tomllib.loads")
    assert problems("a." * 31_000 + "a = 1")[0].startswith("line 1: ")


@pytest.mark.parametrize("before", ["", "[rules]\n", "[corn]\n", "[tray]\n", "[name]\n"])
def test_thousands_of_unknown_keys_are_summed_up(before):
    told = problems(before + "".join(f"k{n}=1\n" for n in range(7900)))
    assert len(told) == 21 and "more problems" in told[-1]
