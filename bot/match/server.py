"""What a server has beside its matches: its settings, and mirrors of its tables."""

from dataclasses import dataclass, field

from bot.match.setup import Setup
from bot.match.state import Posting

MAX_MIRRORS = 3


@dataclass(frozen=True, slots=True)
class Server:
    guild_id: int
    season: int = 1
    defaults: Setup = field(default_factory=Setup)
    language: str | None = None
    """None lets each table speak its host's."""
    games_channel_id: int | None = None

    def table_language(self, hosts: str) -> str:
        return self.language or hosts


@dataclass(frozen=True, slots=True)
class Mirror:
    id: int
    match_id: int
    guild_id: int
    channel_id: int
    opener_id: int | None
    pictures: bool
    posting: Posting | None = None
    closed: bool = False
    """Closed by a member, which its message has yet to say."""
