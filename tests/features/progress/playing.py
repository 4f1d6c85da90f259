"""Matches of Tactics through the services, in which a bot's mind makes a member's choices."""

import random
from functools import cache
from itertools import count
from unittest.mock import patch

from bot.bots.games import watch
from bot.bots.sight import sight
from bot.features.progress.service import ProgressService
from bot.match import play
from bot.match.summary import summarise
from bot.rules.deal import Deal
from bot.rules.game import awaits_choices
from bot.store import ladder
from tests.harness.bot_games import BOTS, STANDARD, Duel
from tests.harness.world import ANN, HOME


def even_luck():
    return 0.5


@cache
def secret_where(wanted, mind="hard", level="easy"):
    """`wanted` takes the duel that this mind would play against this level, with even luck."""
    for seed in count():
        deal = Deal(STANDARD, 2, 20, random.Random(seed).randbytes(32), 2)
        if wanted(Duel(deal, *watch(deal.begin(), (BOTS[mind], BOTS[level]), even_luck))):
            return deal.secret
    raise AssertionError("unreachable")


def won(duel):
    return duel.outcome.winners == (0,) and duel.outcome.rounds == 15


def lost(duel):
    return duel.outcome.winners == (1,) and duel.outcome.rounds == 15


def flawless(duel):
    review = duel.review()
    return won(duel) and not review.costliest(0) and review.lost_by_lots(0) > 0.3


def never_behind(duel):
    return won(duel) and summarise(duel.deal, duel.choices).tallies[0].lowest == 10


async def deal(world, member=ANN, *others, wanted=won, mind="hard", level="easy", **options):
    world.clock.time += 1
    with patch("bot.service.matches.new_secret", lambda: secret_where(wanted, mind, level)):
        return await world.dealt(member, *others, preset="tactics", level=level, **options)


async def play_on(world, match, *, minds=("hard", "easy"), rounds=99, online=True):
    """Up to that round. A seat whose mind is None lets the time pass."""
    repository = world.services.match_repository
    with patch("bot.service.match_repository.luck", even_luck):
        while not (game := match.story.game).outcome and (game.fighters or game.rounds < rounds):
            for seat, member in match.people.items():
                if minds[seat] and awaits_choices(game):
                    rank = BOTS[minds[seat]](sight(game, seat, match.story.memory), even_luck())
                    ranks = [card.rank for card in game.hands[seat].open]
                    slot = "low" if rank == ranks[0] else "high" if rank == ranks[-1] else "middle"
                    match = await world.act(match, member, play.choose, round_number=game.rounds + 1, slot=slot)
            match = await repository.step(match, online=online)
    return match


async def play_tactics(world, *members, mind="hard", **options):
    match = await deal(world, *members, mind=mind, **options)
    return await world.finished(await play_on(world, match, minds=(mind, "easy")))


async def score_of(world, member=ANN, level="easy"):
    async with world.database.read() as connection:
        return (await ladder.load(connection, member.id))[level]


async def progress_of(world, member=ANN):
    return await ProgressService(world.services).of(await world.services.boards.profile(HOME, member, member), 0)
