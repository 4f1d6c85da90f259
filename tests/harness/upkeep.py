"""The services on SQLite with the process's upkeep, on a clock that a test moves."""

from contextlib import asynccontextmanager

from bot.host.upkeep import TURN_SECONDS, Upkeep
from bot.store.backups import BackupFolder
from tests.harness.databases import migrated
from tests.harness.world import DAY, SetClock, World


class HostsClock(SetClock):
    confirmed = True

    def monotonic(self):
        return self.time


class Host(World):
    def restart(self):
        if not isinstance(self.clock, HostsClock):
            self.clock = HostsClock()
        super().restart()
        self.folder = BackupFolder(self.database.file)
        self.upkeep = Upkeep(self.database, self.folder, self.clock)

    async def turn(self, after=TURN_SECONDS):
        self.clock.time += after
        await self.upkeep.take_turn()

    async def days_pass(self, days):
        for _ in range(days):
            await self.turn(DAY)

    @property
    def copies(self):
        return sorted(self.folder.path.glob("*.db"))


@asynccontextmanager
async def hosted(url, before=None):
    """With `before`, that host's process is started again."""
    host = Host(await migrated(url))
    if before:
        host.clock.time, host.ids = before.clock.time, before.ids
    try:
        yield host
    finally:
        await host.database.close()
