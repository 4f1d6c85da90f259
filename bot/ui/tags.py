"""Tags that each reader's client fills in: mentions, and times in their own zone and language."""

from collections.abc import Iterable
from math import ceil

from bot.core import Member


def mentions(members: Iterable[Member]) -> str:
    return " ".join(f"<@{member.id}>" for member in members)


def role_mention(role_id: int) -> str:
    return f"<@&{role_id}>"


def relative(at: float) -> str:
    """As in "in 5 minutes". The client counts it down by itself."""
    return f"<t:{ceil(at)}:R>"


def date(at: float) -> str:
    return f"<t:{int(at)}:D>"


def date_and_time(at: float) -> str:
    return f"<t:{int(at)}:F>"
