"""A whole match: how the chance of winning moved, and what moved it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from bot.bots.chances import is_fitted
from bot.bots.habits import SeenHabit, forecast, habit_shown
from bot.bots.memory import Memory, memory_of, remembered
from bot.bots.sight import sight_in
from bot.review.accuracy import Losses
from bot.review.choices import SWING_POINTS, Grade, JudgedRound, judge, options_in, points
from bot.rules.game import awaits_choices, step
from bot.rules.options import Invalid
from bot.rules.state import Choices, Game, Seats

EVEN = 50
MOST_COSTLY = 3
WELL_PLAYED_POINTS = 10
WELL_PLAYED_SHARE = 0.25
"""A share of what random choices would have lost, since a player with no chance loses little however they play."""
CARELESS_POINTS = 25
CARELESS_SHARE = 0.5
"""The same share, for someone who lost at least `WELL_PLAYED_POINTS`."""

Lots = Collection[tuple[int, int]]
"""The round's number and the seat, for each card that its player did not choose."""


class Cause(Enum):
    """The one thing to tell a player about their result."""

    PLAYED_WELL = auto()
    OWN_MISTAKES = auto()
    HABIT = auto()
    OPPONENTS_MISTAKES = auto()
    GUESSING = auto()
    LUCK = auto()


class Parts(NamedTuple):
    """What moved a seat's chance of winning, in points."""

    own_mistakes: int = 0
    opponents_mistakes: int = 0
    guessing: int = 0
    luck: int = 0
    early_end: int = 0
    """Only a slow duel that was not played out has any."""


@dataclass(frozen=True, slots=True)
class Review:
    winners: Seats
    lots: Lots
    rough: bool
    """The chances were fitted to other options than this match's."""
    rounds: tuple[JudgedRound, ...] = ()
    unfinished: float | None = None
    """Seat 0's chance where play stopped, if that was before the end."""

    def result(self, seat: int) -> int:
        return 100 * (seat in self.winners) // len(self.winners) if self.winners else EVEN

    def chance(self, seat: int, rounds: int) -> int:
        """In per cent, once that many rounds are played."""
        chance = self.rounds[rounds].options[0].chance if rounds < len(self.rounds) else self.unfinished
        return self.result(seat) if chance is None else for_seat(seat, points(chance))

    def chances(self, seat: int) -> list[int]:
        return [self.chance(seat, rounds) for rounds in range(len(self.rounds) + 1)]

    def chose(self, judged: JudgedRound, seat: int) -> bool:
        return (judged.number, seat) not in self.lots

    def points_lost(self, judged: JudgedRound, seat: int) -> int:
        return judged.points_lost(seat) if self.chose(judged, seat) else 0

    def round_parts(self, judged: JudgedRound, seat: int) -> Parts:
        """Out-guessing is what the meeting of two choices gained beyond their worths. With a lot, that is luck."""
        before, after = self.chance(seat, judged.number - 1), self.chance(seat, judged.number)
        own, opponents = self.points_lost(judged, seat), self.points_lost(judged, 1 - seat)
        expected = before - own + opponents
        both_chose = self.chose(judged, 0) and self.chose(judged, 1)
        met = for_seat(seat, judged.met(0, judged.played.chosen(0))) if both_chose else expected
        return Parts(-own, opponents, met - expected, after - met)

    def parts(self, seat: int) -> Parts:
        """From an even chance to the result. The first open cards are luck too."""
        chances = self.chances(seat)
        ends = Parts(luck=chances[0] - EVEN, early_end=self.result(seat) - chances[-1])
        return Parts(*map(sum, zip(ends, *(self.round_parts(each, seat) for each in self.rounds), strict=True)))

    def judged(self, seat: int) -> list[JudgedRound]:
        return [each for each in self.rounds if self.chose(each, seat)]

    def lost(self, seat: int) -> float:
        return sum(each.loss(seat) for each in self.judged(seat))

    def lost_by_lots(self, seat: int) -> float:
        """What lots would have lost in place of the seat's choices."""
        return sum(each.options[seat].loss_by_lot for each in self.judged(seat))

    def losses(self, seat: int) -> Losses:
        return Losses(self.lost(seat), self.lost_by_lots(seat))

    def costliest(self, seat: int) -> list[JudgedRound]:
        costly = (each for each in self.judged(seat) if each.grade(seat) in (Grade.MISTAKE, Grade.PUNISHED))
        return sorted(costly, key=lambda each: -each.points_lost(seat))[:MOST_COSTLY]

    def habit(self, seat: int) -> SeenHabit | None:
        played = (each.played for each in self.judged(seat))
        return habit_shown([(forecast(sight_in(each.position, seat)), each.chosen(seat)) for each in played])

    def played_well(self, seat: int) -> bool:
        """The player chose in most rounds, lost little by those choices, was never punished, and has no habit."""
        few_points = -self.parts(seat).own_mistakes < WELL_PLAYED_POINTS
        little = few_points and self.lost(seat) < WELL_PLAYED_SHARE * self.lost_by_lots(seat)
        most = 2 * len(self.judged(seat)) > len(self.rounds)
        return most and little and not self.was_punished(seat) and not self.habit(seat)

    def was_punished(self, seat: int) -> bool:
        """Whether a better card would also have done far better against the card that came."""
        return any(
            (better := each.better(seat)) and each.hindsight(seat, better) >= SWING_POINTS for each in self.judged(seat)
        )

    def was_careless(self, seat: int) -> bool:
        lost = -self.parts(seat).own_mistakes
        like_lots = self.lost(seat) >= CARELESS_SHARE * self.lost_by_lots(seat)
        return lost >= CARELESS_POINTS or (lost >= WELL_PLAYED_POINTS and like_lots)

    def cause(self, seat: int) -> Cause | None:
        """The part that did most for the result. But luck and guessing excuse neither carelessness nor a habit."""
        result, parts = self.result(seat), self.parts(seat)
        if not result and self.played_well(seat):
            return Cause.PLAYED_WELL
        gains = {
            Cause.LUCK: parts.luck,
            Cause.OWN_MISTAKES: parts.own_mistakes,
            Cause.OPPONENTS_MISTAKES: parts.opponents_mistakes,
            Cause.GUESSING: parts.guessing,
        }
        largest = None if result == EVEN else (max if result else min)(gains, key=gains.__getitem__)
        if largest in (Cause.OWN_MISTAKES, Cause.OPPONENTS_MISTAKES):
            return largest
        if self.was_careless(seat):
            return Cause.OWN_MISTAKES
        return Cause.HABIT if self.habit(seat) else largest


def for_seat(seat: int, chance: int) -> int:
    return 100 - chance if seat else chance


def require_reviewable(dealt: Game) -> Memory:
    if memory := memory_of(dealt):
        return memory
    game = f"Tactics for {len(dealt.hands)}" if dealt.rules.tactics else "traditional War, which has no choices"
    raise Invalid(f"only Tactics for two can be reviewed, and this is {game}")


def reviewing(dealt: Game, choices: Sequence[Choices], winners: Seats, lots: Lots = ()) -> Iterator[Review]:
    """The review as it grows by each round, so that the caller can pause. The choices may stop before the game does."""
    game, memory = dealt, require_reviewable(dealt)
    review = Review(winners, lots, rough=not is_fitted(memory.position))
    for made in choices:
        game, reveal = step(game, made)
        while game.fighters:
            game, reveal = step(game)
        memory = remembered(memory, game, reveal)
        yield (review := replace(review, rounds=(*review.rounds, judge(memory.rounds[-1]))))
    if awaits_choices(game):
        yield replace(review, unfinished=options_in(memory.position)[0].chance)


def review_of(dealt: Game, choices: Sequence[Choices], winners: Seats, lots: Lots = ()) -> Review:
    *_, review = reviewing(dealt, choices, winners, lots)
    return review
