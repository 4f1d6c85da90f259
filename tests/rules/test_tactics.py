"""The rules of Tactics, and its records."""

import json
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.cards import JOKER
from bot.rules.deal import Deal
from bot.rules.game import awaits_choices, play_out, step
from bot.rules.options import Invalid, Rules
from bot.rules.record import Record, read_choices, read_record, read_stacked, write_record
from tests.harness.stacking import SECRET
from tests.harness.strategies import tactics_deals

CASES = json.loads((Path(__file__).parents[1] / "tactics.json").read_text(encoding="utf-8"))
TACTICS = Rules(tactics=True, limit=15)
DEAL = Deal(TACTICS, 2, 20, SECRET)


def cards_of(hand):
    return hand.draw_pile + hand.won_pile + hand.laid + hand.open


def played(deal, choose):
    """Every state from the deal on, and the choices that were made."""
    games, rounds = [deal.begin()], []
    while not (game := games[-1]).outcome:
        choices = None
        if awaits_choices(game):
            rounds.append(choices := tuple(choose(hand.open).rank if hand.open else None for hand in game.hands))
        games.append(step(game, choices)[0])
    return games, tuple(rounds)


def test_all_the_stacked_deals_are_here():
    assert len(CASES) == 40


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_stacked_deal_plays_to_its_expected_outcome(case):
    outcome, takers = play_out(read_stacked(case["deal"]), read_choices(case["deal"]))
    assert asdict(outcome) | {"winners": list(outcome.winners), "takers": takers} == case["expected"]


def test_everyone_is_dealt_the_same_ranks_in_an_order_of_their_own():
    hands = replace(DEAL, seats=6, cards=60).begin().hands
    assert [sorted(card.rank for card in cards_of(hand)) for hand in hands] == [list(range(6, JOKER + 1))] * 6
    assert len({tuple(card.rank for card in hand.draw_pile) for hand in hands}) == 6


@settings(max_examples=100)
@given(tactics_deals(), st.randoms(use_true_random=False))
def test_no_card_appears_or_vanishes_three_lie_open_and_the_record_verifies(deal, chance):
    games, choices = played(deal, chance.choice)
    pack = Counter(card for hand in games[0].hands for card in cards_of(hand))
    for game in games:
        assert Counter(card for hand in game.hands for card in cards_of(hand)) == pack
        if awaits_choices(game):
            assert [len(hand.open) for hand in game.hands] == [min(3, hand.held) for hand in game.hands]

    record = Record(deal, deal.seal, games[-1].outcome, choices)
    assert read_record(json.loads(json.dumps(write_record(record)))) == record
    assert play_out(deal.begin(), choices)[0] == record.outcome


def test_the_seal_covers_tactics():
    assert DEAL.seal != replace(DEAL, rules=replace(TACTICS, tactics=False)).seal


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Rules(tactics=True), "limit must be a whole number from 1 to 100"),
        (lambda: Rules(tactics=True, limit=101), "limit must be a whole number from 1 to 100"),
        (lambda: replace(DEAL, seats=7, cards=70), "seats must be a whole number from 2 to 6"),
        (lambda: replace(DEAL, cards=4), "cards must be a whole number from 3 to 14"),
        (lambda: replace(DEAL, cards=28, rules=replace(TACTICS, jokers=False)), "from 3 to 13"),
        (lambda: replace(DEAL, format=1), "format 1 has no Tactics"),
    ],
)
def test_a_deal_that_does_not_fit_tactics_says_why(make, words):
    with pytest.raises(Invalid, match=words):
        make()
