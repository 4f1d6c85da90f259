"""A server's roles."""

from .errors import ApiError
from .permissions import bits


class Role:
    def __init__(self, guild, name, *, id=None, permissions=(), position=0, managed=False, mentionable=False):
        self.guild, self.name, self.position = guild, name, position
        self.id = id or guild.discord.new_id()
        self.permissions = bits(*permissions)
        self.managed, self.mentionable = managed, mentionable
        self.tags = {}

    def __repr__(self):
        return f"<Role {self.name}>"

    @property
    def members(self):
        return [member for member in self.guild.members.values() if self in member.roles]

    @property
    def rank(self):
        """Of two roles in one position, the older is the higher."""
        return self.position, -self.id

    def edit(self, **changed):
        """Change `name`, `position`, `mentionable` or `permissions`."""
        if "permissions" in changed:
            changed["permissions"] = bits(*changed["permissions"])
        vars(self).update(changed)
        self.announce("GUILD_ROLE_UPDATE")

    def delete(self):
        for member in self.members:
            member.remove_role(self)
        del self.guild.roles[self.id]
        self.guild.dispatch("GUILD_ROLE_DELETE", {"guild_id": str(self.guild.id), "role_id": str(self.id)})

    def announce(self, event):
        self.guild.dispatch(event, {"guild_id": str(self.guild.id), "role": self.payload()})

    def check_bot_can_give(self):
        me = self.guild.me
        outranked = any(role.rank > self.rank for role in me.roles)
        if self.managed or not outranked or not me.permissions & bits("manage_roles", "administrator"):
            raise ApiError(50013)

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(self.permissions),
            "position": self.position,
            "managed": self.managed,
            "mentionable": self.mentionable,
            "color": 0,
            "colors": {"primary_color": 0, "secondary_color": None, "tertiary_color": None},
            "hoist": False,
            "icon": None,
            "unicode_emoji": None,
            "flags": 0,
        } | ({"tags": self.tags} if self.tags else {})
