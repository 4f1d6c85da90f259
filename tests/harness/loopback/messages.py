"""Messages and their history."""

import re
from dataclasses import dataclass, field, replace

from discord.utils import snowflake_time

from .errors import ApiError
from .validation import check_message, require

NO_EMBEDS, EPHEMERAL, LOADING = 4, 64, 128


@dataclass(frozen=True, slots=True)
class File:
    id: int
    name: str
    description: str | None
    size: int
    data: bytes | None = field(repr=False)


@dataclass(frozen=True, slots=True)
class Version:
    """A message as one write left it. `at` is monotonic time; `via` is "channel", "callback" or "token"."""

    message: "Message" = field(repr=False)
    at: float = 0.0
    via: str = ""
    content: str = ""
    embeds: tuple = ()
    components: tuple = ()
    files: tuple = ()
    allowed_mentions: dict | None = None
    loading: bool = False
    silent_roles: tuple = ()

    @property
    def title(self):
        return self.embeds[0].get("title", "") if self.embeds else ""

    @property
    def text(self):
        """The content and every word of the embeds."""
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
            parts += [entry[key] for entry in embed.get("fields", ()) for key in ("name", "value")]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts))

    @property
    def controls(self):
        return [control for row in self.components for control in row["components"]]

    @property
    def labels(self):
        """The buttons that can be pressed."""
        return [each["label"] for each in self.controls if each.get("label") and not each.get("disabled")]

    @property
    def pings(self):
        """Whom the content may notify: user and role ids, and "everyone"."""
        allowed = self.allowed_mentions
        if allowed is None:
            allowed = {"parse": ["users", "roles", "everyone"]}
        parse = allowed.get("parse", ())
        pings = {"everyone"} if "everyone" in parse and re.search("@(everyone|here)", self.content) else set()
        for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
            named = set(map(int, re.findall(pattern, self.content)))
            pings |= named if kind in parse else named & set(map(int, allowed.get(kind, ())))
        return pings.difference(self.silent_roles)

    def payload(self):
        message, discord = self.message, self.message.channel.discord
        return {
            "id": str(message.id),
            "channel_id": str(message.channel.id),
            "type": 0,
            "author": discord.user,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [
                {"id": str(file.id), "filename": file.name, "size": file.size}
                | dict.fromkeys(("url", "proxy_url"), f"{discord.url}/attachments/{file.id}/{file.name}")
                for file in self.files
            ],
            "flags": NO_EMBEDS * message.embed_removed | EPHEMERAL * message.ephemeral | LOADING * self.loading,
            "timestamp": snowflake_time(message.id).isoformat(),
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }


class Message:
    """One of the bot's messages. It also has every attribute of its latest `Version`."""

    def __init__(self, channel, only_for=None, installer=None):
        self.id = channel.discord.new_id(channel.discord.message_age_seconds)
        self.channel = channel
        self.only_for = only_for
        # The id of the person whose install it came through, if any.
        self.installer = installer
        self.ephemeral = only_for is not None
        self.deleted = self.embed_removed = False
        self.published = channel.publishes_everything
        self.latest = Version(self)
        self.versions = []

    def __getattr__(self, name):
        return getattr(self.latest, name)

    def __repr__(self):
        return f"<Message {self.id} {self.text!r} {self.labels}>"

    @property
    def titles(self):
        return [version.title for version in self.versions]

    def delete(self):
        self.deleted = True
        self.channel.by_id.pop(self.id, None)
        self.channel.notify()

    def write(self, body, uploads, via):
        """Apply a create or an edit: an absent key keeps its value, and null empties it."""
        discord, guild = self.channel.discord, self.channel.guild
        if self.published and self.versions:
            discord.limits.spend_unannounced("published_edits", self.id)
        changed = {key: tuple(body[key] or ()) for key in ("embeds", "components") if key in body}
        if "content" in body:
            changed["content"] = body["content"] or ""
            changed["silent_roles"] = self._silent_roles() if "<@&" in changed["content"] else ()
        version = replace(
            self.latest,
            at=self.channel.discord.clock.monotonic(),
            via=via,
            files=self._files_after(body, uploads),
            allowed_mentions=body.get("allowed_mentions"),
            loading=False,
            **changed,
        )
        check_message(version)
        if guild and any(word in version.text for word in guild.blocked_words):
            raise ApiError(200000)
        if body.get("flags") is not None:
            self.embed_removed = bool(body["flags"] & NO_EMBEDS)
        self.latest = version
        if not discord.history:
            self.versions.clear()
        self.versions.append(version)
        if not self.ephemeral:
            self.channel.by_id[self.id] = self
        if discord.on_write:
            discord.on_write(self)
        self.channel.notify()
        return self

    def _silent_roles(self):
        """A role that is not mentionable is notified only by those who have Mention Everyone."""
        guild = self.channel.guild
        if not guild or self.channel.permissions.mention_everyone:
            return ()
        return tuple(role.id for role in guild.roles.values() if not role.mentionable)

    def _files_after(self, body, uploads):
        discord = self.channel.discord
        listed = {str(entry["id"]): entry for entry in body.get("attachments") or ()}
        files = [file for file in self.files if "attachments" not in body or str(file.id) in listed]
        unknown = listed.keys() - uploads.keys() - {str(file.id) for file in files}
        require(not unknown, f"attachments {sorted(unknown)} were not uploaded")
        for index, (name, data) in uploads.items():
            description = listed.get(index, {}).get("description")
            files.append(File(discord.new_id(), name, description, len(data), data if discord.history else None))
        return tuple(files)
