"""Interactions: what a member sends, and the rules for answering it."""

import secrets
from dataclasses import replace

from .changes import Changes
from .errors import ApiError
from .installs import SERVER_INSTALL, USER_INSTALL
from .messages import EPHEMERAL, Message
from .validation import MAX_FILE_BYTES, check_choices, require

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
REPLY, THINK, DEFER, UPDATE, SUGGEST = 4, 5, 6, 7, 8
ANSWERS = {COMMAND: (REPLY, THINK), COMPONENT: (REPLY, THINK, DEFER, UPDATE), AUTOCOMPLETE: (SUGGEST,)}
DEADLINE_SECONDS = 3.0
USER_INSTALL_FOLLOW_UPS = 5


class Unanswered(AssertionError):
    """The member saw "This interaction failed"."""


class Interaction:
    """Sent on creation. Awaiting it waits for the answer, and for "thinking…" to give way to a message."""

    def __init__(self, kind, member, channel, data, owners, pressed=None):
        self.discord = discord = channel.discord
        self.id, self.token = discord.new_id(), secrets.token_hex(16)
        self.member, self.channel, self.data, self.pressed = member, channel, data, pressed
        self.kind, self.owners = kind, owners
        self.sent_at = discord.clock.monotonic()
        self.callback_type = self.answer_seconds = self.original = self.choices = None
        self.follow_ups = 0
        self.replies = []
        self._changes = Changes()
        discord.tokens[self.token] = self
        if discord.history:
            discord.interactions.append(self)
        self.deliver()

    def deliver(self):
        """Call this again for an interaction that the gateway delivers twice."""
        if self.authorized:
            # Outside a server, the id 0 picks shard 0.
            guild_id = self.channel.guild.id if self.channel.guild else 0
            self.discord.gateway.dispatch(guild_id, "INTERACTION_CREATE", self.payload())
        return self

    @property
    def authorized(self):
        """Whether an install still stands behind it, which ends when a server removes the bot."""
        return USER_INSTALL in self.owners or self.channel.server_install_for(self.member) is not None

    def __repr__(self):
        return f"<Interaction {self.member.name} {self.data} {self.replies}>"

    def __await__(self):
        return self._answered().__await__()

    def _real_age(self):
        """A faster clock makes the machine no faster, so the time for an answer is in real seconds."""
        clock = self.discord.clock
        return (clock.monotonic() - self.sent_at) / clock.speed

    async def _answered(self):
        try:
            left = DEADLINE_SECONDS - self._real_age()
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
        seconds = self._real_age()
        if seconds > DEADLINE_SECONDS:
            raise ApiError(10062)
        require(kind in ANSWERS[self.kind], f"callback type {kind}")
        if kind == REPLY:
            self.original = self._send(body, uploads, "callback")
        elif kind == THINK:
            self.original = self._blank(body)
            self.original.latest = replace(self.original.latest, loading=True)
        elif kind == SUGGEST:
            check_choices(body.get("choices") or [], self.data)
            self.choices = {choice["name"]: choice["value"] for choice in body.get("choices") or ()}
        else:
            self.original = self.pressed.message
            if kind == UPDATE:
                self.edit(self.find("@original"), body, uploads, "callback")
        self.callback_type, self.answer_seconds = kind, seconds
        self.discord.answer_seconds.append(seconds)
        self._changes.notify()

    def follow_up(self, body, uploads):
        if SERVER_INSTALL not in self.owners and self.follow_ups == USER_INSTALL_FOLLOW_UPS:
            raise ApiError(40094)
        # The first follow-up replaces "thinking…", whose visibility is already fixed.
        if self.original.loading and not self.original.deleted:
            message = self.edit(self.original, body, uploads)
        else:
            message = self._send(body, uploads, "token")
        self.follow_ups += 1
        return message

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
        private = self.channel.forces_private or (body.get("flags") or 0) & EPHEMERAL
        return Message(self.channel, self.member if private else None, self.owners.get(USER_INSTALL))

    def _note(self, message):
        self.replies.append(message)
        self._changes.notify()
        return message

    def payload(self):
        payload = {
            "id": str(self.id),
            "application_id": self.discord.user["id"],
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel_id": str(self.channel.id),
            "locale": self.member.locale,
            "app_permissions": str(self.channel.permissions.value),
            "attachment_size_limit": MAX_FILE_BYTES,
            "authorizing_integration_owners": {str(kind): str(owner) for kind, owner in self.owners.items()},
            "context": self.channel.context,
        } | self.channel.interaction_fields(self.member)
        return payload | {"message": self.pressed.payload()} if self.pressed else payload
