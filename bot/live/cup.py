"""One cup's task. `bot.live.cup_plan` decides each action, and this performs it. Each heat has a table of its own."""

import logging
from dataclasses import replace
from typing import assert_never

from bot.clock import Clock
from bot.cup.shown import SavedCup, edition_of
from bot.cup.state import Cup, Drawn, SignUp, Underway
from bot.delivery.errors import ChannelLost, TooSlow
from bot.live.cup_plan import Abandon, CallOff, Deal, Draw, Latest, Pause, Screen, Skip, next_action
from bot.live.plan import Show, Stop, Wait
from bot.live.sender import FrameSender
from bot.live.tables import Tables
from bot.live.worker import MAX_BUGS, Worker
from bot.match.refusal import MatchRefusal
from bot.match.state import Cause
from bot.service.cup_running import CupRunningService
from bot.service.running import RunningService
from bot.ui.cup import cup_frame

log = logging.getLogger(__name__)

# Nothing wakes a cup when its heat is set aside, or when another process erases an entrant.
LOOK_AGAIN_SECONDS = 30


class CupWorker(Worker):
    def __init__(
        self,
        saved: SavedCup,
        sender: FrameSender,
        service: CupRunningService,
        running: RunningService,
        *,
        tables: Tables,
        reveal_seconds: float,
        clock: Clock,
    ) -> None:
        super().__init__(f"cup {saved.cup.id}", sender, clock)
        self.awaited_id: int | None = None
        """The match whose recap the cup waits for."""
        self._cup_id = saved.cup.id
        self._service = service
        self._running = running
        self._tables = tables
        self._reveal_seconds = reveal_seconds
        self._pings = isinstance(saved.cup, SignUp) and saved.cup.pings
        self._edition = saved.edition
        self._failed = self._given_up = False
        self._ready_at: float | None = None

    async def _turn(self) -> None:
        if self._bugs >= 2 * MAX_BUGS:
            await self._service.set_aside(self._cup_id, "it keeps failing")
            self._done = True
            return
        saved = await self._service.get(self._cup_id)
        latest, now = await self._latest(saved.cup), self._clock.now()
        match action := next_action(saved.cup, latest, self._screen(saved, now), now, self._reveal_seconds):
            case Wait(until):
                await self._nap(min(until - now, LOOK_AGAIN_SECONDS))
                return
            case Pause():
                self._ready_at = now
                return
            case Show():
                await self._show(saved.cup)
            case Draw(cup):
                await self._service.draw(cup)
            case CallOff(cup):
                await self._service.call_off(cup, Cause.OFF_SCREEN)
            case Deal(cup):
                await self._deal(cup)
            case Skip(heat):
                await self._service.skip(heat)
            case Abandon(cup):
                await self._service.abandon(cup)
            case Stop():
                if not saved.up_to_date:
                    await self._note_shown(saved.cup)
                self._done = True
            case _:
                assert_never(action)
        self._bugs = 0

    async def _latest(self, cup: Cup) -> Latest | None:
        if not isinstance(cup, Drawn) or not cup.bouts:
            return None
        bout = cup.bouts[-1]
        self.awaited_id = bout.match_id if bout.winners else None
        try:
            saved = await self._running.get(bout.match_id)
        except MatchRefusal:
            return None
        return Latest(saved.match, saved.settled)

    def _screen(self, saved: SavedCup, now: float) -> Screen:
        message = self.message
        if (edition := edition_of(saved.cup)) > self._edition:
            # A new message may get through where the old one did not.
            self._edition, self._failed, self._given_up = edition, False, False
            message.move()
        up_to_date = saved.up_to_date and not message.moving and message.posting == saved.shown.posting
        next_frame_at = now + self._sender.next_frame_at - self._clock.monotonic()
        given_up = self._given_up or self._bugs >= MAX_BUGS or not message.reachable
        return Screen(up_to_date, next_frame_at, given_up, self._ready_at)

    async def _show(self, cup: Cup) -> None:
        view = await self._service.view(replace(cup, pings=self._pings) if isinstance(cup, SignUp) else cup)
        try:
            await self._sender.show(view, lambda view: cup_frame(view, self._reveal_seconds))
        except (ChannelLost, TooSlow) as error:
            log.warning("%s could not be shown: %s", self.name, error)
            # Where the bot may no longer post, it may still edit. That gets one try.
            self._given_up = self._failed or not (self.message.moving and self.message.posting)
            self._failed = True
            self.message.stay()
        else:
            await self._note_shown(cup)

    async def _deal(self, cup: Underway) -> None:
        if match := await self._service.deal(cup):
            self._tables.open(match)
            if not self.message.reachable:
                self._tables.lose(match, "its cup is off screen")
        self._ready_at = None

    async def _note_shown(self, cup: Cup) -> None:
        await self._service.note_shown(cup, self.message.posting, self._edition)
        self.message.delete_replaced()
