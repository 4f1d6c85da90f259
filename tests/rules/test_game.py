import json
from collections import Counter
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.match import story
from bot.rules.cards import ACE, JOKER, KING, highest_cards
from bot.rules.game import play_out, step, steps
from bot.rules.record import read_deal, read_stacked, write_deal
from tests.harness.stacking import stacked
from tests.harness.strategies import deals

CASES = json.loads((Path(__file__).parents[1] / "deals.json").read_text(encoding="utf-8"))


def ranks(pile):
    return [card.rank for card in pile]


def test_all_the_stacked_deals_are_here():
    assert len(CASES) == 63


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_stacked_deal_plays_to_its_expected_outcome(case):
    outcome, takers = play_out(read_stacked(case["deal"]))
    found = asdict(outcome) | {"winners": list(outcome.winners), "takers": takers}
    assert {name: found[name] for name in case["expected"]} == case["expected"]


def test_the_taker_picks_up_their_own_cards_first_then_each_following_seats():
    game, _ = step(stacked("K 2 5", "K A 3", "9 4 6", winner="table"))
    assert game.fighters == (0, 1)

    game, reveal = step(game)
    assert reveal.taker == 2
    assert ranks(game.hands[2].won_pile) == [9, KING, 2, 5, KING, ACE, 3]


def test_a_won_pile_is_shuffled_only_when_a_card_is_needed():
    game, _ = step(stacked("A", "2 3 4", shuffle=True))
    assert (game.shuffles, len(game.hands[0].won_pile)) == (0, 2)
    game, _ = step(game)
    assert game.shuffles == 1


def test_a_fall_is_settled_in_the_step_that_causes_it():
    game, reveal = step(stacked("7 K", "7 A Q", short="lose"))
    assert (reveal.tied, reveal.fell, reveal.taker, game.battles) == ((0, 1), (0,), 1, 0)


def test_a_finished_game_takes_no_step():
    game, _ = step(stacked("A", "K"))
    with pytest.raises(ValueError, match="over"):
        step(game)


@pytest.mark.parametrize(
    ("count", "jokers", "expected"),
    [
        (7, True, {JOKER: 2, ACE: 4, KING: 1}),
        (5, False, {ACE: 4, KING: 1}),
        (54, True, {JOKER: 2} | dict.fromkeys(range(2, 15), 4)),
        (55, True, {JOKER: 4, 8: 3} | dict.fromkeys(range(9, 15), 8)),
        (108, False, dict.fromkeys(range(6, 15), 12)),
    ],
)
def test_a_game_uses_the_highest_cards_of_as_few_packs_as_hold_them(count, jokers, expected):
    assert Counter(ranks(highest_cards(count, jokers))) == expected


@settings(max_examples=120)
@given(deals())
@pytest.mark.slow
def test_no_card_appears_or_vanishes_and_every_game_ends(deal):
    pack = sorted(highest_cards(deal.cards, deal.rules.jokers))
    assert {hand.held for hand in deal.begin().hands} == {deal.cards // deal.seats}
    for game, _ in islice(steps(deal.begin()), 200_000):
        assert sorted(card for hand in game.hands for card in hand.draw_pile + hand.won_pile + hand.laid) == pack
    assert game.outcome.winners
    assert game.rounds <= (deal.rules.limit or game.rounds)


@settings(max_examples=60)
@given(deals(max_cards=40), st.data())
def test_a_restart_at_any_step_changes_nothing(deal, data):
    *_, whole = story.replay(story.begin(deal))
    reached = data.draw(st.integers(0, whole.steps))
    unbroken = story.begin(deal)
    for _ in range(reached):
        unbroken = story.advance(unbroken)

    stored = json.dumps(write_deal(deal))
    *_, resumed = story.replay(story.begin(read_deal(json.loads(stored))), reached)

    assert resumed == unbroken
    assert list(story.replay(resumed))[-1] == whole
