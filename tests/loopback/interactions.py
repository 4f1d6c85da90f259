"""Interactions: what a member sends, and the rules for answering it."""

import secrets
import time
from dataclasses import replace

from .changes import Changes
from .errors import ApiError
from .messages import EPHEMERAL, Message
from .validation import MAX_FILE_BYTES, require

COMMAND, COMPONENT = 2, 3
REPLY, THINK, DEFER, UPDATE = 4, 5, 6, 7
DEADLINE_SECONDS = 3.0


class Unanswered(AssertionError):
    """The member saw "This interaction failed"."""


class Interaction:
    """Sent on creation. Awaiting it waits for the answer, and for "thinking…" to give way to a message."""

    def __init__(self, member, channel, data, pressed=None):
        self.discord = discord = channel.discord
        self.id, self.token = discord.new_id(), secrets.token_hex(16)
        self.member, self.channel, self.data, self.pressed = member, channel, data, pressed
        self.sent_at = time.monotonic()
        self.callback_type = self.answer_seconds = self.original = None
        self.replies = []
        self._changes = Changes()
        discord.tokens[self.token] = self
        if discord.history:
            discord.interactions.append(self)
        self.deliver()

    def deliver(self):
        """Call this again for an interaction that the gateway delivers twice."""
        self.channel.guild.dispatch("INTERACTION_CREATE", self._payload())
        return self

    def __repr__(self):
        return f"<Interaction {self.member.name} {self.data} {self.replies}>"

    def __await__(self):
        return self._answered().__await__()

    async def _answered(self):
        try:
            left = self.sent_at + DEADLINE_SECONDS - time.monotonic()
            await self._changes.until(lambda: self.callback_type, left)
        except TimeoutError:
            raise Unanswered(f"No answer within 3 s to {self}") from None
        if self.callback_type == THINK:
            await self.reply()
        return self

    async def reply(self, timeout=10):
        """Wait for the first new message, such as the private follow-up to a deferred press."""
        return await self._changes.until(lambda: self.message, timeout)

    @property
    def message(self):
        """The first new message that this interaction produced, if any yet."""
        return self.replies[0] if self.replies else None

    @property
    def text(self):
        return "\n".join(reply.text for reply in self.replies)

    @property
    def ephemeral(self):
        return bool(self.replies) and self.message.ephemeral

    def answer(self, kind, body, uploads):
        if self.callback_type:
            raise ApiError(40060)
        seconds = time.monotonic() - self.sent_at
        if seconds > DEADLINE_SECONDS:
            raise ApiError(10062)
        require(kind in (REPLY, THINK) or (self.pressed and kind in (DEFER, UPDATE)), f"callback type {kind}")
        if kind == REPLY:
            self.original = self._send(body, uploads, "callback")
        elif kind == THINK:
            self.original = self._blank(body)
            self.original.latest = replace(self.original.latest, loading=True)
        else:
            self.original = self.pressed.message
            if kind == UPDATE:
                self.edit(self.find("@original"), body, uploads, "callback")
        self.callback_type, self.answer_seconds = kind, seconds
        self.discord.answer_seconds.append(seconds)
        self._changes.notify()

    def follow_up(self, body, uploads):
        # The first follow-up replaces "thinking…", whose visibility is already fixed.
        if self.original.loading and not self.original.deleted:
            return self.edit(self.original, body, uploads)
        return self._send(body, uploads, "token")

    def find(self, message_id):
        """A token reaches its original and its own follow-ups, and nothing else."""
        self.channel.check_exists()
        own = {str(message.id): message for message in (self.original, *self.replies)}
        message = self.original if message_id == "@original" else own.get(message_id)
        if message is None or message.deleted:
            raise ApiError(10008)
        return message

    def edit(self, message, body, uploads, via="token"):
        self.channel.check_write(uploads, editing=not message.loading)
        was_loading = message.loading
        message.write(body, uploads, via)
        return self._note(message) if was_loading else message

    def _send(self, body, uploads, via):
        self.channel.check_write(uploads, editing=False)
        return self._note(self._blank(body).write(body, uploads, via))

    def _blank(self, body):
        return Message(self.channel, self.member if (body.get("flags") or 0) & EPHEMERAL else None)

    def _note(self, message):
        self.replies.append(message)
        self._changes.notify()
        return message

    def _payload(self):
        guild = self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": self.discord.user["id"],
            "type": COMPONENT if self.pressed else COMMAND,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "guild_id": str(guild.id),
            "guild_locale": guild.locale,
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload(),
            "member": self.member.payload(),
            "locale": self.member.locale,
            "app_permissions": str(self.channel.permissions.value),
            "attachment_size_limit": MAX_FILE_BYTES,
            "authorizing_integration_owners": {"0": str(guild.id)},
            "context": 0,
        }
        return payload | {"message": self.pressed.payload()} if self.pressed else payload
