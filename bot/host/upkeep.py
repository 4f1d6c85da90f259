"""Looking after a SQLite database: its backups, and clearing what was erased out of its files."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from math import inf

from prometheus_client import Counter, Gauge

from bot.app import build_services
from bot.bugs import report_bug
from bot.clock import Clock
from bot.core import DAY_SECONDS
from bot.problem import Problem
from bot.service.uptime import SAVE_SECONDS
from bot.store import erasure_list, uptimes
from bot.store.backup import DamagedFile
from bot.store.backups import DAILY, BackupFolder
from bot.store.database import Database, Unavailable
from bot.store.migrate import Schema, check_version, migrate, revision_of
from bot.store.rebuild import rebuild_if_due

log = logging.getLogger(__name__)

TURN_SECONDS = 15
RETRY_SECONDS = 60 * 60

FAILURES = Counter("karas_backup_failures", "Daily backups that failed, or were skipped for lack of room")
LATEST = Gauge("karas_backup_timestamp_seconds", "When the latest daily backup was made")


async def back_up_and_migrate(database: Database, clock: Clock) -> None:
    if database.file and await check_version(database) is Schema.OLD:
        try:
            path = await BackupFolder(database.file).add_before_upgrade(clock.now(), await revision_of(database) or "")
        except Problem as problem:
            raise Problem(f"the upgrade needs a backup first, so nothing was changed: {with_advice(problem)}") from None
        log.info("backed up the database before its upgrade: %s", path)
    await migrate(database)


async def repeat_missing_erasures(database: Database) -> None:
    """For a backup that was put in place by hand, and an erasure that a crash cut short."""
    if not database.file:
        return
    try:
        erasures = erasure_list.load(BackupFolder(database.file))
    except (Problem, OSError) as error:
        log.warning("cannot read the list of erasures: %s", error)
        return
    if erased := await erase_again(database, erasures):
        log.warning("the database lacked %d of the listed erasures, which are now repeated", erased)


class StoppedClock(Clock):
    def __init__(self, at: float) -> None:
        self._at = at

    def now(self) -> float:
        return self._at


async def erase_again(database: Database, erasures: erasure_list.ErasureList) -> int:
    """Repeat the erasures that a restored database lacks, and return their number. No bot may be running on it."""
    async with database.read() as connection:
        if not (missing := erasures.since(await erasure_list.latest_noted(connection))):
            return 0
        last_up = await uptimes.latest(connection)
    # The matches that this ends are dated by the copy, since the machine's date may be wrong.
    privacy = build_services(database, StoppedClock(last_up + SAVE_SECONDS) if last_up else Clock()).privacy
    for member_id in missing:
        await privacy.forget_again(member_id)
    async with database.write() as connection:
        await erasure_list.note_latest(connection, erasures.latest)
    return len(missing)


class Upkeep:
    """Runs the chores one after another in one task, since a backup's long read would block the others anyway."""

    def __init__(self, database: Database, folder: BackupFolder, clock: Clock) -> None:
        self._database, self._folder, self._clock = database, folder, clock
        self._failed_at: dict[str, float] = {}

    async def run(self) -> None:
        self._folder.discard_drafts()
        while True:
            await self._clock.sleep(TURN_SECONDS)
            await self.take_turn()

    async def take_turn(self) -> None:
        await self._attempt("rebuilding the database", partial(rebuild_if_due, self._database))
        # Erased names must leave the files within a minute. Other users of the database report an outage.
        with suppress(Unavailable):
            await self._database.empty_log()
        await self._attempt("the daily backup", self._back_up)
        await self._attempt("deleting old backups", self._expire)

    async def _attempt(self, name: str, chore: Callable[[float], Awaitable[None]]) -> None:
        if not self._clock.confirmed or self._clock.monotonic() - self._failed_at.get(name, -inf) < RETRY_SECONDS:
            return
        try:
            await chore(self._clock.now())
            return
        except (Problem, Unavailable, OSError) as error:
            log.warning("%s failed, and will be tried again: %s", name, with_advice(error))
        except Exception as error:
            report_bug(name, error)
        self._failed_at[name] = self._clock.monotonic()

    async def _back_up(self, now: float) -> None:
        dates = [each.made_at for each in self._folder.backups() if each.reason == DAILY and each.made_at <= now]
        LATEST.set(latest := max(dates, default=0))
        if now - latest < DAY_SECONDS:
            return
        try:
            path = await self._folder.add(now, DAILY)
        except Problem as problem:
            FAILURES.inc()
            self._folder.note_failure(str(problem))
            raise
        self._folder.note_failure(None)
        LATEST.set(now)
        log.info("backed up the database: %s", path)

    async def _expire(self, now: float) -> None:
        await self._folder.expire(now)
        self._folder.date_undated(now)
        await erasure_list.expire(self._database, self._folder)


def with_advice(error: Exception) -> str:
    return f"{error}. Run karas doctor" if isinstance(error, DamagedFile) else str(error)
