"""The real bot in SimCord, a simulated Discord with a browser preview. Nothing leaves this computer."""

import asyncio
import contextvars
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import discord
import simcord

from bot.app import Karas
from bot.clock import Clock
from bot.settings import Settings, Shards, load_settings
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.url import database_url

LOOK_SECONDS = 0.1


class DemoClock(Clock):
    """Real time. SimCord would freeze it between clicks, and make each click wait for the table's naps."""

    env: simcord.Env

    def monotonic(self) -> float:
        return time.perf_counter()

    async def sleep(self, seconds: float) -> None:
        rung = asyncio.Event()
        # In an empty context, the timer is not the bot's as far as SimCord can tell.
        alarm = contextvars.Context().run(asyncio.get_running_loop().call_later, seconds, rung.set)
        try:
            await self.env.external_wait(rung.wait(), reason="real time")
        finally:
            alarm.cancel()


async def run(announce: Callable[[str], None]) -> None:
    settings = Settings(reveal_seconds=load_settings().reveal_seconds, shards=Shards(1))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database = Database(database_url(f"sqlite:///{folder / 'demo.db'}"))
        stack.push_async_callback(database.close)
        await migrate(database)

        clock = DemoClock()
        env = clock.env = simcord.Env(Karas(settings, database, clock))
        await env.start()
        stack.push_async_callback(env.shutdown)

        guild = env.create_guild("Karas demo")
        channel = guild.create_text_channel("war")
        manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        you = guild.add_member(env.create_user("You"), roles=[manager])
        friend = guild.add_member(env.create_user("Friend"))
        await env.settle()
        await you.slash(channel, "war start")

        preview = await stack.enter_async_context(env.preview(channel, viewers=[you, friend], layout="channel"))
        announce(preview.url)
        await follow(env, preview)


async def follow(env: simcord.Env, preview: simcord.Preview) -> None:
    """Refresh the page when the bot has sent something, and only then: a refresh voids a click in flight."""
    seen = len(env.http_requests)
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        if (sent := len(env.http_requests)) != seen:
            # Refused while a click is being handled, and then tried again.
            with suppress(simcord.SetupError):
                await preview.refresh()
                seen = sent
