"""The designer's own board, from a drawing to a score, with no terminal and no server."""

from playwright.sync_api import expect

from farmster.engine.board_file import parse_board
from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.score import scores
from farmster.scanner.simulation.paper import filled, printed_page
from farmster.templates.layouts import board_layout
from support import photos
from support.browser import choose, phone
from support.browser_editor import answer, draw
from support.programs import needs
from support.site import PATIENCE_MS, downloaded, has_started, result, totals

pytestmark = needs("chromium")


def test_a_board_of_another_shape_is_drawn_printed_played_and_scored_in_a_fresh_browser(browser, host):
    with phone(browser, f"{host.url}#/print?board=kids", lang="ko") as page:
        has_started(page)
        page.click("#edit-board")
        draw(page, "cell", "peanut_clear", "peanut_0_0", "peanut_0_1", "peanut_0_2", "peanut_1_2", "peanut_2_1")
        expect(page.locator("#peanut-problems")).to_contain_text("햄스터가 없어요")
        draw(page, "hamster", "peanut_1_1")
        draw(page, "corn", "peanut_0_0")
        draw(page, "almond", "peanut_2_1", "corn_1_6")
        answer(page, "pine_dice", "pair")
        page.select_option("#rounds", "3")
        page.fill("#name_ko", "진짜 농장")
        page.fill("#author", "김햄찌")
        board = parse_board(text := downloaded(page, "#download-board").decode())
        page.click("#save-board")
        expect(page.locator("#board option:checked")).to_contain_text("진짜 농장", timeout=PATIENCE_MS)
        page.select_option("#players", "2")
        pdf = downloaded(page, "#pdf")
        as_notepad_saves = text.replace("진짜 농장", "할머니 농장").encode("cp949")
        page.set_input_files("#board-file", {"name": "b.toml", "mimeType": "", "buffer": as_notepad_saves})
        expect(page.locator("#board option:checked")).to_contain_text("할머니 농장", timeout=PATIENCE_MS)
    assert board.zone("peanut").tokens == (("C", ".", "."), ("-", "H", "."), ("-", "A1", "-"))

    game, boxes = seeded_game(board, 2, 3, "greedy"), board_layout(board, 2).boxes
    pages = (
        filled(printed_page(pdf, index, 8), boxes, sheet.values, photos.neat_hand(index), photos.rng(index))
        for index, sheet in enumerate(game.sheets)
    )
    with phone(browser, host.url) as page:
        choose(page, *(photos.shoot(each, size=(2400, 1800)) for each in pages))
        scored = result(page)
    assert totals(scored) == {seat: score.total for seat, score in scores(game).items()}
    assert (scored["board"]["name"]["ko"], scored["rules"]["pine_dice"]) == ("진짜 농장", "pair")
    assert [player["violations"] for player in scored["players"]] == [[], []]
