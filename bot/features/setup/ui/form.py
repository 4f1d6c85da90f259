"""Set up's form, and reading it back."""

from collections.abc import Mapping

from bot.features.setup.model import Entries, Schedules, weekly_minute
from bot.features.setup.ui.buttons import TIME_CHARACTERS, ZONE_CHARACTERS, SetUpButton
from bot.locales import Words
from bot.servers.schedule import Schedule, WeeklySchedule, time_of_day
from bot.service.hooks import ScheduleTexts
from bot.ui.controls import Control, Form, Input, Option, Question
from bot.ui.schedules import weekday_name

Kinds = Mapping[type[Schedule], ScheduleTexts]


def form(entries: Entries, schedules: Schedules, kinds: Kinds, _: Words) -> Form:
    ticks = tuple(
        Option(kind.TABLE, texts.name(_), texts.about(_), chosen=kind in entries.ticked)
        for kind, texts in kinds.items()
    )
    days = tuple(Option(str(day), weekday_name(day, _), "", chosen=day == entries.weekday) for day in range(7))
    begins = " ".join(
        _("{name} begins at {time}.", name=texts.name(_), time=time_of_day(weekly_minute(schedules[kind])))
        for kind, texts in kinds.items()
        if issubclass(kind, WeeklySchedule)
    )
    zone_hint, time_hint = _("Type your country, such as Brazil."), _("Write the time as 19:30 or 7:30 pm.")
    # The zone is first, since it is all that a new manager has to fill in.
    questions = (
        Question("zone", _("Time zone"), (), Input.TEXT, zone_hint, entries.zone, ZONE_CHARACTERS),
        Question("ticked", _("What to run"), ticks, Input.CHECKBOXES),
        Question("channel", _("Channel"), (), Input.CHANNEL, value=str(entries.channel_id or "")),
        Question("time", _("Time of the daily posts"), (), Input.TEXT, time_hint, entries.time, TIME_CHARACTERS),
        Question("weekday", _("Day of the week"), days, Input.MENU, begins),
    )
    return Form(_("Set up"), Control(SetUpButton.SUBMIT), questions)


def read_form(given: Mapping[str, object], kinds: Kinds) -> Entries | None:
    """None if those are the answers to another form."""
    match given:
        case {"zone": str(zone), "time": str(time), "channel": [str(channel)], "weekday": [str(day)]}:
            if channel.isdecimal() and day in map(str, range(7)):
                names = given.get("ticked")
                ticked = frozenset(kind for kind in kinds if isinstance(names, list) and kind.TABLE in names)
                return Entries(int(channel), zone, time, int(day), ticked)
    return None
