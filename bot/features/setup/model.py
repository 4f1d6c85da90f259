"""What Set up's form holds, and what that changes in each schedule."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.servers.schedule import Schedule, WeeklySchedule, read_minute, time_of_day
from bot.servers.state import Server

DAILY_MINUTE, WEEKLY_MINUTE, FRIDAY = 9 * 60, 19 * 60, 4

Schedules = Mapping[type[Schedule], Schedule | None]
"""What a server has of each kind."""


class Entries(NamedTuple):
    """The form as it is filled in. The zone and the time are as typed."""

    channel_id: int
    zone: str
    time: str
    weekday: int
    ticked: frozenset[type[Schedule]]


def suggested(schedules: Schedules, server: Server, here: int) -> Entries:
    """What the form opens with: the schedules as they are, or every kind for a server that has none."""
    stored = sorted(filter(None, schedules.values()), key=lambda each: not each.enabled)
    return Entries(
        server.games_channel_id or (stored[0].channel_id if stored else here),
        server.zone or "",
        time_of_day(next((each.minute for each in stored if not isinstance(each, WeeklySchedule)), DAILY_MINUTE)),
        next((each.weekday for each in stored if isinstance(each, WeeklySchedule)), FRIDAY),
        frozenset((type(each) for each in stored if each.enabled) if stored else schedules),
    )


def weekly_minute(old: Schedule | None) -> int:
    """The form does not ask for this, so a time that was set by command stays."""
    return old.minute if old else WEEKLY_MINUTE


def changes(
    kind: type[Schedule], old: Schedule | None, entries: Entries, shown: Entries, *, can_post: bool
) -> dict[str, object]:
    """For `ScheduleService.configure`, without the zone. `shown` is what the form opened with."""

    def fields(each: Entries) -> dict[str, object]:
        if issubclass(kind, WeeklySchedule):
            return {"channel_id": each.channel_id, "weekday": each.weekday, "minute": weekly_minute(old)}
        return {"channel_id": each.channel_id, "minute": read_minute(each.time)}

    wanted, enabled = fields(entries), kind in entries.ticked
    if old and not enabled:
        wanted = {}
    elif old and old.enabled:
        # Commands can give each schedule its own channel and time. It keeps them while those entries are untouched.
        untouched = fields(shown) | ({} if can_post else {"channel_id": None})
        wanted = {name: value for name, value in wanted.items() if value != untouched[name]}
    return wanted | {"enabled": enabled}
