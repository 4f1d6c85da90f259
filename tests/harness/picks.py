"""Picks on seeded matches, and what they earn. `bench.predictions` and `tools.odds` use them too."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.core import Act, Member, Place
from bot.locales import ENGLISH
from bot.match import lobby, pace, play, predictions
from bot.match.setup import Preset, Setup
from bot.match.state import Kind, Lobby, MatchHeader, Pick, Playing, Seat
from bot.rules.game import play_out
from bot.rules.shuffle import SECRET_BYTES
from bot.rules.state import Outcome

EARLY_ROUND = 2
LATE_ROUND_WITHOUT_LIMIT = 20
SPECTATOR = Member(100, "Spectator", "spectator")


class Table(NamedTuple):
    preset: Preset
    seats: int
    limit: int

    @property
    def moments(self) -> dict[str, int]:
        """The round after which each pick is made.

        Late is a fixed round, since nobody knows at the time whether a lead has closed the picks for good.
        """
        return {"early": EARLY_ROUND, "late": self.limit // 2 if self.limit else LATE_ROUND_WITHOUT_LIMIT}


class Earnings(NamedTuple):
    """The points of every pick, at the price offered and at the seat's share of the cards."""

    offered: list[int]
    by_share: list[int]


def dealt(table: Table, secret: bytes) -> Playing:
    people = [Member(number, f"Player {number}", f"player{number}") for number in range(1, table.seats + 1)]
    seats = tuple(Seat(Kind.PERSON, person) for person in people)
    setup = Setup(table.preset, options={"limit": table.limit})
    seated = Lobby(MatchHeader(1, Place(1, 1, ENGLISH, pictures=False), setup, seats), touched_at=0)
    return play.require_play(lobby.deal(seated, Act(people[0], 0, secret)).state)


def after_round(match: Playing, number: int) -> Playing:
    while not (game := match.story.game).outcome and (game.rounds < number or game.fighters):
        match = play.step(match)
    return match


def openings(table: Table, picks: int, seed: int) -> Iterator[tuple[str, Playing, Outcome]]:
    """For each moment, `picks` matches whose picks were open then, and how each ended."""
    chance, found = random.Random(seed), Counter[str]()
    while wanted := {moment: number for moment, number in table.moments.items() if found[moment] < picks}:
        match, open_at = dealt(table, chance.randbytes(SECRET_BYTES)), {}
        for moment, number in wanted.items():
            match = after_round(match, number)
            if not match.story.game.outcome and not pace.why_picks_are_closed(match):
                open_at[moment] = match
        if open_at:
            outcome = play_out(match.story.game)[0]
            found.update(open_at.keys())
            yield from ((moment, then, outcome) for moment, then in open_at.items())


def earnings(table: Table, picks: int, seed: int) -> dict[tuple[str, str], Earnings]:
    """By moment, and by who was backed. Of seats that are level, the first is backed."""
    earned: dict[tuple[str, str], Earnings] = defaultdict(lambda: Earnings([], []))
    for moment, match, outcome in openings(table, picks, seed):
        stakes = predictions.offer(match, SPECTATOR)
        cards = {seat: match.story.game.hands[seat].owned for seat in stakes}
        for backed, choose in ("leader", max), ("last", min):
            seat = choose(cards, key=cards.__getitem__)
            made = Pick(SPECTATOR, seat, stakes[seat], at=0, capped=False)
            by_share = replace(made, stake=round(predictions.FULL_POINTS * match.story.share(seat)))
            earned[moment, backed].offered.append(predictions.points(made, outcome.winners))
            earned[moment, backed].by_share.append(predictions.points(by_share, outcome.winners))
    return dict(earned)
