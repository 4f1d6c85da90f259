"""Where something is played."""

from dataclasses import dataclass
from enum import Enum, auto

NO_SERVER = 0
"""The server id of a direct message. It belongs to shard 0, as their events do."""
LATEST_TIME = 2**33
DAY_SECONDS = 24 * 60 * 60


class PlaceKind(Enum):
    WITH_BOT = auto()
    """A channel of a server, with the bot in it."""
    WITHOUT_BOT = auto()
    """A server that has the commands without the bot, or a private thread that the bot is not in."""
    PERSONAL = auto()
    """A direct message, or a server that only a member's own install reaches. No server's boards or settings apply."""


@dataclass(frozen=True, slots=True)
class Place:
    guild_id: int
    channel_id: int
    language: str
    pictures: bool
    """The bot may attach files."""
    text_only: bool = False
    """The server has asked for no pictures."""
    kind: PlaceKind = PlaceKind.WITH_BOT

    @property
    def personal(self) -> bool:
        return self.kind is PlaceKind.PERSONAL

    @property
    def tokens_only(self) -> bool:
        """Whether the bot can show something only through an interaction's token."""
        return self.kind is not PlaceKind.WITH_BOT

    @property
    def server_id(self) -> int:
        """The server whose boards and settings apply."""
        return NO_SERVER if self.personal else self.guild_id
