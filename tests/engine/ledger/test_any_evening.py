"""What holds for any seeded, random sequence of facts."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings

from farmster.app import jobs
from farmster.engine.formats.game_file import read_game
from farmster.engine.formats.ledger_file import KINDS, ledger_json, read_facts
from farmster.engine.json_values import JsonValue, parse_json
from farmster.engine.ledger import facts
from farmster.engine.messages import InputError
from farmster.engine.rules.game import Choice, Topic
from farmster.engine.rules.sheet import Ruling
from farmster.templates.built_in import built_in_board
from farmster.templates.words import Words
from support.damage import damaged
from support.facts import (
    ANA,
    BO,
    CY,
    DI,
    answer,
    at_a_table,
    blurred,
    covered,
    misread,
    photo,
    scanned,
    topics,
    tracker,
)
from support.sheets import SMALL, box

FIELDS = ["peanut.0.0", "macadamia.0.2", "corn.0.1", "corn_header.0", "dice.1.0", "round.5"]


def any_fact(ledger, rng):
    pick, name = rng.choice, f"fact-{len(ledger.facts)}"
    known = pick(["gone", *(fact.id for fact in ledger.facts)])
    sheet = pick([each.origin.id for each in ledger.game.sheets] or ["gone"])
    asked = pick([question.id for question in ledger.game.questions] or ["gone"])
    seat, table = rng.randint(1, 4), pick([None, None, None, 1, 2])
    shot = photo(
        name, seat, pick([ANA, BO, CY, DI, None]), pick([1.0, 2.0]), retake_of=pick([None, known]), table=table
    )
    logs = {row: pick(["112233121", "666555444"]) for row in ("seat1", "seat2")}
    return pick(
        [
            *[shot] * 5,
            covered(shot, "macadamia.0.2"),
            misread(shot, peanut_0_0=rng.randint(1, 6)),
            blurred(name, pick([None, seat]), is_glimpse=pick([False, True])),
            tracker(name, rng.randint(2, 4), **logs),
            facts.SheetTyped(name, pick([None, seat])),
            *(facts.BoxAnswered(name, sheet, (box(pick(FIELDS)),), value) for value in (None, 1, 1)),
            facts.NameGiven(name, sheet, pick(["민지", None])),
            facts.SeatChosen(name, sheet, seat),
            facts.SheetRemoved(name, sheet),
            *(facts.QuestionAnswered(name, asked, choice) for choice in Choice),
            facts.Undone(name, known),
            facts.PlayersSet(name, pick([None, 2, 3, 4])),
            facts.EveryoneIsHere(name),
            facts.TrackerRemoved(name),
            replace(shot, is_late=True),
            facts.Ruled(
                name,
                sheet,
                pick(list(Ruling)),
                frozenset().union(*(each.fault_keys for each in ledger.verdict.players)),
            ),
            facts.SamePlayers(name, ("Ana", None, "Cy", None), 3),
            facts.OptionSet(name, "majority_tie", "none"),
            facts.TitleGiven(name, "Sunday"),
            facts.Started(name, "2026-01-04T15:00:00+09:00", table),
        ]
    )


@pytest.fixture(scope="module")
def evenings():
    def evening(rng):
        ledger = rng.choice([at_a_table, scanned])(facts.BoardChosen("board", SMALL))
        for _ in range(rng.randint(1, 20)):
            ledger = ledger.with_facts(any_fact(ledger, rng))
        return ledger

    return [evening(Random(seed)) for seed in range(300)]


def result(ledger, lang="ko"):
    return jobs.result_in(Words(lang), ledger.verdict)


def reopened(ledger):
    return replace(
        ledger, facts=read_facts(parse_json(ledger_json(map(jobs.stored_fact, ledger.facts))), built_in_board())
    )


def test_a_fact_and_its_undo_change_nothing_and_undoing_the_undo_brings_it_back(evenings):
    rng = Random(0)
    for ledger in evenings:
        fact = any_fact(ledger, rng)
        undone = ledger.with_facts(fact, facts.Undone("undo", fact.id))
        assert undone.verdict == ledger.verdict
        assert undone.with_facts(facts.Undone("redo", "undo")).verdict == ledger.with_facts(fact).verdict


def test_a_repeated_fact_changes_nothing(evenings):
    rng = Random(0)
    for ledger in evenings:
        assert ledger.with_facts(rng.choice(ledger.facts)).verdict == ledger.verdict


def test_saving_and_reopening_gives_the_same_verdict(evenings):
    for ledger in evenings:
        assert result(reopened(ledger)) == result(ledger)


def test_a_result_opens_with_the_same_sheets_and_scores(evenings):
    for ledger in evenings:
        saved = result(ledger)
        game = read_game(JsonValue(json.loads(json.dumps(saved))), built_in_board(), may_be_empty=True)
        again = result(jobs.new_ledger(facts.Opened("opened", game)))
        kept = ("seat", "name", "peanut", "macadamia", "corn", "dice", "score", "doubts")
        assert [[each[key] for key in kept] for each in again["players"]] == [
            [each[key] for key in kept] for each in saved["players"]
        ]
        assert again["winners"] == saved["winners"] and (saved["provisional"] or not again["provisional"])


def test_a_final_verdict_has_nothing_open_and_no_blank_winner(evenings):
    for ledger in evenings:
        game, verdict = ledger.game, ledger.verdict
        assert len({each.seat for each in game.sheets}) == len(game.sheets) <= 4
        assert len({each.origin.table for each in game.sheets} - {None}) <= 1
        assert set(verdict.winners) <= set(game.played_seats)
        assert verdict.provisional or not (game.questions or game.problems or any(each.doubts for each in game.sheets))
        assert all(Words("ko").say(each.label(choice)) for each in game.questions for choice in each.choices)


def test_the_evenings_end_in_every_way(evenings):
    elsewhere = {Topic.HOUSE_RULES, Topic.OTHER_RULES, Topic.GAME_BEFORE, Topic.MIXED}  # need other kits or games
    assert {topic for ledger in evenings for topic in topics(ledger)} >= set(Topic) - elsewhere
    assert {ledger.verdict.provisional for ledger in evenings} == {False, True}


def test_every_kind_of_fact_has_a_stored_name():
    assert set(KINDS.values()) == set(facts.Fact.__subclasses__())


EVENING = at_a_table(photo("ana", 1, ANA), blurred(), tracker("t", 2, seat1="111222333"), answer("ana", "corn.0.0", 1))


@settings(max_examples=150)
@given(damaged(ledger_json(map(jobs.stored_fact, EVENING.facts))))
def test_a_damaged_ledger_gives_a_verdict_or_our_own_error(content):
    try:
        assert result(at_a_table(*read_facts(parse_json(content), built_in_board())))["format"]
    except InputError as error:
        assert all(Words("ko").explain(error))
