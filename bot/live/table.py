"""One table's task: deliver the frame, note it as shown, wait, step, save."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.live.errors import ChannelLost
from bot.live.publisher import Publisher
from bot.live.runner import FRAME_SECONDS, MAX_BUGS, Runner, Stage
from bot.locales import words
from bot.match import lobby, play
from bot.match.state import Cause, Match, Status
from bot.ui.match import match_frame
from bot.ui.recap import announcement_frame

log = logging.getLogger(__name__)

ANNOUNCE_AFTER_SECONDS = 5 * 60


class Showing(NamedTuple):
    """When a state of the match, as `phase` names it, first went out and first arrived."""

    phase: object
    began: float
    delivered: float


class Table(Runner):
    def __init__(self, stage: Stage, match: Match, on_shown: Callable[[int], None]) -> None:
        place = match.place
        publisher = Publisher(stage.line, match.id, place.channel_id, match.posting, place.pictures)
        super().__init__(stage, f"match {match.id}", publisher)
        self.match_id = match.id
        self._running = stage.services.running
        self._on_shown = on_shown
        self._lost = False
        self._step_due_at: float | None = None
        now = self._clock.monotonic()
        self._showing = Showing(phase(match) if match.shown else None, now, now)

    def lose(self, why: str) -> None:
        log.warning("%s goes off screen: %s", self.name, why)
        self._lost = True
        self.wake()

    async def _turn(self) -> bool:
        # Repeated bugs give up one thing at a time: showing the steps, showing the end, the match itself.
        if self._bugs >= 3 * MAX_BUGS:
            await self._running.set_aside(self.match_id, "it keeps failing")
            return True
        match = await self._running.get(self.match_id)
        if match.settled:
            return True
        if match.open and (self._lost or self._bugs >= MAX_BUGS):
            await self._end(match, Cause.OFF_SCREEN)
            return False
        if self._lost or self._bugs >= 2 * MAX_BUGS:
            return await self._note_shown(match)

        now, due_at = self._clock.monotonic(), self._due_at(match)
        # Around a takeover, another process may have shown a state that this one has not timed.
        seen = match.shown and self._showing.phase == phase(match)
        stale = not seen or self.publisher.moving or self.publisher.posting != match.posting
        if now >= due_at:
            await self._move_on(match, due_at)
        # A small change is not worth a frame that would hold up the next step's.
        elif not stale or due_at - now < FRAME_SECONDS:
            await self._rest(due_at - now)
        elif now < self._next_frame_at:
            await self._rest(self._next_frame_at - now)
        else:
            return await self._show(match)
        return False

    def _due_at(self, match: Match) -> float:
        """When the match moves on by itself. Never, until its present state has been seen."""
        seen, began, delivered = self._showing
        if seen != phase(match) or not match.open:
            return float("inf")
        if match.status is Status.LOBBY:
            return delivered + lobby.IDLE_SECONDS
        wait = 0 if play.skip_asked(match) else play.wait_seconds(match, self._stage.reveal_seconds)
        return max(began + wait, delivered + wait / 2, self._next_frame_at)

    async def _move_on(self, match: Match, due_at: float) -> None:
        if match.status is Status.LOBBY:
            await self._end(match, Cause.IDLE)
        elif (cause := play.skip_asked(match) or play.skip_due(match)) or match.told.game.outcome:
            await self._running.finish(match, cause)
        else:
            await self._running.step(match)
            self._step_due_at = due_at

    async def _end(self, match: Match, cause: Cause) -> None:
        await (self._running.finish if match.deal else self._running.cancel)(match, cause)

    async def _show(self, match: Match) -> bool:
        began = self._clock.monotonic()
        try:
            await self._deliver(match, lambda: match_frame(match, self._stage.reveal_seconds))
        except ChannelLost as lost:
            self.lose(str(lost))
            return False
        if self._showing.phase != phase(match):
            self._showing = Showing(phase(match), began, self._clock.monotonic())
            await self._after_first_showing(match)
        return await self._note_shown(match)

    async def _after_first_showing(self, match: Match) -> None:
        if self._step_due_at is not None:
            self._stage.gauges.note_step(self._showing.delivered - self._step_due_at)
            self._step_due_at = None
        if match.outcome and (match.ended_at or 0) - (match.dealt_at or 0) > ANNOUNCE_AFTER_SECONDS:
            posted = replace(match, posting=self.publisher.posting)
            await self.publisher.announce(announcement_frame(posted, match.outcome, words(match.place.language)))

    async def _note_shown(self, match: Match) -> bool:
        match = await self._running.note_shown(match, self.publisher.posting)
        self._on_shown(match.id)
        await self.publisher.tidy()
        return match.settled


def phase(match: Match) -> object:
    """Changes whenever a wait starts afresh."""
    return match.status, match.step, match.touched_at
