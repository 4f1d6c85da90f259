"""The commands that act on whatever holds their channel: a table or a cup."""

from functools import partial

import discord
from discord import app_commands

from bot.cup.heats import is_playing
from bot.cup.state import Underway
from bot.live.tables import Tables
from bot.match import lobby, pace, play
from bot.match.state import Match, Playing
from bot.service.cups import CupService
from bot.service.matches import MatchService, Transition
from bot.ui.controls import table_url
from cogs.common.call import Call
from cogs.common.cog import Cog
from cogs.common.cooldown import Cooldown
from cogs.common.cup_actions import CupActions
from cogs.common.presses import bring


class TableCommands(Cog):
    def __init__(
        self, matches: MatchService, tables: Tables, cups: CupService, cup_actions: CupActions, disruptions: Cooldown
    ) -> None:
        self._cups = cups
        self._cup_actions = cup_actions
        self._matches = matches
        self._tables = tables
        self._disruptions = disruptions

    @app_commands.command(description="Take a seat at this channel's table")
    async def join(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        if (cup := await self._cups.here(call.caller)) and not is_playing(cup, call.caller.member):
            await self._cup_actions.enter(call, cup.id)
            return
        _, match = call.words, await self.act_here(call, play.join)
        if match:
            await call.whisper(_("You have a seat: {link}", link=table_url(await self._matches.address(match))))

    @app_commands.command(description="Leave the lobby, or let your cards play on without you")
    async def leave(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        if (cup := await self._cups.here(call.caller)) and not is_playing(cup, call.caller.member):
            await self._cup_actions.leave(call, cup.id)
            return
        _, here = call.words, await self._matches.here(call.caller)
        match = await self._matches.act(here.id, call.caller, play.leave)
        away = _("Your cards play on, and nobody waits for you. `/war join` brings you back.")
        await call.whisper(away if match.seat_of(call.caller.member) is not None else _("You have left the lobby."))

    @app_commands.command(description="Deal the cards and begin")
    async def deal(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        if cup := await self._cups.here(call.caller):
            await self._cup_actions.start(call, cup.id)
            return
        _, match = call.words, await self.act_here(call, lobby.deal)
        if match:
            await call.whisper(_("The cards are dealt: {link}", link=table_url(await self._matches.address(match))))

    @app_commands.command(description="Cancel the lobby, or ask to skip to the end of the match")
    async def stop(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        if cup := await self._cups.here(call.caller):
            await self._cup_actions.stop(call, cup.id)
            return
        _, match = call.words, await self.act_here(call, play.stop)
        if not match:
            return
        if not isinstance(match, Playing):
            await call.whisper(_("The lobby is cancelled."))
        elif pace.skip_asked(match):
            await call.whisper(_("Skipping to the end."))
        else:
            votes, needed = pace.skip_votes(match)
            await call.whisper(_("Votes to skip to the end: {votes} of {needed}", votes=votes, needed=needed))

    @app_commands.command(description="Bring the table to the bottom of the channel")
    async def table(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        _, cup = call.words, await self._cups.here(call.caller)
        table = cup if cup and not (isinstance(cup, Underway) and cup.live) else await self._matches.here(call.caller)
        call.require_room_for_table()
        self._disruptions.use(call.caller)
        if isinstance(table, Match) and table.place.tokens_only:
            await bring(call, table, self._tables)
            return
        # Answered here and not by the table, whose task may be in the middle of a slow request.
        await call.whisper(_("Bringing the table down."))
        if isinstance(table, Match):
            self._tables.move(table)
        else:
            self._cup_actions.move(table)

    async def act_here(self, call: Call, transition: Transition) -> Match | None:
        """A paused table could not show the change, so then the table itself is the answer, and this returns None."""
        match = await self._matches.here(call.caller)
        if not self._tables.is_paused(match.id):
            return await self._matches.act(match.id, call.caller, transition)
        await self._matches.act(match.id, call.caller, transition, partial(bring, call, match, self._tables))
        return None
