"""The message with which a server announces each day's puzzle, and what managers read about it."""

from collections.abc import Sequence

from bot.boards.pages import Holders
from bot.features.puzzles.model.daily_post import EMPTY_DAYS, DailyPost
from bot.features.puzzles.model.days import daily_seed
from bot.features.puzzles.model.state import ServerDay
from bot.features.puzzles.ui.daily import play_button
from bot.features.puzzles.ui.rivals import rival_name
from bot.locales import Words
from bot.service.hooks import ScheduleTexts
from bot.service.schedules import NextTime, Setting
from bot.ui.boards import wins
from bot.ui.frame import Frame, date_and_time, dotted, lines, paragraphs, role_mention
from bot.ui.hall import hall_button, named, occasion
from bot.ui.names import bold, told_apart
from bot.ui.phrases import place, plain_points
from bot.ui.schedules import PingProblem, schedule_frame


def post_frame(
    number: int, news: ServerDay, month: Sequence[Holders], coming: Sequence[NextTime], role_id: int | None, _: Words
) -> Frame:
    """It has no embed, which a member with link previews off would not see."""
    kind = daily_seed(number).kind
    rounds = _.plural(
        "{n} round against {rival}", "{n} rounds against {rival}", kind.rounds, rival=rival_name(kind.rival, _)
    )
    streak = "🔥 " + _.plural("Server streak: {n} day", "Server streak: {n} days", news.streak)
    return Frame(
        content=paragraphs(
            lines(
                dotted(
                    "🧩 " + _("War puzzle {number}", number=number), rounds, role_mention(role_id) if role_id else None
                ),
                best_solvers(news, _),
                streak if news.streak else None,
                _("To keep it, someone must still solve yesterday's puzzle.") if news.at_stake == number - 1 else None,
                *(f"📅 {next_time(_)}" for next_time in coming),
            ),
            month_winners(month, _),
        ),
        rows=((play_button(_), hall_button(_)) if month else (play_button(_),),),
        pinged_roles=(role_id,) if role_id else (),
    )


def best_solvers(news: ServerDay, _: Words) -> str | None:
    if not news.best:
        return None
    names, others = told_apart(solve.member for solve in news.best), news.solvers - len(news.best)
    best = (
        _.plural("{name} in {n} try", "{name} in {n} tries", tries, name=bold(names[member.id]))
        for member, tries in news.best
    )
    rest = _.plural("{n} other", "{n} others", others) if others else None
    return "🏅 " + _("Yesterday's best: {names}", names=dotted(*best, rest))


def month_winners(month: Sequence[Holders], _: Words) -> str | None:
    if not month:
        return None
    names = told_apart(member for holders in month for member in holders.members)
    podium = [
        dotted(f"{place(each.place)} {named(each, names, _)}", plain_points(each.score, _))
        for each in month
        if each.title.board == "daily"
    ]
    most_wins = [
        "⚔️ " + dotted(_("Most matches won: {names}", names=named(each, names, _)), wins(each.score, _))
        for each in month
        if each.title.board == "wins"
    ]
    return lines(
        "🏆 " + _("{month} is over.", month=occasion(month[0].title, _)),
        _("The month's best at the puzzle:") if podium else None,
        *podium,
        *most_wins,
    )


def daily_post_frame(setting: Setting[DailyPost], _: Words, *, can_post: bool, ping: PingProblem | None) -> Frame:
    return schedule_frame(setting, DAILY_POST, _, can_post=can_post, ping=ping)


def daily_post_paused(_: Words) -> str:
    return _.plural(
        "The daily post is paused: nobody played for {n} day. `/war-admin daily` with `enabled:True` resumes it.",
        "The daily post is paused: nobody played for {n} days. `/war-admin daily` with `enabled:True` resumes it.",
        EMPTY_DAYS,
    )


DAILY_POST = ScheduleTexts(
    name=lambda _: _("Daily post"),
    about=lambda _: _("A new puzzle every day, with yesterday's best solvers."),
    next_time=lambda at, _: _("Next daily post: {when}", when=date_and_time(at)),
    paused=daily_post_paused,
)
