"""The price of a pick. `python -m bench.predictions` measures its fairness on many more matches."""

from statistics import fmean

import pytest

from bot.match import odds
from bot.rules.cards import highest_cards
from bot.rules.game import step
from bot.rules.options import MAX_CARDS, MAX_LIMIT, Rules
from bot.rules.state import Game, Hand
from tests.harness.picks import Table, earnings
from tests.harness.stacking import SECRET, stacked

PACK = highest_cards(MAX_CARDS, jokers=True)


def holding(*counts, limit=None, rounds=0):
    return Game(Rules(limit=limit), SECRET, tuple(Hand(PACK[:count]) for count in counts), rounds=rounds)


@pytest.mark.parametrize("limit", [None, MAX_LIMIT])
def test_with_no_limit_in_sight_the_stake_is_the_share_of_the_cards(limit):
    assert odds.stakes(holding(14, 6, limit=limit)) == {0: 70, 1: 30}


def test_a_lead_costs_more_as_the_limit_nears():
    far, halfway, near = (odds.stakes(holding(13, 7, limit=40, rounds=rounds))[0] for rounds in (3, 20, 35))
    assert 65 < far < halfway < near


@pytest.mark.parametrize("seats", [2, 3, 6, 10])
def test_level_seats_cost_the_same(seats):
    assert odds.stakes(holding(*[10] * seats, limit=15)) == dict.fromkeys(range(seats), round(100 / seats))


def test_a_seat_that_is_out_has_no_price_and_changes_no_other():
    duel = odds.stakes(holding(12, 8, limit=15))
    assert odds.stakes(holding(12, 0, 8, limit=15)) == {0: duel[0], 2: duel[1]}


def test_the_surest_pick_still_gains_a_point_and_the_longest_shot_still_risks_one():
    assert odds.stakes(holding(MAX_CARDS - 1, 1, limit=1)) == {0: 99, 1: 1}


def test_a_war_leaves_the_stakes_as_they_were_before_its_round():
    before = stacked("7 2 9 3 4", "7 2 K", limit=1)
    at_war, _ = step(before)
    assert at_war.fighters
    assert odds.stakes(at_war) == odds.stakes(before)


def test_the_ranks_in_a_hand_do_not_move_its_price():
    assert odds.stakes(stacked("A A A", "2 2", limit=9)) == odds.stakes(stacked("2 2 2", "A A", limit=9))


def test_backing_the_leader_late_earns_next_to_nothing():
    # 600 picks leave a standard error of 2 points.
    earned = earnings(Table("party", 6, 15), picks=600, seed=1)["late", "leader"]
    assert abs(fmean(earned.offered)) < 6
    assert fmean(earned.by_share) > 12
