"""One round's choices, each weighed against an opponent who mixes well and sometimes slips."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache, partial
from operator import ge, mul
from statistics import fmean
from typing import NamedTuple

from bot.bots.chances import table
from bot.bots.memory import Played, Position, Ranks
from bot.bots.mixes import Gains, against, good_mix

SLIPS = 0.15
"""The share of each side's choices that is taken to go by lot. Without slips, all cards look alike once one side has
a safe win."""
DIGITS = 4
GAIN_DIGITS = 12
"""Beyond these, two chances differ only by floating-point error."""
COSTLY_POINTS = 3
"""A smaller loss is within the error of the fit."""
SWING_POINTS = 20
"""A card that did this much worse than another, against the card that came, is never just called good."""
LIKELIER = 0.25
"""A smaller difference in the chance of a war, or of the round, is not the first reason to give."""


class Grade(Enum):
    FORCED = auto()
    EQUAL = auto()
    """No card was a point better than another, whatever came."""
    GOOD = auto()
    OUTGUESSED = auto()
    """A sound choice, but another card would have done far better against the card that came."""
    NEARLY_BEST = auto()
    DOMINATED = auto()
    """It cost little, but another card was never worse and sometimes better."""
    PUNISHED = auto()
    """It cost little, but the best card would have done far better against the card that came."""
    MISTAKE = auto()


class Reason(Enum):
    """What the best card does that the chosen one does not."""

    SURE_OF_ROUND = auto()
    TAKES_ROUND = auto()
    HAS_A_CHANCE = auto()
    WINS_CHEAPER = auto()
    LOSES_CHEAPER = auto()
    SAVES_CARD = auto()
    AVOIDS_WAR = auto()
    SEEKS_WAR = auto()


class Options(NamedTuple):
    """One seat's open cards, before the reveal."""

    ranks: Ranks
    gains: Gains
    """The seat's chance of winning with each, against each opposing card."""
    worths: tuple[float, ...]
    """The seat's chance of winning with each, against the opponent's expected mix."""
    mix: tuple[float, ...]
    """How often a good player means to choose each."""
    dominated: Ranks
    """Those for which another card is never worse, and sometimes better."""
    best: int
    """Of the cards that cost nothing, the one that a good player chooses most."""

    @property
    def chance(self) -> float:
        """With the seat's own slips too, so that both seats' chances add up to 1."""
        return round(sum(map(mul, with_slips(self.mix), self.worths)), DIGITS)

    @property
    def loss_by_lot(self) -> float:
        return fmean(map(self.loss, self.ranks))

    def worth(self, rank: int) -> float:
        return self.worths[self.ranks.index(rank)]

    def loss(self, rank: int) -> float:
        """Rounding never hides that a card is dominated."""
        least = 10**-DIGITS if rank in self.dominated else 0.0
        return round(max(least, self.worth(self.best) - self.worth(rank)), DIGITS)

    def share_of(self, rank: int) -> float:
        """How often this rank is expected, slips included."""
        return share_of(self.ranks, with_slips(self.mix), rank)

    def share_below(self, rank: int) -> float:
        return sum(self.share_of(card) for card in set(self.ranks) if card < rank)


class JudgedRound(NamedTuple):
    played: Played
    options: tuple[Options, ...]
    """By seat."""

    @property
    def number(self) -> int:
        position = self.played.position
        return (position.rules.limit or 0) - position.rounds_left

    def met(self, seat: int, rank: int) -> int:
        """The seat's chance in points had this card met the one that came, before any battle and any new card."""
        own, other = self.options[seat], self.options[1 - seat]
        return points(own.gains[own.ranks.index(rank)][other.ranks.index(self.played.chosen(1 - seat))])

    def hindsight(self, seat: int, rank: int) -> int:
        """How many points better than the chosen card this one would have done, against the card that came."""
        return self.met(seat, rank) - self.met(seat, self.played.chosen(seat))

    def best_in_hindsight(self, seat: int) -> int:
        own = self.options[seat]
        return max(own.ranks, key=lambda rank: (self.met(seat, rank), rank not in own.dominated))

    def loss(self, seat: int) -> float:
        return self.options[seat].loss(self.played.chosen(seat))

    def points_lost(self, seat: int) -> int:
        """The loss as the difference of two whole percentages, since those are shown beside it."""
        own = self.options[seat]
        return max(0, points(own.worth(own.best)) - points(own.worth(self.played.chosen(seat))))

    def grade(self, seat: int) -> Grade:
        own, lost = self.options[seat], self.points_lost(seat)
        if len(set(own.ranks)) == 1:
            return Grade.FORCED
        if lost >= COSTLY_POINTS:
            return Grade.MISTAKE
        dominated = self.played.chosen(seat) in own.dominated
        if (lost or dominated) and self.hindsight(seat, own.best) >= SWING_POINTS:
            return Grade.PUNISHED
        if dominated:
            return Grade.DOMINATED
        if self.hindsight(seat, self.best_in_hindsight(seat)) >= SWING_POINTS:
            return Grade.OUTGUESSED
        if lost:
            return Grade.NEARLY_BEST
        alike = not any(points(max(column) - min(column)) for column in zip(*own.gains, strict=True))
        return Grade.EQUAL if alike and not own.dominated else Grade.GOOD

    def better(self, seat: int) -> int | None:
        """The best card, if the chosen one was worse."""
        worse = self.grade(seat) in (Grade.NEARLY_BEST, Grade.DOMINATED, Grade.PUNISHED, Grade.MISTAKE)
        return self.options[seat].best if worse else None

    def reason(self, seat: int) -> Reason | None:
        chosen, best, other = self.played.chosen(seat), self.options[seat].best, self.options[1 - seat]
        wars, takes = other.share_of(best) - other.share_of(chosen), other.share_below(best) - other.share_below(chosen)
        last = not self.played.position.rounds_left
        if best > other.ranks[-1] >= chosen:
            return Reason.SURE_OF_ROUND
        if takes > 0 and chosen < other.ranks[0] and wars < LIKELIER:
            return Reason.HAS_A_CHANCE
        if takes >= LIKELIER or (takes > 0 and abs(wars) < LIKELIER):
            return Reason.TAKES_ROUND
        if abs(wars) >= LIKELIER or (wars and (last or best > chosen)):
            return Reason.SEEKS_WAR if wars > 0 else Reason.AVOIDS_WAR
        if best >= chosen or last:
            return None
        if best > other.ranks[-1]:
            return Reason.WINS_CHEAPER
        return Reason.LOSES_CHEAPER if chosen < other.ranks[0] else Reason.SAVES_CARD


def points(chance: float) -> int:
    return round(100 * chance)


def share_of(ranks: Ranks, mix: Sequence[float], rank: int) -> float:
    return sum(share for card, share in zip(ranks, mix, strict=True) if card == rank)


def with_slips(mix: Sequence[float]) -> list[float]:
    return [(1 - SLIPS) * share + SLIPS / len(mix) for share in mix]


def mix_despite_slips(gains: Gains) -> list[float]:
    """The good mix when both sides slip. So a side that is nearly beaten plays for the other's slip."""
    rows = [with_slipped_gains(row) for row in gains]
    columns = [with_slipped_gains(column) for column in zip(*rows, strict=True)]
    return good_mix(list(zip(*columns, strict=True)))


def with_slipped_gains(gains: Sequence[float]) -> list[float]:
    """Each card's gain, given that a player who intends it sometimes slips and plays by lot."""
    by_lot = fmean(gains)
    return [(1 - SLIPS) * gain + SLIPS * by_lot for gain in gains]


def options_of(ranks: Ranks, gains: Gains, mix: Sequence[float], opposing: Sequence[float]) -> Options:
    rows = zip(ranks, gains, strict=True)
    dominated = tuple(rank for rank, own in rows if any(row != own and all(map(ge, row, own)) for row in gains))
    # Where the gains differ by very little, the solver may put a dominated card into the mix.
    best = max((rank for rank in ranks if rank not in dominated), key=partial(share_of, ranks, with_slips(mix)))
    return Options(ranks, gains, tuple(against(gains, with_slips(opposing))), tuple(mix), dominated, best)


def options_in(position: Position) -> tuple[Options, ...]:
    """By seat."""
    first = table(position, 0)
    second = [[1 - gain for gain in column] for column in zip(*first, strict=True)]
    tables = [tuple(tuple(round(gain, GAIN_DIGITS) for gain in row) for row in each) for each in (first, second)]
    mixes = [mix_despite_slips(each) for each in tables]
    return tuple(
        options_of(side.open, gains, mix, opposing)
        for side, gains, mix, opposing in zip(position.sides, tables, mixes, reversed(mixes), strict=True)
    )


# Cached because a table judges its round for each frame, and the review judges them all again when the match ends.
@lru_cache(maxsize=2048)
def judge(played: Played) -> JudgedRound:
    return JudgedRound(played, options_in(played.position))
