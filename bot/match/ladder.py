"""The ladder: Tactics against each level of bot in turn, with two stars to earn at each."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple, get_args

from bot.match.setup import Level, Setup
from bot.match.state import BaseMatch, Cause, Chooser, Finished, Kind
from bot.rules.options import MIN_SEATS

RUNGS: tuple[Level, ...] = get_args(Level)
STARS_A_LEVEL = 2
RUN_WINS, RUN_MATCHES = 3, 4
"""The second star takes this many wins within this many matches running."""
KEPT_ATTEMPTS = 2 * RUN_MATCHES
"""More than one run, since a match may end after others that were dealt later."""


class Attempt(NamedTuple):
    dealt_at: float
    won: bool


class LevelScore(NamedTuple):
    wins: int = 0
    matches: int = 0
    recent: tuple[Attempt, ...] = ()
    """In the order of their deals."""
    first_star_in: int | None = None
    second_star_in: int | None = None
    """The ids of the matches that earned them."""

    @property
    def stars(self) -> int:
        return (self.first_star_in is not None) + (self.second_star_in is not None)

    @property
    def wins_to_second_star(self) -> int:
        """How many more wins in a row would complete a run."""
        won = [attempt.won for attempt in self.recent]
        return next(more for more in count(1) if sum([*won, *[True] * more][-RUN_MATCHES:]) >= RUN_WINS)


Ladder = Mapping[Level, LevelScore]


def level_above(level: Level) -> Level | None:
    return next(iter(RUNGS[RUNGS.index(level) + 1 :]), None)


def level_reached(ladder: Ladder) -> Level:
    """The one above the highest that has a star, or else the top one."""
    beaten = [level for level in RUNGS if ladder[level].stars]
    return level_above(beaten[-1]) or RUNGS[-1] if beaten else RUNGS[0]


def is_standard(setup: Setup) -> bool:
    """A shorter match is too much a matter of luck to count."""
    return setup.tactics and setup.is_standard_tactics(MIN_SEATS)


def challenger(match: BaseMatch) -> int | None:
    """The person's seat, in Tactics against one bot."""
    kinds = [seat.kind for seat in match.seats]
    against_bot = match.setup.tactics and sorted(kinds) == [Kind.BOT, Kind.PERSON]
    return kinds.index(Kind.PERSON) if against_bot else None


def ladder_seat(match: BaseMatch) -> int | None:
    """The person's seat, if the match is on the ladder."""
    return challenger(match) if match.owner.run_by_players and is_standard(match.setup) else None


def was_played_out(match: Finished, seat: int) -> bool:
    """The match was not cut short, and the seat let the time pass in fewer than half of its choices."""
    missed = sum(choosers[seat] is Chooser.LOT for choosers in match.chosen_by)
    return not (match.cause or match.outcome.early) and (not missed or 2 * missed < len(match.chosen_by))


def is_win(match: Finished, seat: int) -> bool:
    """After a skip lots play the bot's cards too, so only a match that was played out can be won."""
    return match.outcome.winners == (seat,) and was_played_out(match, seat)


def is_excused(match: Finished, seat: int) -> bool:
    """Trouble that no player can cause took choices from the seat."""
    return match.cause is Cause.RATE_LIMITED or any(choosers[seat] is Chooser.OUTAGE for choosers in match.chosen_by)


def after_match(score: LevelScore, match: Finished, seat: int, unfinished: Iterable[float] = ()) -> LevelScore:
    """`unfinished` has the times at which the member's open matches at this level were dealt.

    Each counts as a loss until it ends. Otherwise, leaving a lost match waiting would keep it out of a run.
    """
    won = is_win(match, seat)
    if not won and is_excused(match, seat):
        return score
    recent = sorted((*score.recent, Attempt(match.dealt_at, won)), key=lambda attempt: attempt.dealt_at)
    run = has_run(sorted((*recent, *(Attempt(at, won=False) for at in unfinished)), key=lambda each: each.dealt_at))
    return LevelScore(
        score.wins + won,
        score.matches + 1,
        tuple(recent[-KEPT_ATTEMPTS:]),
        match.id if won and score.first_star_in is None else score.first_star_in,
        match.id if won and run and score.second_star_in is None else score.second_star_in,
    )


def has_run(attempts: list[Attempt]) -> bool:
    return any(sum(each.won for each in attempts[at : at + RUN_MATCHES]) >= RUN_WINS for at in range(len(attempts)))
