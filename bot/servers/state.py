"""A server's settings, as one value."""

from dataclasses import dataclass, field, replace

from bot.core import Place
from bot.match.setup import Setup
from bot.servers.refusal import NotTheGamesChannel, ServerRefusal


@dataclass(frozen=True, slots=True)
class Server:
    guild_id: int
    season: int = 1
    defaults: Setup = field(default_factory=Setup)
    language: str | None = None
    """With None, each table speaks its host's language."""
    games_channel_id: int | None = None
    pictures: bool = True
    zone: str | None = None
    """Where its days turn. With None, they turn in UTC."""

    def table_language(self, host_language: str) -> str:
        return self.language or host_language

    def allows(self, channel_id: int, parent_id: int | None = None) -> bool:
        return not self.games_channel_id or self.games_channel_id in (channel_id, parent_id)

    def require_games_channel(self, channel_id: int, parent_id: int | None = None) -> None:
        if self.games_channel_id and not self.allows(channel_id, parent_id):
            raise ServerRefusal(NotTheGamesChannel(self.games_channel_id))

    def place(self, wanted: Place, parent_id: int | None = None) -> Place:
        """That place under these settings. Refuses if nothing may open there."""
        self.require_games_channel(wanted.channel_id, parent_id)
        return replace(wanted, language=self.table_language(wanted.language), text_only=not self.pictures)
