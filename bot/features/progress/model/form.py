"""A member's form: their accuracy over their latest matches, and its trend."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.match.ladder import RUNGS, is_standard, was_played_out
from bot.match.setup import Level
from bot.match.state import Finished
from bot.review.accuracy import BOT_ACCURACY, Losses, accuracy
from bot.review.game import Review
from bot.rules.options import TACTICS_LIMIT

MATCHES = 10
KEPT_MATCHES = 2 * MATCHES
"""The trend compares the latest matches with those before them."""
FEWEST_TO_COMPARE = 3
"""One match scatters by 20 to 30 points, which is as far as the bots lie apart."""


class Measured(NamedTuple):
    """One member's choices in one match."""

    losses: Losses
    whole: bool
    """The match is one of the ten. Any other adds its choices, but pushes no older match out.

    So giving up hides no mistake, and ten matches of one easy choice each do not make a perfect score.
    """


class Form(NamedTuple):
    accuracy: int
    matches: int
    before: int | None
    """The accuracy over the matches before those, if there are enough."""
    history: tuple[int, ...]
    """The accuracy as it stood after each of the latest matches, oldest first."""

    @property
    def plays_like(self) -> Level | None:
        nearest = min(RUNGS, key=lambda level: abs(BOT_ACCURACY[level] - self.accuracy))
        return nearest if self.matches >= FEWEST_TO_COMPARE else None


def is_measured(match: Finished) -> bool:
    return match.has_review and is_standard(match.setup) and bool(match.people and match.choices)


def measure(match: Finished, review: Review, seat: int) -> Measured | None:
    """None if the seat made no choice."""
    if not (choices := len(review.judged(seat))):
        return None
    return Measured(review.losses(seat), 2 * choices > TACTICS_LIMIT or was_played_out(match, seat))


def latest(measured: Sequence[Measured], matches: int) -> Sequence[Measured]:
    """From a list that has the newest first: all up to that many whole matches."""
    wholes = [at for at, each in enumerate(measured) if each.whole]
    return measured[: wholes[matches - 1] + 1] if len(wholes) >= matches else measured


def accuracy_of(measured: Sequence[Measured]) -> int | None:
    return accuracy([each.losses for each in latest(measured, MATCHES)])


def form_of(measured: Sequence[Measured]) -> Form | None:
    """`measured` has the newest first."""
    recent = latest(measured, MATCHES)
    now, matches = accuracy_of(recent), sum(each.whole for each in recent)
    if now is None or not matches:
        return None
    earlier = measured[len(recent) :]
    before = accuracy_of(earlier) if sum(each.whole for each in earlier) >= FEWEST_TO_COMPARE else None
    past = [accuracy_of(measured[at:]) for at, each in enumerate(recent) if each.whole][1:]
    return Form(now, matches, before, (*(each for each in reversed(past) if each is not None), now))
