"""What every place with messages has in common, and the places outside servers."""

from discord import Permissions

from .changes import Changes
from .errors import ApiError
from .installs import BOT_DM, OTHER_DM
from .permissions import IN_ANY_REPLY, bits

TEXT, DM, GROUP_DM, THREAD, PRIVATE_THREAD = 0, 1, 3, 11, 12


class Place:
    def __init__(self, discord, name, kind, guild=None, parent=None):
        self.discord, self.name, self.kind, self.guild, self.parent = discord, name, kind, guild, parent
        self.id = discord.new_id()
        self.deleted = False
        # As in an announcement channel where another bot publishes every message.
        self.publishes_everything = False
        # As where members lack Use External Apps: every new reply is ephemeral, whatever the bot asked for.
        self.forces_private = False
        self.by_id, self.nonces = {}, {}
        self._changes = Changes()
        discord.channels[self.id] = self

    @property
    def messages(self):
        """The public messages that still exist, oldest first."""
        return list(self.by_id.values())

    @property
    def last_message(self):
        return next(reversed(self.by_id.values()), None)

    @property
    def requests(self):
        """Every request to this place's channel routes, refused or not."""
        if not self.discord.history:
            raise RuntimeError("Requests are not kept with history=False")
        return [call for call in self.discord.requests if call.path.split("/")[1:3] == ["channels", str(self.id)]]

    async def until(self, condition, timeout=10):
        """As `Discord.until`, but woken by this place alone, so a thousand can wait cheaply."""
        return await self._changes.until(condition, timeout)

    def notify(self):
        self._changes.notify()
        self.discord.changes.notify()

    def check_exists(self):
        if self.deleted:
            raise ApiError(10003)


class DirectChannel(Place):
    """One person is in the bot's DM, two in a DM of their own, and more in a group DM."""

    def __init__(self, discord, people):
        super().__init__(discord, ", ".join(each.name for each in people), GROUP_DM if len(people) > 2 else DM)
        self.people = {each.id: each for each in people}
        self.context = BOT_DM if len(people) == 1 else OTHER_DM

    @property
    def permissions(self):
        """The app's rights here."""
        emoji = bits("use_external_emojis") if self.context == BOT_DM else 0
        return Permissions(IN_ANY_REPLY | bits("mention_everyone") | emoji)

    def server_install_for(self, user):
        """A server's install reaches the bot's DM with that server's members, where its owner is given as 0."""
        shares_a_server = any(guild.has_bot and user.id in guild.members for guild in self.discord.guilds)
        return 0 if self.context == BOT_DM and shares_a_server else None

    def check_permissions(self, *needed):
        if self.context != BOT_DM:
            raise ApiError(50001)

    def check_write(self, uploads, *, editing):
        """A DM has no archive, lock or filter to refuse a write."""

    def interaction_fields(self, user):
        others = [each for each in self.people.values() if each.id != user.id or self.context == BOT_DM]
        recipients = [each.user_payload() for each in others]
        channel = {"id": str(self.id), "type": self.kind, "flags": 0, "recipients": recipients}
        if self.kind == GROUP_DM:
            channel |= {"name": None, "icon": None, "owner_id": str(next(iter(self.people)))}
        return {"channel": channel, "user": user.user_payload()}
