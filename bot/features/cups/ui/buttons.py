"""What a cup's buttons do. See `bot.ui.controls`."""

from enum import StrEnum

from bot.locales import Words
from bot.ui.controls import Button, Control


class CupButton(StrEnum):
    # The subject is a cup.
    ENTER = "cup_enter"
    LEAVE = "cup_leave"
    START = "cup_start"
    CANCEL = "cup_cancel"
    STANDING = "cup_standing"
    STOP = "cup_stop"
    # One of its matches.
    ASK_SKIP = "cup_ask_skip"
    SKIP = "skip_heat"
    # A role.
    CONFIRM_ROLE = "confirm_role"
    # Nothing: 0.
    OPEN = "cup_open"


def open_cup_button(_: Words) -> Button:
    return Button(_("Open a cup"), Control(CupButton.OPEN))
