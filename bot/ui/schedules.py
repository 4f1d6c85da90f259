"""What managers read about a schedule of any kind."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.locales import Words
from bot.servers.schedule import Schedule, WeeklySchedule, time_of_day
from bot.service.hooks import ScheduleTexts
from bot.service.schedules import Setting
from bot.store.schedules import S
from bot.ui import phrases
from bot.ui.frame import Field, Frame, dotted, lines, paragraphs, role_mention


class PingProblem(Enum):
    DELETED = auto()
    NOT_MENTIONABLE = auto()


class Listed(NamedTuple):
    """One kind, in a list of all a server's schedules."""

    texts: ScheduleTexts
    schedule: Schedule | None
    can_post: bool


def schedule_frame(
    setting: Setting[S],
    texts: ScheduleTexts,
    _: Words,
    *,
    can_post: bool,
    ping: PingProblem | None,
    details: str | None = None,
) -> Frame:
    schedule, old = setting.schedule, setting.replaced
    state = outlook(schedule, texts, setting.at, _, can_post=can_post)
    return Frame(
        content=state if schedule.enabled else _("Switched off. `enabled:True` switches it on."),
        title=texts.name(_),
        description=paragraphs(
            lines(when_and_where(schedule, _), details, pings(schedule, ping, _)),
            _("This replaces: {old}", old=when_and_where(old, _)) if old else None,
            zone_moves(setting, _) if setting.new_zone else None,
        ),
    )


def schedule_lines(listed: Sequence[Listed], _: Words) -> str:
    """A line for each, and another for one that has stopped by itself."""

    def line(each: Listed) -> str:
        name, schedule = f"**{each.texts.name(_)}**", each.schedule
        if not (schedule and schedule.enabled):
            return dotted(name, _("Off"))
        stopped = obstacle(schedule, each.texts, _, can_post=each.can_post)
        return lines(dotted(name, when_and_where(schedule, _, with_zone=False)), stopped)

    return lines(*map(line, listed))


def schedule_fields(listed: Sequence[Listed], now: float, _: Words) -> tuple[Field, ...]:
    """A field for each, with what it does next."""

    def state(each: Listed) -> str:
        if not ((schedule := each.schedule) and schedule.enabled):
            return _("Off")
        coming = outlook(schedule, each.texts, now, _, can_post=each.can_post)
        return lines(when_and_where(schedule, _, with_zone=False), each.texts.meanwhile(schedule, _), coming)

    return tuple(Field(each.texts.name(_), state(each)) for each in listed)


def outlook(schedule: Schedule, texts: ScheduleTexts, now: float, _: Words, *, can_post: bool) -> str:
    """What a schedule that is switched on will do next, or why it will not."""
    done = _("Today's post has already gone out.") if schedule.done_on(schedule.day_at(now)) else None
    return obstacle(schedule, texts, _, can_post=can_post) or lines(done, texts.next_time(schedule.next_at, _))


def obstacle(schedule: Schedule, texts: ScheduleTexts, _: Words, *, can_post: bool) -> str | None:
    if schedule.paused:
        return texts.paused(_)
    if can_post:
        return None
    if schedule.NEEDS_GAMES_CHANNEL:
        return "⚠️ " + _("I cannot use that channel: it is gone, closed to me, or not the games channel.")
    return "⚠️ " + _("I cannot post in that channel: it is gone or closed to me.")


def when_and_where(schedule: Schedule, _: Words, *, with_zone: bool = True) -> str:
    days = weekday_name(schedule.weekday, _) if isinstance(schedule, WeeklySchedule) else _("Every day")
    zone = f"`{schedule.zone}`" if with_zone else None
    return dotted(f"{days}, {time_of_day(schedule.minute)}", zone, f"<#{schedule.channel_id}>")


def weekday_name(weekday: int, _: Words) -> str:
    days = _("Mondays"), _("Tuesdays"), _("Wednesdays"), _("Thursdays"), _("Fridays"), _("Saturdays"), _("Sundays")
    return days[weekday]


def pings(schedule: Schedule, problem: PingProblem | None, _: Words) -> str | None:
    if not schedule.role_id:
        return None
    role = role_mention(schedule.role_id)
    if problem is PingProblem.DELETED:
        return "⚠️ " + _("The role to ping is deleted. Name another with `role`, or the everyone role for no ping.")
    if problem is PingProblem.NOT_MENTIONABLE:
        return "⚠️ " + _("I cannot ping {role} until anyone may mention it.", role=role)
    return _("Role to ping: {role}", role=role)


def zone_moves(setting: Setting[S], _: Words) -> str:
    moves = [_("The daily puzzle changes at midnight in {zone}.", zone=f"`{setting.schedule.zone}`")]
    moves += [next_time(_) for next_time in setting.moved]
    heading = "🌐 " + _("A server has one time zone, so this moves too:")
    return paragraphs(lines(heading, phrases.bullets(moves)), _("No puzzle that is open now will close any sooner."))
