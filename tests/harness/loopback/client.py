"""A plain discord.py client in the test's own process, for testing the loopback itself."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

import yarl
from discord import AutoShardedClient, Intents, app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route


@asynccontextmanager
async def plain_client(discord, *commands):
    """Connected on two shards, with its commands registered."""
    discord.shard_count = 2
    client = AutoShardedClient(intents=Intents(guilds=True), guild_ready_timeout=0.01)
    client.before_identify_hook = lambda shard_id, initial: asyncio.sleep(0)
    tree = app_commands.CommandTree(client)
    for command in commands:
        tree.add_command(command)
    with (
        patch.object(Route, "BASE", discord.api_url),
        patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway_url)),
    ):
        async with client:
            await client.login(discord.token)
            await tree.sync()
            running = asyncio.create_task(client.connect())
            await asyncio.wait_for(client.wait_until_ready(), 10)
            yield client
        await running


async def received(client, sent):
    """The client's side of an interaction that has just been sent, for the test to answer."""
    return await client.wait_for("interaction", check=lambda interaction: interaction.id == sent.id, timeout=10)
