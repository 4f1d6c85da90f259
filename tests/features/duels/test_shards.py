"""Slow duels when two processes share one PostgreSQL."""

import asyncio
from functools import partial

import pytest

from bot.features.duels.model.duel import ROUNDS_TO_FORFEIT
from tests.harness.club import PATIENCE_SECONDS, Club
from tests.harness.databases import administer


@pytest.mark.slow
async def test_a_duel_that_another_process_ends_is_shown_and_pinged_once_by_its_own(discord, karas, postgres_url):
    discord.shard_count = 2
    shard = partial(karas, DATABASE_URL=postgres_url, SHARD_COUNT=2)
    away, home = Club(discord, shard=0), Club(discord, shard=1)
    bob_away = away.guild.add_member("bobby", id=home.bob.id)

    async with shard(SHARD_IDS=0) as first, shard(SHARD_IDS=1) as second:
        await asyncio.gather(first.ready(), second.ready())
        challenge = await home.ann.slash(home.channel, "war duel", opponent=home.bob).reply()
        await home.bob.press(challenge, "Accept").reply()
        await discord.until(lambda: "Your move" in challenge.labels, PATIENCE_SECONDS)
        for member in (home.ann, home.bob) * ROUNDS_TO_FORFEIT:
            position = await member.press(challenge, "Your move").reply()
            await member.press(position, position.labels[0])
        # As if both had left long ago, so it has no task that would notice.
        await second.kill()
        await administer(
            postgres_url, "UPDATE matches SET slow_wait = jsonb_set(slow_wait::jsonb, '{pressed_at}', '{}')"
        )
        await second.start()
        await second.ready()
        await bob_away.press(await bob_away.slash(away.channel, "war forget").reply(), "Erase my data")
        await discord.until(lambda: challenge.deleted, PATIENCE_SECONDS)

    (recap,) = home.channel.messages
    assert ("**ann** wins" in recap.text, "bob" in recap.text) == (True, False)
    assert set(recap.versions[0].pings) == {home.ann.id}
    assert len(await administer(postgres_url, "SELECT * FROM results")) == 1
    assert "ERROR" not in first.output + second.output
