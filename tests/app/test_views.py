import csv
import re
from base64 import b64decode
from dataclasses import replace
from io import StringIO
from itertools import combinations

import pytest
from PIL import Image
from pypdfium2 import PdfDocument
from rich.cells import cell_len

from farmster.app.views import highlights, sentences, terminal
from farmster.app.views.breakdown import score_lines
from farmster.app.views.html import report_html
from farmster.app.views.pictures import result_pdf, result_png
from farmster.app.views.spreadsheet import verdict_csv
from farmster.engine.board_file import parse_board
from farmster.engine.messages import message
from farmster.engine.rules.board import SEATS
from farmster.engine.rules.boxes import SCORE_PARTS, TrackerDie
from farmster.engine.rules.game import Choice, Question, Topic
from farmster.engine.rules.sheet import Doubt, Origin, Reason, claim_boxes
from farmster.engine.verdict.referee import referee
from farmster.templates.layouts import tracker_boxes
from farmster.templates.words import Words
from support import photos
from support.programs import farmster
from support.sheets import SMALL_TOML, box, game, sheet

EN, KO = Words("en"), Words("ko")
ANA, BO = sheet(1, peanut="1 2", name="Ana"), sheet(2, peanut=". 2")


@pytest.mark.parametrize(
    ("sheets", "says"),
    [
        ((ANA, BO), "Ana wins with 4 points"),
        ((ANA, replace(ANA, seat=2, name=None)), "Ana, Player 2 share the win"),
        ((ANA, sheet(2, peanut=". 9")), "but the result is not final"),
        (
            (ANA, replace(BO, doubts=(Doubt(box("peanut.0.1"), 2, 0.5, (3,), Reason.UNCLEAR),))),
            "but the result is not final",
        ),
        (
            (ANA.with_values({box("round.2"): 1}), BO.with_values({box("round.2"): 1})),
            "Ana leads with 4 points after 2 rounds",
        ),
        ((ANA,), "No winner yet"),
    ],
)
def test_the_headline_says_how_far_the_result_can_be_trusted(sheets, says):
    assert says in sentences.headline(EN, referee(game(*sheets)))


def test_a_name_stays_text_everywhere(capsys):
    names = ["=1+1", "<b>", "[red]:cat:", "@SUM(A1)"]
    verdict = referee(game(*(sheet(seat, name=name, peanut="1") for seat, name in enumerate(names, 1))))
    table = verdict_csv(KO, verdict)
    assert table.startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(StringIO(table.decode("utf-8-sig")))
    assert [row["name"] for row in rows] == ["'=1+1", "<b>", "[red]:cat:", "'@SUM(A1)"]
    assert ">&lt;b&gt;</bdi>" in report_html(EN, verdict, {}).decode()
    print(*terminal.verdict_lines(EN, verdict), sep="\n")
    assert ", ".join(names) in capsys.readouterr().out


def test_korean_columns_line_up(capsys):
    print(*terminal.verdict_lines(KO, referee(game(replace(ANA, name="김민지"), replace(BO, name="Bo")))), sep="\n")
    rows = [line for line in capsys.readouterr().out.splitlines() if "확인 완료" in line]
    assert len(rows) == 2 and len({cell_len(row.partition("확인 완료")[0]) for row in rows}) == 1


def test_the_report_stands_alone_with_the_evidence_and_without_the_photos_metadata(two_photos, here):
    exif = Image.Exif()
    exif[0x010F] = "SecretPhone"
    exif.get_ifd(0x8825)[2] = (37.0, 33.0, 59.0)
    (two_photos / "1.jpg").write_bytes(
        photos.saved_as(photos.opened(photos.photo_with_a_doubt()[0]), "JPEG", exif=exif)
    )
    assert farmster("scan", two_photos, "--report", "report.html").status == 1
    page = (here / "report.html").read_text(encoding="utf-8")
    pictures = [b64decode(data) for data in re.findall(r"data:image/jpeg;base64,([^\"]+)", page)]
    assert len(pictures) == 2 and not any(photos.opened(each).getexif() or b"SecretPhone" in each for each in pictures)
    assert all(address.startswith(("#", "data:")) for address in re.findall(r'(?:href|src)="([^"]*)', page))
    assert page.count('<svg class="crop"') == 1 and "does not show these well" in page and "Corn majorities" in page


@pytest.mark.parametrize("words", [EN, KO], ids=["en", "ko"])
def test_the_picture_to_share_has_room_for_the_longest_names(words):
    names = [("가나다라마바사아자차" * 4)[:39] + last for last in "파하거너"]
    verdict = referee(
        replace(game(*(sheet(seat, name=names[seat - 1], peanut="9 9") for seat in SEATS)), title="W" * 80)
    )
    page = PdfDocument(result_pdf(words, verdict))[0]
    text = page.get_textpage()
    assert all(name in "".join(text.get_text_range().split()) for name in (*names, "W" * 80))
    boxes = [text.get_rect(index) for index in range(text.count_rects())]
    assert all(left >= 0 and right <= page.get_width() for left, _, right, _ in boxes)
    overlapping = [
        (a, b) for a, b in combinations(boxes, 2) if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
    ]
    assert overlapping == [] and photos.opened(result_png(words, verdict)).width == 1400


@pytest.mark.parametrize("words", [EN, KO], ids=["en", "ko"])
def test_the_picture_and_the_report_break_a_score_into_the_papers_five_lines(words):
    verdict = referee(replace(game(ANA, BO), table=3, played_at="2026-03-01T19:00"))
    picture = " ".join(PdfDocument(result_pdf(words, verdict))[0].get_textpage().get_text_range().split())
    report = report_html(words, verdict, {}).decode()
    pad = report.partition('id="score-pad"')[2].partition("</table>")[0]
    for view in (picture, pad):
        assert all(words(f"terms.part_{part}") in view for part in SCORE_PARTS)
    assert "2 2 0 0 4" in picture and re.findall(r"</th><td>(\d+)", pad) == ["2", "2", "0", "0", "4"]
    assert f"2026-03-01 19:00 · {words('terms.table', table=3)}" in report


def test_each_line_of_a_score_is_the_sum_of_its_cells_and_a_wrong_own_sum_names_its_line():
    first, *others = photos.FOUR.sheets
    true = referee(photos.FOUR).players[0].score
    first = first.with_values(claim_boxes("corn", true.corn + 1) | claim_boxes("peanut", true.peanut))
    verdict = referee(replace(photos.FOUR, sheets=(first, *others)))
    for player in verdict.players:
        almonds, peanut, corn, majority, total = lines = list(score_lines(verdict, player))
        for line in (almonds, majority):
            assert sum(int(label or 0) for label in line.cells.values()) == line.points
        assert (len(peanut.cells), len(corn.cells)) == (peanut.points, corn.points)
        assert [sum(map(int, each.working.split(" + "))) for each in (almonds, total)] == [almonds.points, total.points]
        wrong = {line.part: line.own_sum for line in lines if line.own_sum is not None}
        assert wrong == ({"corn": true.corn + 1} if player.sheet.seat == 1 else {})


def test_many_cells_that_break_one_rule_make_one_message(capsys):
    for view in every_view(referee(game(sheet(1, macadamia="9 8 7"), BO)), capsys):
        assert view.count("is smaller than") == 1 and "The same goes for C1." in view and "1 broken rule" in view


def every_view(verdict, capsys):
    print(*terminal.verdict_lines(EN, verdict), sep="\n")
    return " ".join(capsys.readouterr().out.split()), report_html(EN, verdict, {}).decode()


def test_a_check_is_named_once_and_an_unsure_box_is_only_mentioned(capsys):
    column = tuple(Doubt(box(f"pine.{row}.0"), 7, 0.6, (9,), Reason.UNCLEAR, question=1) for row in (1, 2))
    unsure = (Doubt(box("peanut.0.1"), 2, 0.9, (3,), Reason.UNCLEAR),)
    verdict = referee(game(sheet(1, pine=". / 7 / 7", doubts=column), replace(BO, unsure=unsure)))
    for view in every_view(verdict, capsys):
        assert view.count("Compare with the paper: Pine forest A2, A3.") == 1
        assert "1 board needs a check" in view
        assert "Not quite sure of Peanut field B1" in view and "Verified" in view
    assert view.count('<g class="unsure">') == 1 and view.count('<g class="doubt">') == 2


def test_views_show_six_rounds_both_badges_and_the_majority_points(capsys):
    board = parse_board(SMALL_TOML.replace("format = 1", "format = 2\nrounds = 6").replace("A4", "A4+C"))
    verdict = referee(
        replace(
            game(sheet(1, corn=". 3", rounds=5), sheet(2, peanut=". 2", rounds=5), majority_points="5"), board=board
        )
    )
    for view in every_view(verdict, capsys):
        assert "(+5)" in view and "(+3)" not in view and "5 of 6 rounds" in view
    drawn = view.partition('id="paper-1"')[2].partition("</svg>")[0]
    assert ">6</text>" in drawn and drawn.count("#art-corn") == 1 and drawn.count("#art-almond") == 5


def test_an_open_table_question_is_said_wherever_the_result_is(capsys):
    question = Question(Topic.EVERYONE, message("table.everyone", n=2), (Choice.CONFIRM,))
    for view in every_view(referee(replace(game(ANA, BO), questions=(question,))), capsys):
        assert "Is that everyone?" in view and "Ana leads" in view and "Nothing is in doubt" not in view


@pytest.mark.parametrize("rounds", [3, 5, 6])
def test_a_die_is_shown_from_its_own_place_on_a_tracker_of_another_kit(rounds):
    table = replace(game(ANA, BO), tracker=Origin(printed=2, rounds=rounds))
    shown = highlights.on_tracker(table, BO)
    assert shown[box("dice.3.4")] == tracker_boxes(2, rounds)[TrackerDie(3, 4, 2)]
    assert max(die.round for die in shown) == min(rounds, table.board.rounds)
