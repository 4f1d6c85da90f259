"""Hooks on every request to Discord's API, including discord.py's: rate limits, bans and metrics."""

import logging

import aiohttp
import discord
import msgspec
import yarl
from prometheus_client import Counter, Histogram

from bot.clock import Clock
from bot.delivery.throttle import Throttle

log = logging.getLogger(__name__)

PROBE_SECONDS = 31
SHORT_WAIT_SECONDS = 10  # A request sleeps through a rate limit this short. A longer one raises `discord.RateLimited`.
FOLLOW_UP_WAIT_SECONDS = 60  # A follow-up has a task of its own, so its wait blocks nothing else.

RESPONSES = Counter("karas_discord_responses", "Responses of Discord's API", ["status"])
ANSWER_SECONDS = Histogram(
    "karas_answer_seconds",
    "From a command or a press until Discord had its first answer",
    buckets=(0.1, 0.25, 0.5, 1, 2, 3),
)


class RateLimitBody(msgspec.Struct):
    """The body of an ordinary 429."""

    retry_after: float
    is_global: bool = msgspec.field(default=False, name="global")


class Banned(aiohttp.ClientError):
    """Discord has banned this IP address for now, so the request had no effect."""


class Ban:
    """A circuit breaker for when Discord bans this IP address. Requests during a ban could earn the next ban."""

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

    def check(self) -> None:
        """Raises `Banned` during a ban, except for one probe every `PROBE_SECONDS` to see whether the ban is over."""
        if self._probe_at is None:
            return
        now = self._clock.monotonic()
        if now < self._probe_at:
            raise Banned
        self._probe_at, self._probing = now + PROBE_SECONDS, True

    def note_response(self) -> None:
        # Only a probe ends the ban. Any other response is to a request that was sent before the ban.
        if self._probing:
            self._probe_at, self._probing = None, False
            log.warning("Discord takes requests again; the pause is over")


class Traffic:
    def __init__(self, clock: Clock) -> None:
        self.ban = Ban(clock)
        self.throttle = Throttle(clock)
        self.rate_limited = 0
        """The 429s since the process started."""
        self.ambiguous_failures = 0
        """The 5xx responses whose request may still have taken effect. discord.py hides some by retrying."""
        self._clock = clock
        self.trace = aiohttp.TraceConfig()
        """Hooks for discord.py's session. They raise on a long rate limit, or discord.py would sleep for hours."""
        self.trace.on_request_start.append(self._before)
        self.trace.on_request_end.append(self._after)

    async def _before(self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams) -> None:
        if not opens_gateway(request.url):
            self.ban.check()
        if answers_interaction(request.method, request.url):
            self.throttle.spend()

    async def _after(self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
        try:
            if not opens_gateway(request.url):
                await self.check(request.response)
        except BaseException:
            request.response.close()
            raise

    async def check(self, response: aiohttp.ClientResponse) -> float | None:
        """Record a response. Returns the wait that a 429 asks for, or raises if that wait is long."""
        RESPONSES.labels(response.status).inc()
        self.ambiguous_failures += may_have_succeeded(response.status)
        if response.status == 429:
            return await self._check_429(response)
        self.ban.note_response()
        self.throttle.note_accepted()
        if created_at := interaction_time(response.url):
            ANSWER_SECONDS.observe(max(0, self._clock.now() - created_at))
        return None

    async def _check_429(self, response: aiohttp.ClientResponse) -> float:
        self.rate_limited += 1
        limited = await read_rate_limit(response)
        if not limited or (limited.is_global and limited.retry_after > SHORT_WAIT_SECONDS):
            header = response.headers.get("Retry-After", "")
            self.ban.begin(int(header) if header.isdecimal() else PROBE_SECONDS)
            raise Banned
        self.ban.note_response()
        if limited.is_global and uses_token(response.url):
            self.throttle.note_refused(limited.retry_after)
        longest = FOLLOW_UP_WAIT_SECONDS if answers_interaction(response.method, response.url) else SHORT_WAIT_SECONDS
        if limited.retry_after > longest:
            raise discord.RateLimited(limited.retry_after)
        return limited.retry_after


async def read_rate_limit(response: aiohttp.ClientResponse) -> RateLimitBody | None:
    """None for a ban. A ban's 429 comes from the proxy in front of Discord, without `Via` or with another body."""
    try:
        return msgspec.json.decode(await response.read(), type=RateLimitBody) if "Via" in response.headers else None
    except msgspec.DecodeError:
        return None


def may_have_succeeded(status: int) -> bool:
    return status >= 500 and status != 503


def opens_gateway(url: yarl.URL) -> bool:
    return url.scheme in ("ws", "wss")


def uses_token(url: yarl.URL) -> bool:
    return "webhooks" in url.parts or "interactions" in url.parts


def interaction_time(url: yarl.URL) -> float | None:
    """For the URL of an interaction's first answer, when the interaction was created. Its id holds the time."""
    if url.name != "callback":
        return None
    *_, interaction_id, _token, _callback = url.parts
    return discord.utils.snowflake_time(int(interaction_id)).timestamp()


def answers_interaction(method: str, url: yarl.URL) -> bool:
    return method == "POST" and uses_token(url)
