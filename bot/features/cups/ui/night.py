"""What managers read about the weekly cup, and what its channel is told when it pauses."""

from bot.features.cups.model.night import EMPTY_WEEKS, CupNight
from bot.locales import Words
from bot.service.hooks import ScheduleTexts
from bot.service.schedules import Setting
from bot.ui import phrases
from bot.ui.frame import Frame, date_and_time, dotted
from bot.ui.schedules import PingProblem, schedule_frame


def cup_night_frame(setting: Setting[CupNight], _: Words, *, can_post: bool, ping: PingProblem | None) -> Frame:
    night = setting.schedule
    cup = dotted(phrases.preset_name(night.preset, _), _("{minutes} min to enter", minutes=night.minutes))
    return schedule_frame(setting, CUP_NIGHT, _, can_post=can_post, ping=ping, details=cup)


def cup_night_paused(_: Words) -> str:
    return _.plural(
        "Cup night is paused: nobody entered for {n} week. `/war-admin cup-night` with `enabled:True` resumes it.",
        "Cup night is paused: nobody entered for {n} weeks. `/war-admin cup-night` with `enabled:True` resumes it.",
        EMPTY_WEEKS,
    )


CUP_NIGHT = ScheduleTexts(
    name=lambda _: _("Cup night"),
    about=lambda _: _("A knockout cup every week, for four people or more."),
    next_time=lambda at, _: _("Next cup night: {when}", when=date_and_time(at)),
    paused=cup_night_paused,
)
