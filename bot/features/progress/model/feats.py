"""The feats, and the test of each."""

from calendar import SUNDAY
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from bot.match.awards import Award, SolvedPuzzle
from bot.match.ladder import challenger, is_standard, is_win, was_played_out
from bot.match.state import Finished
from bot.match.summary import Summary
from bot.review.game import Review

FEWEST_CARDS = 20
"""A smaller pack has so few ranks that long wars are common."""
COMEBACK_FROM, COMEBACK_DEALT = 3, 10
FLAWLESS_STAKE = 0.15
"""What lots would have lost. In a match that the opponent throws, no choice can be costly."""
GUESSING_POINTS, BAD_LUCK_POINTS = 40, 25
WEEK = 7


class Feat(StrEnum):
    """Roughly the easiest first. The values are stored, so none may change."""

    FIRST_TRY = auto()
    DOUBLE_WAR = auto()
    FRONT_RUNNER = auto()
    PHOTO_FINISH = auto()
    FLAWLESS = auto()
    MIND_READER = auto()
    SUNDAY_BEST = auto()
    COMEBACK = auto()
    CLEAN_SWEEP = auto()
    AGAINST_THE_ODDS = auto()
    TRIPLE_WAR = auto()
    PERFECT_WEEK = auto()
    LEAGUE_CHAMPION = auto()


@dataclass(frozen=True, slots=True)
class NewFeat(Award):
    feat: Feat


class Side(NamedTuple):
    """A finished match, from one seat."""

    match: Finished
    summary: Summary
    seat: int

    @property
    def won(self) -> bool:
        return self.summary.outcome.winners == (self.seat,)

    @property
    def won_tactics(self) -> bool:
        return self.won and self.match.setup.tactics

    @property
    def counts(self) -> tuple[int, ...]:
        return self.summary.counts[self.seat]

    @property
    def lowest(self) -> int:
        return self.summary.tallies[self.seat].lowest

    @property
    def longest_war_won(self) -> int:
        """In battles. An endless game does not keep every round's counts, so it cannot tell."""
        counts, wars = self.counts, self.summary.wars
        if len(counts) <= self.summary.outcome.rounds:
            return 0
        return max((battles for number, battles in wars if counts[number] > counts[number - 1]), default=0)

    @property
    def led_before_last_round(self) -> bool:
        return all(self.counts[-2] > other[-2] for seat, other in enumerate(self.summary.counts) if seat != self.seat)


MATCH_FEATS: dict[Feat, Callable[[Side], bool]] = {
    Feat.DOUBLE_WAR: lambda side: side.longest_war_won >= 2,
    Feat.TRIPLE_WAR: lambda side: side.longest_war_won >= 3,
    Feat.FRONT_RUNNER: lambda side: side.won_tactics and side.lowest == side.counts[0],
    Feat.COMEBACK: lambda side: side.won and side.lowest <= COMEBACK_FROM and side.counts[0] >= COMEBACK_DEALT,
    Feat.CLEAN_SWEEP: lambda side: side.won_tactics and side.summary.outcome.end == "all-cards",
    Feat.PHOTO_FINISH: lambda side: side.won_tactics and not side.led_before_last_round,
}
REVIEW_FEATS: dict[Feat, Callable[[Review, int], bool]] = {
    Feat.FLAWLESS: lambda review, seat: (
        len(review.judged(seat)) == len(review.rounds)
        and not review.costliest(seat)
        and review.lost_by_lots(seat) >= FLAWLESS_STAKE
    ),
    Feat.MIND_READER: lambda review, seat: review.parts(seat).guessing >= GUESSING_POINTS,
    Feat.AGAINST_THE_ODDS: lambda review, seat: review.parts(seat).luck <= -BAD_LUCK_POINTS,
}
"""For the winner of Tactics for two."""
PUZZLE_FEATS: dict[Feat, Callable[[SolvedPuzzle], bool]] = {
    Feat.FIRST_TRY: lambda solved: solved.tries == 1,
    Feat.SUNDAY_BEST: lambda solved: solved.tries == 1 and solved.weekday == SUNDAY,
    Feat.PERFECT_WEEK: lambda solved: solved.tries == 1 and solved.first_tries_running >= WEEK,
}


def may_earn(match: Finished, seat: int, feat: Feat) -> bool:
    """Two friends could arrange a match of Tactics, so against a person only a feat of one's own choices counts."""
    if not was_played_out(match, seat) or match.deal.cards < FEWEST_CARDS:
        return False
    if not match.setup.tactics:
        return feat in MATCH_FEATS
    unarranged = challenger(match) == seat or feat is Feat.FLAWLESS
    return unarranged and match.has_review and is_standard(match.setup)


def match_feats(match: Finished, summary: Summary, seat: int) -> list[Feat]:
    side = Side(match, summary, seat)
    return [feat for feat, test in MATCH_FEATS.items() if may_earn(match, seat, feat) and test(side)]


def open_to_review(match: Finished, seat: int) -> list[Feat]:
    """The feats that a review could still find. With none, no review is needed."""
    return [feat for feat in REVIEW_FEATS if is_win(match, seat) and may_earn(match, seat, feat)]


def review_feats(match: Finished, review: Review, seat: int) -> list[Feat]:
    return [feat for feat in open_to_review(match, seat) if REVIEW_FEATS[feat](review, seat)]


def puzzle_feats(solved: SolvedPuzzle) -> list[Feat]:
    return [feat for feat, test in PUZZLE_FEATS.items() if test(solved)]
