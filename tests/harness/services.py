"""A `World` on each kind of database, with seeded deals."""

import random
from types import SimpleNamespace

import pytest

from tests.harness.world import World


@pytest.fixture
def chance(monkeypatch):
    """The seeded source of every deal's secret."""
    source = random.Random(1)
    monkeypatch.setattr("bot.service.matches.secrets", SimpleNamespace(token_bytes=source.randbytes))
    monkeypatch.setattr("bot.service.match_repository.luck", source.random)
    return source


@pytest.fixture
def world(database, chance):
    return World(database)
