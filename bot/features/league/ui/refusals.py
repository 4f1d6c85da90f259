"""The words for refusals about the league."""

from typing import assert_never

from bot.features.league.model.refusal import LeagueReason, LeagueRefusal
from bot.features.league.model.state import MOST_PLAYERS
from bot.locales import Words


def explain(refusal: LeagueRefusal, _: Words) -> str:
    match refusal.reason:
        case LeagueReason.NO_LEAGUE:
            return _("This server has no league. A manager can start one with `/war-admin league`.")
        case LeagueReason.NO_SIGN_UP:
            return _("No next league is planned.")
        case LeagueReason.FULL:
            return _.plural(
                "The next league is full: it takes {n} player. A place frees up when someone leaves.",
                "The next league is full: it takes {n} players. A place frees up when someone leaves.",
                MOST_PLAYERS,
            )
        case LeagueReason.ALREADY_OVER:
            return _("That league has already ended.")
        case _:
            assert_never(refusal.reason)
