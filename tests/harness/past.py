"""A history of matches with chosen winners."""

from functools import cache

import pytest

from tests.harness.stacking import secret_where
from tests.harness.world import DAY, World, as_member


@cache
def winning_secret():
    def wanted(states):
        first = states[-1].tallies[0]
        return states[-1].game.outcome.winners == (0,) and (first.wars_won, first.biggest_pot, first.lowest) == (
            1,
            5,
            2,
        )

    return secret_where(wanted, cards=6, limit=3)


@cache
def drawing_secret():
    return secret_where(lambda states: states[-1].game.outcome.winners == (0, 1), cards=8, limit=2)


class Past(World):
    """Fills the simulated server's history through the services, which is far quicker than pressing buttons."""

    def __init__(self, sim):
        super().__init__(sim.database)
        self.sim = sim

    async def game(self, secret, players, *, days_ago=0, pick=None, **options):
        self.sim.secret, self.clock.time = secret, self.sim.clock.now() - days_ago * DAY + next(self.ids) / 1e6
        match = await self.dealt(*map(as_member, players), guild=self.sim.guild.id, **options)
        if pick:
            await self.pick(match, as_member(pick[0]), pick[1])
        await self.finished(match)
        self.sim.secret = None

    async def win(self, winner, *loser, times=1, **details):
        """The winner takes one war of five cards, and is down to two cards on the way. Alone, they beat a bot."""
        for _ in range(times):
            await self.game(winning_secret(), (winner, *loser), cards=6, limit=3, **details)

    async def draw(self, *players):
        await self.game(drawing_secret(), players, cards=8, limit=2)


@pytest.fixture
def past(sim):
    return Past(sim)
