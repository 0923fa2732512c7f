"""The engine checks every picture in the rules."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise, product

import pytest

from farmster.engine.options import ALL_CHOICES, CHOICES, Options
from farmster.engine.rules.board import ICON_ZONES
from farmster.engine.rules.boxes import CORN_HEADER, dice_log
from farmster.engine.rules.dice_audit import audit_dice
from farmster.engine.rules.score import score_alone
from farmster.engine.rules.sheet import Sheet
from farmster.engine.rules.zones import allowed_numbers, check_placement, check_zone
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.generator.rulebook.lessons import first_round
from farmster.generator.rulebook.pages import chain
from farmster.generator.rulebook.zones import examples
from farmster.templates.built_in import built_in_board
from farmster.templates.words import Words
from support.kits import LONG, SHORT, changed, page_texts

VARIED = ("pine_dice", "diagonals", "corn_match", "pine_gaps", "tray", "pairs")
SETTINGS = [Options(**dict(zip(VARIED, values, strict=True))) for values in product(*map(ALL_CHOICES.get, VARIED))]


def with_icons(icons):
    field, forest = {"grid": f"H . {icons}"}, {"grid": "."}
    return changed("kids", peanut=field, pine=forest, macadamia=forest, corn=field)


def as_sheet(numbers, thick_boxes, dice=()):
    boxes = (zip(CORN_HEADER, thick_boxes, strict=False), zip(dice_log(1)[0], dice, strict=False))
    return Sheet(1, values={**numbers, **dict(boxes[0]), **dict(boxes[1])})


@pytest.mark.parametrize("zone", ["peanut", "pine", "macadamia", "corn"])
def test_a_pictured_move_is_right_or_wrong_as_it_says_under_any_options(zone):
    for options in SETTINGS:
        for example in examples(zone, options):
            before = {cell: number for cell, number in example.numbers.items() if cell != example.newest}
            faults = check_zone(example.zone, as_sheet(example.numbers, example.thick_boxes), options)
            assert not check_zone(example.zone, as_sheet(before, dict.fromkeys(before.values())), options)
            assert example.is_right == (not faults)


@pytest.mark.parametrize("board", [LONG, replace(SHORT, tray=LONG.tray)], ids=["adults", "children"])
def test_the_first_round_is_legal_move_by_move_and_wastes_nothing_under_any_options(board):
    for options in SETTINGS:
        farm, _, players = first_round(replace(board, options=options))
        for player in players.values():
            for done in range(1, len(player.moves) + 1):
                so_far = player._replace(moves=player.moves[:done])
                assert not check_placement(farm, as_sheet(so_far.numbers, so_far.thick_boxes), options)
            assert audit_dice(farm, as_sheet(player.numbers, player.thick_boxes, player.tray), options, 1) == (
                (),
                "passed",
            )
            spent = Counter(die for move in player.moves for die in move.dice)
            assert spent == Counter(player.tray[place] for place in player.spent)
            assert len(player.spent) == 9 or options.tray == "board"
            assert not farm.icon(player.moves[-1].cell)
            for before, move in pairwise(player.moves):
                gives = ICON_ZONES.get(farm.icon(before.cell), ())
                assert not gives if move.dice else move.cell.zone in gives


@pytest.mark.parametrize(("name", "totals"), [("default", [11, 10]), ("kids", [10, 12])])
def test_each_player_of_the_first_round_reaches_the_best_almond(name, totals):
    farm, _, players = first_round(built_in_board(name))
    assert all(max(farm.cells, key=farm.almonds) in player.numbers for player in players.values())
    assert [score_alone(farm, as_sheet(player.numbers, ())).total for player in players.values()] == totals


def test_the_first_round_is_drafted_by_the_rules():
    _, rolls, players = first_round(built_in_board())
    assert ["".join(str(seat) for seat, _ in roll.picks) for roll in rolls] == ["1221", "2112", "1221", "2112", "12"]
    assert all(len(roll.picks) + len(roll.left_over) == 5 for roll in rolls)
    for seat, player in players.items():
        assert [die for roll in rolls for taker, die in roll.picks if taker == seat] == player.tray


def test_a_tray_too_tight_for_the_whole_example_gets_a_legal_part_of_it():
    tight = replace(LONG, tray=tuple(map(frozenset, ((0,), (1, 2), (3,), (4,)))))
    farm, _, players = first_round(tight)
    for player in players.values():
        assert player.moves and len(player.tray) == 9
        assert not audit_dice(
            farm, as_sheet(player.numbers, player.thick_boxes, player.tray), farm.options, 1
        ).violations


def test_each_link_of_the_pictured_chain_goes_to_its_icons_zone():
    for icons in (each for count in range(1, 6) for each in combinations("PNMCW", count)):
        for (_, icon, _), (zone, _, number) in pairwise(chain(icons)):
            assert icon in icons and zone in ICON_ZONES[icon] and number in allowed_numbers(zone, Options())


@pytest.mark.parametrize(
    ("lang", "taught", "untaught"),
    [
        (
            "ko",
            ["그 작물의 구역에 숫자 1개", "새로 뽑아", "빈칸 아무 데나", "쳇바퀴를 얻은 구역에 적어도 됩니다"],
            ["그 구역에 보너스", "신중하게", "드래프트", "회차"],
        ),
        (
            "en",
            ["in that crop's zone", "fresh dice", "any free square", "Nobody takes the die left over"],
            ["in that zone", "carefully"],
        ),
    ],
)
def test_a_free_number_goes_to_the_crops_zone_and_one_footnote_leads_to_our_rulings(lang, taught, untaught):
    pages = page_texts(make_kit(KitOrder(built_in_board(), 2, lang)).pdf)
    board, rules = pages[0], pages[3]
    assert taught[0] in board and all(phrase in rules for phrase in taught)
    assert not any(phrase in page for phrase in untaught for page in pages)
    assert [page.count("*") for page in pages[3:]] == [2, 1]


@pytest.mark.parametrize("icons", ["", "W", "P", "M", "N C", "A3", "M W A1"])
def test_the_first_round_has_only_the_boards_icons_and_stays_legal(icons):
    board = with_icons(icons)
    farm, _, players = first_round(board)
    assert set(farm.icons) <= set(board.icons) and farm.has_almonds == ("A" in icons)
    for player in players.values():
        sheet = as_sheet(player.numbers, player.thick_boxes, player.tray)
        assert (
            not check_placement(farm, sheet, farm.options) and not audit_dice(farm, sheet, farm.options, 1).violations
        )
    assert make_kit(KitOrder(board, 2)).pdf


def test_the_kids_kit_teaches_the_wheel_and_no_crop_icon():
    text = " ".join(page_texts(make_kit(KitOrder(SHORT, 2, "en")).pdf))
    assert "1 free number in any zone" in text and "on a wheel icon" in text
    assert not any(phrase in text for phrase in ("Pinecone", "free number in the", "crop's zone", "peanut icon"))


def test_the_designers_advice_stays_where_places_count():
    assert "carefully" in page_texts(make_kit(KitOrder(LONG, 2, "en", only="rules")).pdf)[0]


def test_an_author_is_credited_and_only_the_rules_that_they_set_are_not_listed_as_ours():
    def ours(board):
        listed = page_texts(make_kit(KitOrder(board, 2, "en", only="rules")).pdf)[1].partition("Our rulings.")[2]
        return {name for name in (*ALL_CHOICES, "rounds") if Words("en")(f"rulebook.ours_{name}") in listed}

    rules, usual = {"diagonals": "no", "tray": "any", "majority_points": 5}, {*CHOICES, "tray"}
    board = changed("default", author="김햄찌", rounds=4, rules=rules)
    sheet, *_, second = page_texts(make_kit(KitOrder(board, 2, "en")).pdf)
    assert "Board by 김햄찌" in sheet and "Board by 김햄찌" in second and "not the designer's" not in second
    assert ours(built_in_board()) == usual and ours(board) == usual - {"diagonals", "tray"}
    overridden = board.with_rules({"diagonals": "yes", "pairs": "touching"}).with_rounds(3)
    assert ours(overridden) == usual - {"tray"} | {"pairs", "rounds"}
    assert ours(changed("default", rounds=4, rules=rules)) == usual | {"rounds", "majority_points"}


def test_children_get_their_own_example_and_estimates_and_a_labelled_code():
    adults, children = (page_texts(make_kit(KitOrder(board, 2, "en")).pdf) for board in (built_in_board(), SHORT))
    assert "About 30-40 minutes Age 8 and up (our estimates)" in adults[3] and "4+12+8" in adults[4]
    assert "About 20-25 minutes Age 6 and up (our estimates)" in children[3] and "1+5+2" in children[4]
    assert "Pine forest: a free 5" in children[4] and "Pine forest: a free" not in adults[4]
    assert "The scorer reads" in children[0] and "The scorer reads" not in adults[0]
