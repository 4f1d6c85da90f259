"""Words for the ladder of bots, and for the habits that the master and the review can name."""

from discord import ButtonStyle

from bot.bots.habits import Habit, SeenHabit
from bot.locales import Words
from bot.match.ladder import Ladder, level_above
from bot.match.state import Kind
from bot.match.view import RecapView
from bot.ui.controls import Action, Button, Control
from bot.ui.frame import dotted, lines
from bot.ui.names import LEVEL_BOTS, Names, bold, level_name


def habit_name(shown: SeenHabit, _: Words) -> str:
    name = {
        Habit.HIGHEST: _("the highest card"),
        Habit.MIDDLE: _("the middle card"),
        Habit.LOWEST: _("the lowest card"),
        Habit.GREEDY: _("the cheapest sure win, or else a tie or the lowest card"),
        Habit.COUNTER: _("the cheapest card that beats the obvious one, or else the lowest"),
        Habit.ALL_OR_NOTHING: _("the lowest card when outgunned, or else the highest"),
        Habit.LOW_WHEN_OUTGUNNED: _("the lowest card when outgunned"),
        Habit.HIGH_WHEN_OUTGUNNED: _("the highest card when outgunned"),
        Habit.SAFE_WHEN_ON_TOP: _("the cheapest sure win"),
    }[shown.habit]
    return dotted(name, _.plural("{times} of {n} time", "{times} of {n} times", shown.occasions, times=shown.times))


def ladder_lines(match: RecapView, names: Names, _: Words) -> list[str]:
    found = []
    if match.rivalry.first_win:
        found.append("🪜 " + _("First win at this level: {level}.", level=level_name(match.setup.level, _)))
    if match.habit:
        master = names[[seat.kind for seat in match.seats].index(Kind.BOT)]
        found.append("🔎 " + _("{name} sees a habit: {habit}", name=master, habit=habit_name(match.habit, _)))
    return found


def next_level_buttons(match: RecapView, _: Words) -> list[Button]:
    if not (match.rivalry.first_win and (level := level_above(match.setup.level))):
        return []
    label = _("Next level: {level}", level=level_name(level, _))
    return [Button(label, Control(Action.NEXT_LEVEL, match.id), ButtonStyle.success)]


def ladder_text(ladder: Ladder, _: Words) -> str:
    """Lists every level, so that the ones still to beat show too. Empty for someone who has played none."""
    if not any(record.matches for record in ladder.values()):
        return ""
    found = []
    for level, record in ladder.items():
        name = f"{'✅' if record.wins else '▫️'} {bold(LEVEL_BOTS[level])} {level_name(level, _)}"
        found.append(dotted(name, _("Wins: {wins} of {matches}", **record._asdict()) if record.matches else None))
    return lines(*found)
