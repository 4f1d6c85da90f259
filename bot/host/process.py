"""The life of the process: own the database, migrate, log in, run, and stop when told."""

import asyncio
import json
import logging
import os
import signal
import threading
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from bot.app import Karas
from bot.clock import Clock
from bot.delivery import traffic
from bot.host import disks, patches, timekeeping
from bot.host.connection import RejectedToken, as_problems, connect_shard, prepare, proxy_warning
from bot.host.monitor import Monitor, PortTaken
from bot.host.timekeeping import DiscordClock
from bot.host.upkeep import Upkeep, back_up_and_migrate, repeat_missing_erasures
from bot.host.version import VERSION
from bot.problem import Problem
from bot.settings import Settings
from bot.store import notes
from bot.store.backups import BackupFolder
from bot.store.database import Database, Unavailable, outage_as_problem
from bot.store.migrate import Schema, check_version
from bot.store.ownership import Ownership, ownership
from bot.store.preflight import check_connection
from bot.store.url import database_url, ignored_options
from bot.ui.invites import invite_url

log = logging.getLogger(__name__)

OWNERSHIP_SECONDS = 1
GOODBYE_SECONDS = 2
EXIT_SECONDS = 4.5
REJECTIONS_AT_ONCE = 3
REJECTION_PAUSE_SECONDS = 5 * 60
SPARE_LOG_INS = 10
MAX_RECONNECT_DOUBLINGS = 5


async def run(settings: Settings) -> None:
    await first_of(host(settings, DiscordClock(Clock())), signalled())


async def signalled() -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    # Not `loop.add_signal_handler`, which Windows lacks.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    await stop.wait()
    log.info("stopping")
    # Everything is saved before it is shown, so a connection that will not close is safe to abandon.
    last_resort = threading.Timer(EXIT_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


async def host(settings: Settings, clock: DiscordClock) -> None:
    database = Database(database_url(settings.database_url))
    disks.check_may_create(database.file, allow_data_loss=settings.allow_data_loss)
    owner = ownership(database, settings.shards)
    monitor = Monitor(settings.http, database, clock)
    try:
        with outage_as_problem(database.url):
            await check_connection(database.url)
            announce(settings, database, await check_version(database))
            if not await owner.hold():
                # On the same machine the owner has the port too, until it stops.
                with suppress(PortTaken):
                    await monitor.listen()
                await take_over(owner, database, monitor, clock)
            await monitor.listen()
            while True:
                await back_up_and_migrate(database, clock)
                await repeat_missing_erasures(database)
                upkeep = [Upkeep(database, BackupFolder(database.file), clock).run()] if database.file else []
                await first_of(serve(settings, database, monitor, clock), until_displaced(owner, clock), *upkeep)
                await take_over(owner, database, monitor, clock)
    except RejectedToken as rejection:
        # A new process with a valid token may be waiting for the port and the lock.
        await monitor.close()
        await owner.release()
        with suppress(Unavailable):
            await pause_if_restarted_in_a_loop(rejection, database, clock)
        raise
    finally:
        await monitor.close()
        await database.close()
        await owner.release()


def announce(settings: Settings, database: Database, schema: Schema) -> None:
    if schema is Schema.MISSING:
        log.info(
            "Karas %s creates a new, empty database: %s. If you expected your data, check DATABASE_URL",
            VERSION,
            database.name,
        )
        if database.file and (backups := BackupFolder(database.file).backups()):
            log.warning(
                "an earlier database has backups. To go on from one, stop Karas: karas restore %s", backups[-1].path
            )
    else:
        log.info("Karas %s uses the database %s", VERSION, database.name)
    if ignored := ignored_options(settings.database_url):
        log.info("ignoring options of DATABASE_URL that are for other programs: %s", ", ".join(ignored))
    if risk := disks.risk_to(database.file):
        log.log(logging.CRITICAL if risk.certain and not settings.allow_data_loss else logging.WARNING, "%s", risk.text)
    if warning := proxy_warning(settings.proxies):
        log.warning("%s", warning)


async def take_over(owner: Ownership, database: Database, monitor: Monitor, clock: Clock) -> None:
    monitor.waiting = True
    log.warning("another Karas process owns these shards on %s; waiting for it to stop", database.name)
    while not (held := await try_to_hold(owner)):
        monitor.sees_owner = held is False
        await clock.sleep(OWNERSHIP_SECONDS)
    monitor.waiting = False
    log.info("the other process has gone; taking over")


async def until_displaced(owner: Ownership, clock: Clock) -> None:
    """Returns when another process takes over, which a waiting one can do when the database restarts."""
    held: bool | None = True
    while held is not False:
        await clock.sleep(OWNERSHIP_SECONDS)
        before, held = held, await try_to_hold(owner)
        if held and not before:
            log.info("the database is back, and this process owns its shards again")
        elif held is None and before:
            log.warning("lost the database; tables wait until it is back")


async def try_to_hold(owner: Ownership) -> bool | None:
    """None while the database is unavailable."""
    try:
        return await owner.hold()
    except Unavailable:
        return None


async def serve(settings: Settings, database: Database, monitor: Monitor, clock: DiscordClock) -> None:
    bot = monitor.bot = Karas(settings, database, clock, prepare(settings))
    timekeeping.read_dates(bot.traffic.trace, clock)
    patches.replace_first_connection(bot, partial(connect_shard, bot, clock))
    patches.notice_servers_lost_between_sessions(bot)

    @bot.listen()
    async def on_shard_disconnect(shard_id: int) -> None:
        if shard := bot.get_shard(shard_id):
            patches.cap_reconnect_pause(shard, MAX_RECONNECT_DOUBLINGS)

    try:
        with as_problems():
            await log_in(bot, settings.token, clock)
            bot.services.tasks.start(timekeeping.keep_confirmed(bot, clock), "the clock")
            bot.services.tasks.start(bot.services.uptime.watch(), "the watch for stalls")
            log.info("invite the bot to a server: %s", invite_url(bot.application_id or 0))
            await choose_gateway(bot, settings, clock)
            # discord.py can miss a cancel as it reconnects, so `stop_work` cancels this task repeatedly.
            await asyncio.shield(bot.services.tasks.start(bot.connect(), "gateway"))
        raise Problem("Discord ended the connection")
    finally:
        await bot.stop_work()
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS):
                await bot.close()


async def log_in(bot: Karas, token: str, clock: Clock) -> None:
    try:
        await bot.login(token)
    except traffic.Banned:
        # A supervisor starts the process again at once, and each start is one more request.
        await clock.sleep(traffic.PROBE_SECONDS)
        raise


async def choose_gateway(bot: Karas, settings: Settings, clock: Clock) -> None:
    """Choose the gateway and the shard count, and wait if log-ins are running out."""
    url, recommended, log_ins = await patches.fetch_gateway(bot)
    patches.set_gateway_url(settings.gateway_url or url)
    bot.shard_count = settings.shards.count or recommended
    # Discord resets the token of a bot that uses them all, so the second half is spread over the day.
    if log_ins.remaining < log_ins.total / 2:
        part = min(1, bot.shard_count / max(1, log_ins.remaining - SPARE_LOG_INS))
        seconds = part * log_ins.reset_after / 1000
        log.warning("only %d log-ins are left today; waiting %d s before this one", log_ins.remaining, seconds)
        await clock.sleep(seconds)


async def pause_if_restarted_in_a_loop(rejection: RejectedToken, database: Database, clock: Clock) -> None:
    """Exit slowly after several rejections in a row. A start with a valid token is never delayed."""
    now, topic = clock.now(), "rejected tokens"
    earlier = json.loads(await notes.recall(database, topic) or "[]")
    recent = [at for at in earlier if now - at < 2 * REJECTIONS_AT_ONCE * REJECTION_PAUSE_SECONDS]
    await notes.remember(database, topic, json.dumps([*recent, now]))
    if len(recent) >= REJECTIONS_AT_ONCE:
        log.error(
            "%s. This keeps happening, so the process waits %d s before it exits",
            rejection,
            REJECTION_PAUSE_SECONDS,
        )
        await clock.sleep(REJECTION_PAUSE_SECONDS)


async def first_of(*work: Coroutine[Any, Any, None]) -> None:
    """Run these until one ends. Then cancel the others, and wait for them to tidy up."""
    tasks = [asyncio.create_task(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()
