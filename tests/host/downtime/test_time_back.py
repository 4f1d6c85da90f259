"""A duel's time on a disk that is all but full, and on a host that is seldom up."""

import resource
from contextlib import contextmanager
from math import inf

import pytest

from bot.match.state import Finished
from bot.service import clean_up
from bot.settings import Shards
from bot.store.database import Unavailable
from tests.harness.world import DAY, HOME
from tests.host.downtime.host import HOUR, MINUTE
from tests.host.downtime.walk import Walk


@pytest.fixture
def any_url(sqlite_url):
    return sqlite_url


@contextmanager
def room_for(size):
    """No file can grow past this many bytes."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_disk_with_room_for_the_uptime_and_not_for_a_press_counts_as_down(host, restarts):
    await host.run(MINUTE)
    full_at = host.clock.now()
    await host.database.empty_log()
    with room_for(20_000):
        with pytest.raises(Unavailable):
            await Walk(host, seed=1).challenge()
        host.services.uptime.note_failed_save()
        if restarts:
            await host.start()
        await host.run(MINUTE)
        assert host.services.uptime.up_since(HOME) == inf
    await host.run(HOUR)
    await host.run(MINUTE)
    assert await host.services.uptime.downtime(HOME, full_at) == HOUR + MINUTE


async def test_a_duel_runs_out_on_a_host_that_takes_over_a_month_to_be_up_for_its_time(host):
    await (walk := Walk(host, seed=1)).challenge()
    (wait,) = walk.waits
    for _ in range(5):
        assert (await host.services.match_repository.get(wait.match.id)).state.open
        host.machine.true_time += 10 * DAY
        await host.start()
        await clean_up.sweep(host.services, Shards(), {HOME})
        await host.run(5 * HOUR)
    assert isinstance((await host.services.match_repository.get(wait.match.id)).state, Finished)
