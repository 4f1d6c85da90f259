"""A puzzle's private message in SimCord, as a member reads and presses it."""

import re

from bot.features.puzzles.model.days import noon_of
from bot.features.puzzles.model.puzzle import Puzzle, Rival
from bot.rules.cards import JOKER, RANK_NAMES
from bot.rules.record import RANKS
from tests.harness.sim import labels, private, text_of


def label(rank):
    return "Joker" if rank == JOKER else RANK_NAMES[rank]


def skip_to(sim, number):
    sim.clock.skipped += noon_of(number) - sim.clock.now()


class Screen:
    """One private message."""

    def __init__(self, sim, member, message):
        self.sim, self.member, self.id = sim, member, message.id

    @property
    def message(self):
        return next(each for each in self.sim.channel.history(viewer=self.member) if each.id == self.id)

    @property
    def text(self):
        return text_of(self.message).replace("**", "").replace("`", "").replace("\N{NO-BREAK SPACE}", " ")

    async def press(self, name):
        return await self.sim.answered(await self.member.click(self.message, label=name))

    async def play(self, ranks):
        for rank in ranks:
            if "Try again" in labels(self.message):
                await self.press("Try again")
            await self.press(label(rank))
        return self


async def opened(sim, member):
    return Screen(sim, member, private(await member.slash(sim.channel, "war daily")))


def read_puzzle(text):
    """From the words of its first round alone."""

    def ranks(*starts):
        found = " ".join(re.search(f"{start}(.*)", text)[1] for start in starts)
        return tuple(RANKS[name] for name in re.findall(r"\b(?:\d+|[JQKA]|JK)\b", found.replace("Joker", "JK")))

    own = ranks("Your cards: ", "Your pile: ")
    if "Roxy" in text:
        return Puzzle(own, ranks("Roxy's cards: ", "Roxy's pile: "), Rival.ANSWERING)
    return Puzzle(own, ranks("Bruno plays (?!his)", "Bruno's pile: "), Rival.IN_ORDER)
