"""One Discord message, kept showing the latest frame: what `ChannelMessage` and `TokenMessage` have in common."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from math import inf
from typing import Literal

import discord

from bot.clock import Clock
from bot.core import Mentions, Posting
from bot.delivery import errors
from bot.delivery.editor import Edited
from bot.delivery.errors import REQUEST_ERRORS, ChannelLost, Code, FrameRefused, Interrupted
from bot.delivery.payload import as_new, with_mentions
from bot.delivery.routes import Routes, TokenRoute
from bot.locales import Words, words
from bot.ui.frame import Frame

MAX_WAIT_SECONDS = 60
PROBATION_EDITS = 6  # Enough to show that a repost escaped a rate limit, as an announcement channel allows three.

Next = Literal["edit", "post", "repost after limit", "move", "ping"]
"""How the next frame is sent, unless a command awaits it. A move or a ping that is refused becomes an edit."""


class LiveMessage(ABC):
    """Only one task may call `show`. Cancel it only to shut down, since a cancelled request can hang discord.py."""

    def __init__(self, routes: Routes, clock: Clock, posting: Posting | None, pictures: bool) -> None:
        self.posting, self.may_attach = posting, pictures
        self.mentions = Mentions()  # Whom the message pinged. An edit must allow them again, or Discord removes them.
        self.has_pinged = False  # The post that `ping` last asked for has been delivered.
        self.private = False  # The server forced the message to be ephemeral.
        self.rate_limit_seconds: float = 0  # The wait that Discord last asked for.
        self.postscript: Callable[[Words], Frame] | None = None  # Sent privately after the reply to a command.
        self.lifetime_seconds: float = 55 * 60  # Discord rations edits of a message that is an hour old.
        self._routes, self._clock = routes, clock
        self._next: Next = "edit" if posting else "post"
        self._command: discord.Interaction | None = None
        self._reply_tried, self._ping_key, self._probation_edits = False, "", 0
        self._token: TokenRoute | None = None
        self._follow_up_token: TokenRoute | None = None
        self._deletions: dict[int, Callable[[], Awaitable[None]]] = {}

    @property
    def id(self) -> int | None:
        return self.posting.message_id if self.posting else None

    @property
    def in_place(self) -> bool:
        return self._next == "edit" and not self._command

    @property
    def reachable_until(self) -> float:
        return inf if self.can_post and not self.in_place else self._token.expires_at if self._token else -inf

    @property
    @abstractmethod
    def can_post(self) -> bool: ...

    def move(self) -> None:
        if self.in_place:
            self._next, self._probation_edits = "move", 0

    def ping(self, *, key: str) -> None:
        """Post the next frame anew, with its pings. `key` goes into the nonce, so a retry must give the same one."""
        self._ping_key, self.has_pinged = key, False
        if self.posting and not self._command:
            self._next, self._probation_edits = "ping", 0

    def note_earlier_post(self, message_id: int) -> None:
        """Record a message that an earlier task posted. The newest is the live one, and the rest will be deleted."""
        if message_id > (self.id or 0):
            self._note_posted(message_id, Frame())
        elif message_id != self.id:
            self._queue_deletion(message_id)

    def cancel_deletions(self, message_ids: Iterable[int]) -> None:
        """Leave these out of the next `delete_replaced`."""
        for message_id in message_ids:
            self._deletions.pop(message_id, None)

    def adopt_if_newer(self, posting: Posting | None) -> None:
        if posting and posting.message_id > (self.id or 0):
            self.posting, self._token = posting, None
            if self._next in ("post", "repost after limit"):
                self._next, self._probation_edits = "edit", 0

    def use_follow_up(self, press: discord.Interaction) -> None:
        """Let a `TokenMessage` post by a follow-up to this answered press."""
        self._follow_up_token = self._routes.by_token(press)

    def reply_to(self, command: discord.Interaction) -> None:
        self.withdraw_reply()
        self._command, self._reply_tried, self._next = command, False, "post"

    def withdraw_reply(self) -> None:
        """Delete the "thinking" placeholder of a command that will not get this message as its reply."""
        if command := self._pop_command():
            self._routes.in_background(command.delete_original_response)

    def use_token(self, press: discord.Interaction) -> None:
        """Edit through this deferred press from now on, if it was on this message."""
        if press.message and press.message.id == self.id:
            self._adopt_token(press)

    def drop_token(self, why: Callable[[Words], Frame]) -> None:
        """Discard the token, and tell its member `why`. A command whose reply has not been tried yet is kept."""
        if not self._command or self._reply_tried:
            self.withdraw_reply()
            self.whisper(why)
        self._token = None

    def drop_routes(self) -> None:
        self.withdraw_reply()
        self._token = self._follow_up_token = None

    def is_copy(self, message_id: int) -> bool:
        # While a post is due, a higher id may be that post: a press can arrive before the response with its id.
        return message_id != self.id if self.in_place else message_id < (self.id or 0)

    def whisper(self, text: Callable[[Words], Frame]) -> None:
        """Send a private message in the background, to the waiting command's member or else to the last to press."""
        if reader := self._pop_command() or ((token := self._fresh_token()) and token.interaction):
            self._whisper_to(reader, text)

    def delete_replaced(self) -> None:
        """Call this once the new message's id is saved. If a deletion fails, a press strips that copy's buttons."""
        while self._deletions:
            self._routes.in_background(self._deletions.popitem()[1])

    async def show(self, frame: Frame, png: bytes | None) -> None:
        """Raises `Interrupted`, `FrameRefused`, `Removed`, `TooSlow` or `ChannelLost`."""
        while True:
            moving, may_ping = self._next in ("move", "ping"), self._next == "ping" or not self.posting
            try:
                return await self._send(frame if may_ping else silent(frame), png)
            except discord.RateLimited as limit:
                self.rate_limit_seconds = seconds = limit.retry_after
                if seconds <= MAX_WAIT_SECONDS or not self._avoid_rate_limit(seconds, moving):
                    raise Interrupted("rate limited", min(seconds, MAX_WAIT_SECONDS)) from limit
            except REQUEST_ERRORS as error:
                if png and isinstance(error, discord.HTTPException) and error.code == Code.MISSING_PERMISSIONS:
                    self.may_attach = False
                    raise FrameRefused(error) from error
                if not isinstance(failure := errors.classify(error), ChannelLost) or not moving:
                    raise failure from error
            if moving:
                self._next = "edit"

    @abstractmethod
    async def announce(self, frame: Frame, *, key: str) -> None:
        """Post a separate, public message."""

    @abstractmethod
    async def _send(self, frame: Frame, png: bytes | None) -> None: ...

    @abstractmethod
    def _queue_deletion(self, message_id: int) -> None: ...

    def _avoid_rate_limit(self, seconds: float, moving: bool) -> bool:
        """Prepare another kind of request, and return whether there is one. With tokens alone there is none."""
        return False

    async def _try_reply(self, frame: Frame, png: bytes | None) -> bool:
        """Answer the waiting command, if any. Returns whether the frame is dealt with. A retry never posts twice."""
        if not (command := self._command):
            return False
        self._reply_tried, sent, earlier = True, None, None
        try:
            sent = await command.response.send_message(**as_new(frame, png))
        except (discord.HTTPException, discord.InteractionResponded) as error:
            if errors.refuses_content(error):
                raise
        if not (sent and sent.message_id):
            # The command was deferred, or an attempt that seemed to fail has arrived.
            try:
                earlier = await command.original_response()
            except discord.HTTPException as error:
                if errors.is_transient(error):
                    raise
        if self._command is command:
            self._pop_command()
        if message_id := earlier.id if earlier else sent and sent.message_id:
            self._note_posted(message_id, frame)
            self._adopt_token(command)
            self.private = earlier.flags.ephemeral if earlier else bool(sent and sent.is_ephemeral())
            if self.postscript and not self.private:
                self._whisper_to(command, self.postscript)
                self.postscript = None
        # If a second command has come meanwhile, the next frame answers it.
        return bool((message_id and not earlier) or self._command)

    async def _try_edit(self, frame: Frame, png: bytes | None) -> Literal["edited", "removed", "not editable"]:
        if not self.id:
            return "not editable"
        wanted = self._next
        try:
            if not (removed := (await self._edit(self.id, with_mentions(self.mentions, frame), png)).embed_removed):
                # A move that was asked for during the request is still due.
                self._next = "edit" if self._next == wanted else self._next
                self._probation_edits = max(0, self._probation_edits - 1)
                return "edited"
        except discord.HTTPException as error:
            if error.code not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS):
                raise
            removed = error.code == Code.UNKNOWN_MESSAGE
        self._next = "post"
        return "removed" if removed else "not editable"

    async def _edit(self, message_id: int, frame: Frame, png: bytes | None) -> Edited:
        if token := self._fresh_token():
            try:
                return await token.edit(frame, png)
            except discord.HTTPException as error:
                # The token is kept through an outage. Otherwise all tables would share the global limit after one.
                if errors.is_transient(error) or errors.refuses_content(error) or error.code == Code.UNKNOWN_MESSAGE:
                    raise
                self._token = None if self._token is token else self._token
        raise ChannelLost("no route reaches it")

    def _note_posted(self, message_id: int, frame: Frame) -> None:
        if self.id and self.id != message_id:
            self._queue_deletion(self.id)
        self._probation_edits = PROBATION_EDITS if self._next == "repost after limit" else 0
        self.posting, self._token, self._next = Posting(message_id, self._clock.now()), None, "edit"
        self.mentions = Mentions(frame.pings, frame.pinged_roles)
        self.has_pinged, self._ping_key = bool(frame.pings), ""

    def _whisper_to(self, reader: discord.Interaction, text: Callable[[Words], Frame]) -> None:
        send = reader.followup.send if reader.response.is_done() else reader.response.send_message
        self._routes.in_background(partial(send, **as_new(text(words(reader.locale.value))), ephemeral=True))

    def _pop_command(self) -> discord.Interaction | None:
        if command := self._command:
            self._command, self._next = None, "post"
        return command

    def _adopt_token(self, interaction: discord.Interaction) -> None:
        self._token, self.may_attach = self._routes.by_token(interaction), interaction.app_permissions.attach_files

    def _fresh_token(self) -> TokenRoute | None:
        return self._token if self._token and not self._token.expired else None


def silent(frame: Frame) -> Frame:
    return with_mentions(Mentions(), frame)
