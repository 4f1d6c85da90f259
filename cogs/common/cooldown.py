"""A limit on how often one member may do something."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from bot.clock import Clock
from bot.core import Caller
from bot.refusal import Refusal
from bot.ui.refusals.calls import CallRefusal, TooOften


class Cooldown:
    """So many uses in a window that opens with the first. Only open windows are kept in memory."""

    def __init__(self, clock: Clock, uses: int, seconds: float) -> None:
        self._clock = clock
        self._uses = uses
        self._seconds = seconds
        self._windows: OrderedDict[tuple[int, int], tuple[float, int]] = OrderedDict()

    def use(self, caller: Caller) -> None:
        now, key = self._clock.monotonic(), (caller.guild_id, caller.member.id)
        while self._windows and next(iter(self._windows.values()))[0] <= now:
            self._windows.popitem(last=False)
        closes_at, used = self._windows.get(key, (now + self._seconds, 0))
        if used >= self._uses:
            raise CallRefusal(TooOften(closes_at - now))
        self._windows[key] = closes_at, used + 1

    @contextmanager
    def attempt(self, caller: Caller) -> Iterator[None]:
        """Count a use, and refund it on a refusal. Counting first stops concurrent calls from slipping through."""
        self.use(caller)
        try:
            yield
        except Refusal:
            if window := self._windows.get(key := (caller.guild_id, caller.member.id)):
                self._windows[key] = window[0], window[1] - 1
            raise
