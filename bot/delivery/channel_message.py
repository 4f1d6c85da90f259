"""A live message in a channel that the bot can post in. Edits still prefer a token, which costs no budget."""

from functools import partial
from math import inf

from bot.clock import Clock
from bot.core import Posting
from bot.delivery.editor import Edited
from bot.delivery.errors import REQUEST_ERRORS, ChannelLost, Removed, TooSlow, is_short_wait, is_transient
from bot.delivery.live_message import LiveMessage, silent
from bot.delivery.routes import Routes
from bot.ui.frame import Frame


class ChannelMessage(LiveMessage):
    can_post, reachable_until = True, inf

    def __init__(
        self, routes: Routes, clock: Clock, subject: int, channel_id: int, posting: Posting | None, pictures: bool
    ) -> None:
        super().__init__(routes, clock, posting, pictures)
        self._subject, self._channel = subject, routes.by_channel(channel_id)

    def drop_routes(self) -> None:
        super().drop_routes()
        self.can_post, self.reachable_until = False, -inf

    async def announce(self, frame: Frame, *, key: str) -> None:
        if self.can_post:
            await self._channel.post(frame, None, key=f"{self._subject}:{key}")

    async def _send(self, frame: Frame, png: bytes | None) -> None:
        while not await self._try_reply(frame, png):
            if self.in_place and self.posting and self._clock.now() - self.posting.at >= self.lifetime_seconds:
                self._next = "post"
            if (outcome := self.in_place and await self._try_edit(frame, png)) == "edited":
                return
            if not self.can_post:
                raise ChannelLost("no route reaches it")
            if outcome == "removed":
                raise Removed
            message = await self._channel.post(frame, png, key=f"{self._subject}:{self.id}{self._ping_key}")
            self._note_posted(message.id, frame)
            if [(each.title, each.description or "") for each in message.embeds] == [(frame.title, frame.description)]:
                return
            # The nonce matched an earlier attempt that seemed to fail. That message has an old frame, so edit it.
            frame = silent(frame)

    async def _edit(self, message_id: int, frame: Frame, png: bytes | None) -> Edited:
        """Falls back to the channel if there is no token, or if the token fails for more than a moment."""
        try:
            return await super()._edit(message_id, frame, png)
        except (ChannelLost, *REQUEST_ERRORS) as error:
            token_unusable = isinstance(error, ChannelLost) or (is_transient(error) and not is_short_wait(error))
            if not (token_unusable and self.can_post):
                raise
        return await self._channel.edit(message_id, frame, png)

    def _queue_deletion(self, message_id: int) -> None:
        self._deletions[message_id] = partial(self._channel.delete, message_id)

    def _avoid_rate_limit(self, seconds: float, moving: bool) -> bool:
        """A move falls back to an edit, and an edit to a new message. Raises `TooSlow` if a new one is limited."""
        if self.can_post and not moving:
            give_up = self._pop_command() or self._probation_edits or self._next in ("post", "repost after limit")
            self._next = "repost after limit"
            if give_up:
                raise TooSlow(f"Discord asks it to wait {seconds:.0f} s")
        return self.can_post
