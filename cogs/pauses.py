"""The buttons that `/war start` offers where a table is paused."""

from bot.live.tables import Tables
from bot.match import lobby, play
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.state import Cause, Lobby, Playing
from bot.service.matches import MatchService
from bot.ui.controls import Action, Control
from cogs.common.call import Call
from cogs.common.cog import Cog, Handler
from cogs.common.presses import bring


class Pauses(Cog):
    def __init__(self, matches: MatchService, tables: Tables) -> None:
        self._matches = matches
        self._tables = tables

    def handlers(self) -> dict[Action, Handler]:
        return {Action.BRING: self.go_on, Action.FINISH: self.finish}

    async def go_on(self, call: Call, control: Control) -> None:
        match = await self.paused_match(call, control)
        await self._matches.act(match.id, call.caller, play.go_on)
        await bring(call, match, self._tables)

    async def finish(self, call: Call, control: Control) -> None:
        """Anyone may, so that a paused table never blocks its channel."""
        _, match = call.words, await self.paused_match(call, control)
        if isinstance(match, Playing) and play.has_opponent_present(match, call.caller.member):
            # A restart pauses a table too, and must not let whoever is losing end it. So this is a vote.
            await bring(call, match, self._tables)
            if match.seat_of(call.caller.member) not in match.attention.skips:
                await self._matches.act(match.id, call.caller, play.ask_to_skip)
            return
        self._tables.end(match, Cause.PAUSED)
        await call.show(_("Done. `/war start` opens a new table, and a press on the old one shows how it ended."))

    async def paused_match(self, call: Call, control: Control) -> Lobby | Playing:
        match = lobby.require_open(await self._matches.get(control.subject, call.caller))
        if not self._tables.is_paused(match.id):
            raise MatchRefusal(MatchReason.NOT_PAUSED)
        return match
