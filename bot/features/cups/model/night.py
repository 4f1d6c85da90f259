"""A server's weekly cup: when it is next due, and when it pauses."""

from dataclasses import dataclass, replace
from typing import Self

from bot.features.cups.model.format import DEFAULT_MINUTES, CupPreset
from bot.features.cups.model.state import CalledOff, Cup, Won
from bot.match.state import Cause
from bot.servers.schedule import WAIT_SECONDS, Schedule, WeeklySchedule, own_id

EMPTY_WEEKS = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class CupNight(WeeklySchedule):
    preset: CupPreset = "party"
    minutes: int = DEFAULT_MINUTES
    empty_weeks: int = 0
    next_cup_id: int = 0
    """Fixed beforehand, so that a retry cannot open a second cup."""
    last_cup_id: int | None = None
    """The cup that was opened last, until its end has been counted."""

    TABLE, DEADLINE, NAME = "cup_nights", "cup_night", "cup night"
    NEEDS_GAMES_CHANNEL = True

    @property
    def paused(self) -> bool:
        return self.empty_weeks >= EMPTY_WEEKS

    def resumed(self) -> Self:
        return replace(self, empty_weeks=0)

    def missed_until(self, now: float) -> float:
        return now - WAIT_SECONDS

    def planned(self, after: float) -> Self:
        night = Schedule.planned(self, after)
        return replace(night, next_cup_id=own_id(self.guild_id, night.next_at))

    def moved_on(self, now: float) -> Self:
        return replace(Schedule.moved_on(self, now), last_cup_id=self.next_cup_id)


def counted(night: CupNight, ended: Cup | None) -> CupNight:
    """The night once its last cup has ended. One that a moderator cancelled says nothing of the crowd."""
    cause = ended.cause if isinstance(ended, CalledOff) else None
    some_came = isinstance(ended, Won) or cause is Cause.TOO_FEW
    empty_weeks = 0 if some_came else night.empty_weeks + (cause is Cause.NO_PEOPLE)
    return replace(night, empty_weeks=empty_weeks, last_cup_id=None)
