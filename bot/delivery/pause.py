"""Stopping every request while Discord has banned this address. Each one sent meanwhile could earn the next ban."""

import logging

import aiohttp

from bot.clock import Clock

log = logging.getLogger(__name__)

PROBE_SECONDS = 31


class Paused(aiohttp.ClientError):
    """The request was not sent."""


class Pause:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._probe_at: float | None = None
        self._probing = False

    def begin(self, seconds: float) -> None:
        self._probing = False
        if self._probe_at is None:
            self._probe_at = self._clock.monotonic() + min(seconds, PROBE_SECONDS)
            log.warning(
                "Discord is refusing all requests from this bot or its address, for %d s;"
                " everything pauses, and one request is tried every %d s",
                seconds,
                PROBE_SECONDS,
            )

    def admit(self) -> None:
        """Raises `Paused`, unless this request may go. Now and then one may, to see whether the ban is over."""
        if self._probe_at is None:
            return
        now = self._clock.monotonic()
        if now < self._probe_at:
            raise Paused
        self._probe_at, self._probing = now + PROBE_SECONDS, True

    def note_answer(self) -> None:
        # An answer to a request from before the ban proves nothing.
        if self._probing:
            self._probe_at, self._probing = None, False
            log.warning("Discord takes requests again; the pause is over")
