"""A live message where the bot is not in the channel, so that only interactions' tokens reach it."""

import discord

from bot.delivery.errors import ChannelLost, refuses_content
from bot.delivery.live_message import LiveMessage
from bot.delivery.payload import as_new
from bot.delivery.routes import TokenRoute
from bot.ui.frame import Frame


class TokenMessage(LiveMessage):
    @property
    def can_post(self) -> bool:
        return bool(self._command or (self._follow_up_token and not self._follow_up_token.expired))

    async def announce(self, frame: Frame, *, key: str) -> None:
        if token := self._fresh_token():
            await token.interaction.followup.send(**as_new(frame))

    async def _send(self, frame: Frame, png: bytes | None) -> None:
        if await self._try_reply(frame, png):
            return
        if self._follow_up_token and not self.in_place:
            await self._follow_up(self._follow_up_token, frame, png)
        # With no way to post, even a move has to be an edit.
        elif await self._try_edit(frame, png) != "edited":
            raise ChannelLost("no route reaches it")

    async def _follow_up(self, token: TokenRoute, frame: Frame, png: bytes | None) -> None:
        """A follow-up has no nonce, so a retry could post twice. Any failure but refused content discards the token."""
        self._follow_up_token = None
        try:
            sent = await token.interaction.followup.send(**as_new(frame, png), wait=True)
        except discord.HTTPException as error:
            self._follow_up_token = token if refuses_content(error) else self._follow_up_token
            raise
        self._follow_up_token = self._follow_up_token or token
        if sent.flags.ephemeral:
            self.private |= not self.posting
            raise ChannelLost("the server forces its message to be private")
        self._note_posted(sent.id, frame)

    def _queue_deletion(self, message_id: int) -> None:
        if message_id == self.id and (token := self._fresh_token()):
            self._deletions[message_id] = token.interaction.delete_original_response
