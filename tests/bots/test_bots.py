"""The bots of Tactics."""

import math
import random
from dataclasses import replace
from statistics import mode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.bots.games import choices_of, play
from bot.bots.levels import LEVELS
from bot.bots.memory import memory_of, remembered
from bot.bots.mixes import equilibrium
from bot.bots.sight import Sight, sight, sight_in
from bot.bots.yardsticks import YARDSTICKS
from bot.rules.cards import ACE, JOKER
from bot.rules.deal import Deal
from bot.rules.game import awaits_choices, step
from bot.rules.options import Rules
from tests.harness.bot_games import duel
from tests.harness.hiding import hidden_game, hidden_hand
from tests.harness.stacking import stacked
from tests.harness.strategies import tactics_deals

BOTS = list((LEVELS | YARDSTICKS).values())
EDGES_OF_LUCK = (0.0, math.nextafter(1, 0))


@settings(max_examples=25)
@given(tactics_deals(), st.randoms(use_true_random=False))
def test_every_bot_plays_any_game_legally_and_sees_no_hidden_card(deal, chance):
    game, bots = deal.begin(), chance.sample(BOTS, deal.seats)
    while not game.outcome:
        for seat, hand in enumerate(game.hands):
            if awaits_choices(game) and hand.open:
                seen = sight(game, seat)
                assert seen == sight(hidden_game(game), seat)
                assert {bot(seen, luck) for bot in BOTS for luck in EDGES_OF_LUCK} <= set(seen.own)
        game, _ = step(game, choices_of(game, bots, random.Random(game.rounds).random))


@pytest.mark.parametrize("level", LEVELS)
def test_a_stacked_deal_of_one_card_each_can_be_played(level):
    game = stacked("A", "2", tactics=True, limit=5)
    assert play(game, [LEVELS[level]] * 2, random.Random(1).random).winners == (0,)


@given(st.integers(1, 3), st.integers(1, 3), st.data())
def test_neither_side_of_an_equilibrium_can_do_better(rows, columns, data):
    # Few values make many ties, which are what troubles the simplex method.
    line = st.lists(st.integers(-4, 4).map(lambda gain: gain / 4), min_size=columns, max_size=columns)
    gains = data.draw(st.lists(line, min_size=rows, max_size=rows))
    losses = [[-gain for gain in column] for column in zip(*gains, strict=True)]

    def assured(table):
        mix = equilibrium(table)
        assert sum(mix) == pytest.approx(1)
        assert min(mix) > -1e-9
        return min(sum(p * gain for p, gain in zip(mix, column, strict=True)) for column in zip(*table, strict=True))

    assert assured(gains) == pytest.approx(-assured(losses), abs=1e-9)


def hard_plays(own, theirs, *, lead=0, rounds_left=8):
    """Every rank that it may choose, in a duel with the default cards."""
    seen = Sight(own, (theirs,), lead, rounds_left, face_down=1, top_rank=JOKER, ranks_in_play=10)
    return {LEVELS["hard"](seen, luck / 50) for luck in range(50)}


def test_hard_wins_cheaply_and_loses_cheaply():
    assert hard_plays((9, ACE, JOKER), (6, 7, 8)) == {9}
    assert hard_plays((6, 9, 10), (13, ACE, JOKER)) == {6}


def test_hard_mixes_its_choices_where_a_habit_could_be_punished():
    assert hard_plays((8, 9, 11), (6, 10, 12)) == {8, 11}


def test_in_the_last_round_hard_goes_to_war_only_if_that_alone_can_win():
    assert hard_plays((6, 10, JOKER), (10,), lead=-4, rounds_left=0) == {10}
    assert hard_plays((6, 10), (10,), lead=4, rounds_left=0) == {6}


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize(("better", "worse"), [("hard", "normal"), ("normal", "easy")])
def test_a_level_wins_more_than_its_share_against_the_one_below(better, worse, seats):
    """`python -m bench.tactics` plays enough games to say by how much."""
    chance, bots = random.Random(1), [LEVELS[better]] + [LEVELS[worse]] * (seats - 1)
    deals = (Deal(Rules(tactics=True, limit=15), seats, 10 * seats, chance.randbytes(32), 2) for _ in range(400))
    outcomes = [play(deal.begin(), bots, chance.random) for deal in deals]
    assert sum((0 in outcome.winners) / len(outcome.winners) for outcome in outcomes) > 1.1 * 400 / seats


@settings(max_examples=30)
@given(tactics_deals(most_seats=2), st.randoms(use_true_random=False))
def test_the_master_remembers_no_hidden_card_and_plays_any_duel_legally(deal, chance):
    game = deal.begin()
    memory = memory_of(game)
    reordered = tuple(hand._replace(draw_pile=hand.draw_pile[::-1]) for hand in game.hands)
    assert memory == memory_of(replace(game, hands=reordered, secret=b"?"))
    while not game.outcome:
        if awaits_choices(game):
            counts = [(len(hand.draw_pile), len(hand.won_pile), len(hand.open)) for hand in game.hands]
            assert [(side.draw_pile, len(side.won), len(side.open)) for side in memory.position.sides] == counts
            seen = sight(game, 1, memory)
            assert seen == sight(hidden_game(game), 1, memory)
            assert {LEVELS["master"](seen, luck) for luck in EDGES_OF_LUCK} <= set(seen.own)
        game, reveal = step(game, choices_of(game, [YARDSTICKS["random"]] * 2, chance.random))
        blind = remembered(memory, hidden_game(game), replace(reveal, hands=tuple(map(hidden_hand, reveal.hands))))
        memory = remembered(memory, game, reveal)
        assert memory == blind


def test_until_a_war_the_master_knows_what_every_pile_holds():
    game = stacked("6 7 8 9", "10 J Q 5", tactics=True, limit=9)
    memory = memory_of(game)
    for choices in ((6, 10), (7, 5), (9, 11)):
        game, reveal = step(game, choices)
        memory = remembered(memory, game, reveal)
        piles = [(sorted(c.rank for c in hand.draw_pile), sorted(c.rank for c in hand.won_pile)) for hand in game.hands]
        assert [(list(side.unseen), list(side.won)) for side in memory.position.sides] == piles


def test_the_master_answers_the_habit_that_it_has_seen():
    def usual_answer(opponent):
        memory = duel("random", opponent, 2).memory
        own, other = memory.rounds[0].position.sides
        sides = own._replace(open=(7, 10, ACE)), other._replace(open=(6, 9, 13))
        position = memory.rounds[0].position._replace(sides=sides)
        seen = sight_in(position, 0)._replace(memory=memory._replace(position=position))
        return mode(LEVELS["master"](seen, luck / 20) for luck in range(20))

    # Greedy is outgunned here, and gives up its 6.
    assert usual_answer("greedy") == 7
    assert usual_answer("highest") == ACE


@pytest.mark.parametrize(("opponent", "least"), [("highest", 0.85), ("greedy", 0.7), ("counter", 0.75)])
def test_the_master_punishes_a_habit(opponent, least):
    winners = [duel("master", opponent, seed).outcome.winners for seed in range(60)]
    assert sum((0 in each) / len(each) for each in winners) >= least * 60


@pytest.mark.parametrize("seats", [3, 6])
def test_at_a_larger_table_the_master_plays_as_hard_does(seats):
    def outcomes(level):
        deals = (Deal(Rules(tactics=True, limit=15), seats, 10 * seats, bytes([n]) * 32, 2) for n in range(5))
        return [play(deal.begin(), [LEVELS[level]] * seats, random.Random(1).random) for deal in deals]

    assert outcomes("master") == outcomes("hard")


@pytest.mark.parametrize(
    ("own", "others", "rank"),
    [
        ((7, 10, ACE), ((6, 9, 13),), 7),
        ((7, 10, 12), ((6, 13, ACE),), 7),
        ((6, 10, ACE), ((8, 9, 13),), 10),
        ((6, 10, ACE), ((7, 8, ACE),), 6),
        ((6, 9, ACE), ((7, 8, 13), (10, 11, 12)), ACE),
    ],
)
def test_counter_beats_what_greedy_would_play_as_cheaply_as_it_can(own, others, rank):
    assert YARDSTICKS["counter"](Sight(own, others, 0, 8, 1, JOKER, 10), 0) == rank
