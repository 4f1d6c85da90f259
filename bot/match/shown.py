"""What is on screen. It is saved beside a match, and changes without the match changing."""

from typing import NamedTuple


class Posting(NamedTuple):
    """A message that the bot keeps up to date, and when it was posted."""

    message_id: int
    at: float


class Shown(NamedTuple):
    posting: Posting | None = None
    version: int | None = None
    """The version of the match that the message is known to show."""


class Address(NamedTuple):
    """Where to find a table. It has no message until its first frame is posted."""

    guild_id: int
    channel_id: int
    message_id: int | None
