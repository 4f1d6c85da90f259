"""What a slow duel's buttons do. See `bot.ui.controls`."""

from enum import StrEnum

from bot.locales import Words
from bot.ui.controls import Button, Control


class DuelButton(StrEnum):
    # The subject is a duel.
    ACCEPT = "duel_accept"
    DECLINE = "duel_decline"
    WITHDRAW = "duel_withdraw"
    VISIT = "duel_visit"
    ASK_RESIGN = "duel_ask_resign"
    RESIGN = "duel_resign"
    # A duel, followed by the round and the rank.
    CHOOSE = "duel_choose"
    # A number of days.
    POST = "duel_post"
    CHALLENGE = "duel_challenge"
    # 1 for on, or 0 for off.
    PINGS = "duel_pings"
    # Nothing: 0.
    LIST = "duel_list"
    OPEN = "duel_open"
    NEW = "duel_new"
    NEXT = "duel_next"


def new_duel_button(_: Words) -> Button:
    return Button(_("Slow duel"), Control(DuelButton.NEW))


def my_duels_button(_: Words) -> Button:
    """It replaces the private message that it stands on."""
    return Button(_("My duels"), Control(DuelButton.LIST))
