"""The message with which a server announces each day's puzzle."""

from bot.locales import Words
from bot.features.puzzles.model.days import daily_seed
from bot.features.puzzles.model.state import Result
from bot.features.puzzles.model.state import ServerDay
from bot.ui.frame import Frame, dotted, lines
from bot.ui.names import bold, told_apart
from bot.features.puzzles.ui.daily import play_button
from bot.features.puzzles.ui.daily import puzzle_name
from bot.features.puzzles.ui.daily import tries_taken
from bot.ui.schedules import next_cup
from bot.ui.tags import role_mention


def post_frame(number: int, news: ServerDay, next_cup_at: float | None, role_id: int | None, _: Words) -> Frame:
    """It has no embed, which a member with link previews off would not see."""
    rounds = _.plural("{n} round", "{n} rounds", daily_seed(number).rounds)
    streak = "🔥 " + _.plural("Server streak: {n} day", "Server streak: {n} days", news.streak)
    return Frame(
        content=lines(
            dotted(f"🧩 {puzzle_name(number, _)}", rounds, role_mention(role_id) if role_id else None),
            best_solvers(news, _),
            streak if news.streak else None,
            _("To keep it, someone must still solve yesterday's puzzle.") if news.at_stake == number - 1 else None,
            next_cup(next_cup_at, _),
        ),
        rows=((play_button(_),),),
        pinged_roles=(role_id,) if role_id else (),
    )


def best_solvers(news: ServerDay, _: Words) -> str | None:
    if not news.best:
        return None
    names, others = told_apart(solve.member for solve in news.best), news.solvers - len(news.best)
    best = (
        f"{bold(names[member.id])}\N{NO-BREAK SPACE}{tries_taken(Result(tries, solved=True))}"
        for member, tries in news.best
    )
    rest = _.plural("{n} other", "{n} others", others) if others else None
    return "🏅 " + _("Yesterday's best: {names}", names=dotted(*best, rest))
