"""The two ways to reach a message: through an interaction's token, and through its channel."""

import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import discord

from bot.bugs import report_bug
from bot.clock import Clock
from bot.delivery.budget import Budget
from bot.delivery.editor import Edited, Editor
from bot.delivery.errors import REQUEST_ERRORS
from bot.delivery.payload import as_edit, as_new
from bot.delivery.throttle import Throttle
from bot.delivery.traffic import SHORT_WAIT_SECONDS
from bot.service.tasks import Tasks
from bot.ui.frame import Frame

TOKEN_SECONDS = 14 * 60  # A token lasts 15 minutes, so this leaves a margin.


class RateLimit:
    """The wait that Discord last asked for, on one kind of request."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._until = clock.monotonic()

    def block_for(self, seconds: float) -> None:
        self._until = self._clock.monotonic() + seconds

    @asynccontextmanager
    async def guard(self) -> AsyncIterator[None]:
        """Wraps a request. Sleeps through a short wait, and raises `discord.RateLimited` during a long one."""
        while (seconds := self._until - self._clock.monotonic()) > 0:
            if seconds > SHORT_WAIT_SECONDS:
                raise discord.RateLimited(seconds)
            await self._clock.sleep(seconds)
        try:
            yield
        except discord.RateLimited as limited:
            self.block_for(limited.retry_after)
            raise


class TokenRoute:
    """Edits the message that an interaction came from or replied with. Exempt from Discord's global limit."""

    def __init__(self, interaction: discord.Interaction, editor: Editor, throttle: Throttle, clock: Clock) -> None:
        self.interaction = interaction
        self._editor = editor
        self._throttle = throttle
        self._clock = clock
        self._limit = RateLimit(clock)
        self.expires_at = clock.monotonic() + TOKEN_SECONDS

    @property
    def expired(self) -> bool:
        return self._clock.monotonic() >= self.expires_at

    async def edit(self, frame: Frame, png: bytes | None, *, followup: int | None = None) -> Edited:
        async with self._limit.guard():
            await self._throttle.wait()
            edited = await self._editor.edit(self.interaction, frame, png, followup)
        self._limit.block_for(edited.cooldown_seconds)
        return edited


class ChannelRoute:
    """Works on any message at any time, but every request comes out of the budget that all tables share."""

    def __init__(self, channel: discord.PartialMessageable, budget: Budget, throttle: Throttle, clock: Clock) -> None:
        self._channel = channel
        self._budget = budget
        self._throttle = throttle
        self._post_limit, self._edit_limit = RateLimit(clock), RateLimit(clock)

    async def post(self, frame: Frame, png: bytes | None, *, key: str) -> discord.Message:
        """`key` becomes the nonce: for a few minutes, a post with the same key returns the first message."""
        async with self._post_limit.guard():
            await self._wait_for_budget()
            message = await self._channel.send(
                **as_new(frame, png), nonce=hashlib.sha256(key.encode()).hexdigest()[:24]
            )
        # The limit on edits may have applied only to the old message.
        self._edit_limit.block_for(0)
        return message

    async def edit(self, message_id: int, frame: Frame, png: bytes | None) -> Edited:
        async with self._edit_limit.guard():
            await self._wait_for_budget()
            message = await self._channel.get_partial_message(message_id).edit(**as_edit(frame, png))
        return Edited(message.flags.suppress_embeds)

    async def delete(self, message_id: int) -> None:
        await self._wait_for_budget()
        await self._channel.get_partial_message(message_id).delete()

    async def _wait_for_budget(self) -> None:
        await self._budget.spend()
        await self._throttle.wait()


class Routes:
    def __init__(
        self, client: discord.Client, editor: Editor, budget: Budget, throttle: Throttle, tasks: Tasks, clock: Clock
    ) -> None:
        self.budget = budget
        self._client = client
        self._editor = editor
        self._throttle = throttle
        self._tasks = tasks
        self._clock = clock

    def by_token(self, interaction: discord.Interaction) -> TokenRoute:
        return TokenRoute(interaction, self._editor, self._throttle, self._clock)

    def by_channel(self, channel_id: int) -> ChannelRoute:
        return ChannelRoute(self._client.get_partial_messageable(channel_id), self.budget, self._throttle, self._clock)

    def post_in_background(self, channel_id: int, frame: Frame, *, key: str) -> None:
        self.in_background(lambda: self.by_channel(channel_id).post(frame, None, key=key))

    def in_background(self, request: Callable[[], Awaitable[object]]) -> None:
        """Make a request in a task of its own, so that no frame waits for it. A failure is ignored, not retried."""

        async def attempt() -> None:
            try:
                with suppress(*REQUEST_ERRORS):
                    await request()
            except Exception as error:
                report_bug("a request in the background", error)

        self._tasks.start(attempt(), "a request")
