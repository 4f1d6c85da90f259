"""One cup's task. Its `plan` decides each action, and this performs it. Each heat has a table of its own."""

import logging
from contextlib import suppress
from functools import partial
from typing import assert_never

from bot.core import Event, Saved
from bot.delivery.errors import ChannelLost, TooSlow
from bot.features.cups.live.plan import Abandon, BeginBreak, CallOff, CupAction, DealNext, Skip, next_action
from bot.features.cups.model import heats, signup
from bot.features.cups.model.owner import Heat
from bot.features.cups.model.state import CalledOff, Cup, Drawn, Milestone, Underway, Won, milestone_of
from bot.features.cups.service.cups import CupRepository
from bot.features.cups.ui import cup_frame, cup_without_names
from bot.live.plan import Rest, Show, Stop, Wait
from bot.live.runner import Runner
from bot.live.runtime import Runtime, where
from bot.live.table import Table
from bot.match import play
from bot.match.refusal import MatchRefusal
from bot.match.state import Cause, Match

log = logging.getLogger(__name__)


class CupRunner(Runner[Cup, CupAction]):
    kind, repository_type = "cup", CupRepository

    def __init__(self, runtime: Runtime, saved: Saved[Cup]) -> None:
        super().__init__(runtime, saved)
        self._runtime, self._cups = runtime, runtime.services.repository(CupRepository)
        self._break_began: float | None = None

    async def _plan(self, saved: Saved[Cup], now: float) -> Show | Wait | Rest | Stop | CupAction:
        cup, latest = saved.state, None
        if isinstance(cup, Drawn) and cup.bouts:
            with suppress(MatchRefusal):
                latest = await self._services.match_repository.get(cup.bouts[-1].match_id)
        if milestone_of(cup) > self._milestone:
            # A new message may get through where the old one did not.
            self._milestone, self._given_up = milestone_of(cup), None
            if self._milestone is Milestone.TOO_FEW:
                self._message.ping(key="too few")
            else:
                self._message.move()
        return next_action(cup, latest, self._screen(saved), self._break_began, now, self._context.reveal_seconds)

    async def _perform(self, action: CupAction, saved: Saved[Cup], now: float) -> None:
        cups = self._cups
        match action:
            case BeginBreak():
                self._break_began = now
            case DealNext(cup):
                if heat := await cups.deal(cup):
                    table, self._break_began = self._runtime.ensure(Table, heat), None
                    if now >= self._message.reachable_until:
                        table.go_off_screen("its cup is off screen")
            case Skip(playing):
                await self._services.match_repository.change(playing.id, play.stop_if_playing)
            case Abandon(cup):
                await cups.advance(cup, partial(heats.abandon, cup))
            case CallOff(sign_up):
                await cups.advance(sign_up, partial(signup.call_off, sign_up, Cause.OFF_SCREEN))
            case _:
                assert_never(action)

    async def _show(self, saved: Saved[Cup], now: float) -> None:
        view = await self._cups.view(saved.state)
        try:
            await self._send(view, partial(cup_frame, reveal_seconds=self._context.reveal_seconds), cup_without_names)
        except (ChannelLost, TooSlow) as error:
            log.warning("%s could not be shown: %s", self.name, error)
            self._given_up = Cause.OFF_SCREEN
        else:
            await self._note_shown(saved.state)


def wake_after_heat(runtime: Runtime, shown: Match) -> None:
    """A cup goes on only once its match's recap is on screen."""
    if isinstance(shown.owner, Heat) and not shown.open and (cup := runtime.running(CupRunner).get(shown.owner.cup_id)):
        cup.wake()


def log_cup(saved: Saved[Cup], events: tuple[Event, ...]) -> None:
    match cup := saved.state:
        case Underway(bouts=(), stopped=False):
            log.info("%s started: %d entrants, %d heats", where("cup", cup), len(cup.entrants), len(cup.heats))
        case Won():
            log.info("%s ended after %d matches", where("cup", cup), len(cup.bouts))
        case CalledOff():
            log.info("%s was cancelled before its draw (%s)", where("cup", cup), cup.cause)
