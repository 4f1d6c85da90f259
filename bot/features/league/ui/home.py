"""What the league says in a member's home."""

from bot.features.league.model.schedule import LeagueSchedule
from bot.features.league.service.leagues import Moves
from bot.features.league.ui import buttons
from bot.features.league.ui.moves import absence
from bot.features.league.ui.posts import start_line
from bot.locales import Words
from bot.ui.frame import Prompt, lines


def move_prompt(moves: Moves, schedule: LeagueSchedule, _: Words) -> Prompt:
    said = "🏆 " + _("The league awaits your cards for today.")
    return Prompt(lines(said, absence(moves, _)), buttons.moves_button(_), schedule.next_at)


def sign_up_prompt(schedule: LeagueSchedule, _: Words, *, entered: bool) -> Prompt:
    said = _("You are in the next league.") if entered else _("A league is open to all.")
    button = None if entered else buttons.enter_next_button(_)
    return Prompt(f"🏆 {said} {start_line(schedule, _)}", button, schedule.next_at)
