"""Servers, channels and members. Permissions go by discord.py's names, such as "attach_files"."""

from discord import Permissions

from . import inputs
from .changes import Changes
from .errors import ApiError
from .interactions import Interaction

TEXT, THREAD = 0, 11
LONG_AGO = "2020-01-01T00:00:00+00:00"


def bits(*names):
    return Permissions(**dict.fromkeys(names, True)).value


BASIC = bits("view_channel", "send_messages", "send_messages_in_threads", "read_message_history")
BOT_PERMISSIONS = BASIC | bits("embed_links", "attach_files", "create_public_threads")


def user_payload(user_id, name, bot=False):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": bot}


class Member:
    def __init__(self, guild, name, *, id=None, nick=None, locale="en-US", permissions=(), bot=False):
        self.guild, self.name, self.nick, self.locale, self.bot = guild, name, nick, locale, bot
        self.id = id or guild.discord.new_id()
        self.permissions = BASIC | bits(*permissions)

    def slash(self, channel, command, /, **options):
        return Interaction(self, channel, inputs.slash_data(self.guild.discord.commands, command, options))

    def user_command(self, channel, name, target):
        return Interaction(self, channel, inputs.user_command_data(self.guild.discord.commands, name, target))

    def press(self, shown, button):
        """Press by label or custom id, on a `Message` or on any `Version` of one."""
        return self._use(shown, inputs.button_data(shown, button))

    def select(self, shown, option, custom_id=None):
        """Choose a menu's option by label or value."""
        return self._use(shown, inputs.select_data(shown, option, custom_id))

    def _use(self, shown, data):
        message = shown.message
        if message.only_for not in (None, self):
            raise LookupError(f"{self.name} cannot see {message}")
        return Interaction(self, message.channel, data, getattr(shown, "latest", shown))

    def payload(self):
        return {
            "user": user_payload(self.id, self.name, self.bot),
            "nick": self.nick,
            "roles": [],
            "flags": 0,
            "joined_at": LONG_AGO,
            "permissions": str(self.permissions),
        }


class Channel:
    def __init__(self, guild, name, kind, parent=None):
        self.guild, self.discord, self.name, self.kind, self.parent = guild, guild.discord, name, kind, parent
        self.id = self.discord.new_id()
        self.archived = self.locked = self.deleted = False
        self.denied = 0
        # As in an announcement channel where another bot publishes every message.
        self.publishes_everything = False
        self.by_id, self.nonces = {}, {}
        self._changes = Changes()
        guild.channels.append(self)
        self.discord.channels[self.id] = self
        guild.dispatch("THREAD_CREATE" if parent else "CHANNEL_CREATE", self.payload() | {"newly_created": True})

    @property
    def messages(self):
        """The public messages that still exist, oldest first."""
        return list(self.by_id.values())

    @property
    def last_message(self):
        return next(reversed(self.by_id.values()), None)

    @property
    def threads(self):
        return [channel for channel in self.guild.channels if channel.parent is self]

    @property
    def permissions(self):
        """The bot's rights here."""
        return Permissions(self.guild.permissions & ~(self.parent or self).denied)

    async def until(self, condition, timeout=10):
        """As `Discord.until`, but woken by this channel alone, so a thousand can wait cheaply."""
        return await self._changes.until(condition, timeout)

    def notify(self):
        self._changes.notify()
        self.discord.changes.notify()

    def add_thread(self, name="thread"):
        return Channel(self.guild, name, THREAD, self)

    def deny(self, *permissions):
        """Take permissions from the bot. A thread shares its parent's."""
        channel = self.parent or self
        channel._update(denied=channel.denied | bits(*permissions))

    def allow(self, *permissions):
        channel = self.parent or self
        channel._update(denied=channel.denied & ~bits(*permissions))

    def archive(self):
        self._update(archived=True)

    def lock(self):
        self._update(archived=True, locked=True)

    def delete(self):
        for channel in (*self.threads, self):
            channel.deleted = True
            self.guild.channels.remove(channel)
        self.guild.dispatch("THREAD_DELETE" if self.parent else "CHANNEL_DELETE", self.payload())

    def check_exists(self):
        if self.deleted:
            raise ApiError(10003)

    def check_permissions(self, *needed):
        """Only the bot's own token is subject to these: an interaction's token is not."""
        self.check_exists()
        permissions = self.permissions
        if self.guild.removed or not permissions.view_channel:
            raise ApiError(50001)
        if not all(getattr(permissions, name) for name in needed):
            raise ApiError(50013)

    def check_write(self, uploads, *, editing):
        self.check_exists()
        if editing and self.archived:
            raise ApiError(50083)
        if self.locked:
            raise ApiError(160005)
        if uploads and self.guild.uploads_restricted:
            raise ApiError(400001)
        if uploads and self.guild.filters_uploads:
            raise ApiError(20009)
        if self.archived:
            self._update(archived=False)

    def _update(self, **changed):
        vars(self).update(changed)
        self.guild.dispatch("THREAD_UPDATE" if self.parent else "CHANNEL_UPDATE", self.payload())

    def payload(self):
        bot_id = self.discord.user["id"]
        payload = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name, "type": self.kind}
        if not self.parent:
            overwrite = {"id": bot_id, "type": 1, "allow": "0", "deny": str(self.denied)}
            return payload | {"position": 0, "permission_overwrites": [overwrite]}
        return payload | {
            "parent_id": str(self.parent.id),
            "owner_id": bot_id,
            "message_count": len(self.by_id),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 60,
                "archive_timestamp": LONG_AGO,
            },
        }


class Guild:
    def __init__(self, discord, id, name, locale, without):
        self.discord, self.id, self.name, self.locale = discord, id, name, locale
        self.permissions = BOT_PERMISSIONS & ~bits(*without)
        self.removed = self.uploads_restricted = self.filters_uploads = False
        self.blocked_words = []
        self.channels = []
        self.me = Member(self, discord.user["username"], id=int(discord.user["id"]), bot=True)
        self.dispatch("GUILD_CREATE", self.payload())

    def add_channel(self, name="general"):
        return Channel(self, name, TEXT)

    def add_member(self, name, **details):
        """Details are those of `Member`. Give the same `id` to put one person in two servers."""
        return Member(self, name, **details)

    def remove_bot(self):
        self.dispatch("GUILD_DELETE", {"id": str(self.id)})
        self.removed = True

    def dispatch(self, event, data):
        if not self.removed:
            self.discord.gateway.dispatch(self.id, event, data)

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": self.discord.owner["id"],
            "preferred_locale": self.locale,
            "member_count": 1,
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(self.permissions)}],
            "members": [self.me.payload()],
            "channels": [channel.payload() for channel in self.channels if not channel.parent],
            "threads": [each.payload() for each in self.channels if each.parent and not each.archived],
        }
