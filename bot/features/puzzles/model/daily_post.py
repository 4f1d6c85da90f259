"""A server's daily post of the puzzle: when it is next due, and when it pauses."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Self

from bot.boards.months import EndedMonth
from bot.features.puzzles.model.calendar import DAYS_BETWEEN_ZONES
from bot.servers.schedule import WAIT_SECONDS, Schedule

EMPTY_DAYS = 14


@dataclass(frozen=True, slots=True, kw_only=True)
class DailyPost(Schedule):
    last_day: int = 0
    """The ordinal of the date that was posted last, so that no change of time or zone can post it again."""
    unanswered: int = 0
    """The posts since somebody last played. Days on which nothing was posted say nothing of the crowd."""
    tried_day: int = field(default=0, compare=False)
    """The ordinal of the latest date whose post may have reached Discord."""
    tried_at: float = field(default=0, compare=False)
    """When that one was first sent. Neither is compared, since a comparison asks what a manager has changed."""

    TABLE, DEADLINE, NAME = "daily_posts", "daily_post", "daily post"

    @property
    def paused(self) -> bool:
        # The post after the last of those days is the one that says so.
        return self.unanswered > EMPTY_DAYS

    def resumed(self) -> Self:
        return replace(self, unanswered=0)

    def falls_on(self, day: date) -> bool:
        return not 0 <= self.last_day - day.toordinal() <= DAYS_BETWEEN_ZONES

    def done_on(self, day: date) -> bool:
        return not self.falls_on(day)

    def missed_until(self, now: float) -> float:
        """A late post is of use for as long as its puzzle is today's. One for 23:59 gets its wait all the same."""
        return min(self.time_on(self.day_at(now), 0) - 1, now - WAIT_SECONDS)

    def tried(self, day: date, at: float) -> Self:
        return replace(self, tried_day=day.toordinal(), tried_at=at)

    def untried(self) -> Self:
        return replace(self, tried_day=0, tried_at=0)

    def in_doubt(self, day: date) -> bool:
        """Whether that day's post may have gone out already."""
        return self.tried_day == day.toordinal()

    def names(self, ended: EndedMonth, day: date) -> bool:
        """Whether that day's post names the month's winners: no earlier post that had them may have gone out."""
        return ended.named_on in (None, day.toordinal()) or max(self.last_day, self.tried_day) < (ended.named_on or 0)

    def posted(self, day: date, last_played: date | None) -> Self:
        answered = last_played is not None and last_played.toordinal() >= self.last_day
        post = replace(self.untried(), last_day=day.toordinal(), unanswered=1 if answered else self.unanswered + 1)
        # A manager may have moved it while that post was on its way, and then its new time may stand.
        return post.planned(self.next_at - 1)
