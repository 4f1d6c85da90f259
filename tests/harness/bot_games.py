"""Duels of Tactics between bots, and the same duels with other hidden cards."""

import random
from dataclasses import replace
from typing import NamedTuple

from bot.bots.games import watch
from bot.bots.levels import LEVELS
from bot.bots.memory import Memory
from bot.bots.yardsticks import YARDSTICKS
from bot.review.game import review_of
from bot.rules.deal import Deal
from bot.rules.options import Rules
from bot.rules.record import Record, write_record
from bot.rules.state import Game, Outcome

BOTS = LEVELS | YARDSTICKS | {"lowest": lambda seen, luck: seen.own[0]}
STANDARD = Rules(tactics=True, limit=15)


class Duel(NamedTuple):
    deal: Deal
    outcome: Outcome
    memory: Memory

    @property
    def choices(self):
        return tuple((each.chosen(0), each.chosen(1)) for each in self.memory.rounds)

    @property
    def record(self):
        return write_record(Record(self.deal, self.deal.seal, self.outcome, self.choices))

    def review(self, lots=()):
        return review_of(self.deal.begin(), self.choices, self.outcome.winners, lots)


def duel(one, other, seed, deal=None):
    chance = random.Random(seed)
    deal = deal or Deal(STANDARD, 2, 20, chance.randbytes(32), 2)
    return Duel(deal, *watch(deal.begin(), (BOTS[one], BOTS[other]), chance.random))


def thrown():
    """Seat 0 leads 12 to 8, starts a needless war in round 13, and keeps its ace back in the last."""
    secret = bytes.fromhex("644a023ab4c96c048fe13cd5e09490a127f512cca8cc447fff9e3b7055069978")
    seats = (
        (11, 15, 7, 13, 14, 6, 12, 10, 8, 9, 12, 15, 11, 13, 7),
        (7, 14, 12, 8, 10, 15, 9, 13, 13, 6, 15, 7, 11, 12, 10),
    )
    deal, bots = Deal(STANDARD, 2, 20, secret, 2), [lambda seen, luck, r=r: r[14 - seen.rounds_left] for r in seats]
    return Duel(deal, *watch(deal.begin(), bots, float))


def swapped(game: Game, seat, one, other):
    """The same deal, with two cards of that draw pile in each other's place."""
    pile = list(game.hands[seat].draw_pile)
    pile[one], pile[other] = pile[other], pile[one]
    hands = (hand._replace(draw_pile=tuple(pile)) if at == seat else hand for at, hand in enumerate(game.hands))
    return replace(game, hands=tuple(hands))
