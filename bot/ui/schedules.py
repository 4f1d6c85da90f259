"""What managers read about a schedule of any kind."""

from enum import Enum, auto

from bot.locales import Words
from bot.servers.schedule import Schedule, WeeklySchedule
from bot.service.hooks import ScheduleTexts
from bot.service.schedules import Setting
from bot.store.schedules import S
from bot.ui import phrases
from bot.ui.frame import Frame, dotted, lines, paragraphs, role_mention


class PingProblem(Enum):
    DELETED = auto()
    NOT_MENTIONABLE = auto()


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


def outlook(schedule: Schedule, texts: ScheduleTexts, now: float, _: Words, *, can_post: bool) -> str:
    """What a schedule that is switched on will do next, or why it will not."""
    if schedule.paused:
        return texts.paused(_)
    if not can_post and schedule.NEEDS_GAMES_CHANNEL:
        return "⚠️ " + _("I cannot use that channel: it is gone, closed to me, or not the games channel.")
    if not can_post:
        return "⚠️ " + _("I cannot post in that channel: it is gone or closed to me.")
    done = _("Today's post has already gone out.") if schedule.done_on(schedule.day_at(now)) else None
    return lines(done, texts.next_time(schedule.next_at, _))


def when_and_where(schedule: Schedule, _: Words) -> str:
    days = weekday_name(schedule.weekday, _) if isinstance(schedule, WeeklySchedule) else _("Every day")
    return dotted(f"{days}, {time_of_day(schedule.minute)}", f"`{schedule.zone}`", f"<#{schedule.channel_id}>")


def weekday_name(weekday: int, _: Words) -> str:
    days = _("Mondays"), _("Tuesdays"), _("Wednesdays"), _("Thursdays"), _("Fridays"), _("Saturdays"), _("Sundays")
    return days[weekday]


def time_of_day(minute: int) -> str:
    return "{:02}:{:02}".format(*divmod(minute, 60))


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
