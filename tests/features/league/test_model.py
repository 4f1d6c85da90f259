"""Divisions, the table, the title and the next order."""

import random
from dataclasses import replace

import pytest

from bot.features.league.model import news
from bot.features.league.model.rounds import Entrant, division_sizes, draw
from bot.features.league.model.state import VOID, Result, Score, Stage
from bot.features.league.model.table import champions, next_order, podium, table
from tests.features.league.host import crowd


def drawn(size, previous=None, members=None):
    entrants = [Entrant(member, -number) for number, member in enumerate(members or crowd(size))]
    return draw(1000, 1, entrants, previous, random.Random(1).random)


def scored(league, held, out=(), stage=Stage.FINISHED):
    """`held` gives the first seat's cards for a pair of numbers."""
    duels = tuple(
        replace(duel, score=Score(15, held(*duel.players), 20 - held(*duel.players))) for duel in league.duels
    )
    players = tuple(replace(each, out_in=3) if each.number in out else each for each in league.players)
    return replace(league, duels=duels, players=players, stage=stage, rounds=15)


def in_order(size, **options):
    return scored(drawn(size), lambda one, other: 12, **options)


def numbers(players):
    return [getattr(each, "player", each).number for each in players]


@pytest.mark.parametrize("size", range(3, 61))
def test_divisions_are_as_few_as_hold_six_each_and_everyone_in_one_meets_once(size):
    sizes, league = division_sizes(size), drawn(size)
    assert sum(sizes) == size > 6 * (len(sizes) - 1)
    assert max(sizes) <= min(6, min(sizes) + 1)
    assert len({duel.players for duel in league.duels}) == sum(each * (each - 1) // 2 for each in sizes)
    assert all(len(league.duels_of(player)) == sizes[player.division] - 1 for player in league.players)


@pytest.mark.parametrize(
    ("held", "rows"),
    [
        ({(0, 1): 11, (0, 2): 11, (1, 2): 10}, [(1, 0, 4, 22), (2, 1, 1, 19), (2, 2, 1, 19)]),
        ({(0, 1): 11, (0, 2): 5, (1, 2): 13}, [(1, 1, 2, 22), (2, 2, 2, 22), (3, 0, 2, 16)]),
        ({(0, 1): 12, (0, 2): 8, (1, 2): 12}, [(1, 0, 2, 20), (1, 1, 2, 20), (1, 2, 2, 20)]),
    ],
    ids=["a win is 2 and a draw 1", "cards, then the duel between them", "a circle is shared"],
)
def test_the_table(held, rows):
    league = scored(drawn(3), lambda *pair: held[pair])
    assert [(row.place, row.player.number, row.points, row.cards) for row in table(league, 0)] == rows


def test_a_result_outranks_the_cards_and_a_void_duel_gives_nothing():
    league = drawn(3)
    scores = Score(3, 4, 16, result=Result.FIRST_WON), Score(3, 9, 11, result=Result.FIRST_WON), VOID
    league = replace(league, duels=tuple(replace(d, score=s) for d, s in zip(league.duels, scores, strict=True)))
    assert [(row.points, row.cards) for row in table(league, 0)] == [(4, 13), (0, 16), (0, 11)]


def test_a_title_needs_three_who_finished_and_never_goes_to_someone_who_is_out():
    assert numbers(podium(in_order(4, out={0}))) == [1, 2, 3]
    assert champions(in_order(4, out={0, 3})) == []
    assert champions(in_order(4, stage=Stage.CANCELLED)) == []
    assert numbers(podium(in_order(7, out={1, 2, 3}))) == [0, 4, 5]


@pytest.mark.parametrize(
    ("league", "order"),
    [
        (in_order(11), [0, 1, 2, 3, 6, 7, 4, 5, 8, 9, 10]),
        (in_order(9), [0, 1, 2, 3, 5, 4, 6, 7, 8]),
        (in_order(13), [0, 1, 2, 3, 5, 4, 6, 7, 9, 8, 10, 11, 12]),
        (in_order(7, out={0}), [1, 2, 3, 4, 0, 5, 6]),
        (in_order(7, out={4, 5, 6}), list(range(7))),
        (in_order(7, stage=Stage.CANCELLED), list(range(7))),
    ],
)
def test_the_top_of_a_division_changes_places_with_the_bottom_of_the_one_above(league, order):
    assert numbers(next_order(league)) == order


def test_newcomers_come_last_by_rating_and_the_start_knows_who_moved():
    old, (strong, weak) = crowd(7), crowd(2, first=50)
    league = draw(
        2000, 1, [Entrant(weak, 900), Entrant(strong, 2000), *(Entrant(m, 0) for m in old[1:])], in_order(7), float
    )
    assert [player.member for player in league.players] == [*(old[n] for n in (1, 2, 4, 3, 5, 6)), strong, weak]
    assert [player.member for player in news.moved(league, up=True)] == [old[4]]
    # A place above them fell free, so the one who would have gone down stays.
    assert news.moved(league, up=False) == []


def test_newcomers_of_one_rating_are_ordered_by_lot():
    entrants = [Entrant(member, 1000) for member in crowd(3)]
    firsts = {draw(1, 1, entrants, None, random.Random(seed).random).players[0].member for seed in range(20)}
    assert len(firsts) == 3
