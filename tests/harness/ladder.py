"""Matches against a level of bot, with a chosen winner."""

import random
from itertools import count

from bot.bots.games import watch
from bot.bots.levels import LEVELS
from bot.bots.yardsticks import highest
from bot.rules.deal import Deal
from bot.rules.options import Rules
from tests.harness.bot_games import STANDARD
from tests.harness.reading import fields
from tests.harness.tactics import played_out


def secret_that(winner, level, rules=STANDARD):
    """With even luck, this seat soon wins when Ann always plays her highest card."""
    for seed in count():
        deal = Deal(rules, 2, 20, random.Random(seed).randbytes(32), 2)
        outcome, _ = watch(deal.begin(), (highest, LEVELS[level]), lambda: 0.5)
        if outcome.winners == (winner,) and outcome.rounds < 12:
            return deal.secret
    raise AssertionError("unreachable")


async def climb(sim, level, winner, **options):
    sim.secret = secret_that(winner, level, Rules(tactics=True, **{"limit": 15} | options))
    await sim.dealt(sim.ann, preset="tactics", level=level, **options)
    await played_out(sim, {sim.ann: "High"})


async def ladder_of(sim, member):
    return fields(await sim.details(member))["Tactics ladder"].splitlines()[:-1]
