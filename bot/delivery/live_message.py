"""One message in one channel, kept showing the latest frame by the cheapest route that works."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from math import inf

import discord

from bot.clock import Clock
from bot.delivery.arguments import as_new
from bot.delivery.editor import Edited
from bot.delivery.errors import (
    REQUEST_ERRORS,
    ChannelLost,
    Code,
    FrameRefused,
    Interrupted,
    TooSlow,
    classify,
    code_of,
    is_transient,
    refuses_content,
)
from bot.delivery.reply import reply
from bot.delivery.routes import ChannelRoute, Routes, TokenRoute
from bot.delivery.traffic import SHORT_WAIT_SECONDS
from bot.match.shown import Posting
from bot.ui.frame import Frame

log = logging.getLogger(__name__)

# Discord rations edits of a message that is an hour old.
MESSAGE_SECONDS = 55 * 60
MAX_REMOVALS = 3
PATIENCE_SECONDS = 60
"""The longest rate limit that a message waits out."""
# An announcement channel allows three edits.
TRIAL_EDITS = 6
NEEDS_NEW_MESSAGE = (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS)


class LiveMessage:
    """Only one task shows frames on it. Its requests are cancelled only to shut down, as that can wedge discord.py."""

    def __init__(
        self,
        routes: Routes,
        clock: Clock,
        subject: int,
        channel_id: int | None,
        posting: Posting | None,
        pictures: bool,
    ) -> None:
        self.posting = posting
        self.may_attach = pictures
        self.moving = posting is None
        """A new message is due, or on its way."""
        self.private: bool | None = None
        """Whether only one member can see it. That is known once it has been posted as a reply."""
        self.insists = False
        """It comes back however often it is removed."""
        self._routes = routes
        self._clock = clock
        self._subject = subject
        self._token: TokenRoute | None = None
        self._channel = routes.by_channel(channel_id) if channel_id else None
        self._command: discord.Interaction | None = None
        self._tried: discord.Interaction | None = None
        self._deletions: list[Callable[[], Awaitable[None]]] = []
        self._removed: set[int] = set()
        self._move_asked = False
        self._on_trial = 0
        """The edits that a message still has to take, to show that posting anew got past a long limit."""

    @property
    def reachable(self) -> bool:
        return self._clock.monotonic() < self.reachable_until

    @property
    def reachable_until(self) -> float:
        if self._channel or self._command:
            return inf
        return self._token.expires_at if self._token else -inf

    def reply_to(self, command: discord.Interaction) -> None:
        """Post the next frame as the reply to this command."""
        self.withdraw_reply()
        self._command, self.moving = command, True

    def withdraw_reply(self) -> None:
        """Delete the "thinking" of a command that will not get this message as its reply."""
        if command := self._command:
            self._command = None
            self._routes.errands.run(command.delete_original_response)

    def give_up_token(self, text: Callable[[discord.Interaction], Frame]) -> None:
        """Wait for another press or command, and tell whoever pressed last. A command that came meanwhile is kept."""
        if self._command is self._tried:
            self.withdraw_reply()
        if not self._command:
            self.whisper(text)
        self._token = None

    def use_token(self, press: discord.Interaction) -> None:
        """Edit through this deferred press from now on, if it was on this message."""
        if self.posting and press.message and press.message.id == self.posting.message_id:
            self._adopt(press)

    def move(self) -> None:
        """Post the next frame as a new message."""
        self.moving = self._move_asked = True

    def stay(self) -> None:
        """Go back to editing the message that there is."""
        self.moving, self._move_asked = self.posting is None, False

    def drop_routes(self) -> None:
        self.withdraw_reply()
        self._token = self._channel = None

    def is_copy(self, message_id: int) -> bool:
        """Whether that is some other message than the live one."""
        live = self.posting.message_id if self.posting else 0
        # A press can overtake the response that tells a new message's id.
        return message_id != live and not (self.moving and message_id > live)

    async def show(self, frame: Frame, png: bytes | None) -> None:
        """Raises `Interrupted`, `FrameRefused`, `TooSlow` or `ChannelLost`."""
        try:
            await self._show(silent(frame) if self.posting else frame, png)
        except discord.RateLimited as limit:
            # With no channel there is no other way to try, but any press brings a token with limits of its own.
            if limit.retry_after <= PATIENCE_SECONDS or not self._channel:
                raise Interrupted("rate limited", min(limit.retry_after, PATIENCE_SECONDS)) from limit
            self._get_past(limit)
            await self.show(frame, png)
        except REQUEST_ERRORS as error:
            if png and isinstance(error, discord.HTTPException) and error.code == Code.MISSING_PERMISSIONS:
                self.may_attach = False
                raise FrameRefused(error) from error
            raise classify(error) from error

    def delete_replaced(self) -> None:
        """Call this once the new message's id is saved. One that cannot be deleted loses its buttons when pressed."""
        while self._deletions:
            self._routes.errands.run(self._deletions.pop())

    async def announce(self, frame: Frame) -> None:
        """Send one more message. A failure is only logged."""
        try:
            await self._require_channel().post(frame, None, key=f"{self._subject}:announcement")
        except (ChannelLost, *REQUEST_ERRORS) as error:
            log.warning("match %d: could not announce its end (%s)", self._subject, type(error).__name__)

    def whisper(self, text: Callable[[discord.Interaction], Frame]) -> None:
        """Tell whoever waits for the first frame, or else whoever pressed last, in the background."""
        if command := self._command:
            self._command = None
            send = command.followup.send if command.response.is_done() else command.response.send_message
            self._routes.errands.run(lambda: send(**as_new(text(command)), ephemeral=True))
        elif token := self._fresh_token():
            press = token.interaction
            self._routes.errands.run(lambda: press.followup.send(**as_new(text(press)), ephemeral=True))

    def _get_past(self, limit: discord.RateLimited) -> None:
        """Choose the other way to show a frame, or raise `TooSlow` if that has been tried."""
        if self.moving and self._move_asked and self.posting:
            self.stay()
            return
        tried, self.moving, self._on_trial = self.moving or self._on_trial, True, TRIAL_EDITS
        if tried:
            raise TooSlow(f"Discord asks it to wait {limit.retry_after:.0f} s") from limit

    async def _show(self, frame: Frame, png: bytes | None) -> None:
        if command := self._command:
            self._tried = command
            sent = await reply(command, frame, png)
            self._command = None if self._command is command else self._command
            if sent:
                self._posted(sent.message_id)
                self._adopt(command)
                self.private = sent.private
                if sent.shows_frame:
                    return
        # With no channel to post in, the old message has to do.
        if self.posting and not (self._channel and self._is_due_to_move(self.posting)):
            self.moving = False
            try:
                if not (await self._edit(self.posting.message_id, frame, png)).embed_removed:
                    self._on_trial = max(0, self._on_trial - 1)
                    return
                self._note_removal(self.posting.message_id)
            except discord.HTTPException as error:
                if error.code not in NEEDS_NEW_MESSAGE:
                    raise
                if error.code == Code.UNKNOWN_MESSAGE:
                    self._note_removal(self.posting.message_id)
        await self._post(frame, png)

    def _is_due_to_move(self, posting: Posting) -> bool:
        return self.moving or self._clock.now() - posting.at >= MESSAGE_SECONDS

    def _note_removal(self, message_id: int) -> None:
        if self.insists:
            return
        self._removed.add(message_id)
        if len(self._removed) >= MAX_REMOVALS:
            raise ChannelLost("its message keeps being removed")

    async def _edit(self, message_id: int, frame: Frame, png: bytes | None) -> Edited:
        if token := self._fresh_token():
            try:
                return await token.edit(frame, png)
            except REQUEST_ERRORS as error:
                brief = isinstance(error, discord.RateLimited) and error.retry_after <= SHORT_WAIT_SECONDS
                if brief or code_of(error) == Code.UNKNOWN_MESSAGE or refuses_content(error):
                    raise
                if not self._channel and is_transient(error):
                    raise
                # The token is kept through an outage. Otherwise all tables would share the global limit after one.
                if self._token is token and not is_transient(error):
                    self._token = None
        return await self._require_channel().edit(message_id, frame, png)

    async def _post(self, frame: Frame, png: bytes | None) -> None:
        channel, self.moving = self._require_channel(), True
        key = f"{self._subject}:{self.posting and self.posting.message_id}"
        message = await channel.post(frame, png, key=key)
        self._posted(message.id)
        # If an attempt that seemed to fail had arrived, this is its message, with the frame of that time.
        if [(embed.title, embed.description or "") for embed in message.embeds] != [(frame.title, frame.description)]:
            await self._show(silent(frame), png)

    def _posted(self, message_id: int) -> None:
        if self.posting and self.posting.message_id != message_id:
            if self._channel:
                self._deletions.append(partial(self._channel.delete, self.posting.message_id))
            elif token := self._fresh_token():
                self._deletions.append(token.interaction.delete_original_response)
        self._move_asked = False
        self.posting, self.moving, self._token = Posting(message_id, self._clock.now()), bool(self._command), None

    def _adopt(self, interaction: discord.Interaction) -> None:
        self._token = self._routes.by_token(interaction)
        self.may_attach = interaction.app_permissions.attach_files

    def _fresh_token(self) -> TokenRoute | None:
        return self._token if self._token and not self._token.expired else None

    def _require_channel(self) -> ChannelRoute:
        if not self._channel:
            raise ChannelLost("no route reaches it")
        return self._channel


def silent(frame: Frame) -> Frame:
    return replace(frame, pings=(), pinged_roles=()) if frame.pings or frame.pinged_roles else frame
