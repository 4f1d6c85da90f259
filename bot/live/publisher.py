"""Keeps one message in one channel showing the latest frame, by the cheapest route that works."""

import hashlib
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.clock import Clock
from bot.live.budget import Budget
from bot.live.errors import NO_UPLOADS, REQUEST_ERRORS, ChannelLost, Code, Interrupted, classified, code_of, passing
from bot.match.state import Posting
from bot.ui.frame import Frame
from bot.ui.message import as_edit, as_new

log = logging.getLogger(__name__)

# Each a little short of Discord's own: a token lasts 15 minutes, and edits are rationed after an hour.
TOKEN_SECONDS = 14 * 60
MESSAGE_SECONDS = 55 * 60
MAX_DELETIONS = 3


@dataclass(frozen=True, slots=True)
class Line:
    """What all publishers share."""

    client: discord.Client
    budget: Budget
    clock: Clock


class Publisher:
    """Used by one task. Its requests are never cancelled but to shut down: that can wedge discord.py."""

    def __init__(self, line: Line, subject: int, channel_id: int, posting: Posting | None, pictures: bool) -> None:
        self.posting = posting
        self._line = line
        self._subject = subject
        self._channel = line.client.get_partial_messageable(channel_id)
        self._pictures = pictures
        self._uploads_restricted = False
        self._token: tuple[discord.Interaction, float] | None = None
        self._reply_to: discord.Interaction | None = None
        self._post_anew = posting is None
        self._replaced: list[int] = []
        self._deleted: set[int] = set()

    @property
    def pictures(self) -> bool:
        return self._pictures and not self._uploads_restricted

    @property
    def moving(self) -> bool:
        """A new message is due, or on its way."""
        return self._post_anew

    @property
    def interaction(self) -> discord.Interaction | None:
        """The freshest one whose token edits the message."""
        if self._token and self._line.clock.monotonic() - self._token[1] < TOKEN_SECONDS:
            return self._token[0]
        return None

    def lend(self, press: discord.Interaction) -> None:
        """Offer a deferred press. Edits through its token are outside the global limit."""
        if self.posting and press.message and press.message.id == self.posting.message_id:
            self._adopt(press)

    def answer(self, command: discord.Interaction) -> None:
        """Post the first frame as the reply to this."""
        self._reply_to = command

    async def whisper(self, text: Callable[[discord.Interaction], Frame]) -> None:
        """Tell whoever waits for the first frame, or else whoever pressed last, if that is easily done."""
        with suppress(*REQUEST_ERRORS):
            if command := self._reply_to:
                self._reply_to = None
                await command.response.send_message(**as_new(text(command)), ephemeral=True)
            elif press := self.interaction:
                await press.followup.send(**as_new(text(press)), ephemeral=True)

    def move(self) -> None:
        """Post the next frame as a new message."""
        self._post_anew = True

    def is_copy(self, message_id: int) -> bool:
        """Whether that is some other message than the live one."""
        live = self.posting.message_id if self.posting else 0
        # A press can overtake the response that tells a new message's id.
        return message_id != live and not (self.moving and message_id > live)

    async def show(self, frame: Frame, png: bytes | None) -> None:
        try:
            await self._show(frame, png if self.pictures else None)
        except discord.HTTPException as error:
            if png and self.pictures and error.code in NO_UPLOADS:
                self._pictures, self._uploads_restricted = False, error.code == Code.UPLOADS_RESTRICTED
                await self.show(frame, None)
            else:
                raise classified(error) from error
        except REQUEST_ERRORS as error:
            raise Interrupted(type(error).__name__) from error

    async def tidy(self) -> None:
        """Delete the messages that were replaced. One that stays loses its buttons when it is pressed."""
        while self._replaced:
            with suppress(*REQUEST_ERRORS):
                await self._line.budget.spend()
                await self._channel.get_partial_message(self._replaced.pop()).delete()

    async def announce(self, frame: Frame) -> None:
        """Send one more message, if that is easily done."""
        try:
            await self._line.budget.spend()
            await self._channel.send(**as_new(frame), nonce=self._nonce("announcement"))
        except REQUEST_ERRORS as error:
            log.warning("match %d: could not announce its end (%s)", self._subject, type(error).__name__)

    async def _show(self, frame: Frame, png: bytes | None) -> None:
        if self._reply_to and await self._reply(self._reply_to, frame, png):
            return
        if self.posting and not self._post_anew and self._line.clock.now() - self.posting.at < MESSAGE_SECONDS:
            try:
                await self._edit(self.posting.message_id, frame, png)
                return
            except discord.HTTPException as error:
                if error.code not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS):
                    raise
                if error.code == Code.UNKNOWN_MESSAGE:
                    self._deleted.add(self.posting.message_id)
                if len(self._deleted) >= MAX_DELETIONS:
                    raise ChannelLost("its message keeps being deleted") from error
        await self._post(frame, png)

    async def _reply(self, command: discord.Interaction, frame: Frame, png: bytes | None) -> bool:
        """Returns whether the frame is on show. If this raises, the reply is still to give."""
        try:
            response = await command.response.send_message(**as_new(frame, png))
            message_id, shown = response.message_id, True
        except discord.HTTPException as error:
            if error.code == Code.UPLOADS_RESTRICTED and png:
                raise
            message_id, shown = None, False
        except discord.InteractionResponded:
            message_id, shown = None, False
        # An attempt that seemed to fail may have arrived, and posting again would make two tables.
        message_id = message_id or await reply_id(command)
        self._reply_to = None
        if not message_id:
            return False
        self._posted(message_id)
        self._adopt(command)
        return shown

    async def _edit(self, message_id: int, frame: Frame, png: bytes | None) -> None:
        if press := self.interaction:
            try:
                await press.edit_original_response(**as_edit(frame, png))
                return
            except REQUEST_ERRORS as error:
                if code_of(error) in (Code.UNKNOWN_MESSAGE, Code.UPLOADS_RESTRICTED):
                    raise
                # Any other failure may be the token's alone, so the channel has the last word.
                # The token outlives an outage: without theirs, all tables would share the global limit.
                if self.interaction is press and not passing(error):
                    self._token = None
        await self._line.budget.spend()
        await self._channel.get_partial_message(message_id).edit(**as_edit(frame, png))

    async def _post(self, frame: Frame, png: bytes | None) -> None:
        self._post_anew = True
        nonce = self._nonce(self.posting and self.posting.message_id)
        await self._line.budget.spend()
        message = await self._channel.send(**as_new(frame, png), nonce=nonce)
        self._posted(message.id)
        # A repeated nonce returns the message of an attempt that seemed to fail, with the frame of that time.
        if [(embed.title, embed.description or "") for embed in message.embeds] != [(frame.title, frame.description)]:
            await self._show(frame, png)

    def _posted(self, message_id: int) -> None:
        if self.posting and self.posting.message_id not in (message_id, *self._deleted):
            self._replaced.append(self.posting.message_id)
        self.posting, self._post_anew, self._token = Posting(message_id, self._line.clock.now()), False, None

    def _adopt(self, interaction: discord.Interaction) -> None:
        self._token = interaction, self._line.clock.monotonic()
        self._pictures = interaction.app_permissions.attach_files

    def _nonce(self, replacing: object) -> str:
        return hashlib.sha256(f"{self._subject}:{replacing}".encode()).hexdigest()[:24]


async def reply_id(command: discord.Interaction) -> int | None:
    try:
        return (await command.original_response()).id
    except discord.HTTPException as error:
        if passing(error):
            raise
        return None
