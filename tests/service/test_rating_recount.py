"""Random weeks of Tactics, with absences, early ends and erasures, against an onlooker's recount."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from bot.boards.ranking import Standing
from bot.boards.rating import rated
from bot.core import Refusal
from bot.match import play
from bot.match.state import Cause
from tests.harness.world import DAY, HOME, person
from tests.service.recount import first_day

MODEL = PlackettLuce()
MEMBERS = [person(number, f"Member{number}") for number in range(7)]
# The rounds in which a player presses, if they are asked.
HABITS = [range(1, 16)] * 5 + [range(0), range(3, 16), range(1, 2), range(2, 5), (1, 15), range(1, 13)]


@dataclass
class Seen:
    """One match, as written down."""

    match: object
    players: list
    """By seat. One who is erased becomes None."""
    week: object
    pairs: set
    """The seats that are rated against each other, or may yet be."""
    ended_at: float | None = None
    asked: dict = field(default_factory=dict)
    """By seat: whether they chose, each time that they had a choice and could be heard."""


class Onlooker:
    def __init__(self, world, rng):
        self.world, self.rng, self.reached = world, rng, Counter()
        self.season, self.running, self.first_rated, self.number = [], [], {}, 1
        self.skills, self.counts, self.opponents = {}, Counter(), {}
        self.excluded = set()

    def meetings(self, one, other, week):
        def counts(seen, a, b):
            sides = [(seen.players[x], seen.players[y]) for pair in seen.pairs for x, y in (pair, pair[::-1])]
            may_be_back = (a, None) in sides and self.first_rated.get(b, float("inf")) >= seen.ended_at
            self.reached["counted for an erased opponent"] += may_be_back
            return (a, b) in sides or may_be_back

        this_week = (seen for seen in self.season + self.running if seen.week == week)
        return sum(counts(seen, one, other) or counts(seen, other, one) for seen in this_week)

    async def deal(self):
        self.world.clock.time += 60
        players = self.rng.sample(MEMBERS, self.rng.choice([2, 2, 3, 3, 4, 5, 6]))
        match, week = await self.world.dealt(*players, preset="tactics"), first_day("week", self.world.clock.time)
        # An excluded member's seat counts as a bot's, and a match with a bot is not rated.
        every = set(combinations(range(len(players)), 2)) if self.excluded.isdisjoint(players) else set()
        pairs = {(a, b) for a, b in every if self.meetings(players[a], players[b], week) < 3}
        assert match.header.capped_pairs == every - pairs
        self.reached["partly capped"] += set() < pairs < every
        self.running.append(Seen(match, players, week, pairs))

    async def end(self):
        world, seen = self.world, self.running.pop(0)
        match, habits = seen.match, [self.rng.choice(HABITS) for _ in seen.players]
        cut_after, early = self.rng.choice([0, 3, 7, 7, 8, 15, 15]), set()
        while not (game := match.story.game).outcome and (game.rounds < cut_after or game.fighters):
            online = self.rng.random() > 0.1
            for seat, hand in enumerate(() if game.fighters else game.hands):
                if online and len(hand.open) > 1:
                    seen.asked.setdefault(seat, []).append(presses := game.rounds + 1 in habits[seat])
                    if presses:
                        match = await world.act(
                            match, seen.players[seat], play.choose, round_number=game.rounds + 1, slot="high"
                        )
                        early |= {seat} if game.rounds == 0 else set()
            match = await self.come_and_go(seen, await world.services.match_repository.step(match, online=online))
        walked = {seat for seat in early if seen.asked[seat][-3:] == [False] * 3}
        too_soon = not game.outcome and game.rounds < 7.5
        walkers = (1,) if too_soon else (0, 1)
        seen.pairs = {pair for pair in seen.pairs if early >= set(pair) and len(walked & set(pair)) in walkers}

        world.clock.time += 1
        view = await world.services.match_repository.view(
            await world.services.match_repository.finish(match, Cause.MODERATOR)
        )
        places = [99 if seat in walked else place for seat, place in enumerate(view.summary.places())]
        seen.ended_at = world.clock.time
        self.season.append(seen)
        changes = self.rate(seen, places)
        told = {member_id: new.change for member_id, new in view.rivalry.ratings.items() if new}
        assert told == {member.id: change for member, change in changes.items()}
        self.reached.update(
            absent=len(early) < len(places) and bool(seen.pairs),
            walked=bool(walked and seen.pairs and not too_soon),
            walked_early=bool(too_soon and seen.pairs),
            too_soon=too_soon and len(early) > 1 and not seen.pairs,
            cut_late=not too_soon and not game.outcome and bool(seen.pairs),
        )

    async def come_and_go(self, seen, match):
        """Neither is a choice, so neither may change a rating."""
        if self.rng.random() < 0.2:
            with suppress(Refusal):
                return await self.world.act(
                    match, self.rng.choice(seen.players), self.rng.choice((play.join, play.leave))
                )
        return match

    def rate(self, seen, places):
        before = {member: self.skills.get(member, (MODEL.mu, MODEL.sigma)) for member in seen.players}
        others = len({seat for pair in seen.pairs for seat in pair}) - 1
        after = {}
        for pair in sorted(seen.pairs):
            two = [seen.players[seat] for seat in pair]
            duel = MODEL.rate([[MODEL.rating(*before[one])] for one in two], ranks=[places[seat] for seat in pair])
            for one, other, (new,) in zip(two, two[::-1], duel, strict=True):
                (mu, sigma), (old_mu, old_sigma) = after.get(one, before[one]), before[one]
                after[one] = mu + (new.mu - old_mu) / others, sigma + (new.sigma - old_sigma) / others
                self.opponents.setdefault(one, [set(), 0])[0].add(other)
        for member in after:
            self.first_rated.setdefault(member, seen.ended_at)
            met = self.opponents[member]
            met[1] = max(met[1], len(met[0]))
        self.skills |= after
        self.counts.update(after.keys())
        return {member: round(40 * mu) - round(40 * before[member][0]) for member, (mu, _) in after.items()}

    async def erase(self):
        free = [member for member in MEMBERS if not any(member in seen.players for seen in self.running)]
        for member in free[:1]:
            await self.world.services.privacy.forget(member.id)
            for seen in self.season:
                seen.players = [None if each == member else each for each in seen.players]
            for known in (self.first_rated, self.skills, self.counts, self.opponents):
                known.pop(member, None)
            for met, _ in self.opponents.values():
                met.discard(member)

    async def new_season(self):
        await self.world.services.servers.end_season(HOME, self.number)
        self.number += 1
        self.season, self.skills, self.counts, self.opponents = [], {}, Counter(), {}

    async def check_board(self):
        rows = (await self.world.page("rating")).rows
        merits = {
            member: (self.counts[member] >= 5 and self.opponents[member][1] >= 3, round(40 * mu))
            for member, (mu, _) in self.skills.items()
            if member not in self.excluded
        }
        assert {row.standing.member: (row.rank, row.standing.rating, row.standing.rated_matches) for row in rows} == {
            member: (1 + sum(other > merit for other in merits.values()), merit[1], self.counts[member])
            for member, merit in merits.items()
        }
        self.reached["provisional behind a lower rating"] += any(
            a[0] and not b[0] and a[1] < b[1] for a in merits.values() for b in merits.values()
        )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
async def test_every_change_and_the_board_equal_a_recount(world, seed):
    onlooker = Onlooker(world, random.Random(seed))
    for number in range(1, 41):
        await onlooker.deal()
        if len(onlooker.running) > number % 2:
            await onlooker.end()
        if number % 6 == 0:
            await onlooker.erase()
        if number == 30:
            await onlooker.new_season()
        world.clock.time += DAY / 4
        await onlooker.check_board()
    assert [case for case, times in onlooker.reached.items() if not times] == []


@pytest.mark.slow
async def test_an_exclusion_and_its_undoing_equal_a_recount(world):
    onlooker, servers = Onlooker(world, random.Random(0)), world.services.servers
    for number in range(1, 19):
        await onlooker.deal()
        if number == 7:
            leader = next(row.standing.member for row in (await world.page("rating")).rows)
            await servers.exclude(HOME, leader.id)
            onlooker.excluded = {leader}
        if number == 14:
            await servers.lift_exclusion(HOME, leader.id)
            onlooker.excluded = set()
        await onlooker.end()
        world.clock.time += DAY
        await onlooker.check_board()
    assert {leader in seen.players for seen in onlooker.season[7:14]} == {True, False}


def changes(places, *, skill=25, uncertainty=25 / 3):
    players = {
        seat: Standing(seat, "", "", skill=skill, uncertainty=uncertainty, rated_matches=1)
        for seat in range(len(places))
    }
    after = rated(players, places, combinations(players, 2))
    return [after[seat].rating - round(40 * skill) for seat in players]


@given(st.lists(st.integers(1, 6), min_size=2, max_size=6), st.integers(5, 45), st.floats(1, 25 / 3))
def test_among_equals_a_better_place_gains_more_and_a_shared_one_the_same(places, skill, uncertainty):
    gains = changes(places, skill=skill, uncertainty=uncertainty)
    for (place, gain), (other_place, other_gain) in combinations(sorted(zip(places, gains, strict=True)), 2):
        assert gain == other_gain if place == other_place else gain > other_gain


@pytest.mark.parametrize(
    ("places", "gains"), [([1, 2], [105, -105]), ([1, 1], [0, 0]), ([1, 1, 3, 4, 5, 6], [84, 84, 21, -21, -63, -105])]
)
def test_what_newcomers_gain(places, gains):
    assert changes(places) == gains
