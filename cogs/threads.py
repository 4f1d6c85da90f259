"""Open another table: a free seat in a thread nearby, or else a new thread."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.core import Member
from bot.delivery.errors import REQUEST_ERRORS
from bot.live.runtime import Runtime
from bot.locales import Words, words
from bot.match import lobby
from bot.match.state import Lobby
from bot.ui import table_requests
from bot.ui.controls import Action, Control
from bot.ui.invitations import with_unpinged
from bot.ui.refusals import free_seat_frame
from bot.ui.refusals.calls import CallReason, CallRefusal
from bot.ui.table_requests import TableRequest
from cogs.common.call import THREAD_PERMISSIONS, Call, as_member
from cogs.common.cog import Cog, Handlers
from cogs.common.places import sees


class Threads(Cog):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._budget = runtime.routes.budget
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def handlers(self) -> Handlers:
        return dict.fromkeys((Action.TABLE, Action.THREAD), self.another_table)

    async def another_table(self, call: Call, control: Control) -> None:
        if control.subject:
            await self._services.matches.get(control.subject, call.caller)
        if not (request := table_requests.read(control)):
            raise CallRefusal(CallReason.OUT_OF_DATE)
        call.require_bot_permissions("view_channel", "embed_links", *THREAD_PERMISSIONS)
        if not (parent := call.thread_parent):
            raise CallRefusal(CallReason.NO_THREAD)
        # The lock queues a crowd that presses at once, so that the first member's lobby is offered to the rest.
        async with self._locks.setdefault(parent.id, asyncio.Lock()):
            any_table_will_do = control.action != Action.THREAD and not (request.opponent_id or request.rematch_of)
            if not (free := await self.free_lobby(call, parent, control.subject) if any_table_will_do else None):
                await self.open_thread(call, parent, request)
                return
        anyway = table_requests.control(Action.THREAD, control.subject, request)
        await call.show(free_seat_frame(await self._services.matches.address(free), anyway, call.words))

    async def free_lobby(self, call: Call, parent: discord.TextChannel, refused_id: int) -> Lobby | None:
        for match, _ in await self._services.match_repository.open_in(parent.guild.id):
            thread = parent.get_thread(match.place.channel_id)
            nearby = match.place.channel_id == parent.id or (thread and thread.parent_id == parent.id)
            if not (nearby and isinstance(match, Lobby) and match.id != refused_id):
                continue
            if match.welcomes(call.caller.member) and sees(call.interaction, match.place.channel_id):
                return match
        return None

    async def open_thread(self, call: Call, parent: discord.TextChannel, request: TableRequest) -> None:
        _ = call.words
        caller = replace(call.caller, channel_id=parent.id, parent_id=None)
        place = (await self._services.servers.get(caller.place.server_id)).place(caller.place)
        previous = await self._services.matches.get(request.rematch_of, caller) if request.rematch_of else None
        call.disruptions.use(caller)
        await call.defer()
        opponent = await self.find_member(parent.guild, request.opponent_id) if request.opponent_id else None
        await self._budget.spend()
        name = thread_name(words(place.language))
        try:
            thread = await parent.create_thread(name=name, type=discord.ChannelType.public_thread)
        except REQUEST_ERRORS as error:
            raise CallRefusal(CallReason.NO_THREAD) from error
        caller = replace(caller, channel_id=thread.id, parent_id=parent.id)
        opening = partial(lobby.challenge, opponent=opponent) if opponent else None
        if previous:
            match = await self._services.matches.rematch(call.interaction.id, caller, previous)
        else:
            match = await self._services.matches.open(call.interaction.id, caller, request.setup, opening)
        await self._runtime.table(match)
        await call.show(with_unpinged(_("Your table is open: {link}", link=thread.mention), match, _))

    async def find_member(self, guild: discord.Guild, member_id: int) -> Member | None:
        """The bot has no list of members. One who has left the server is not challenged."""
        await self._budget.spend()
        with suppress(discord.NotFound):
            return as_member(await guild.fetch_member(member_id))
        return None


def thread_name(_: Words) -> str:
    return _("War table")
