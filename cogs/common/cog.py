"""The base of every cog: its buttons and menus, and what a feature's cog adds to the shared commands."""

from collections.abc import Awaitable, Callable, Mapping
from typing import ClassVar, Protocol, cast

from discord import app_commands
from discord.ext import commands

from bot.boards.pages import Profile
from bot.core import Member, Saved, Storable
from bot.live.runtime import Runtime
from bot.match.setup import Setup
from bot.match.state import Match
from bot.ui.controls import Control
from bot.ui.frame import Field
from bot.ui.home import Offer, Prompt
from bot.ui.live_list import LiveGroup
from bot.ui.refusals import Explainers
from cogs.common.call import Call

Handlers = Mapping[str, Callable[[Call, Control], Awaitable[object]]]


class ChannelHolder(Protocol):
    """What `/war join`, `leave`, `deal`, `stop`, `table` and `rules` act on."""

    @property
    def setup(self) -> Setup:
        """The setup of the match which is played here, or will be."""

    async def join(self, call: Call) -> None: ...

    async def leave(self, call: Call) -> None: ...

    async def start(self, call: Call) -> None: ...

    async def stop(self, call: Call) -> None: ...

    async def move(self, call: Call) -> None: ...


class Cog(commands.Cog):
    for_managers = False
    """Its commands stand under `/war-admin`, and not under `/war`."""
    explainers: ClassVar[Explainers] = {}

    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._services = runtime, runtime.services

    @property
    def all_cogs(self) -> list["Cog"]:
        return [cog for cog in cast(commands.Bot, self._runtime.client).cogs.values() if isinstance(cog, Cog)]

    def handlers(self) -> Handlers:
        """The buttons and menus that this cog serves, by their action."""
        return {}

    def context_menus(self) -> list[app_commands.ContextMenu]:
        return []

    def as_holder(self, state: Storable) -> ChannelHolder | None:
        """Wrap a state that holds a channel, if it is of this cog's kind."""
        return None

    async def waiting_move(self, call: Call) -> Prompt | None:
        """A move that is the member's to make here. It is asked after each move elsewhere too, so keep it cheap."""
        return None

    async def home_news(self, call: Call) -> Prompt | None:
        """What else the home tells the member, such as an event that is coming."""
        return None

    async def offers(self, call: Call) -> list[Offer]:
        """The home's buttons. Leave out whatever this place would refuse."""
        return []

    async def live_group(self, call: Call, tables: list[Saved[Match]]) -> LiveGroup | None:
        """For `/war watch`. `tables` are the open matches that the caller can see."""
        return None

    async def profile_field(self, call: Call, profile: Profile) -> Field | None:
        return None

    async def profile_streak(self, call: Call, profile: Profile) -> int:
        """The member's streak of daily puzzles, if this cog keeps it."""
        return 0

    async def erasure_warning(self, call: Call) -> str | None:
        """What else `/war forget` would end."""
        return None

    async def removal_field(self, call: Call, profile: Profile) -> Field | None:
        """What else `/war-admin remove` shows of the member's results."""
        return None

    async def removal_warning(self, call: Call, member: Member) -> str | None:
        """What else `/war-admin remove` would end."""
        return None

    async def before_removal(self, member_id: int, guild_id: int) -> None:
        """End whatever could give the member a result after a manager deletes theirs or excludes them. May repeat."""

    async def take_back_rewards(self, member_id: int, guild_id: int | None) -> None:
        """Take away what the member has won in Discord: in that server, or with None everywhere."""
