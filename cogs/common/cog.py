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
from bot.ui.frame import Field, Frame, Prompt
from bot.ui.guides import Guide
from bot.ui.home import Offer, soonest_first, with_next_move
from bot.ui.live_list import LiveGroup
from bot.ui.refusals import Explainers
from bot.ui.refusals.calls import CallRefusal
from bot.ui.sheets import Sheet
from cogs.common.call import Call

Handlers = Mapping[str, Callable[[Call, Control], Awaitable[object]]]
Screen = Callable[[Call, Control], Awaitable[Frame]]
"""Acts on a press and returns its answer, for a cog that sends all its answers in one way."""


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

    async def leading_on(self, call: Call, frame: Frame, *, other_games_only: bool = False) -> Frame:
        """For a member who has just made their move: the frame, with the most urgent move that still awaits them."""
        asked = [cog for cog in self.all_cogs if not (other_games_only and cog is self)]
        moves = [move for cog in asked if (move := await cog.waiting_move(call))]
        return with_next_move(frame, soonest_first(moves)[0]) if moves else frame

    async def may_open_here(self, call: Call) -> bool:
        """Whether the bot's rights and the server's games channel allow a match in this channel."""
        try:
            call.require_room_for_table()
        except CallRefusal:
            return False
        caller = call.caller
        return (await self._services.servers.get(caller.place.server_id)).allows(caller.channel_id, caller.parent_id)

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
        """This cog's line in the home: the move that is waiting, or else something like an event that is coming."""
        return await self.waiting_move(call)

    async def offers(self, call: Call) -> list[Offer]:
        """The home's buttons. Leave out whatever this place would refuse."""
        return []

    async def has_played(self, call: Call) -> bool:
        """Whether the member has played this anywhere. Someone who has played nothing gets a shorter home."""
        return False

    def guide(self, call: Call) -> Guide | None:
        """A page of How to play."""
        return None

    async def live_group(self, call: Call, tables: list[Saved[Match]]) -> LiveGroup | None:
        """For `/war watch`. `tables` are the open matches that the caller can see."""
        return None

    async def profile_field(self, call: Call, profile: Profile) -> Field | None:
        return None

    async def profile_streak(self, call: Call, profile: Profile) -> int:
        """The member's streak of daily puzzles, if this cog keeps it."""
        return 0

    async def export_sheet(self, call: Call) -> Sheet | None:
        """For `/war-admin export`. It may hold only what the server's members can see."""
        return None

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
