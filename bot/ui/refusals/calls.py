"""Why an interaction is turned away before it reaches a match, a server or a board."""

from enum import Enum, auto
from math import ceil
from typing import NamedTuple, assert_never

from bot.core import Refusal
from bot.locales import Words
from bot.ui.controls import Button, home_button
from bot.ui.frame import Prompt

MEGABYTE = 2**20
"""As Discord counts it."""


class CallReason(Enum):
    OUT_OF_DATE = auto()
    UNKNOWN_CHANNEL = auto()
    NO_THREAD = auto()
    NOT_IN_THREAD = auto()
    NO_WEEKLY_CHANNEL = auto()
    TOO_LATE = auto()
    FILE_REFUSED = auto()


class BotLacks(NamedTuple):
    permissions: list[str]


class NeedsInstall(NamedTuple):
    of_bot: bool
    """The bot itself has to be in the channel. Otherwise the server needs only the commands."""
    invite_url: str


class FileTooLarge(NamedTuple):
    size_bytes: int
    limit_bytes: int


class TooOften(NamedTuple):
    seconds: float


class CallRefusal(Refusal[CallReason | BotLacks | NeedsInstall | FileTooLarge | TooOften]):
    pass


def explain(refusal: CallRefusal, _: Words) -> str | Prompt:
    match refusal.reason:
        case NeedsInstall(of_bot, invite_url):
            invite = Button(_("Add to a server"), invite_url)
            if of_bot:
                return Prompt(_("That needs me in this channel. `/war start` works without me."), invite)
            return Prompt(_("That works only in a server that has added Karas. `/war start` works here."), invite)
        case CallReason.OUT_OF_DATE:
            return Prompt(_("That button or command is out of date. Try `/war help`."), home_button(_))
        case CallReason.UNKNOWN_CHANNEL:
            return _("I cannot see that channel. Choose another.")
        case CallReason.NO_THREAD:
            return _("I cannot open a thread here. Use `/war start` elsewhere.")
        case CallReason.NO_WEEKLY_CHANNEL:
            return _("Name a `channel` that we can both see, not a thread.")
        case CallReason.NOT_IN_THREAD:
            return _("Mention me first, to let me into this thread.")
        case CallReason.TOO_LATE:
            return _("Sorry, I was too slow. Try again.")
        case BotLacks(permissions):
            lacking = ", ".join(f"**{permission_name(name, _)}**" for name in permissions)
            return _(
                "I lack a permission here: {permissions}. Ask a moderator, or try another channel.",
                permissions=lacking,
            )
        case CallReason.FILE_REFUSED:
            return _("Discord refused the file. Uploads may be restricted in this server.")
        case FileTooLarge(size, limit):
            return _(
                "The file would have {size} MB, and Discord allows only {limit} MB here, so I cannot send it.",
                size=_.decimal(ceil(10 * size / MEGABYTE) / 10),
                limit=_.decimal(limit / MEGABYTE),
            )
        case TooOften(seconds):
            return _("Slow down. Try again in {seconds} s.", seconds=ceil(seconds))
        case _:
            assert_never(refusal.reason)


def permission_name(permission: str, _: Words) -> str:
    return {
        "view_channel": _("View Channel"),
        "send_messages": _("Send Messages"),
        "send_messages_in_threads": _("Send Messages in Threads"),
        "embed_links": _("Embed Links"),
        "attach_files": _("Attach Files"),
        "create_public_threads": _("Create Public Threads"),
    }[permission]
