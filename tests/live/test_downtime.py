"""What a restart, or a shard that is lost, does to the waits."""

from dataclasses import replace

import pytest

from bot.settings import Shards
from tests.harness import sim as simulation
from tests.harness.sim import labels

MINUTE, HOUR = 60, 60 * 60


async def test_a_lobbys_ten_minutes_go_on_through_restarts(sim):
    await sim.slash(sim.ann, "start")
    for _ in range(2):
        await sim.wait(4 * MINUTE)
        await sim.restart()
    await sim.wait(2 * MINUTE - 5)
    assert "Deal" in labels(sim.table())
    await sim.wait(6)
    assert "Nobody dealt for 10 min." in sim.text


@pytest.mark.slow
@pytest.mark.parametrize("down", [9.5 * MINUTE, 5 * HOUR])
@pytest.mark.parametrize("pressed", [False, True])
async def test_a_lobby_has_a_minutes_grace_after_a_start(sim, down, pressed):
    await sim.slash(sim.ann, "start")
    await sim.restart(after=down)
    await sim.wait(55)
    assert "Deal" in labels(sim.table())
    if pressed:
        await sim.press(sim.bob, "Join")
    await sim.wait(10)
    assert ("Deal" in labels(sim.table())) == pressed


@pytest.fixture
def two_shards(monkeypatch):
    monkeypatch.setattr(simulation, "SETTINGS", replace(simulation.SETTINGS, shards=Shards(2)))


async def drop(sim, shard):
    await sim.env.bot.get_shard(shard).disconnect()
    await sim.wait(1)


async def resume(sim, shard):
    """SimCord can only identify anew, so this does what the library does after a resume."""
    sim.env.bot.get_shard(shard)._parent.ws.open = True
    with sim.env._bot_scope():
        sim.env.bot.dispatch("shard_resumed", shard)
    await sim.wait(1)


async def rounds(sim):
    (match,) = await sim.open_matches()
    return match.story.game.rounds


async def test_a_round_of_tactics_waits_for_its_own_shard_alone_and_not_for_ever(two_shards, sim):
    own = (sim.guild.id >> 22) % 2
    await sim.dealt(sim.ann, sim.bob, preset="tactics", face_down=0)
    await drop(sim, own)
    await drop(sim, 1 - own)
    await resume(sim, 1 - own)
    await sim.wait(60)
    assert await rounds(sim) == 0

    await drop(sim, 1 - own)
    await resume(sim, own)
    await sim.wait(13)
    assert await rounds(sim) == 0
    await sim.wait(4)
    assert await rounds(sim) == 1

    await drop(sim, own)
    await sim.wait(5 * MINUTE)
    assert await rounds(sim) == 1
    await sim.wait(20)
    assert await rounds(sim) > 1
