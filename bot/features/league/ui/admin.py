"""What managers read about the league."""

from dataclasses import replace

from discord import ButtonStyle

from bot.features.league.model.schedule import LeagueSchedule
from bot.features.league.model.state import FEWEST_PLAYERS, League
from bot.features.league.ui.buttons import LeagueButton
from bot.features.league.ui.posts import paused_text
from bot.features.league.ui.table import day_title
from bot.locales import Words
from bot.service.hooks import ScheduleTexts
from bot.service.schedules import Setting
from bot.ui.admin import confirmation
from bot.ui.controls import Button, Control
from bot.ui.frame import Frame, date_and_time
from bot.ui.schedules import PingProblem, schedule_frame

LEAGUE = ScheduleTexts(
    name=lambda _: _("League"),
    about=lambda _: _("One card a day against everyone in your division."),
    next_time=lambda at, _: _("Next league day: {when}", when=date_and_time(at)),
    paused=paused_text,
    meanwhile=lambda schedule, _: None if schedule.playing or schedule.paused else sign_up_is_open(_),
)


def settings_frame(
    league: League | None, setting: Setting[LeagueSchedule], _: Words, *, can_post: bool, ping: PingProblem | None
) -> Frame:
    schedule = setting.schedule
    if not (league and league.playing):
        details = sign_up_is_open(_) if schedule.takes_entries else None
        return schedule_frame(setting, LEAGUE, _, can_post=can_post, ping=ping, details=details)
    details = day_title(league, _) if schedule.enabled else _("The present league plays on to its end.")
    cancel = Button(_("Cancel this league"), Control(LeagueButton.ASK_CANCEL, league.id), ButtonStyle.danger)
    frame = schedule_frame(setting, LEAGUE, _, can_post=can_post, ping=ping, details=details)
    return replace(frame, rows=(*frame.rows, (cancel,)))


def sign_up_is_open(_: Words) -> str:
    return _.plural(
        "The sign-up is open. The league starts once {n} player has entered.",
        "The sign-up is open. The league starts once {n} players have entered.",
        FEWEST_PLAYERS,
    )


def confirm_cancel_frame(league_id: int, _: Words) -> Frame:
    question = _("Cancel this league? Nobody wins it, and the duels that are still going have no result.")
    return confirmation(
        question, _("Cancel this league"), Control(LeagueButton.CANCEL, league_id), _, _("Let them play")
    )
