"""What managers read about a schedule of any kind."""

from collections.abc import Callable
from enum import Enum, auto

from bot.locales import Words
from bot.servers.schedule import Schedule
from bot.service.schedules import Setting
from bot.store.schedules import S
from bot.ui import phrases
from bot.ui.frame import Frame, dotted, lines, paragraphs, role_mention


class PingProblem(Enum):
    DELETED = auto()
    NOT_MENTIONABLE = auto()


def schedule_frame(
    setting: Setting[S],
    title: str,
    state: str,
    days: Callable[[S], str],
    ping: PingProblem | None,
    _: Words,
    details: str | None = None,
) -> Frame:
    """`state` is the headline while the schedule is switched on, and `days` words on which days it is due."""

    def when_and_where(schedule: S) -> str:
        hour, minute = divmod(schedule.minute, 60)
        return dotted(f"{days(schedule)}, {hour:02}:{minute:02}", f"`{schedule.zone}`", f"<#{schedule.channel_id}>")

    schedule, old = setting.schedule, setting.replaced
    return Frame(
        content=state if schedule.enabled else _("Switched off. `enabled:True` switches it on."),
        title=title,
        description=paragraphs(
            lines(when_and_where(schedule), details, pings(schedule, ping, _)),
            _("This replaces: {old}", old=when_and_where(old)) if old else None,
            zone_moves(setting, _) if setting.new_zone else None,
        ),
    )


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
