"""What a cup's buttons do. In a cup's channel, the table's commands do the same."""

from bot.cup import heats, signup
from bot.cup.state import Cup, Underway
from bot.live.cups import Cups
from bot.service.cups import CupService, CupTransition
from bot.ui.cup.signup import entered
from cogs.common.call import Call


class CupActions:
    def __init__(self, service: CupService, cups: Cups) -> None:
        self._service = service
        self._cups = cups

    async def enter(self, call: Call, cup_id: int) -> None:
        # Answered in words, since one name is hard to find among a hundred.
        cup = await self._service.act(cup_id, call.caller, signup.enter)
        await call.whisper(entered(signup.require_sign_up(cup), call.words))

    async def leave(self, call: Call, cup_id: int) -> None:
        _ = call.words
        await self._service.act(cup_id, call.caller, signup.leave)
        await call.whisper(_("You have left the cup."))

    async def start(self, call: Call, cup_id: int) -> None:
        _ = call.words
        await self._direct(call, cup_id, signup.start, _("The draw is made."))

    async def cancel(self, call: Call, cup_id: int) -> None:
        await self._direct(call, cup_id, signup.cancel)

    async def stop(self, call: Call, cup_id: int) -> None:
        _ = call.words
        await self._direct(call, cup_id, heats.stop, _("Playing out the rest of the cup."))

    def move(self, cup: Cup) -> None:
        self._cups.move(cup)

    async def _direct(self, call: Call, cup_id: int, transition: CupTransition, if_underway: str = "") -> None:
        """A press is answered by the cup's own message, and a command in words."""
        _, cup = call.words, await self._service.act(cup_id, call.caller, transition)
        if call.interaction.message:
            await call.defer()
            self._cups.pressed(cup, call.interaction)
        else:
            await call.whisper(if_underway if isinstance(cup, Underway) else _("The cup is cancelled."))
