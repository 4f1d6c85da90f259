"""The league's buttons. See `bot.ui.controls`."""

from enum import StrEnum

from discord import ButtonStyle

from bot.locales import Words
from bot.ui.controls import Button, Control


class LeagueButton(StrEnum):
    # Nothing: 0. These act on the server's latest league, or on its next.
    ENTER = "league_enter"
    LEAVE = "league_leave"
    MOVES = "league_moves"
    SUMMARY = "league_summary"
    TABLE = "league_table"
    DIVISION = "league_division"
    # 1 for on, or 0 for off.
    PINGS = "league_pings"
    # A duel, or 0 for the one that is chosen in the menu.
    OPEN_DUEL = "league_open"
    # A duel, followed by the round and the rank.
    CHOOSE = "league_choose"
    # A league.
    ASK_CANCEL = "league_ask_cancel"
    CANCEL = "league_cancel"


def moves_button(_: Words) -> Button:
    return Button(_("Your moves"), Control(LeagueButton.MOVES), ButtonStyle.primary)


def summary_button(_: Words) -> Button:
    return Button(_("My league duels"), Control(LeagueButton.SUMMARY))


def table_button(label: str) -> Button:
    return Button(label, Control(LeagueButton.TABLE))


def enter_button(_: Words) -> Button:
    return Button(_("Enter"), Control(LeagueButton.ENTER), ButtonStyle.primary)


def enter_next_button(_: Words) -> Button:
    return Button(_("Enter the next league"), Control(LeagueButton.ENTER))


def leave_button(_: Words) -> Button:
    return Button(_("Leave"), Control(LeagueButton.LEAVE))
