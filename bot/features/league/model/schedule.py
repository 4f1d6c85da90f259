"""A server's daily time for its league, its sign-up, and the message that it owes its channel."""

from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum, auto
from typing import Self

from bot.core import DAY_SECONDS
from bot.servers.schedule import WAIT_SECONDS, Schedule

SIGN_UP_DAYS = 2
SHORTEST_ROUND_SECONDS = DAY_SECONDS / 2
IDLE_DAYS = 14


class Notice(StrEnum):
    SIGN_UP = auto()
    DAY = auto()
    DELAY = auto()
    """The day's message again, with no ping."""
    END = auto()
    PAUSE = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class LeagueSchedule(Schedule):
    opened_at: float | None = None
    """When the sign-up opened, while one is open and no league is playing."""
    announced_in: int | None = None
    """The channel that got that sign-up."""
    idle_days: int = 0
    """The times at which too few had entered for a start. Those for which the bot was down say nothing of the crowd."""
    round_began_at: float | None = None
    """Only while a league is playing."""
    notice: Notice | None = None
    notice_at: float = 0
    tried_at: float | None = field(default=None, compare=False)
    """When the notice was first sent, if it may have reached Discord."""

    TABLE, DEADLINE, NAME = "league_schedules", "league", "league"

    @property
    def playing(self) -> bool:
        return self.round_began_at is not None

    @property
    def paused(self) -> bool:
        return self.idle_days > IDLE_DAYS - SIGN_UP_DAYS

    @property
    def takes_entries(self) -> bool:
        return self.enabled and not self.paused

    @property
    def running(self) -> bool:
        """A league that is switched off still finishes."""
        return self.playing or self.takes_entries

    @property
    def owes_sign_up(self) -> bool:
        return self.takes_entries and not self.playing and self.announced_in != self.channel_id

    @property
    def due_at(self) -> float | None:
        if self.owes_sign_up:
            return 0
        return self.notice_at if self.notice else self.next_at if self.running else None

    def resumed(self) -> Self:
        """After a pause, or once it is switched on again, the sign-up begins anew."""
        if self.takes_entries:
            return replace(self, idle_days=0)
        return (self.posted() if self.notice in (Notice.SIGN_UP, Notice.PAUSE) else self).without_sign_up()

    def falls_on(self, day: date) -> bool:
        if self.round_began_at is not None:
            return self.time_on(day, self.minute) >= self.round_began_at + SHORTEST_ROUND_SECONDS
        return self.time_on(day, self.minute) >= (self.opened_at or 0) + SIGN_UP_DAYS * DAY_SECONDS

    def planned(self, after: float) -> Self:
        """Opens a sign-up if none is open, so that `next_at` is the next round or the earliest start."""
        opens = self.takes_entries and not self.playing and self.opened_at is None
        return Schedule.planned(replace(self, opened_at=after) if opens else self, after)

    def missed_until(self, now: float) -> float:
        """However many league times the bot was down for, it makes up for one."""
        return now

    def without_sign_up(self) -> Self:
        return replace(self, opened_at=None, announced_in=None, idle_days=0)

    def owing(self, notice: Notice, now: float) -> Self:
        """Call this before `planned`. The deadline keeps its place in the queue, so that few leagues run at once."""
        due_at = self.notice_at if self.notice and self.next_at > now else min(self.next_at, now)
        return replace(self, notice=notice, notice_at=due_at, tried_at=None)

    def posted(self) -> Self:
        return replace(self, notice=None, tried_at=None)

    def announcing(self, now: float) -> Self:
        """A message about the end that is still owed is the sign-up too."""
        never_sent = self.notice is Notice.END and self.tried_at is None
        return replace(self, announced_in=self.channel_id).owing(Notice.END if never_sent else Notice.SIGN_UP, now)

    def with_round(self, now: float) -> Self:
        return replace(self.without_sign_up(), round_began_at=now).owing(Notice.DAY, now).planned(now)

    def with_delay(self, now: float) -> Self:
        never_sent = self.notice is Notice.DAY and self.tried_at is None
        return self.owing(Notice.DAY if never_sent else Notice.DELAY, now).planned(now)

    def with_idle_day(self, now: float) -> Self:
        idle = replace(self, idle_days=self.idle_days + 1)
        return (idle.owing(Notice.PAUSE, now) if idle.paused else idle).planned(now)

    def after_league(self, now: float) -> Self:
        """The message about the end is the next sign-up."""
        ended = replace(self, round_began_at=None)
        if self.enabled:
            # The last round ends moments after the league time, which must not put the next start off by a day.
            times = (self.time_on(self.day_at(at), self.minute) for at in (now, now - WAIT_SECONDS))
            opened_at = next((at for at in times if 0 <= now - at <= WAIT_SECONDS), now)
            ended = replace(ended, opened_at=opened_at, announced_in=self.channel_id)
        return ended.owing(Notice.END, now).planned(now)
