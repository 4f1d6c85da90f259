"""The bots of Tactics."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.bots.games import choices_of, play
from bot.bots.levels import LEVELS, equilibrium
from bot.bots.sight import sight
from bot.bots.yardsticks import YARDSTICKS
from bot.rules.cards import Card
from bot.rules.deal import Deal
from bot.rules.game import awaits_choices, step
from bot.rules.options import Rules
from tests.strategies import tactics_deals


def with_other_hidden_cards(game):
    def blank(pile):
        return (Card(2),) * len(pile)

    hands = tuple(hand._replace(draw_pile=blank(hand.draw_pile), won_pile=blank(hand.won_pile)) for hand in game.hands)
    return replace(game, hands=hands, secret=b"?", shuffles=-1)


@settings(max_examples=25)
@given(tactics_deals(), st.randoms(use_true_random=False))
def test_every_bot_plays_any_game_legally_and_sees_no_hidden_card(deal, chance):
    game, bots = deal.begin(), chance.sample(list((LEVELS | YARDSTICKS).values()), deal.seats)
    while not game.outcome:
        for seat in range(deal.seats * awaits_choices(game)):
            assert sight(game, seat) == sight(with_other_hidden_cards(game), seat)
        game, _ = step(game, choices_of(game, bots, random.Random(game.rounds).random))


def test_an_equilibrium_mixes_so_that_no_reply_is_better_than_another():
    weights = equilibrium([[3.0, -1.0], [-1.0, 1.0]])
    assert weights[0] / sum(weights) == pytest.approx(1 / 3, abs=0.03)


@pytest.mark.parametrize(("better", "worse"), [("hard", "easy"), ("normal", "easy")])
def test_a_higher_level_wins_more_often(better, worse):
    """`python -m bench.tactics` plays enough duels to tell neighbouring levels apart."""
    chance = random.Random(1)
    deals = (Deal(Rules(tactics=True, limit=15), 2, 20, chance.randbytes(32), 2) for _ in range(200))
    winners = [play(deal.begin(), (LEVELS[better], LEVELS[worse]), chance.random).winners for deal in deals]
    assert winners.count((0,)) > 1.2 * winners.count((1,))
