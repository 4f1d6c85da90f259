import hashlib
import hmac
import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from bot.rules import shuffle
from bot.rules.game import play_out
from bot.rules.record import read_record
from bot.rules.shuffle import shuffled
from tests.harness.chance import chi_square
from tests.harness.stacking import DEAL, SECRET, record_data


def test_every_order_of_five_cards_is_equally_likely():
    chance = random.Random(1)
    orders = Counter(shuffled(tuple(range(5)), chance.randbytes(32), 0) for _ in range(24_000))
    assert orders.keys() == set(permutations(range(5)))
    # With 119 degrees of freedom, a fair shuffle passes this 999 times in 1,000.
    assert chi_square(orders.values()) < 173


def test_every_card_of_the_largest_game_is_equally_likely_to_lie_last():
    # A byte taken modulo 108 would favour 40 of the cards by half, and score about 290.
    last = Counter(shuffled(tuple(range(108)), SECRET, number)[-1] for number in range(4_320))
    assert last.keys() == set(range(108))
    assert chi_square(last.values()) < 158


def test_a_byte_that_would_bias_the_choice_is_passed_over(monkeypatch):
    monkeypatch.setattr(shuffle, "random_bytes", lambda *_: iter([255, 1, 0]))
    assert shuffled(("a", "b", "c"), SECRET, 0) == ("c", "a", "b")


def test_the_shuffle_and_the_seal_are_as_the_manual_describes_them():
    byte = hmac.digest(SECRET, (7).to_bytes(8) + (0).to_bytes(8), "sha256")[0]
    assert shuffled(tuple(range(16)), SECRET, 7)[-1] == byte % 16
    terms = (
        b'{"cards":20,"face_down":1,"jokers":true,"limit":null,"seats":2,'
        b'"short":"last-card","shuffle":true,"ties":"highest","winner":"fighters"}'
    )
    assert replace(DEAL, format=1).seal == hashlib.sha256(SECRET + terms).hexdigest()


def test_no_repr_shows_the_secret_or_a_pile():
    text = repr((DEAL, DEAL.begin()))
    assert "secret" not in text
    assert "Card" not in text


def contradiction(data):
    record = read_record(data)
    return record.contradiction(play_out(record.deal.begin())[0])


def test_an_untouched_record_verifies():
    assert contradiction(record_data()) is None


@pytest.mark.parametrize("change", [{"secret": "ff" * 32}, {"seats": 4}, {"cards": 22}, {"seal": "0" * 64}])
def test_a_record_with_another_deal_fails(change):
    assert "seal" in contradiction(record_data() | change)


@pytest.mark.parametrize(
    "change",
    [
        {"ties": "any"},
        {"winner": "table"},
        {"shuffle": False},
        {"jokers": False},
        {"face_down": 2},
        {"short": "lose"},
        {"limit": 9_999},
    ],
)
def test_a_record_with_another_option_fails_even_if_the_match_would_be_the_same(change):
    data = record_data()
    data["rules"] |= change
    assert "seal" in contradiction(data)


@pytest.mark.parametrize("change", [{"end": "limit"}, {"winners": [0, 1]}, {"rounds": 1}, {"battles": 999}])
def test_a_record_with_another_result_fails(change):
    data = record_data()
    data["result"] |= change
    assert f"gives {next(iter(change))} as" in contradiction(data)


def test_another_secret_deals_other_cards():
    assert DEAL.begin().hands != replace(DEAL, secret=bytes(32)).begin().hands
