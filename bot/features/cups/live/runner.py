"""One cup's task. `bot.features.cups.live.plan` decides each action, and this performs it. Each heat has a table of its own."""

import logging
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, assert_never

from bot.features.cups.model import heats
from bot.features.cups.model import signup
from bot.features.cups.model.state import Cup
from bot.features.cups.model.state import Drawn
from bot.features.cups.model.state import milestone_of
from bot.delivery.errors import ChannelLost, TooSlow
from bot.features.cups.live.plan import Abandon
from bot.features.cups.live.plan import BeginBreak
from bot.features.cups.live.plan import CallOff
from bot.features.cups.live.plan import CupAction
from bot.features.cups.live.plan import DealNext
from bot.features.cups.live.plan import Skip
from bot.features.cups.live.plan import next_action
from bot.live.plan import Rest, Show, Stop, Wait
from bot.live.runner import Runner
from bot.match import play
from bot.match.refusal import MatchRefusal
from bot.core.saved import Saved
from bot.match.state import Cause
from bot.features.cups.ui import cup_frame

if TYPE_CHECKING:
    from bot.live.runtime import Runtime

log = logging.getLogger(__name__)


class CupRunner(Runner[Cup, CupAction]):
    kind = "cup"

    def __init__(self, runtime: "Runtime", saved: Saved[Cup]) -> None:
        super().__init__(runtime, runtime.services.cups, saved)
        self._break_began: float | None = None

    async def _plan(self, saved: Saved[Cup], now: float) -> Show | Wait | Rest | Stop | CupAction:
        cup, latest = saved.state, None
        if isinstance(cup, Drawn) and cup.bouts:
            with suppress(MatchRefusal):
                latest = await self._services.running.get(cup.bouts[-1].match_id)
        if milestone_of(cup) > self._milestone:
            # A new message may get through where the old one did not.
            self._milestone, self._given_up = milestone_of(cup), None
            self.message.move()
        return next_action(cup, latest, self._screen(saved), self._break_began, now, self._runtime.reveal_seconds)

    async def _perform(self, action: CupAction, saved: Saved[Cup], now: float) -> None:
        cups = self._services.cups
        match action:
            case BeginBreak():
                self._break_began = now
            case DealNext(cup):
                if heat := await cups.deal(cup):
                    table, self._break_began = self._runtime.ensure_table(heat), None
                    if now >= self.message.reachable_until:
                        table.lose("its cup is off screen")
            case Skip(playing):
                await self._services.running.change(playing.id, play.stop_if_playing)
            case Abandon(cup):
                await cups.advance(cup, partial(heats.abandon, cup))
            case CallOff(sign_up):
                await cups.advance(sign_up, partial(signup.call_off, sign_up, Cause.OFF_SCREEN))
            case _:
                assert_never(action)

    async def _show(self, saved: Saved[Cup], now: float) -> None:
        view = await self._services.cups.view(saved.state)
        try:
            await self._send(view, partial(cup_frame, reveal_seconds=self._runtime.reveal_seconds))
        except (ChannelLost, TooSlow) as error:
            log.warning("%s could not be shown: %s", self.name, error)
            self._given_up = Cause.OFF_SCREEN
        else:
            await self._note_shown(saved.state)
