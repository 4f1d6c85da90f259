"""What managers read about the weekly cup and the daily post, and what a channel is told when one pauses."""

from enum import Enum, auto

from bot.locales import Words
from bot.features.cups.model.night import EMPTY_WEEKS
from bot.features.cups.model.night import CupNight
from bot.features.puzzles.model.daily_post import EMPTY_DAYS
from bot.features.puzzles.model.daily_post import DailyPost
from bot.servers.schedule import Schedule
from bot.service.schedules import Setting
from bot.store.schedules import S
from bot.ui import phrases
from bot.ui.frame import Frame, dotted, lines, paragraphs
from bot.ui.tags import date_and_time, role_mention


class PingProblem(Enum):
    DELETED = auto()
    NOT_MENTIONABLE = auto()


def cup_night_frame(setting: Setting[CupNight], _: Words, *, can_post: bool, ping: PingProblem | None) -> Frame:
    night = setting.schedule
    state = _("Next cup night: {when}", when=date_and_time(night.next_at))
    if not night.running:
        state = cup_night_paused(_) if night.enabled else switched_off(_)
    elif not can_post:
        state = "⚠️ " + _("I cannot open a cup in that channel: it is gone, closed to me, or not the games channel.")
    cup = dotted(phrases.preset_name(night.preset, _), _("{minutes} min to enter", minutes=night.minutes))
    return Frame(
        content=state,
        title=_("Cup night"),
        description=paragraphs(
            lines(when_and_where(night, _), cup, pings(night, ping, _)),
            replaced(setting.replaced, _),
            zone_moves(setting, _),
        ),
    )


def daily_post_frame(setting: Setting[DailyPost], _: Words, *, can_post: bool, ping: PingProblem | None) -> Frame:
    post = setting.schedule
    state = _("Next daily post: {when}", when=date_and_time(post.next_at))
    if not post.running:
        state = daily_post_paused(_) if post.enabled else switched_off(_)
    elif not can_post:
        state = "⚠️ " + _("I cannot post in that channel: it is gone or closed to me.")
    return Frame(
        content=state,
        title=_("Daily post"),
        description=paragraphs(
            lines(when_and_where(post, _), pings(post, ping, _)), replaced(setting.replaced, _), zone_moves(setting, _)
        ),
    )


def when_and_where(schedule: Schedule, _: Words) -> str:
    days = weekday_name(schedule.weekday, _) if isinstance(schedule, CupNight) else _("Every day")
    hour, minute = divmod(schedule.minute, 60)
    return dotted(f"{days}, {hour:02}:{minute:02}", f"`{schedule.zone}`", f"<#{schedule.channel_id}>")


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


def replaced(old: Schedule | None, _: Words) -> str | None:
    return _("This replaces: {old}", old=when_and_where(old, _)) if old else None


def zone_moves(setting: Setting[S], _: Words) -> str | None:
    if not setting.new_zone:
        return None
    moves = [_("The daily puzzle changes at midnight in {zone}.", zone=f"`{setting.schedule.zone}`")]
    for other in (each for each in setting.moved if each.running):
        when = date_and_time(other.next_at)
        moves.append(
            _("Next cup night: {when}", when=when)
            if isinstance(other, CupNight)
            else _("Next daily post: {when}", when=when)
        )
    heading = "🌐 " + _("A server has one time zone, so this moves too:")
    return paragraphs(lines(heading, phrases.bullets(moves)), _("No puzzle that is open now will close any sooner."))


def switched_off(_: Words) -> str:
    return _("Switched off. `enabled:True` switches it on.")


def cup_night_paused(_: Words) -> str:
    return _.plural(
        "Cup night is paused: nobody entered for {n} week. `/war-admin cup-night` with `enabled:True` resumes it.",
        "Cup night is paused: nobody entered for {n} weeks. `/war-admin cup-night` with `enabled:True` resumes it.",
        EMPTY_WEEKS,
    )


def daily_post_paused(_: Words) -> str:
    return _.plural(
        "The daily post is paused: nobody played for {n} day. `/war-admin daily` with `enabled:True` resumes it.",
        "The daily post is paused: nobody played for {n} days. `/war-admin daily` with `enabled:True` resumes it.",
        EMPTY_DAYS,
    )


def next_cup(at: float | None, _: Words) -> str | None:
    return "📅 " + _("Next cup night: {when}", when=date_and_time(at)) if at else None
