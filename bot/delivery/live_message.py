"""One message in one channel, kept showing the latest frame by the cheapest route that works."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial
from math import inf

import discord

from bot.clock import Clock
from bot.core.saved import Mentions, Posting
from bot.delivery import errors
from bot.delivery.editor import Edited
from bot.delivery.errors import REQUEST_ERRORS, ChannelLost, Code, FrameRefused, Interrupted, Removed, TooSlow
from bot.delivery.payload import as_new, keeping
from bot.delivery.routes import ChannelRoute, Routes, TokenRoute
from bot.delivery.traffic import SHORT_WAIT_SECONDS
from bot.locales import Words, words
from bot.ui.frame import Frame

# Discord rations edits of a message that is an hour old.
MESSAGE_SECONDS = 55 * 60
PATIENCE_SECONDS = 60
"""The longest rate limit that a message waits out."""
# An announcement channel allows three edits.
EDITS_TO_PROVE = 6


@dataclass(slots=True)
class InPlace:
    """The next frame is an edit."""

    edits_to_prove: int = 0
    """After a long rate limit, those that show that a new message got past it."""


@dataclass(slots=True)
class ToPost:
    """There is no message that can be edited."""

    after_limit: bool = False


@dataclass(slots=True)
class ToMove:
    """A new message is wanted further down, but the old one will do if that is refused."""

    pinging: bool = False


@dataclass(slots=True)
class ToReply:
    """The next frame is the answer to an interaction."""

    command: discord.Interaction
    tried: bool = False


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
        self.mentions = Mentions()
        """An edit notifies nobody, but takes away every mention that it does not allow again."""
        self.has_pinged = False
        """Discord has taken the post that `ping` last asked for."""
        self.rate_limit_seconds: float = 0
        """The latest wait that Discord asked for."""
        self.postscript: Callable[[Words], Frame] | None = None
        """Told privately to whoever's command the message answers, once it is posted."""
        self.may_attach = pictures
        self.lifetime_seconds: float = MESSAGE_SECONDS
        self.private = False
        """Only one member can see it, as it was posted in a reply that the server forces to be private."""
        self._state: InPlace | ToPost | ToMove | ToReply = InPlace() if posting else ToPost()
        self._routes = routes
        self._clock = clock
        self._subject = subject
        self._token: TokenRoute | None = None
        self._follows: TokenRoute | None = None
        self._channel = routes.by_channel(channel_id) if channel_id else None
        self._ping_key = ""
        self._deletions: dict[int, Callable[[], Awaitable[None]]] = {}

    @property
    def id(self) -> int | None:
        return self.posting.message_id if self.posting else None

    @property
    def in_place(self) -> bool:
        return isinstance(self._state, InPlace)

    @property
    def reachable_until(self) -> float:
        if self._channel or (self.can_post and not self.in_place):
            return inf
        return self._token.expires_at if self._token else -inf

    @property
    def can_post(self) -> bool:
        return bool(self._channel or isinstance(self._state, ToReply) or (self._follows and not self._follows.expired))

    def move(self) -> None:
        if self.in_place:
            self._state = ToMove()

    def ping(self, *, key: str) -> None:
        """Post the next frame anew, with its pings. `key` goes into the nonce, so a retry must give the same one."""
        self._ping_key, self.has_pinged = key, False
        if self.posting and not isinstance(self._state, ToReply):
            self._state = ToMove(pinging=True)

    def note_copy(self, message_id: int) -> None:
        """Take account of a message that an earlier task posted. The newest is the live one, and replaces the rest."""
        if message_id > (self.id or 0):
            self._posted(message_id, Frame())
        elif message_id != self.id and self._channel:
            self._deletions[message_id] = partial(self._channel.delete, message_id)

    def spare(self, message_ids: Iterable[int]) -> None:
        """Leave these out of the next `delete_replaced`."""
        for message_id in message_ids:
            self._deletions.pop(message_id, None)

    def catch_up(self, posting: Posting | None) -> None:
        if posting and (not self.posting or posting.message_id > self.posting.message_id):
            self.posting, self._token = posting, None
            self._state = InPlace() if isinstance(self._state, ToPost) else self._state

    def follow(self, press: discord.Interaction) -> None:
        """With no channel route, post by a follow-up to this answered press."""
        self._follows = self._routes.by_token(press)

    def reply_to(self, command: discord.Interaction) -> None:
        self.withdraw_reply()
        self._state = ToReply(command)

    def withdraw_reply(self) -> None:
        """Delete the "thinking" of a command that will not get this message as its reply."""
        if command := self._take_command():
            self._routes.in_background(command.delete_original_response)

    def use_token(self, press: discord.Interaction) -> None:
        """Edit through this deferred press from now on, if it was on this message."""
        if self.posting and press.message and press.message.id == self.posting.message_id:
            self._adopt(press)

    def drop_token(self, why: Callable[[Words], Frame]) -> None:
        """Wait for another press or command, and tell whoever pressed last. A command that came meanwhile is kept."""
        if not isinstance(self._state, ToReply) or self._state.tried:
            self.withdraw_reply()
            self.whisper(why)
        self._token = None

    def forget_tokens(self) -> None:
        self.withdraw_reply()
        self._token = self._follows = None

    def drop_routes(self) -> None:
        self.forget_tokens()
        self._channel = None

    def is_copy(self, message_id: int) -> bool:
        """Whether that is some other message than the live one."""
        live = self.posting.message_id if self.posting else 0
        # A press can overtake the response that tells a new message's id.
        return message_id < live if not self.in_place else message_id != live

    def whisper(self, text: Callable[[Words], Frame]) -> None:
        """Tell whoever waits for the first frame, or else whoever pressed last, in the background."""
        if reader := self._take_command() or ((token := self._fresh_token()) and token.interaction):
            self._tell(reader, text)

    def _tell(self, reader: discord.Interaction, text: Callable[[Words], Frame]) -> None:
        send = reader.followup.send if reader.response.is_done() else reader.response.send_message
        self._routes.in_background(partial(send, **as_new(text(words(reader.locale.value))), ephemeral=True))

    async def announce(self, frame: Frame, *, key: str) -> None:
        """Post one more message, which everyone sees."""
        if self._channel:
            await self._channel.post(frame, None, key=f"{self._subject}:{key}")
        elif token := self._fresh_token():
            await token.interaction.followup.send(**as_new(frame))

    def delete_replaced(self) -> None:
        """Call this once the new message's id is saved. One that cannot be deleted loses its buttons when pressed."""
        while self._deletions:
            self._routes.in_background(self._deletions.popitem()[1])

    async def show(self, frame: Frame, png: bytes | None) -> None:
        """Raises `Interrupted`, `FrameRefused`, `Removed`, `TooSlow` or `ChannelLost`."""
        was_move = isinstance(self._state, ToMove)
        try:
            return await self._show(frame if not self.posting or self._state == ToMove(True) else silent(frame), png)
        except discord.RateLimited as limit:
            self.rate_limit_seconds = limit.retry_after
            # With no channel there is no other way to try, but any press brings a token with limits of its own.
            if limit.retry_after <= PATIENCE_SECONDS or not self._channel:
                raise Interrupted("rate limited", min(limit.retry_after, PATIENCE_SECONDS)) from limit
            if not was_move:
                self._post_past(limit)
        except REQUEST_ERRORS as error:
            if png and isinstance(error, discord.HTTPException) and error.code == Code.MISSING_PERMISSIONS:
                self.may_attach = False
                raise FrameRefused(error) from error
            if not isinstance(meaning := errors.classify(error), ChannelLost) or not was_move:
                raise meaning from error
        if was_move:
            self._state = InPlace()
        return await self.show(frame, png)

    def _post_past(self, limit: discord.RateLimited) -> None:
        """Try a new message next. Raises `TooSlow` if a new one has just met such a limit."""
        state, self._state = self._state, ToPost(after_limit=True)
        if not isinstance(state, InPlace | ToMove) or (isinstance(state, InPlace) and state.edits_to_prove):
            raise TooSlow(f"Discord asks it to wait {limit.retry_after:.0f} s") from limit

    async def _show(self, frame: Frame, png: bytes | None) -> None:
        if isinstance(self._state, ToReply) and await self._reply(self._state, frame, png):
            return
        if self._follows and not self._channel and not self.in_place:
            await self._follow_up(self._follows, frame, png)
            return
        too_old = self.posting and self._clock.now() - self.posting.at >= self.lifetime_seconds
        if too_old and self._channel and self.in_place:
            self._state = ToPost()
        # With no channel to post in, the old message has to do.
        if self.posting and (self.in_place or not self._channel) and await self._edit(self.posting, frame, png):
            return
        key = f"{self._subject}:{self.id}{self._ping_key}"
        message = await self._require_channel().post(frame, png, key=key)
        self._posted(message.id, frame)
        # If an attempt that seemed to fail had arrived, this is its message, with the frame of that time.
        if [(embed.title, embed.description or "") for embed in message.embeds] != [(frame.title, frame.description)]:
            await self._show(silent(frame), png)

    async def _reply(self, state: ToReply, frame: Frame, png: bytes | None) -> bool:
        """Returns whether the frame is on show. It never posts twice, so it can be tried again if it raises."""
        command, state.tried, sent, earlier = state.command, True, None, None
        try:
            sent = await command.response.send_message(**as_new(frame, png))
        except (discord.HTTPException, discord.InteractionResponded) as error:
            if errors.refuses_content(error):
                raise
        if not (sent and sent.message_id):
            # The answer was deferred, or an attempt that seemed to fail has arrived.
            try:
                earlier = await command.original_response()
            except discord.HTTPException as error:
                if errors.is_transient(error):
                    raise
        if self._state is state:
            self._state = ToPost()
        if message_id := earlier.id if earlier else sent and sent.message_id:
            self._posted(message_id, frame)
            self._adopt(command)
            self.private = earlier.flags.ephemeral if earlier else bool(sent and sent.is_ephemeral())
            if (postscript := self.postscript) and not self.private:
                self.postscript = None
                self._tell(command, postscript)
        # A second command has come meanwhile, so the next frame is its answer.
        return bool(message_id and not earlier) or isinstance(self._state, ToReply)

    async def _follow_up(self, route: TokenRoute, frame: Frame, png: bytes | None) -> None:
        """A follow-up has no nonce, so after any failure but a refusal of its content it is not tried again."""
        self._follows = None
        try:
            sent = await route.interaction.followup.send(**as_new(frame, png), wait=True)
        except discord.HTTPException as error:
            self._follows = route if errors.refuses_content(error) else self._follows
            raise
        self._follows = self._follows or route
        if sent.flags.ephemeral:
            self.private |= not self.posting
            raise ChannelLost("the server forces its message to be private")
        self._posted(sent.id, frame)

    async def _edit(self, posting: Posting, frame: Frame, png: bytes | None) -> bool:
        """Returns False if it takes a new message."""
        try:
            removed = (await self._send_edit(posting.message_id, keeping(self.mentions, frame), png)).embed_removed
        except discord.HTTPException as error:
            if error.code not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS):
                raise
            removed = error.code == Code.UNKNOWN_MESSAGE
        else:
            if not removed:
                self._note_edit()
                return True
        if not isinstance(self._state, ToReply):
            self._state = ToPost()
        if removed and self._channel:
            raise Removed
        return False

    def _note_edit(self) -> None:
        if isinstance(self._state, InPlace):
            self._state.edits_to_prove = max(0, self._state.edits_to_prove - 1)
        elif isinstance(self._state, ToPost | ToMove):
            self._state = InPlace()

    async def _send_edit(self, message_id: int, frame: Frame, png: bytes | None) -> Edited:
        if token := self._fresh_token():
            try:
                return await token.edit(frame, png)
            except REQUEST_ERRORS as error:
                brief = isinstance(error, discord.RateLimited) and error.retry_after <= SHORT_WAIT_SECONDS
                if brief or errors.code_of(error) == Code.UNKNOWN_MESSAGE or errors.refuses_content(error):
                    raise
                if not self._channel and errors.is_transient(error):
                    raise
                # The token is kept through an outage. Otherwise all tables would share the global limit after one.
                if self._token is token and not errors.is_transient(error):
                    self._token = None
        return await self._require_channel().edit(message_id, frame, png)

    def _posted(self, message_id: int, frame: Frame) -> None:
        if self.posting and self.posting.message_id != message_id:
            if self._channel:
                self._deletions[self.posting.message_id] = partial(self._channel.delete, self.posting.message_id)
            elif token := self._fresh_token():
                self._deletions[self.posting.message_id] = token.interaction.delete_original_response
        self.posting, self._token = Posting(message_id, self._clock.now()), None
        self.mentions = Mentions(frame.pings, frame.pinged_roles)
        self.has_pinged, self._ping_key = bool(frame.pings), ""
        if not isinstance(self._state, ToReply):
            self._state = InPlace(EDITS_TO_PROVE if self._state == ToPost(after_limit=True) else 0)

    def _take_command(self) -> discord.Interaction | None:
        if not isinstance(state := self._state, ToReply):
            return None
        self._state = ToPost()
        return state.command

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
    return keeping(Mentions(), frame)
