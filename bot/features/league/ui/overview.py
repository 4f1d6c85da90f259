"""The league for one member's eyes: `/war league`, any division's table, and their entry."""

from dataclasses import replace

from bot.core import Member
from bot.features.league.model.state import MOST_PLAYERS, League, Stage
from bot.features.league.model.table import table
from bot.features.league.service.leagues import Overview
from bot.features.league.ui import buttons, posts
from bot.features.league.ui.buttons import LeagueButton
from bot.features.league.ui.table import PlayerNames, division_name, with_table
from bot.locales import Words
from bot.ui.controls import Control, Menu, Option, home_button
from bot.ui.frame import Frame, lines
from bot.ui.names import bold, listing, told_apart

OPTION_LENGTH = 100


def overview_frame(overview: Overview, reader: Member, division: int | None, _: Words, *, pictures: bool) -> Frame:
    """With no `division`, the reader's own."""
    schedule, league, _entered = overview
    if not league or league.stage is Stage.CANCELLED:
        return entry_frame(overview, reader, _)
    player = league.player(reader.id)
    if division not in league.divisions:
        division = player.division if player else 0
    assert division is not None
    if league.playing:
        frame, own = posts.day_frame(league, schedule, _), buttons.moves_button(_)
    else:
        frame, own = posts.end_frame(league, schedule, (), _, just_ended=False), buttons.summary_button(_)
    row = [own] if player else []
    if schedule.takes_entries and not is_entered(overview, reader):
        row.append(buttons.enter_next_button(_))
    elif schedule.takes_entries:
        row.append(replace(buttons.leave_button(_), label=_("Leave the next league")))
    menu = ((division_menu(league, division, _),),) if len(league.divisions) > 1 else ()
    frame = replace(frame, rows=(*menu, (*row, home_button(_))))
    return with_table(frame, league, [division], _, pictures=pictures)


def division_menu(league: League, shown: int, _: Words) -> Menu:
    names = PlayerNames(league, _)

    def option(division: int) -> Option:
        listed = ", ".join(names.plain(row.player) for row in table(league, division))
        listed = listed if len(listed) <= OPTION_LENGTH else listed[: OPTION_LENGTH - 1] + "…"
        return Option(str(division), division_name(division, _), listed, division == shown)

    return Menu(_("Divisions"), Control(LeagueButton.DIVISION), tuple(map(option, league.divisions)))


def entry_frame(overview: Overview, reader: Member, _: Words) -> Frame:
    """Whether the reader is in the next league, when it starts, and who else is in."""
    schedule, league, entered = overview
    if not schedule.takes_entries:
        return Frame(content=posts.paused_or_off(schedule, _), rows=((home_button(_),),))
    player = league.player(reader.id) if league and league.playing else None
    playing, is_in = bool(player and not player.out), is_entered(overview, reader)
    said = _("You are in the next league.") if is_in else _("You are not in the next league.")
    if playing and not is_in:
        said += " " + _("Your duels in this one go on.")
    when = _("The next one starts two days after this one ends.") if schedule.playing else posts.start_line(schedule, _)
    names = [bold(name) for name in told_apart(entered).values()]
    switch = buttons.leave_button(_) if is_in else buttons.enter_button(_)
    return Frame(
        content=f"{said} {when}",
        title=_("League: sign-up"),
        description=lines(posts.gist(_), posts.staying_in(_), "👥 " + listing(names, _) if names else None),
        footer=_("Entrants: {taken} of {most}", taken=len(entered), most=MOST_PLAYERS),
        # The switch comes last, so that a second tap on Enter does not land on Leave.
        rows=((buttons.moves_button(_) if playing else home_button(_), switch),),
    )


def is_entered(overview: Overview, reader: Member) -> bool:
    return any(member.id == reader.id for member in overview.entered)


def outsider_frame(entry: Frame, _: Words) -> Frame:
    """For someone who asked for their moves."""
    return replace(entry, content=lines(_("You have no duels in this league."), entry.content))
