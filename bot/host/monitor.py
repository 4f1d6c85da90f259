"""`/healthz` and `/metrics`. Anyone who reaches the port may read them, so they hold no name, id or secret."""

import asyncio
import errno
import logging
from collections.abc import Iterator

from aiohttp import web
from aiohttp.http import HttpProcessingError
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Metric, disable_created_metrics, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

from bot.app import Karas
from bot.clock import Clock
from bot.problem import Problem
from bot.settings import HttpAddress
from bot.store import notes
from bot.store.database import Database, Unavailable

log = logging.getLogger(__name__)
# aiohttp logs a traceback for each malformed request, which would let any port scan fill the log.
server_log = logging.getLogger("aiohttp.server")
server_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))

PROBE_TIMEOUT_SECONDS = 2
PROBE_CACHE_SECONDS = 1
"""The probe's result is cached, so that a flood of requests cannot reach the database."""
NO_DATABASE = "the database is unavailable\n"


class PortTaken(Problem):
    pass


class Monitor:
    def __init__(self, address: HttpAddress | None, database: Database, clock: Clock) -> None:
        self.bot: Karas | None = None
        self.waiting = False
        """Whether another process owns the shards."""
        self.sees_owner = True
        """While waiting, whether the database answers and confirms that other owner."""
        self._address, self._database, self._clock = address, database, clock
        self._runner: web.AppRunner | None = None
        self._probe: asyncio.Task[bool] | None = None
        self._probed_at = 0.0

    async def listen(self) -> None:
        """Does nothing without an address, or if the server is running already."""
        if self._runner or not self._address:
            return
        disable_created_metrics()  # type: ignore[no-untyped-call]
        app = web.Application()
        app.add_routes([web.get("/healthz", self._health), web.get("/metrics", self._metrics)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, *self._address).start()
        except OSError as error:
            await self.close()
            if error.errno == errno.EADDRINUSE:
                raise PortTaken(f"KARAS_HTTP names {self._address}, which is in use: choose another port") from None
            raise Problem(f"cannot listen on {self._address}: {error.strerror or error}. Check KARAS_HTTP") from None
        log.info("serving /healthz and /metrics on %s", self._address)

    async def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            await runner.cleanup()
        if self._probe:
            self._probe.cancel()

    async def _health(self, _request: web.Request) -> web.Response:
        # A rolling deploy stops the old process only once the new one is healthy.
        if self.waiting and self.sees_owner:
            return web.Response(text="waiting to take over\n")
        if self.waiting:
            return web.Response(status=503, text=NO_DATABASE)
        if not self.bot:
            return web.Response(status=503, text="starting\n")
        faults = ""
        if not await self._database_works():
            faults += NO_DATABASE
        if not self.bot.is_ready() or any(shard.is_closed() for shard in self.bot.shards.values()):
            faults += "the gateway is not connected\n"
        return web.Response(status=503 if faults else 200, text=faults or "ok\n")

    async def _database_works(self) -> bool:
        if not self._probe or (self._probe.done() and self._clock.monotonic() - self._probed_at > PROBE_CACHE_SECONDS):
            self._probe = asyncio.create_task(self._try_database())
        # A probe that hangs is left to run, since cancelling a statement waits for the same silent server.
        done, _ = await asyncio.wait([self._probe], timeout=PROBE_TIMEOUT_SECONDS)
        return any(probe.result() for probe in done)

    async def _try_database(self) -> bool:
        try:
            # Only a write that changes something fails on a full disk.
            await notes.remember(self._database, "health checked at", str(self._clock.now()))
        except Unavailable:
            return False
        finally:
            self._probed_at = self._clock.monotonic()
        return True

    async def _metrics(self, _request: web.Request) -> web.Response:
        body = generate_latest(REGISTRY) + generate_latest(self)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    def collect(self) -> Iterator[Metric]:
        """The metrics that are read from the bot at each scrape. The others are defined where they are measured."""
        yield GaugeMetricFamily("karas_waiting", "1 while another process owns the shards", self.waiting)
        if self.waiting or not (bot := self.bot):
            return
        yield GaugeMetricFamily("karas_servers", "Servers on this process's shards", len(bot.guilds))
        for name, description, kind in bot.runtime.counted:
            yield GaugeMetricFamily(f"karas_{name}", description, len(bot.runtime.running(kind)))
        yield CounterMetricFamily("karas_frames", "Frames that Discord took", bot.runtime.gauges.frames)
        yield CounterMetricFamily("karas_rate_limits", "Responses with status 429", bot.traffic.rate_limited)
