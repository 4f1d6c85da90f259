"""The league's messages in its channel: the sign-up, each day's table, and the end."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import Member
from bot.features.league.model.schedule import IDLE_DAYS, LeagueSchedule
from bot.features.league.model.state import DAYS, FEWEST_PLAYERS, MISSES_TO_GO_OUT, League, Player, Stage
from bot.features.league.model.table import champions, leaders, podium
from bot.features.league.ui import buttons
from bot.features.league.ui.news import news_lines
from bot.features.league.ui.table import PlayerNames, day_title, with_table
from bot.locales import Words
from bot.match.awards import Award
from bot.ui import phrases
from bot.ui.awards import award_line
from bot.ui.controls import home_button
from bot.ui.frame import Colour, Frame, Row, date_and_time, dotted, lines, mentions, paragraphs, relative, role_mention

POSTED_DIVISIONS = 2
"""More would not fit a phone. A button leads to the rest."""


def gist(_: Words) -> str:
    return _.plural(
        "Duel everyone in your division at Tactics, with one card a day for {n} day. A visit takes a minute.",
        "Duel everyone in your division at Tactics, with one card a day for {n} days. A visit takes a minute.",
        DAYS,
    )


def staying_in(_: Words) -> str:
    return _.plural(
        "You stay in for later leagues too, unless you leave or miss {n} day in a row.",
        "You stay in for later leagues too, unless you leave or miss {n} days in a row.",
        MISSES_TO_GO_OUT,
    )


def sign_up_frame(schedule: LeagueSchedule, _: Words) -> Frame:
    return Frame(
        content="🏆 " + _("A league is open to all."),
        title=_("League: sign-up"),
        description=paragraphs(lines(gist(_), staying_in(_)), start_line(schedule, _)),
        rows=(entry_buttons(schedule, _),),
    )


def start_line(schedule: LeagueSchedule, _: Words) -> str:
    return _.plural(
        "It starts on {when}, if {n} player has entered.",
        "It starts on {when}, if {n} players have entered.",
        FEWEST_PLAYERS,
        when=date_and_time(schedule.next_at),
    )


def entry_buttons(schedule: LeagueSchedule, _: Words) -> Row:
    return (buttons.enter_button(_), buttons.leave_button(_)) if schedule.takes_entries else ()


def paused_text(_: Words) -> str:
    return _.plural(
        "The league is paused: too few entered for {n} day. `/war-admin league` with `enabled:True` resumes it.",
        "The league is paused: too few entered for {n} days. `/war-admin league` with `enabled:True` resumes it.",
        IDLE_DAYS,
    )


def reveal_line(league: League, schedule: LeagueSchedule, _: Words) -> str:
    return _("Round {number} is revealed {when}.", number=league.day, when=relative(schedule.next_at))


def day_frame(league: League, schedule: LeagueSchedule, _: Words) -> Frame:
    """Without its table."""
    next_league = (
        (replace(buttons.enter_next_button(_), label=_("Not playing? Enter")),) if schedule.takes_entries else ()
    )
    return Frame(
        content=reveal_line(league, schedule, _),
        title=day_title(league, _),
        description=lines(*news_lines(league, PlayerNames(league, _), _)),
        footer=_("As it would end today: a duel that you lead gives 2 points, and a level one 1.")
        if league.rounds
        else "",
        colour=Colour.FELT,
        rows=((buttons.moves_button(_), *divisions_buttons(league, _), *next_league),),
    )


def divisions_buttons(league: League, _: Words) -> Row:
    return (buttons.table_button(_("Divisions")),) if len(league.divisions) > POSTED_DIVISIONS else ()


def end_frame(
    league: League | None,
    schedule: LeagueSchedule,
    awards: Sequence[tuple[Player, Award]],
    _: Words,
    *,
    just_ended: bool = True,
) -> Frame:
    """Without its table. It is also the next sign-up. Later on, those who stayed in may have left it or lapsed."""
    again = None
    if schedule.takes_entries:
        carried_over = _("The next league is open, and everyone who stayed in is entered.")
        again = f"{carried_over if just_ended else _('A league is open to all.')} {start_line(schedule, _)}"
    entry = entry_buttons(schedule, _)
    if not league or league.stage is Stage.CANCELLED:
        return Frame(
            content=_("This league is cancelled. The duels that were still going have no result."),
            title=_("League over"),
            description=again or paused_or_off(schedule, _),
            colour=Colour.GREY,
            rows=(entry or (home_button(_),),),
        )
    names = PlayerNames(league, _)
    earned = (award_line(award, names[player], _) for player, award in awards)
    return Frame(
        content=verdict(league, names, _),
        title=dotted(_("League"), _("Champion")) if champions(league) else _("League over"),
        description=paragraphs(lines(honours(league, names, _), *earned), again or paused_or_off(schedule, _)),
        colour=Colour.GOLD,
        rows=((*entry, buttons.summary_button(_), *divisions_buttons(league, _)),),
    )


def paused_or_off(schedule: LeagueSchedule, _: Words) -> str:
    return paused_text(_) if schedule.enabled else _("No next league is planned.")


def verdict(league: League, names: PlayerNames, _: Words) -> str:
    match champions(league):
        case []:
            return _.plural(
                "The league is over. It gives no title, since that takes {n} player who finished.",
                "The league is over. It gives no title, since that takes {n} players who finished.",
                FEWEST_PLAYERS,
            )
        case [champion]:
            return "🏆 " + _("{name} wins the league!", name=names[champion])
        case several:
            return "🏆 " + _("{names} share the league's title!", names=names.several(several))


def honours(league: League, names: PlayerNames, _: Words) -> str:
    """The podium, and the winner of each lower division."""
    medals = dotted(*(f"{phrases.place(row.place)}\N{NO-BREAK SPACE}{names[row.player]}" for row in podium(league)))
    winners = {division: leaders(league, division) for division in league.divisions[1:]}
    return lines(
        medals,
        *(
            "🏅 " + _("First in division {number}: {names}", number=division + 1, names=names.several(players))
            for division, players in winners.items()
            if players
        ),
    )


def with_top_of_table(frame: Frame, league: League | None, _: Words, *, pictures: bool) -> Frame:
    if not league or league.stage is Stage.CANCELLED:
        return frame
    return with_table(frame, league, league.divisions[:POSTED_DIVISIONS], _, pictures=pictures)


def pinging_players(frame: Frame, members: Sequence[Member], _: Words) -> Frame:
    if not members:
        return frame
    call = _("{players}: choose your cards.", players=mentions(members))
    return replace(frame, content=f"{call} {frame.content}", pings=tuple(member.id for member in members))


def pinging_role(frame: Frame, role_id: int | None) -> Frame:
    if not role_id:
        return frame
    return replace(frame, content=f"{frame.content} {role_mention(role_id)}", pinged_roles=(role_id,))
