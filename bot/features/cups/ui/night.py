"""What managers read about the weekly cup, and what its channel is told when it pauses."""

from bot.features.cups.model.night import EMPTY_WEEKS, CupNight
from bot.locales import Words
from bot.service.schedules import Setting
from bot.ui import phrases
from bot.ui.frame import Frame, date_and_time, dotted
from bot.ui.schedules import PingProblem, schedule_frame


def cup_night_frame(setting: Setting[CupNight], _: Words, *, can_post: bool, ping: PingProblem | None) -> Frame:
    night = setting.schedule
    state = next_cup_night(night.next_at, _)
    if night.paused:
        state = cup_night_paused(_)
    elif not can_post:
        state = "⚠️ " + _("I cannot open a cup in that channel: it is gone, closed to me, or not the games channel.")
    cup = dotted(phrases.preset_name(night.preset, _), _("{minutes} min to enter", minutes=night.minutes))
    return schedule_frame(setting, _("Cup night"), state, lambda each: weekday_name(each.weekday, _), ping, _, cup)


def next_cup_night(at: float, _: Words) -> str:
    return _("Next cup night: {when}", when=date_and_time(at))


def weekday_name(weekday: int, _: Words) -> str:
    days = _("Mondays"), _("Tuesdays"), _("Wednesdays"), _("Thursdays"), _("Fridays"), _("Saturdays"), _("Sundays")
    return days[weekday]


def cup_night_paused(_: Words) -> str:
    return _.plural(
        "Cup night is paused: nobody entered for {n} week. `/war-admin cup-night` with `enabled:True` resumes it.",
        "Cup night is paused: nobody entered for {n} weeks. `/war-admin cup-night` with `enabled:True` resumes it.",
        EMPTY_WEEKS,
    )
