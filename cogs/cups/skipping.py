"""Skip to end, on the table of one of a cup's matches."""

from functools import partial

from bot.features.cups.model import heats
from bot.features.cups.model.owner import Heat
from bot.features.cups.model.state import Cup
from bot.features.cups.service.cups import CupRepository
from bot.features.cups.ui.buttons import CupButton
from bot.features.cups.ui.stopping import confirm_skip_frame, skipped_frame
from bot.match.state import Match, Playing
from bot.service.matches import new_act
from bot.ui.controls import Control
from bot.ui.refusals.calls import CallReason, CallRefusal
from cogs.common.call import Call
from cogs.common.cog import Cog, Handlers
from cogs.common.presses import act_on_table, pressed_match


class SkipHeat(Cog):
    def handlers(self) -> Handlers:
        return {CupButton.ASK_SKIP: self.ask, CupButton.SKIP: self.confirmed}

    async def ask(self, call: Call, control: Control) -> None:
        match, _heat, cup = await self._find(call, control)
        transition = partial(heats.skip, cup)
        if heats.takes_choices_away(cup) and match.people:
            # A player's press is only a vote, and needs no confirming.
            tried = transition(match, new_act(call.caller, self._runtime.clock.now())).state
            if isinstance(tried, Playing) and tried.stopped:
                await call.whisper(confirm_skip_frame(match.id, call.words))
                return
        await act_on_table(call, await pressed_match(call, control, self._runtime), transition, self._runtime)

    async def confirmed(self, call: Call, control: Control) -> None:
        _, (match, heat, cup) = call.words, await self._find(call, control)
        await self._services.matches.act(match.id, call.caller, partial(heats.skip, cup))
        news = skipped_frame(match, heat, call.caller.member)
        self._runtime.routes.post_in_background(match.place.channel_id, news, key=f"{match.id}:skipped")
        await call.show(_("Skipping to the end."))

    async def _find(self, call: Call, control: Control) -> tuple[Match, Heat, Cup]:
        match = await self._services.matches.get(control.subject, call.caller)
        if not isinstance(heat := match.owner, Heat):
            raise CallRefusal(CallReason.OUT_OF_DATE)
        return match, heat, (await self._services.repository(CupRepository).get(heat.cup_id)).state
