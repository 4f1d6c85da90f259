"""How a cup is joined, left, started, stopped and moved."""

from bot.features.cups.live.runner import CupRunner
from bot.features.cups.model import heats, signup
from bot.features.cups.model.format import match_setup
from bot.features.cups.model.state import Cup, Underway
from bot.features.cups.service.cups import CupRepository, CupTransition
from bot.features.cups.ui.signup import entered
from bot.features.cups.ui.stopping import confirm_stop_frame, stopped_frame
from bot.live.runtime import Runtime
from bot.match.setup import Setup
from bot.service.matches import new_act
from cogs.common.call import Call
from cogs.common.holders import TableHolder, promise_to_move


class CupHolder:
    """A cup's buttons do the same as the commands in its channel."""

    def __init__(self, cup: Cup, runtime: Runtime) -> None:
        self._cup = cup
        self._runtime = runtime
        self._cups = runtime.services.repository(CupRepository)

    @property
    def setup(self) -> Setup:
        if isinstance(cup := self._cup, Underway) and cup.live:
            return match_setup(cup.setup, final=cup.current == cup.final, play_off=cup.live.play_off)
        return match_setup(cup.setup, final=False, play_off=False)

    async def join(self, call: Call) -> None:
        if heats.is_playing(self._cup, call.caller.member) and (table := await self._table()):
            await table.join(call)
        else:
            await self.enter(call)

    async def enter(self, call: Call) -> None:
        # Answered in words, since one name is hard to find among a hundred.
        call.expect_whisper()
        cup = await self._cups.act(self._cup.id, call.caller, signup.enter)
        await call.whisper(entered(signup.require_sign_up(cup), call.words))

    async def leave(self, call: Call) -> None:
        if heats.is_playing(self._cup, call.caller.member) and (table := await self._table()):
            await table.leave(call)
        else:
            await self.withdraw(call)

    async def withdraw(self, call: Call) -> None:
        _ = call.words
        call.expect_whisper()
        await self._cups.act(self._cup.id, call.caller, signup.leave)
        await call.whisper(_("You are no longer in the cup."))

    async def start(self, call: Call) -> None:
        _ = call.words
        await self._act_and_answer(call, signup.start, _("The cup has started."))

    async def cancel(self, call: Call) -> None:
        await self._act_and_answer(call, signup.cancel)

    async def stop(self, call: Call) -> None:
        _ = call.words
        if heats.takes_choices_away(self._cup):
            heats.require_may_skip(self._cup, new_act(call.caller, self._runtime.clock.now()))
            await call.whisper(confirm_stop_frame(self._cup.id, _))
        else:
            await self._act_and_answer(call, heats.stop, _("Skipping to the end."))

    async def confirmed_stop(self, call: Call) -> None:
        _, cup = call.words, await self._cups.act(self._cup.id, call.caller, heats.stop)
        self._runtime.routes.post_in_background(
            cup.place.channel_id, stopped_frame(cup, call.caller.member), key=f"{cup.id}:stopped"
        )
        await call.show(_("Skipping to the end."))

    async def move(self, call: Call) -> None:
        if table := await self._table():
            await table.move(call)
        else:
            await promise_to_move(call)
            self._runtime.ensure(CupRunner, await self._cups.get(self._cup.id)).move()

    async def _table(self) -> TableHolder | None:
        if not (isinstance(self._cup, Underway) and self._cup.live):
            return None
        heat = await self._runtime.services.match_repository.get(self._cup.live.match_id)
        return TableHolder(heat.state, self._runtime)

    async def _act_and_answer(self, call: Call, transition: CupTransition, if_underway: str = "") -> None:
        """A press is answered by the cup's own message, and a command in words."""
        _, cup = call.words, await self._cups.act(self._cup.id, call.caller, transition)
        if not call.interaction.message:
            await call.whisper(if_underway if isinstance(cup, Underway) else _("Cancelled before the start."))
            return
        await call.defer()
        if runner := self._runtime.running(CupRunner).get(cup.id):
            runner.use_token(call.interaction)
