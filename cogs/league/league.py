"""`/war league`, and the buttons of the league's players."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

import discord
from discord import app_commands

from bot.features.league.model.refusal import LeagueRefusal
from bot.features.league.model.schedule import LeagueSchedule
from bot.features.league.model.state import Stage
from bot.features.league.service.leagues import LeagueService, Moves
from bot.features.league.ui import buttons
from bot.features.league.ui.buttons import LeagueButton
from bot.features.league.ui.home import move_prompt, sign_up_prompt
from bot.features.league.ui.moves import duel_frame, summary_frame
from bot.features.league.ui.overview import entry_frame, outsider_frame, overview_frame
from bot.features.league.ui.refusals import explain
from bot.features.league.ui.sheet import league_sheet
from bot.live.runtime import Runtime
from bot.match.state import Match
from bot.match.view import PlayView, RecapView
from bot.ui.controls import Control
from bot.ui.frame import Frame, Prompt
from bot.ui.home import Group, Offer
from bot.ui.refusals import Explainers
from bot.ui.sheets import Sheet
from bot.ui.slow import too_late_frame
from cogs.common.call import COUNT, Call, details
from cogs.common.cog import Cog, Handlers, Screen
from cogs.common.crowds import crowd_queue
from cogs.common.places import IN_SERVERS


class Leagues(Cog):
    explainers: ClassVar[Explainers] = {LeagueRefusal: explain}

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._leagues = LeagueService(runtime.services)
        self._queue = crowd_queue()

    def handlers(self) -> Handlers:
        screens: dict[str, Screen] = {
            LeagueButton.ENTER: self.enter,
            LeagueButton.LEAVE: self.leave,
            LeagueButton.MOVES: self.next_move,
            LeagueButton.CHOOSE: self.choose,
            LeagueButton.SUMMARY: self.summary,
            LeagueButton.OPEN_DUEL: self.open_duel,
            LeagueButton.PINGS: self.switch_pings,
            LeagueButton.TABLE: self.table,
            LeagueButton.DIVISION: self.table,
        }
        return {action: partial(self.press, screen) for action, screen in screens.items()}

    async def erasure_warning(self, call: Call) -> str | None:
        _, playing = call.words, await self._leagues.playing_in(call.caller.member.id)
        return _("You go out of your league, and lose its duels that are still going.") if playing else None

    @app_commands.command(description="Show the league's table, and make your moves", extras=IN_SERVERS)
    async def league(self, interaction: discord.Interaction) -> None:
        await self.press(self.table, Call.of(interaction), Control(LeagueButton.TABLE))

    async def press(self, screen: Screen, call: Call, control: Control) -> None:
        call.require_server()
        answer = call.answer_in_private()
        async with self._queue:
            frame = await screen(call, control)
        await answer(frame)

    async def enter(self, call: Call, control: Control) -> Frame:
        await self._leagues.enter(call.caller)
        return await self.entry(call)

    async def leave(self, call: Call, control: Control) -> Frame:
        await self._leagues.leave(call.caller)
        return await self.entry(call)

    async def entry(self, call: Call) -> Frame:
        return entry_frame(await self._leagues.overview(call.caller.guild_id), call.caller.member, call.words)

    async def table(self, call: Call, control: Control) -> Frame:
        caller, division = call.caller, call.chosen_id() if control.action == LeagueButton.DIVISION else None
        overview = await self._leagues.overview(caller.guild_id)
        pictures = caller.pictures and (await self._services.servers.get(caller.guild_id)).pictures
        return overview_frame(overview, caller.member, division, call.words, pictures=pictures)

    async def next_move(self, call: Call, control: Control) -> Frame:
        return await self.duel_or_summary(call, lambda moves: next(iter(moves.awaiting), None))

    async def choose(self, call: Call, control: Control) -> Frame:
        number, rank = map(int, details(control, f"{COUNT}:{COUNT}"))
        counted = await self._leagues.choose(call.caller, control.subject, number, rank)
        frame = await self.next_move(call, control)
        return frame if counted else too_late_frame(frame, call.words)

    async def open_duel(self, call: Call, control: Control) -> Frame:
        wanted = control.subject or call.chosen_id()
        return await self.duel_or_summary(
            call, lambda moves: next((duel for duel in moves.duels if duel.id == wanted), None)
        )

    async def summary(self, call: Call, control: Control) -> Frame:
        return await self.duel_or_summary(call, lambda moves: None)

    async def switch_pings(self, call: Call, control: Control) -> Frame:
        await self._services.privacy.set_muted(call.caller, muted=not control.subject)
        return await self.summary(call, control)

    async def duel_or_summary(self, call: Call, pick: Callable[[Moves], Match | None]) -> Frame:
        caller, _ = call.caller, call.words
        if not (moves := await self._leagues.moves(caller.guild_id, caller.member.id)):
            return outsider_frame(await self.entry(call), _)
        schedule = await self._leagues.schedule(caller.guild_id)
        if match := pick(moves):
            view = await self._services.match_repository.view(match)
            if isinstance(view, PlayView | RecapView):
                return duel_frame(moves, match, await self._services.matches.shown_here(view, caller), schedule, _)
        summary = summary_frame(moves, schedule, _, muted=await self._services.privacy.is_muted(caller.member))
        return summary if moves.awaiting else await self.leading_on(call, summary, other_games_only=True)

    async def waiting_move(self, call: Call) -> Prompt | None:
        if call.caller.place.personal or not (moves := await self._leagues.moves_owed(call.caller)):
            return None
        # Without a readable schedule the league waits, and its refusal must not answer another game's press.
        schedule = await self.running_schedule(call)
        return move_prompt(moves, schedule, call.words) if schedule else None

    async def home_news(self, call: Call) -> Prompt | None:
        if not (schedule := await self.running_schedule(call)):
            return None
        if schedule.playing:
            return await self.waiting_move(call)
        entered = await self._leagues.involves(call.caller.guild_id, call.caller.member.id)
        return sign_up_prompt(schedule, call.words, entered=entered)

    async def export_sheet(self, call: Call) -> Sheet | None:
        league = await self._leagues.league(call.caller.guild_id)
        return league_sheet(league, call.words) if league and league.stage is not Stage.CANCELLED else None

    async def offers(self, call: Call) -> list[Offer]:
        _, schedule = call.words, await self.running_schedule(call)
        return [Offer(buttons.table_button(_("League")), group=Group.TOGETHER)] if schedule else []

    async def running_schedule(self, call: Call) -> LeagueSchedule | None:
        schedule = await self._services.schedules.get(LeagueSchedule, call.caller.place.server_id)
        return schedule if schedule and schedule.running else None
