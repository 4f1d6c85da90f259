import gc
import logging

import pytest
from hypothesis import HealthCheck, settings

from bot.terminal.run import OBJECTS_BETWEEN_COLLECTIONS
from tests.harness.loopback import Discord

pytest_plugins = [
    "tests.harness.databases",
    "tests.harness.hosting",
    "tests.harness.past",
    "tests.harness.phone",
    "tests.harness.services",
    "tests.harness.sim",
]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # As in the bot: what the imports made lives for good, so no garbage collection needs to look at it.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


@pytest.fixture(autouse=True)
def no_pause_between_batches(monkeypatch):
    """Simulated time stands still while the bot works, so a table that waited out this pause would wait for ever."""
    monkeypatch.setattr("bot.service.batch.GATHER_SECONDS", 0)


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server


@pytest.fixture
def no_logged_errors(caplog):
    """The bot catches its own bugs and logs them, so the log is where a test must look."""
    expected = []
    yield expected
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not [error for error in errors if not any(text in error.getMessage() for text in expected)]
