"""People, and what they do. One person is one id, with a `Member` for each server that they are in."""

from . import inputs
from .installs import USER_INSTALL, command_owners, press_owners
from .interactions import AUTOCOMPLETE, COMMAND, COMPONENT, Interaction
from .permissions import BASIC, bits

LONG_AGO = "2020-01-01T00:00:00+00:00"


def user_payload(user_id, name, bot=False):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": bot}


class User:
    guild = None

    def __init__(self, discord, name, *, id=None, locale="en-US", bot=False):
        self.discord, self.name, self.locale, self.bot = discord, name, locale, bot
        self.id = id or discord.new_id()

    def __repr__(self):
        return f"<{type(self).__name__} {self.name}>"

    def install(self):
        """Add the app to this person's account."""
        if USER_INSTALL not in self.discord.integration_types:
            raise LookupError("The application has no user install: call discord.enable_user_install()")
        self.discord.installers.add(self.id)
        return self

    def slash(self, channel, command, /, **options):
        return self._command(COMMAND, channel, inputs.slash_data(self._in(channel), channel, command, options))

    def autocomplete(self, channel, command, /, **options):
        """The last option is the one being typed. The answer is in the interaction's `choices`."""
        data = inputs.autocomplete_data(self._in(channel), channel, command, options)
        return self._command(AUTOCOMPLETE, channel, data)

    def user_command(self, channel, name, target):
        return self._command(COMMAND, channel, inputs.user_command_data(self._in(channel), channel, name, target))

    def press(self, shown, button):
        """Press by label or custom id, on a `Message` or on any `Version` of one."""
        return self._use(shown, inputs.button_data(shown, button))

    def select(self, shown, option, custom_id=None):
        """Choose a menu's option by label or value."""
        return self._use(shown, inputs.select_data(shown, option, custom_id))

    def user_payload(self):
        return user_payload(self.id, self.name, self.bot)

    def _command(self, kind, channel, data):
        owners = command_owners(self, channel, inputs.pick(self.discord.commands, data["id"], "id"))
        return Interaction(kind, self._in(channel), channel, data, owners)

    def _use(self, shown, data):
        message, channel = shown.message, shown.message.channel
        if message.only_for and message.only_for.id != self.id:
            raise LookupError(f"{self.name} cannot see {message}")
        owners = press_owners(self, message)
        return Interaction(COMPONENT, self._in(channel), channel, data, owners, getattr(shown, "latest", shown))

    def _in(self, channel):
        """This person as that place knows them."""
        if self.id not in channel.people:
            raise LookupError(f"{self.name} is not in {channel.name}")
        return self if channel.guild in (None, self.guild) else channel.people[self.id]


class Member(User):
    def __init__(self, guild, name, *, nick=None, permissions=(), roles=(), **details):
        super().__init__(guild.discord, name, **details)
        self.guild, self.nick, self.roles = guild, nick, list(roles)
        self._own_permissions = BASIC | bits(*permissions)

    @property
    def permissions(self):
        """Before overwrites. Only the bot's come from @everyone, so taking one from it leaves people theirs."""
        value = self.guild.everyone.permissions if self is self.guild.me else self._own_permissions
        for role in self.roles:
            value |= role.permissions
        return value

    def add_role(self, role):
        if role not in self.roles:
            self._set_roles([*self.roles, role])

    def remove_role(self, role):
        self._set_roles([each for each in self.roles if each is not role])

    def leave(self):
        self.roles = []
        del self.guild.members[self.id]

    def _set_roles(self, roles):
        self.roles = roles
        # Without the members intent, a bot hears only of its own member.
        if self is self.guild.me:
            self.guild.dispatch("GUILD_MEMBER_UPDATE", self.payload() | {"guild_id": str(self.guild.id)})
        self.discord.changes.notify()

    def payload(self, channel=None):
        """An interaction names the channel, and gets the member's permissions there."""
        return {
            "user": self.user_payload(),
            "nick": self.nick,
            "roles": [str(role.id) for role in self.roles],
            "flags": 0,
            "joined_at": LONG_AGO,
        } | ({"permissions": str(channel.permissions_for(self).value)} if channel else {})
