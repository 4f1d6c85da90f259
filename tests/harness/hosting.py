"""Fixtures for the real process as a host runs it."""

import socket

import pytest

from tests.harness.loopback.clock import FAST
from tests.harness.loopback.forking import ForkedBot
from tests.harness.proxy import Proxy


@pytest.fixture
def karas(discord, tmp_path):
    """Makes a quick bot in the test's folder: `karas()`, `karas("doctor")`, `karas(SHARD_COUNT=2)`."""
    discord.clock.speed = FAST

    def make(*args, **settings):
        return ForkedBot(discord, tmp_path, args=args, **{"KARAS_REVEAL_SECONDS": 1} | settings)

    return make


@pytest.fixture
async def proxy(postgres_url):
    async with Proxy(postgres_url) as running:
        yield running


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@pytest.fixture
def closed_port():
    """Bound, so that nothing else can take it, but not listening."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]
