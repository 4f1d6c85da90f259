"""Servers and their channels."""

from weakref import WeakValueDictionary

from .errors import ApiError
from .installs import SERVER
from .people import LONG_AGO, Member
from .permissions import BOT_PERMISSIONS, IN_ANY_REPLY, bits, in_channel
from .places import PRIVATE_THREAD, TEXT, THREAD, Place
from .roles import Role

OBFUSCATED = 1 << 17
# The events after which the bot may see other channels than before.
CHANGES_OF_RIGHTS = ("GUILD_ROLE_UPDATE", "GUILD_ROLE_DELETE", "GUILD_MEMBER_UPDATE")


class Channel(Place):
    context = SERVER

    def __init__(self, guild, name, kind, parent=None):
        super().__init__(guild.discord, name, kind, guild, parent)
        self.people = guild.members
        self.archived = self.locked = self.sent_hidden = False
        # By role or member, the bits allowed and those denied. A thread shares its parent's.
        self.overwrites = parent.overwrites if parent else {guild.me: (0, 0)}
        guild.channels.append(self)
        self._announce("CREATE", newly_created=True)

    @property
    def threads(self):
        return [channel for channel in self.guild.channels if channel.parent is self]

    @property
    def permissions(self):
        """The app's rights here. Without the bot they still include View Channel, though no channel route works."""
        permissions = self.permissions_for(self.guild.me)
        if not self.guild.has_bot:
            permissions.value |= IN_ANY_REPLY
        return permissions

    @property
    def has_bot(self):
        return self.guild.has_bot and (self.kind != PRIVATE_THREAD or self.permissions.manage_threads)

    @property
    def hidden(self):
        return not self.parent and not self.permissions.view_channel

    def permissions_for(self, member):
        return in_channel(member, self.overwrites)

    def server_install_for(self, user):
        return self.guild.id if self.guild.has_commands else None

    def add_thread(self, name="thread", *, private=False):
        """The bot is not in a private thread."""
        return Channel(self.guild, name, PRIVATE_THREAD if private else THREAD, self)

    def deny(self, *permissions, to=None):
        """Overwrite permissions for a role or a member, by default the bot."""
        self._overwrite(to or self.guild.me, 0, bits(*permissions))

    def allow(self, *permissions, to=None):
        self._overwrite(to or self.guild.me, bits(*permissions), 0)

    def archive(self):
        self._update(archived=True)

    def lock(self):
        self._update(archived=True, locked=True)

    def delete(self):
        for channel in (*self.threads, self):
            channel.deleted = True
            self.guild.channels.remove(channel)
        self._announce("DELETE")

    def check_permissions(self, *needed):
        """Only the bot's own token is subject to these: an interaction's token is not."""
        self.check_exists()
        permissions = self.permissions
        if not self.has_bot or not permissions.view_channel:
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

    def _overwrite(self, target, allow, deny):
        allowed, denied = self.overwrites.get(target, (0, 0))
        self.overwrites[target] = (allowed & ~deny | allow, denied & ~allow | deny)
        (self.parent or self)._announce("UPDATE")

    def _update(self, **changed):
        vars(self).update(changed)
        self._announce("UPDATE")

    def _announce(self, change, **more):
        if self.has_bot:
            self.guild.dispatch(f"{'THREAD' if self.parent else 'CHANNEL'}_{change}", self.gateway_payload() | more)

    def interaction_fields(self, member):
        guild = self.guild
        return {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "guild_locale": guild.locale,
            "channel": self.payload(),
            "member": member.payload(self),
        }

    def gateway_payload(self):
        """A channel that the bot cannot view is obfuscated here, though not in an interaction."""
        self.sent_hidden = self.hidden
        if not self.hidden:
            return self.payload()
        overwrite = {"id": str(self.guild.id), "type": 0, "allow": "0", "deny": str(bits("view_channel"))}
        return self.payload() | {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": [overwrite]}

    def payload(self):
        payload = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name, "type": self.kind}
        if not self.parent:
            overwrites = [
                {"id": str(target.id), "type": int(isinstance(target, Member)), "allow": str(allow), "deny": str(deny)}
                for target, (allow, deny) in self.overwrites.items()
            ]
            return payload | {"position": 0, "permission_overwrites": overwrites}
        return payload | {
            "parent_id": str(self.parent.id),
            "owner_id": (self.discord.user if self.has_bot else self.discord.owner)["id"],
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
    def __init__(self, discord, id, name, locale, without, has="bot"):
        self.discord, self.id, self.name, self.locale = discord, id, name, locale
        self.has_bot, self.has_commands = False, {"bot": True, "commands": True, "nothing": False}[has]
        self.uploads_restricted = self.filters_uploads = False
        self.blocked_words = []
        self.channels = []
        self.everyone = Role(self, "@everyone", id=id)
        self.roles = {id: self.everyone}
        self.permissions = BOT_PERMISSIONS & ~bits(*without)
        # A load run makes a member for every command, and must not keep them all.
        self.members = {} if discord.history else WeakValueDictionary()
        self.me = Member(self, discord.user["username"], id=int(discord.user["id"]), bot=True)
        if has == "bot":
            self.add_bot()

    @property
    def permissions(self):
        """The bot's rights before overwrites. Setting them sets those of @everyone."""
        return self.me.permissions

    @permissions.setter
    def permissions(self, value):
        self.everyone.permissions = value

    def add_channel(self, name="general"):
        return Channel(self, name, TEXT)

    def add_member(self, name, **details):
        """Details are those of `Member`. Give the same `id` to put one person in two servers."""
        member = Member(self, name, **details)
        self.members[member.id] = member
        return member

    def add_role(self, name, **details):
        """Details are those of `Role`. Without a `position`, it goes above all others."""
        top = max(role.position for role in self.roles.values())
        role = Role(self, name, **{"position": top + 1} | details)
        self.roles[role.id] = role
        role.announce("GUILD_ROLE_CREATE")
        return role

    def add_bot_role(self, *permissions):
        """The managed role that an invite link makes. The bot has no role until it is given one."""
        role = self.add_role(self.me.name, permissions=permissions, managed=True)
        role.edit(tags={"bot_id": str(self.me.id)})
        self.me.add_role(role)
        return role

    def add_bot(self):
        self.has_bot = self.has_commands = True
        self.members[self.me.id] = self.me
        self.dispatch("GUILD_CREATE", self.payload())

    def remove_bot(self):
        """The commands go with it."""
        self.dispatch("GUILD_DELETE", {"id": str(self.id)})
        self.has_bot = self.has_commands = False
        self.me.leave()

    def dispatch(self, event, data):
        if self.has_bot:
            self.discord.gateway.dispatch(self.id, event, data)
        for channel in self.channels if event in CHANGES_OF_RIGHTS else ():
            if channel.hidden != channel.sent_hidden:
                channel._announce("UPDATE")

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": self.discord.owner["id"],
            "preferred_locale": self.locale,
            "member_count": 1,
            "roles": [role.payload() for role in self.roles.values()],
            "members": [self.me.payload()],
            "channels": [channel.gateway_payload() for channel in self.channels if not channel.parent],
            "threads": [each.payload() for each in self.channels if each.parent and each.has_bot and not each.archived],
        }
