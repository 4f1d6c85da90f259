"""The buttons that `/war start` offers where a table is paused."""

from contextlib import suppress

from bot.match import lobby, play
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.state import Cause, Lobby, Playing
from bot.match.turns import turn_of
from bot.ui.controls import Action, Control
from cogs.common.call import Call
from cogs.common.cog import Cog, Handlers
from cogs.common.presses import repost_as_reply


class Pauses(Cog):
    def handlers(self) -> Handlers:
        return {Action.REPOST: self.go_on, Action.FINISH: self.finish}

    async def go_on(self, call: Call, control: Control) -> None:
        await repost_as_reply(call, await self.paused_match(call, control), self._runtime)

    async def finish(self, call: Call, control: Control) -> None:
        """Anyone may, so that a paused table never blocks its channel."""
        _, match = call.words, await self.paused_match(call, control)
        if isinstance(match, Playing) and turn_of(match).is_contested(match):
            # A restart pauses a table too, and must not let a loser or their friend end it. So it plays on, which
            # takes a minute if nobody chooses, and a player's wish is a vote.
            await repost_as_reply(call, match, self._runtime)
            with suppress(MatchRefusal):
                await self._services.matches.act(match.id, call.caller, play.ask_to_skip)
            return
        await self._services.match_repository.end(match, Cause.PAUSED)
        await call.show(_("Done. `/war start` opens a new table, and a press on the old one shows its result."))

    async def paused_match(self, call: Call, control: Control) -> Lobby | Playing:
        match = lobby.require_open(await self._services.matches.get(control.subject, call.caller))
        if not self._runtime.is_paused(match):
            raise MatchRefusal(MatchReason.NOT_PAUSED)
        return match
