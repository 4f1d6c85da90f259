"""Games that a reader can play by eye, and secrets that deal a wanted kind of game."""

import json
import random
from dataclasses import asdict
from itertools import count

from bot.match import story
from bot.rules.deal import Deal
from bot.rules.game import play_out
from bot.rules.options import Rules
from bot.rules.record import Record, read_stacked, write_record

SECRET = bytes(range(32))
DEAL = Deal(Rules(), 2, 20, SECRET)
# It loops after 29,104 rounds.
ENDLESS = Deal(Rules(shuffle=False), 3, 105, bytes([5]) * 32, format=1)


def record_data():
    """The record of `DEAL`, as read from its file."""
    return json.loads(json.dumps(write_record(Record(DEAL, DEAL.seal, play_out(DEAL.begin())[0]))))


def stacked(*piles, **options):
    """Each pile lists ranks, top card first."""
    rules = asdict(Rules(**{"shuffle": False} | options))
    return read_stacked({"rules": rules, "piles": [pile.split() for pile in piles]})


def secret_where(wanted, *, seats=2, cards=20, first_seed=0, **options):
    """The first seeded secret for whose story, a list of every state from the deal on, `wanted` holds.

    For a rare story, give the seed that was found as `first_seed`, which spares the search.
    """
    for seed in count(first_seed):
        secret = random.Random(seed).randbytes(32)
        if wanted(list(story.replay(story.begin(Deal(Rules(**options), seats, cards, secret))))):
            return secret
    raise AssertionError("unreachable")
