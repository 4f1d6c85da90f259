"""One table's task. `bot.live.plan` decides each action, and this performs it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import assert_never

from bot.clock import Clock
from bot.delivery.errors import ChannelLost, TooSlow
from bot.live.gateway import Gateway
from bot.live.gauges import Gauges
from bot.live.plan import Cancel, Finish, Pause, Screen, Show, Showing, Step, Stop, Wait, next_action, phase_of
from bot.live.sender import FrameSender
from bot.live.worker import MAX_BUGS, Worker
from bot.locales import words
from bot.match import pace
from bot.match.state import Cause, Match, Playing
from bot.match.view import RecapView, View
from bot.service.cache import Saved
from bot.service.running import RunningService
from bot.ui.match import match_frame, paused_frame
from bot.ui.recap import announcement_frame
from bot.ui.refusals import stuck_frame, too_slow_frame

log = logging.getLogger(__name__)

ANNOUNCE_AFTER_SECONDS = 5 * 60
MAX_RESTARTED_ROUNDS = 40
PAUSE_MARGIN_SECONDS = 30
"""A table with tokens alone pauses this long before its last one runs out, so that it can still say so."""


class Table(Worker):
    def __init__(
        self,
        saved: Saved,
        sender: FrameSender,
        running: RunningService,
        *,
        reveal_seconds: float,
        on_shown: Callable[[int], None],
        gateway: Gateway,
        gauges: Gauges,
        clock: Clock,
    ) -> None:
        super().__init__(f"match {saved.match.id}", sender, clock)
        self._match_id = saved.match.id
        self._running = running
        self._reveal_seconds = reveal_seconds
        self._on_shown = on_shown
        self._gateway = gateway
        self._gauges = gauges
        now = clock.monotonic()
        self._showing = Showing(phase_of(saved.match), now, now) if saved.up_to_date else None
        self._troubled_at = -inf
        self._checked_step: int | None = None
        self._restarted_rounds = 0
        self._step_due_at: float | None = None
        self._step_taken_at: float | None = None
        self._tokens_only = saved.match.place.tokens_only
        self._paused_at: float | None = None
        self._ending: Cause | None = None

    @property
    def paused(self) -> bool:
        return self._clock.monotonic() >= self._pauses_at

    @property
    def _pauses_at(self) -> float:
        return self.message.reachable_until - PAUSE_MARGIN_SECONDS if self._tokens_only else inf

    def note_trouble(self) -> None:
        """Discord or the database failed, so a choice may have been lost. The round's time starts again."""
        self._troubled_at = self._clock.monotonic()

    def end(self, cause: Cause) -> None:
        """Cancel the lobby, or play out the match."""
        self._ending = cause
        self.wake()

    def lose(self, why: str) -> None:
        self.end(Cause.OFF_SCREEN)
        super().lose(why)

    async def _back_off(self, seconds: float) -> None:
        self.note_trouble()
        await super()._back_off(seconds)

    async def _turn(self) -> None:
        if self._bugs >= 2 * MAX_BUGS:
            await self._running.set_aside(self._match_id, "it keeps failing")
            self._done = True
            return
        saved, now = await self._running.get(self._match_id), self._clock.monotonic()
        if self._paused_at is not None and not self.paused:
            # The step is shown again, and gets its whole time.
            self._paused_at = self._showing = None
        match action := next_action(saved.match, self._screen(saved), now, self._reveal_seconds):
            case Wait(until):
                await self._nap(until - now)
                return
            case Show():
                await self._show(saved, now)
            case Step(playing) if self._must_check(playing):
                await self._check_message(saved, playing, now)
            case Step(playing, due_at):
                await self._running.step(playing)
                self._step_due_at, self._step_taken_at = due_at, now
            case Finish(playing, cause):
                await self._running.finish(playing, cause)
            case Cancel(lobby, cause):
                await self._running.cancel(lobby, cause)
            case Pause():
                await self._pause(saved.match, now)
            case Stop():
                self.message.withdraw_reply()
                if not saved.settled:
                    await self._note_shown(saved.match)
                self._done = True
            case _:
                assert_never(action)
        self._bugs = 0

    def _screen(self, saved: Saved) -> Screen:
        message = self.message
        up_to_date = saved.settled or (
            saved.up_to_date and not message.moving and message.posting == saved.shown.posting
        )
        given_up = self._ending if saved.match.open else None
        if self._bugs >= MAX_BUGS or not (message.reachable or (self._tokens_only and saved.match.open)):
            given_up = Cause.OFF_SCREEN
        return Screen(
            self._showing,
            up_to_date,
            self._sender.next_frame_at,
            given_up,
            max(self._gateway.heard_since, self._troubled_at),
            self._pauses_at,
            self._paused_at,
        )

    async def _pause(self, match: Match, now: float) -> None:
        if self.message.reachable:
            with suppress(ChannelLost):
                await self._sender.show(await self._running.view(match), paused_frame)
        self._paused_at = now
        log.info("%s pauses until a player presses a button", self.name)

    def _must_check(self, match: Playing) -> bool:
        return pace.contested(match) and bool(pace.awaited(match)) and self._checked_step != match.story.steps

    async def _check_message(self, saved: Saved, match: Playing, now: float) -> None:
        """Only an edit reveals that the table was deleted. If it was, the round gets its time again."""
        posting = self.message.posting
        self._sender.forget_frame()
        await self._show(saved, now)
        self._checked_step = match.story.steps
        if self.message.posting != posting and self._restarted_rounds < MAX_RESTARTED_ROUNDS:
            self._checked_step, self._restarted_rounds = None, self._restarted_rounds + 1
            self._start_phase(match, now)

    async def _show(self, saved: Saved, now: float) -> None:
        # A step's time runs from when it was taken, unless its frame needs a second attempt.
        began, self._step_taken_at = self._step_taken_at or now, None
        match, view = saved.match, await self._running.view(saved.match)
        self.message.insists = isinstance(match, Playing) and pace.contested(match)
        try:
            await self._sender.show(view, lambda view: match_frame(view, self._reveal_seconds))
        except TooSlow as slow:
            self._give_up_on_speed(match, str(slow))
            return
        except ChannelLost as lost:
            if self._tokens_only:
                self.message.give_up_token(lambda reader: stuck_frame(words(reader.locale.value)))
            else:
                self.lose(str(lost))
            return
        if self.message.private not in (None, match.place.private):
            await self._running.note_private(match, not match.place.private)
        if not self._showing or self._showing.phase != phase_of(match):
            self._start_phase(match, began)
            await self._announce(saved, self._sender.allowed(view))
        await self._note_shown(match)

    def _give_up_on_speed(self, match: Match, why: str) -> None:
        """End the match, and let its last frame say why. If that cannot be shown either, tell whoever pressed last."""
        if match.open:
            log.warning("%s ends early: %s", self.name, why)
        elif self._ending is Cause.RATE_LIMITED:
            self.message.whisper(lambda reader: too_slow_frame(words(reader.locale.value)))
            self.lose(why)
        self._ending = Cause.RATE_LIMITED

    def _start_phase(self, match: Match, began: float) -> None:
        delivered = self._clock.monotonic()
        if self._step_due_at is not None:
            self._gauges.note_step(delivered - self._step_due_at)
            self._step_due_at = None
        self._showing = Showing(phase_of(match), began, delivered)

    async def _announce(self, saved: Saved, view: View) -> None:
        """The table of a long match has probably scrolled away, so its end gets a message of its own."""
        if self._tokens_only or not self.message.posting:
            return
        if isinstance(view, RecapView) and view.seconds > ANNOUNCE_AFTER_SECONDS:
            table = saved.address._replace(message_id=self.message.posting.message_id)
            await self.message.announce(announcement_frame(view, table, words(view.place.language)))

    async def _note_shown(self, match: Match) -> None:
        await self._running.note_shown(match, self.message.posting)
        self._on_shown(match.id)
        self.message.delete_replaced()
