"""Words for the ladder of bots, and for the habits that the master and the review can name."""

from discord import ButtonStyle

from bot.bots.habits import Habit, SeenHabit
from bot.locales import Words
from bot.match.ladder import STARS_A_LEVEL, Ladder, LevelScore, level_above
from bot.match.setup import Level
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
        found.append("⭐ " + _("First win at this level: {level}.", level=level_name(match.setup.level, _)))
    if (score := match.rivalry.level_score) and score.second_star_in == match.id:
        found.append("🌟 " + _("Three wins in four matches earn the second star."))
    if match.habit:
        master = names[[seat.kind for seat in match.seats].index(Kind.BOT)]
        found.append("🔎 " + _("{name} sees a habit: {habit}", name=master, habit=habit_name(match.habit, _)))
    return found


def next_level_buttons(match: RecapView, _: Words) -> list[Button]:
    if not (match.rivalry.first_win and (level := level_above(match.setup.level))):
        return []
    label = _("Next level: {level}", level=level_name(level, _))
    return [Button(label, Control(Action.NEXT_LEVEL, match.id), ButtonStyle.success)]


def bot_name(level: Level, _: Words) -> str:
    return f"{LEVEL_BOTS[level]} ({level_name(level, _)})"


def second_star_task(level: Level, wins: int, _: Words) -> str:
    if wins == 1:
        return _("Win the next match against {bot} for a second star.", bot=bot_name(level, _))
    return _.plural(
        "Beat {bot} {n} time in a row for a second star.",
        "Beat {bot} {n} times in a row for a second star.",
        wins,
        bot=bot_name(level, _),
    )


def stars(score: LevelScore) -> str:
    return "★" * score.stars + "☆" * (STARS_A_LEVEL - score.stars)


def level_line(match: RecapView, _: Words) -> str:
    """Where the person stands at the level of a match on the ladder. A first win has its own line."""
    level, score = match.setup.level, match.rivalry.level_score or LevelScore()
    if match.rivalry.uncredited:
        return _("A win earns stars only if you play it out yourself.")
    if match.rivalry.first_win:
        return ""
    if score.stars == 1:
        return f"{stars(score)} {second_star_task(level, score.wins_to_second_star, _)}"
    return dotted(f"{stars(score)} {level_name(level, _)}", wins_of(score, _))


def wins_of(score: LevelScore, _: Words) -> str | None:
    return _("Wins: {wins} of {matches}", wins=score.wins, matches=score.matches) if score.matches else None


def ladder_text(ladder: Ladder, _: Words) -> str:
    """Lists every level, so that the ones still to beat show too."""
    if not ladder:
        return ""
    levels = (
        dotted(f"{stars(score)} {bold(LEVEL_BOTS[level])} {level_name(level, _)}", wins_of(score, _))
        for level, score in ladder.items()
    )
    return lines(*levels, _("A win earns a star. Three wins in four matches running earn the second."))
