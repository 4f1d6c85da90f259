"""The task behind a message: it does one thing at a time, sleeps until woken, shows frames, and retries what fails."""

import asyncio
import logging
import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from typing import TypeVar

import discord

from bot.bugs import report_bug
from bot.core import Posting, Storable
from bot.delivery.channel_message import ChannelMessage
from bot.delivery.drawing import draw
from bot.delivery.errors import ChannelLost, FrameRefused, Interrupted, Removed
from bot.delivery.live_message import LiveMessage, silent
from bot.delivery.token_message import TokenMessage
from bot.live.context import Context
from bot.live.plan import FRAME_SECONDS
from bot.locales import Words
from bot.refusal import Refusal
from bot.service.tasks import Sleeper
from bot.store.database import Unavailable
from bot.ui.frame import Frame
from bot.ui.refusals import bug_frame

log = logging.getLogger(__name__)

MAX_BACKOFF_SECONDS = 20
MAX_BUGS = 3
MAX_REMOVALS = 3

V = TypeVar("V", bound=Storable)


class Worker(ABC):
    """No failure gets out of `run`, so one table's trouble stays its own."""

    kind: str

    def __init__(
        self, context: Context, id: int, channel_id: int | None, posting: Posting | None, pictures: bool
    ) -> None:
        self.id, self.name = id, f"{self.kind} {id}"
        self._message: LiveMessage = (
            ChannelMessage(context.routes, context.clock, id, channel_id, posting, pictures)
            if channel_id
            else TokenMessage(context.routes, context.clock, posting, pictures)
        )
        self._context, self._services, self._clock = context, context.services, context.clock
        self._sleeper = Sleeper(context.clock)
        self._bugs = 0
        """Unexpected errors in a row."""
        self._failed_at = self._next_frame_at = -inf
        self._on_show: Frame | None = None
        self._removals = 0
        self._pictures_allowed = self._names_allowed = True

    def wake(self) -> None:
        self._sleeper.wake()

    def reply_to(self, command: discord.Interaction) -> None:
        """Make the next frame the answer to this command."""
        self._message.reply_to(command)
        self.wake()

    def tell_once_posted(self, text: Callable[[Words], Frame] | None) -> None:
        """Send this privately to the member whose command the first frame answers."""
        self._message.postscript = text

    def use_token(self, press: discord.Interaction) -> None:
        """Edit through this deferred press from now on, if it was on the live message."""
        self._message.use_token(press)
        # A message that only tokens reach now has a later time to pause.
        if self._message.reachable_until < inf:
            self.wake()

    def is_old_copy(self, message_id: int) -> bool:
        return self._message.is_copy(message_id)

    async def run(self) -> None:
        failures, apologised = 0, False
        while True:
            self._sleeper.woken, retry_after = False, None
            try:
                if not await self._do_next() and not self._sleeper.woken:
                    return
                failures = 0
                continue
            except Refusal:
                log.warning("%s stops: what it shows is no longer stored", self.name)
                return
            except (Interrupted, Unavailable) as error:
                level = logging.DEBUG if failures else logging.WARNING
                log.log(level, "%s waits, and will retry: %s", self.name, error)
                retry_after = error.retry_after if isinstance(error, Interrupted) else None
                # A save that fails wakes its own table, which is no reason to retry sooner.
                self._sleeper.woken &= isinstance(error, Interrupted)
            except Exception as error:
                reference, self._bugs = report_bug(self.name, error), self._bugs + 1
                if not apologised:
                    self._message.whisper(partial(bug_frame, reference))
                apologised = True
            failures, self._failed_at = failures + 1, self._clock.monotonic()
            # A press suggests that things work again. It cuts the wait short, but never to nothing.
            await self._clock.sleep(FRAME_SECONDS)
            await self._sleeper.sleep((retry_after or back_off_seconds(failures)) - FRAME_SECONDS)

    @abstractmethod
    async def _do_next(self) -> bool:
        """Do the next thing, or wait for it. Returns False when nothing is left."""

    async def _send(
        self, view: V, compose: Callable[[V], Frame], hide_names: Callable[[V], V], *, removals: float | None = None
    ) -> bool:
        """Returns False if the frame was on show already. Whatever Discord refuses is left out from then on.

        `removals` is how many deletions of the message make the worker give up, if not the usual number.
        """
        while True:
            await wait_for_slot(self._context.composing)
            frame = compose(self._allowed(view, hide_names))
            if silent(frame) == self._on_show and self._message.in_place:
                return False
            if frame.picture:
                await wait_for_slot(self._context.drawing)
            png = await draw(frame)
            # A failed request may still have arrived, so nothing is known to be on show until this one succeeds.
            self._on_show, self._next_frame_at = None, self._clock.monotonic() + FRAME_SECONDS
            try:
                await self._message.show(frame, png)
            except Removed:
                self._removals += removals != inf
                if self._removals >= (removals or MAX_REMOVALS):
                    raise ChannelLost("its message keeps being removed") from None
            except FrameRefused as refused:
                self._leave_out(refused, frame)
            else:
                self._on_show = silent(frame)
                self._context.gauges.frames += 1
                return True

    def _allowed(self, view: V, hide_names: Callable[[V], V]) -> V:
        pictures = self._pictures_allowed and self._message.may_attach and not view.place.text_only
        if pictures != view.place.pictures:
            view = view.with_header(place=replace(view.place, pictures=pictures))
        return view if self._names_allowed else hide_names(view)

    def _leave_out(self, refused: FrameRefused, frame: Frame) -> None:
        if refused.by_automod and self._names_allowed:
            self._names_allowed, part = False, "names"
        elif frame.picture:
            # A missing permission may come back with a later press. Any other refusal is for good.
            self._pictures_allowed, part = not self._message.may_attach, "pictures"
        else:
            raise ChannelLost("AutoMod refuses its text") if refused.by_automod else refused
        log.warning("%s is shown without %s: %s", self.name, part, refused)


async def wait_for_slot(slots: asyncio.Semaphore) -> None:
    """Let only a few callers go on in each pass of the event loop. A press needs dozens of short passes."""
    async with slots:
        await asyncio.sleep(0)


def back_off_seconds(failures: int) -> float:
    # Jitter keeps tables that failed together from retrying together.
    return min(1 << min(failures - 1, 10), MAX_BACKOFF_SECONDS) * random.uniform(0.75, 1)
