"""The two ways to reach a message: through an interaction's token, and through its channel."""

import hashlib

import discord

from bot.clock import Clock
from bot.delivery.arguments import as_edit, as_new
from bot.delivery.budget import Budget
from bot.delivery.editor import Editor
from bot.ui.frame import Frame

# A token lasts 15 minutes.
TOKEN_SECONDS = 14 * 60


class TokenRoute:
    """Edits the message that an interaction came from or replied with. It is outside Discord's global limit."""

    def __init__(self, interaction: discord.Interaction, editor: Editor, clock: Clock) -> None:
        self.interaction = interaction
        self._editor = editor
        self._clock = clock
        self._ready_at = clock.monotonic()
        self._expires_at = self._ready_at + TOKEN_SECONDS

    @property
    def expired(self) -> bool:
        return self._clock.monotonic() >= self._expires_at

    async def edit(self, frame: Frame, png: bytes | None) -> None:
        while True:
            while (seconds := self._ready_at - self._clock.monotonic()) > 0:
                await self._clock.sleep(seconds)
            try:
                self._rest(await self._editor.edit(self.interaction, frame, png))
                return
            except discord.RateLimited as limit:
                self._rest(limit.retry_after)

    def _rest(self, seconds: float) -> None:
        self._ready_at = self._clock.monotonic() + seconds


class ChannelRoute:
    """Works on any message at any time, but every request comes out of the budget that all tables share."""

    def __init__(self, channel: discord.PartialMessageable, budget: Budget) -> None:
        self._channel = channel
        self._budget = budget

    async def post(self, frame: Frame, png: bytes | None, *, key: str) -> discord.Message:
        """Posting again with the same key returns the first message, for a few minutes."""
        await self._budget.spend()
        return await self._channel.send(**as_new(frame, png), nonce=hashlib.sha256(key.encode()).hexdigest()[:24])

    async def edit(self, message_id: int, frame: Frame, png: bytes | None) -> None:
        await self._budget.spend()
        await self._channel.get_partial_message(message_id).edit(**as_edit(frame, png))

    async def delete(self, message_id: int) -> None:
        await self._budget.spend()
        await self._channel.get_partial_message(message_id).delete()


class Routes:
    """Makes routes."""

    def __init__(self, client: discord.Client, editor: Editor, budget: Budget, clock: Clock) -> None:
        self._client = client
        self._editor = editor
        self._budget = budget
        self._clock = clock

    def by_token(self, interaction: discord.Interaction) -> TokenRoute:
        return TokenRoute(interaction, self._editor, self._clock)

    def by_channel(self, channel_id: int) -> ChannelRoute:
        return ChannelRoute(self._client.get_partial_messageable(channel_id), self._budget)
