"""Rate limits. Each is a settable pair: so many requests in so many seconds."""

from .errors import RateLimited


class Limits:
    def __init__(self, clock):
        self._clock = clock
        self.overall = (50, 1.0)
        self.per_channel = (5, 5.0)
        self.per_token = (5, 5.0)
        self.old_edits = (3, 20.0)
        self.follow_ups = (30, 60.0)
        self.published_edits = (3, 3000.0)
        # Discord's documentation exempts token routes from the overall limit, but one report says otherwise.
        self.tokens_are_exempt = True
        self.blocked_until = 0.0
        self._windows = {}

    def lift(self):
        """Remove every limit, for runs that measure something else."""
        self.overall = self.per_channel = self.per_token = self.old_edits = self.follow_ups = (1_000_000, 1.0)
        self._windows.clear()

    def spend_overall(self):
        if (blocked_seconds := self.blocked_until - self._clock.monotonic()) > 0:
            raise RateLimited(blocked_seconds, scope="global")
        remaining, reset_after = self._spend("overall", self.overall)
        if remaining < 0:
            raise RateLimited(reset_after, scope="global")

    def spend_route(self, bucket, owner, limit, headers):
        remaining, reset_after = self._spend((bucket, owner), limit)
        headers["X-RateLimit-Bucket"] = bucket
        headers["X-RateLimit-Limit"] = str(limit[0])
        headers["X-RateLimit-Remaining"] = str(max(remaining, 0))
        # Rounded up, so that a client which obeys the header is never early.
        headers["X-RateLimit-Reset-After"] = f"{reset_after + 0.001:.3f}"
        headers["X-RateLimit-Reset"] = f"{self._clock.now() + reset_after + 0.001:.3f}"
        if remaining < 0:
            raise RateLimited(reset_after)

    def spend_unannounced(self, name, owner, code=0):
        """For the limits that no header tells of."""
        remaining, reset_after = self._spend((name, owner), getattr(self, name))
        if remaining < 0:
            raise RateLimited(reset_after, code=code)

    def _spend(self, key, limit):
        count, seconds = limit
        now = self._clock.monotonic()
        used, ends = self._windows.get(key, (0, 0.0))
        if now >= ends:
            used, ends = 0, now + seconds
        self._windows[key] = (used + 1, ends)
        return count - used - 1, ends - now
