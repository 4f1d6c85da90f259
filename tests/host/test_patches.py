"""The private parts of discord.py and aiohttp that `bot.host.patches` uses still do what it relies on."""

import asyncio

import aiohttp
import pytest
from discord import AutoShardedClient, Intents
from discord.gateway import DiscordWebSocket
from discord.http import Ratelimit, Route

from bot.host import patches


@pytest.fixture
async def client(discord, monkeypatch):
    """A plain client, logged in to the loopback. Whatever is patched is put back afterwards."""
    for owner, name in (
        (Route, "BASE"),
        (Ratelimit, "update"),
        (DiscordWebSocket, "DEFAULT_GATEWAY"),
        (aiohttp.client, "DEFAULT_TIMEOUT"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    patches.set_api_url(discord.api_url)
    patches.set_gateway_url(discord.gateway_url)
    patches.set_request_timeout(2)
    assert Route("GET", "/").url.startswith(discord.api_url)
    async with AutoShardedClient(intents=Intents(guilds=True), shard_count=1) as made:
        await made.login(discord.token)
        yield made


async def test_a_request_that_hangs_times_out(discord, client):
    discord.faults.hang("GET", "/gateway/bot", seconds=30)
    with pytest.raises(TimeoutError):
        await patches.fetch_gateway(client)


async def test_the_gateway_and_the_permissions_are_read(discord, client):
    guild = discord.add_guild("club")
    url, shards, log_ins = await patches.fetch_gateway(client)
    assert (url, shards, log_ins.total) == (discord.gateway_url, 1, 1000)
    [(guild_id, name, permissions)] = await patches.fetch_guilds(client)
    assert (guild_id, name, permissions.value) == (guild.id, "club", guild.permissions)


async def test_a_shard_uses_the_chosen_gateway_and_its_pauses_are_capped(discord, client):
    connecting = asyncio.create_task(client.connect())
    shard = await discord.until(lambda: discord.gateway.identifies and client.shards.get(0))
    patches.cap_reconnect_pause(shard, 2)
    assert max(shard._parent._backoff.delay() for _ in range(50)) <= 4
    await client.close()
    await connecting


async def test_an_empty_bucket_is_not_waited_for_to_its_end(discord, client):
    patches.cap_bucket_waits(0.1)
    discord.limits.per_channel = (1, 3600.0)
    async with asyncio.timeout(60):
        message = await client.get_partial_messageable(discord.add_guild().add_channel().id).send("hello")
    assert message.content == "hello"
