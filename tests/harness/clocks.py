"""A clock that only sleeping moves."""

from bot.clock import Clock


class HastyClock(Clock):
    seconds = 0

    def monotonic(self):
        return self.seconds

    async def sleep(self, seconds):
        # A little more, or rounding could leave a sleeper just short of its time for ever.
        self.seconds += seconds + 1e-9
