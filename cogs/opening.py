"""The three ways to open a table: `/war start`, Rematch, and Open another table."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.locales import Words, words
from bot.match import lobby
from bot.match.refusal import Reason, Refusal
from bot.match.state import Match
from bot.rules.options import MAX_CARDS, MIN_SEATS
from bot.ui.controls import Action, Control, read_setup_detail, table_url
from cogs.call import THREAD_PERMISSIONS, Call, as_member
from cogs.desk import Cog, Handler
from cogs.options import FaceDown, Limit, setup_options


class Opening(Cog):
    """A new match takes the id of the interaction that opens it."""

    def handlers(self) -> dict[Action, Handler]:
        return {Action.REMATCH: self.rematch, Action.ANOTHER_TABLE: self.another_table}

    @app_commands.command(description="Open a table for a game of War")
    @app_commands.describe(opponent="Challenge someone, or name Karas to play a bot", cards="How many cards in all")
    @setup_options
    async def start(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        preset: str | None = None,
        pace: str | None = None,
        cards: app_commands.Range[int, MIN_SEATS, MAX_CARDS] | None = None,
        jokers: bool | None = None,
        ties: str | None = None,
        winner: str | None = None,
        face_down: FaceDown | None = None,
        shuffle: bool | None = None,
        short: str | None = None,
        limit: Limit | None = None,
    ) -> None:
        call = Call.of(interaction)
        call.require_room_for_table()
        chosen = {name: value for name, value in interaction.namespace if name != "opponent"}
        open_with = partial(self.services.matches.open, interaction.id, call.caller, chosen)
        if not opponent:
            match = await open_with()
        elif opponent == interaction.client.user:
            match = await open_with(lobby.deal)
        elif opponent.bot:
            raise Refusal(Reason.CHALLENGED_BOT)
        else:
            with self.desk.intrusions.attempt(call.caller):
                match = await open_with(partial(lobby.challenge, opponent=as_member(opponent)))
        await self.post(call, match)

    async def rematch(self, call: Call, control: Control) -> None:
        _ = call.words
        previous = await self.services.matches.get(control.subject, call.caller)
        call.require_room_for_table()
        match = await self.services.matches.rematch(call.interaction.id, call.caller, previous)
        if match.id == call.interaction.id:
            await self.post(call, match)
        else:
            self.tables.wake(match.id)
            await call.whisper(_("You have a seat: {link}", link=table_url(match)))

    async def another_table(self, call: Call, control: Control) -> None:
        _ = call.words
        await call.defer()
        await self.services.matches.get(control.subject, call.caller)
        setup = read_setup_detail(control.detail)
        call.require_bot_permissions("view_channel", "embed_links", *THREAD_PERMISSIONS)
        if not (parent := call.thread_parent):
            raise Refusal(Reason.NO_THREAD)
        caller = replace(call.caller, channel_id=parent.id, parent_id=None)
        server = await self.services.matches.host_server(caller)
        self.desk.intrusions.use(caller)
        await self.desk.line.budget.spend()
        name = thread_name(words(server.table_language(caller.language)))
        try:
            thread = await parent.create_thread(name=name, type=discord.ChannelType.public_thread)
        except discord.HTTPException as error:
            raise Refusal(Reason.NO_THREAD) from error
        caller = replace(caller, channel_id=thread.id, parent_id=parent.id)
        self.tables.open(await self.services.matches.open(call.interaction.id, caller, setup))
        await call.show(_("Your table is open: {link}", link=thread.mention))

    async def post(self, call: Call, match: Match) -> None:
        _ = call.words
        if not self.tables.open(match, await call.unanswered()):
            await call.whisper(_("Your table is open: {link}", link=table_url(match)))


def thread_name(_: Words) -> str:
    return _("War table")
