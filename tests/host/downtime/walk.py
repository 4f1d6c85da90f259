"""A random walk through sleeps, outages, wrong dates and kills, and what must hold after each step."""

import asyncio
import random
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import count

import pytest

from bot.core import Caller, Member
from bot.features.duels.model import duel
from bot.features.duels.service import DuelService
from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.model.days import number_at
from bot.match.state import Finished, Match
from bot.store.database import Unavailable
from tests.harness.world import DAY, HOME, person
from tests.host.downtime.host import HOUR, MINUTE

SLACK_SECONDS = 4 * MINUTE
"""For each fault: the minute that was not saved, a gateway that may be dead, and the grace after it."""


@dataclass
class Wait:
    match: Match
    awaited: Member
    began: float
    """By the time in which a press could be saved."""
    faults: int = 0


class Walk:
    def __init__(self, host, seed):
        self.host, self.chance, self.ids, self.reached = host, random.Random(seed), count(1), Counter()
        self.waits, self.usable = [], 0

    async def step(self):
        faults = self.sleep, self.outage, self.wrong_date, self.kill, self.trouble_at_the_post
        (rule,) = self.chance.choices(
            [self.challenge, self.live, self.nearly_run_out, *faults], [3, 3, 4, 2, 2, 2, 2, 2]
        )
        if rule in faults:
            # It strikes some way into a minute that is not saved yet.
            self.host.tick(seconds := self.chance.randrange(15))
            self.usable += seconds
            for wait in self.waits:
                wait.faults += 1
        await rule()
        await self.check()

    async def challenge(self):
        """Both play round 1, and only the sender chooses in round 2."""
        duels, number = DuelService(self.host.services), next(self.ids)
        sender, opponent = person(2 * number, "Sender"), person(2 * number + 1, "Opponent")
        await duels.challenge(number, Caller(sender, HOME, 1), opponent, 1)
        match = await duels.act(number, Caller(opponent, HOME, 1), duel.accept)
        for member in (sender, opponent, sender):
            match = await self.choose(match, member)
        self.waits.append(Wait(match, opponent, self.usable))

    async def choose(self, match, member):
        game = match.story.game
        card = partial(duel.choose, round_number=game.rounds + 1, rank=game.hands[match.seat_of(member)].open[0].rank)
        return await DuelService(self.host.services).act(match.id, Caller(member, HOME, 1), card)

    async def live(self, seconds=None):
        seconds = seconds or self.chance.choice([MINUTE, HOUR, 7 * HOUR])
        await self.host.run(seconds)
        self.usable += seconds

    async def nearly_run_out(self):
        """So that the next fault lies over a deadline."""
        if self.waits and (left := self.waits[0].began + DAY - self.usable) > 20:
            await self.live(left - 20)

    def span(self):
        return self.chance.choice([10, 50, 10 * MINUTE, 9 * HOUR, 2 * DAY])

    async def sleep(self):
        self.host.sleep(self.span(), frozen=(frozen := self.chance.random() < 0.5))
        self.reached["a frozen sleep" if frozen else "a sleep"] += 1
        # The scheduler may be the first task to wake.
        await self.host.act()
        await self.host.run(0)

    async def outage(self):
        with self.host.outage():
            await self.sit_out_the_outage()

    async def sit_out_the_outage(self):
        if (seconds := self.span()) < MINUTE and self.waits:
            # Only a press shows one that is over between two notes of the uptime.
            with pytest.raises(Unavailable):
                await self.choose(self.waits[0].match, self.waits[0].awaited)
            self.host.services.uptime.note_failed_save()
            self.host.tick(seconds)
            await self.host.act()
            self.reached["a press that failed"] += 1
        else:
            await self.host.run(min(seconds, MINUTE))
            await self.host.run(max(0, seconds - MINUTE))

    async def wrong_date(self):
        self.host.machine.date_error = error = self.chance.choice([-400, -3, 0, 3, 400]) * DAY
        self.reached["a date ahead" if error > 0 else "a date behind" if error else "a date put right"] += 1
        # It may keep the bot from Discord for a while, as certificates then look expired.
        await self.host.run(self.chance.choice([0, 5 * MINUTE]), online=False)
        await self.host.run(0)

    async def kill(self):
        self.host.machine.true_time += self.span()
        await self.host.start()
        await self.host.act()

    async def trouble_at_the_post(self):
        """Discord takes the next post, and then the bot is killed, loses its database or never gets the answer."""
        host, trouble = self.host, self.chance.choice(["a kill", "an outage", "no answer"])
        await self.live(1)
        post = await host.services.schedules.get(DailyPost, HOME)
        with ExitStack() as outage:

            def strike():
                self.reached[f"{trouble} at a post"] += 1
                if trouble != "an outage":
                    raise asyncio.CancelledError if trouble == "a kill" else TimeoutError
                outage.enter_context(host.outage())
                struck.append(trouble)

            await self.live(max(1, post.next_at - host.clock.now() - 1))
            struck, host.channel.then = [], strike
            host.tick(2)
            self.usable += 2
            await host.services.scheduler.act_on_due()
            await host.settle()
            host.channel.then = None
            if struck:
                await self.sit_out_the_outage()
        if trouble != "an outage":
            await self.kill()

    async def check(self):
        await self.host.run(0)
        assert abs(self.host.clock.now() - self.host.machine.true_time) <= 4
        for wait in list(self.waits):
            match, had = (await self.host.services.match_repository.get(wait.match.id)).state, self.usable - wait.began
            if isinstance(match, Finished):
                assert (match.outcome.end, match.outcome.winners) == ("time", (0,))
                assert had >= DAY
                self.waits.remove(wait)
                self.reached["a loss after a fault" if wait.faults else "a loss"] += 1
            else:
                assert had <= DAY + SLACK_SECONDS * wait.faults
        numbers = [number for number, _ in self.host.channel.posts]
        assert numbers == sorted(set(numbers))
        assert all(number == number_at(at, None) for number, at in self.host.channel.posts)
        # Nobody opens the puzzle here, and the post must not pause for that.
        await self.host.services.schedules.change(DailyPost, HOME, DailyPost.resumed)
