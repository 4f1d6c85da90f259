"""What a cup's buttons do. See `bot.ui.controls`."""

from enum import StrEnum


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
