"""The draw and the bracket, for every number of entrants."""

import random
from collections import Counter
from math import ceil, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.cups.model import heats, signup
from bot.features.cups.model.format import likely_seconds
from bot.features.cups.model.state import Underway
from bot.match.state import Kind
from tests.features.cups.simulated import numbered, sign_up, simulate
from tests.harness.chance import chi_square

EVERY_SIZE = [("party", people) for people in range(1, 101)] + [("tactics", people) for people in range(1, 26)]


@settings(max_examples=3)
@given(st.randoms(use_true_random=True))
def test_each_entrant_sits_in_one_heat_and_the_final_holds_exactly_the_winners(chance):
    for preset, people in EVERY_SIZE:
        cup = signup.draw(sign_up(numbered(people), preset), chance.randbytes(32), 0)
        matches, winners = [], []
        while isinstance(cup, Underway):
            cup, dealt = heats.deal_next(cup, chance.randbytes(32), 0)
            matches.append(match := dealt.state)
            seats = sorted(chance.sample(range(len(match.seats)), chance.choice([1, 1, 2])))
            winners.append([match.seats[seat] for seat in seats])
            cup = heats.settle(cup, seats, None, 0)

        *first_round, final = (match for match in matches if not match.owner.play_off)
        seated, sizes = [seat for heat in first_round for seat in heat.seats], [len(heat.seats) for heat in first_round]
        assert Counter(seat.member for seat in seated if seat.kind is Kind.PERSON) == Counter(numbered(people))
        assert len(seated) == (people if people >= 4 else 9)
        assert len(sizes) == (2 if people == 5 else ceil(sqrt(len(seated))))
        assert 2 <= min(sizes) >= max(sizes) - 1
        *through, champion = (seats[0] for seats in winners if len(seats) == 1)
        assert (list(final.seats), cup.entrants[cup.champion]) == (through, champion)
        assert len({match.id for match in matches}) == len(matches)
        for match, earlier in zip(matches, [[None], *winners], strict=False):
            assert match.owner.play_off == (len(earlier) > 1)
            assert not match.owner.play_off or list(match.seats) == earlier
            limit = 5 if match.owner.play_off else 31 if match is final and preset == "party" else 15
            assert (match.deal.rules.limit, match.deal.cards) == (limit, 10 * len(match.seats))


def test_the_order_of_entering_gives_no_advantage():
    """Five make the most uneven heats: without the lot, the last two would win half of the cups between them."""
    chance = random.Random(1)
    titles = Counter(simulate(5, chance)[0].titled.id for _ in range(1000))
    # Chance alone exceeds this once in a hundred times. Entering order without a lot would give about 42.
    assert chi_square([titles[number] for number in range(1, 6)]) < 13.3


@pytest.mark.parametrize("entrants", [4, 30, 100])
def test_the_likely_length_is_within_a_minute_of_the_simulated_one(entrants):
    chance = random.Random(1)
    cups = [simulate(entrants, chance, 2.5) for _ in range(10)]
    told = sum(likely_seconds(cups[0][0].setup, entrants, 2.5))
    assert told == pytest.approx(sum(seconds for _, seconds in cups) / len(cups), abs=60)
