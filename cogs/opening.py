"""Opening a table in the channel at hand: `/war start`, Rematch, and the buttons for a paused table in the way."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import discord
from discord import app_commands

from bot.core import Saved
from bot.live.table import Table
from bot.match import lobby, play
from bot.match.ladder import level_above
from bot.match.refusal import ChannelBusy, MatchReason, MatchRefusal, TablePaused, TableUnposted
from bot.match.state import Cause, Lobby, Match, Playing
from bot.match.turns import turn_of
from bot.rules.options import MAX_CARDS, MIN_SEATS
from bot.store.database import Unavailable
from bot.ui import phrases
from bot.ui.controls import Action, Control, open_table_button, table_url
from bot.ui.frame import Frame, Prompt
from bot.ui.home import Offer, free_seat, own_table, table_offer
from bot.ui.invitations import unpinged_notice, with_unpinged
from cogs.common.call import Call, as_member
from cogs.common.cog import Cog, Handlers
from cogs.common.options import FaceDown, Limit, choices, setup_options
from cogs.common.places import has_company, sees
from cogs.common.presses import repost_as_reply


class Opening(Cog):
    """A new match takes the id of the interaction that opens it."""

    def handlers(self) -> Handlers:
        return {
            Action.OPEN_TABLE: self.open_default,
            Action.REMATCH: self.rematch,
            Action.NEXT_LEVEL: self.next_level,
            Action.REPOST: self.resume_paused,
            Action.FINISH: self.finish_paused,
        }

    async def home_news(self, call: Call) -> Prompt | None:
        caller = call.caller
        only_here = caller.channel_id if caller.place.personal else None
        tables = await self._services.match_repository.open_in(caller.guild_id, only_here)
        for one in sorted(tables, key=lambda one: one.state.place.channel_id != caller.channel_id):
            welcomes = isinstance(one.state, Lobby) and one.state.welcomes(caller.member)
            if welcomes and sees(call.interaction, one.state.place.channel_id):
                return free_seat(one.address, call.words)
        for one in tables:
            if one.state.holds_channel and one.state.seat_of(caller.member) is not None:
                return own_table(one.address, call.words)
        server = await self._services.servers.get(caller.place.server_id)
        if server.games_channel_id and not server.allows(caller.channel_id, caller.parent_id):
            return Prompt(f"🪑 {phrases.games_channel(server.games_channel_id, call.words)}")
        return None

    async def offers(self, call: Call) -> list[Offer]:
        """Where the channel is taken, the refusal offers a thread, or the buttons of a paused table."""
        _, holder = call.words, await self._services.holders.find(call.caller.channel_id)
        paused = holder and isinstance(holder.state, Match) and self._runtime.is_paused(holder.state)
        if (holder and not (paused or call.thread_parent)) or not await self.may_open_here(call):
            return []
        return [table_offer(_, with_company=has_company(call.interaction))]

    async def has_played(self, call: Call) -> bool:
        return await self._services.matches.has_had_seat(call.caller.member)

    @app_commands.command(description="Open a table")
    @app_commands.describe(
        opponent="Challenge someone, or name Karas to play a bot",
        cards="How many cards in all",
        level="How well bots play Tactics",
    )
    @app_commands.choices(level=choices({"easy": "Easy", "normal": "Normal", "hard": "Hard", "master": "Master"}))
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
        level: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        call.require_room_for_table()
        chosen = {name: value for name, value in interaction.namespace if name != "opponent"}
        async with self.explaining_a_busy_channel(call):
            match = await self.open(call, chosen, opponent)
        await self.post(call, match)

    async def open_default(self, call: Call, control: Control) -> None:
        call.require_room_for_table()
        async with self.explaining_a_busy_channel(call):
            match = await self.open(call, {}, None)
        await self.post(call, match)

    async def open(self, call: Call, chosen: dict[str, object], opponent: discord.User | None) -> Match:
        open_with = partial(self._services.matches.open, call.interaction.id, call.caller, chosen)
        if not opponent:
            return await open_with()
        if opponent == call.interaction.client.user:
            return await open_with(lobby.deal)
        if opponent.bot:
            raise MatchRefusal(MatchReason.CHALLENGED_BOT)
        with call.disruptions.attempt(call.caller):
            return await open_with(partial(lobby.challenge, opponent=as_member(opponent)))

    @asynccontextmanager
    async def explaining_a_busy_channel(self, call: Call) -> AsyncIterator[None]:
        """If a paused table holds the channel, offer its buttons, since a link to it would be of no use."""
        try:
            yield
        except MatchRefusal as refusal:
            match_id = busy.match_id if isinstance(busy := refusal.reason, ChannelBusy) else None
            if match_id and self._runtime.is_paused(await self._services.matches.get(match_id, call.caller)):
                raise MatchRefusal(TablePaused(match_id)) from refusal
            raise

    async def rematch(self, call: Call, control: Control) -> None:
        _ = call.words
        previous = await self._services.matches.get(control.subject, call.caller)
        call.require_room_for_table()
        async with self.explaining_a_busy_channel(call):
            match = await self._services.matches.rematch(call.interaction.id, call.caller, previous)
        if match.id == call.interaction.id:
            await self.post(call, match)
        elif self._runtime.is_paused(match):
            await repost_as_reply(call, match, self._runtime)
        else:
            link = table_url(await self._services.matches.address(match))
            await call.whisper(_("You have a seat: {link}", link=link))

    async def next_level(self, call: Call, control: Control) -> None:
        """Whoever presses gets a match of their own against the next level."""
        setup = (await self._services.matches.get(control.subject, call.caller)).setup
        call.require_room_for_table()
        harder = setup.overridden({"level": level_above(setup.level)})
        async with self.explaining_a_busy_channel(call):
            match = await self._services.matches.open(call.interaction.id, call.caller, harder, lobby.deal)
        await self.post(call, match)

    async def post(self, call: Call, match: Match) -> None:
        _, table = call.words, Table(self._runtime, Saved(match))
        table.tell_once_posted(unpinged_notice(match))
        if match.place.tokens_only:
            await self.end_private_tables(call)
        if not self._runtime.start(table, await call.public_reply()):
            if match.place.tokens_only:
                raise MatchRefusal(TableUnposted(match.id))
            opened = _("Your table is open: {link}", link=table_url(await self._services.matches.address(match)))
            await call.whisper(with_unpinged(opened, match, _))

    async def end_private_tables(self, call: Call) -> None:
        """Tables that nobody else sees hold no channel, so this is what keeps them to one a member."""
        with suppress(MatchRefusal, Unavailable):
            for earlier in await self._services.matches.private_tables(call.caller):
                await self._services.matches.act(earlier.id, call.caller, play.stop)

    async def resume_paused(self, call: Call, control: Control) -> None:
        await repost_as_reply(call, await self.paused_match(call, control), self._runtime)

    async def finish_paused(self, call: Call, control: Control) -> None:
        """Anyone may finish it, so that a paused table never blocks its channel."""
        _, match = call.words, await self.paused_match(call, control)
        if isinstance(match, Playing) and turn_of(match).is_contested(match):
            # A restart pauses a table too, and must not let a loser or their friend end it. So it plays on, which
            # takes a minute if nobody chooses, and a player's wish is a vote.
            await repost_as_reply(call, match, self._runtime)
            with suppress(MatchRefusal):
                await self._services.matches.act(match.id, call.caller, play.ask_to_skip)
            return
        await self._services.match_repository.end(match, Cause.PAUSED)
        done = _("Done. `/war start` opens a new table, and a press on the old one shows its result.")
        await call.show(Frame(content=done, rows=((open_table_button(_),),)))

    async def paused_match(self, call: Call, control: Control) -> Lobby | Playing:
        match = lobby.require_open(await self._services.matches.get(control.subject, call.caller))
        if not self._runtime.is_paused(match):
            raise MatchRefusal(MatchReason.NOT_PAUSED)
        return match
