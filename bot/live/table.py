"""One table's task. `bot.live.plan` decides each action, and this performs it."""

import logging
from collections.abc import Callable
from typing import assert_never

from bot.clock import Clock
from bot.delivery.errors import ChannelLost
from bot.live.gauges import Gauges
from bot.live.painter import Painter
from bot.live.plan import Cancel, Finish, Screen, Show, Showing, Step, Stop, Wait, next_action, phase_of
from bot.live.worker import MAX_BUGS, Worker
from bot.locales import words
from bot.match.state import Match
from bot.match.view import RecapView, View
from bot.service.cache import Saved
from bot.service.running import RunningService
from bot.ui.match import match_frame
from bot.ui.recap import announcement_frame

log = logging.getLogger(__name__)

ANNOUNCE_AFTER_SECONDS = 5 * 60
# Bugs that repeat make a table give up one thing after another: its steps, its recap, and then its match.
BUGS_TO_END, BUGS_TO_STOP, BUGS_TO_SET_ASIDE = MAX_BUGS, 2 * MAX_BUGS, 3 * MAX_BUGS


class Table(Worker):
    def __init__(
        self,
        saved: Saved,
        painter: Painter,
        running: RunningService,
        *,
        reveal_seconds: float,
        on_shown: Callable[[int], None],
        gauges: Gauges,
        clock: Clock,
    ) -> None:
        super().__init__(f"match {saved.match.id}", painter, clock)
        self._match_id = saved.match.id
        self._running = running
        self._reveal_seconds = reveal_seconds
        self._on_shown = on_shown
        self._gauges = gauges
        now = clock.monotonic()
        self._showing = Showing(phase_of(saved.match), now, now) if saved.up_to_date else None
        self._stepped: tuple[float, float] | None = None
        """When the step that is yet to be shown was due, and when it was taken."""

    def lose(self, why: str) -> None:
        log.warning("%s goes off screen: %s", self.name, why)
        self.message.drop_routes()
        self.wake()

    async def _turn(self) -> None:
        if self._bugs >= BUGS_TO_SET_ASIDE:
            await self._running.set_aside(self._match_id, "it keeps failing")
            self._done = True
            return
        saved, now = await self._running.get(self._match_id), self._clock.monotonic()
        match action := next_action(saved.match, self._screen(saved), now, self._reveal_seconds):
            case Wait(until):
                await self._nap(until - now)
            case Show():
                await self._show(saved, now)
            case Step(playing, due_at):
                await self._running.step(playing)
                self._stepped = due_at, now
            case Finish(playing, cause):
                await self._running.finish(playing, cause)
            case Cancel(lobby, cause):
                await self._running.cancel(lobby, cause)
            case Stop():
                if not saved.settled:
                    await self._note_shown(saved.match)
                self._done = True
            case _:
                assert_never(action)

    def _screen(self, saved: Saved) -> Screen:
        message = self.message
        up_to_date = saved.settled or (
            saved.up_to_date and not message.moving and message.posting == saved.shown.posting
        )
        gave_up = self._bugs >= (BUGS_TO_END if saved.match.open else BUGS_TO_STOP)
        return Screen(self._showing, up_to_date, self._painter.next_frame_at, lost=gave_up or not message.reachable)

    async def _show(self, saved: Saved, now: float) -> None:
        match, view = saved.match, await self._running.view(saved.match)
        try:
            await self._painter.show(lambda: match_frame(view, self._reveal_seconds))
        except ChannelLost as lost:
            self.lose(str(lost))
            return
        if not self._showing or self._showing.phase != phase_of(match):
            self._start_phase(match, now)
            await self._announce(saved, view)
        await self._note_shown(match)
        self._done = not match.open

    def _start_phase(self, match: Match, began: float) -> None:
        delivered = self._clock.monotonic()
        if self._stepped:
            (due_at, began), self._stepped = self._stepped, None
            self._gauges.note_step(delivered - due_at)
        self._showing = Showing(phase_of(match), began, delivered)

    async def _announce(self, saved: Saved, view: View) -> None:
        """The table of a long match has probably scrolled away, so its end gets a message of its own."""
        if isinstance(view, RecapView) and view.seconds > ANNOUNCE_AFTER_SECONDS and self.message.posting:
            table = saved.address._replace(message_id=self.message.posting.message_id)
            await self.message.announce(announcement_frame(view, table, words(view.place.language)))

    async def _note_shown(self, match: Match) -> None:
        await self._running.note_shown(match, self.message.posting)
        self._on_shown(match.id)
        await self.message.delete_replaced()
