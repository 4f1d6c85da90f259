import random
from types import SimpleNamespace

import pytest

from tests.host.downtime.host import hosted


@pytest.fixture
async def host(any_url, monkeypatch, no_logged_errors):
    monkeypatch.setattr("bot.store.database.BUSY_SECONDS", 0.001)
    monkeypatch.setattr("bot.service.matches.secrets", SimpleNamespace(token_bytes=random.Random(1).randbytes))
    async with hosted(any_url) as host:
        yield host
