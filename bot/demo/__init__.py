"""The real bot in SimCord, a simulated Discord with a browser preview. Nothing leaves this computer."""

import asyncio
import contextvars
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path

import discord
import simcord

from bot.app import Karas
from bot.clock import Clock
from bot.demo.preview import LiveEnv, LivePreview
from bot.settings import Settings, Shards, load_settings
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.url import database_url

SETTLE_SECONDS = 60
FRIENDS = ("Jonas", "Rūta", "Mantas", "Eglė")
WELCOME = (
    "Hi, Ona! Type `/war start` below to open a table, then press **Deal** to play a bot.\n"
    "To play me instead, choose Jonas under **Viewing as** and press **Join** before you deal.\n"
    "Choose **Tactics** in the lobby's menu to pick your card every round.\n"
    "For a cup, type `/war cup`, then press **Enter** and **Start**. With fewer than four of us, bots fill it.\n"
    "Or type `/war daily` to solve today's puzzle."
)


class DemoClock(Clock):
    """Real time. SimCord would freeze it between clicks, and make each click wait for the table's sleeps."""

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
        env = clock.env = LiveEnv(Karas(settings, database, clock), settle_timeout=SETTLE_SECONDS)
        env.backend.bot_user.name = "Karas"
        env.keep_time()
        await env.start()
        stack.push_async_callback(env.shutdown)

        guild = env.create_guild("Karas demo")
        # The preview shows one channel, so the bot must not offer a table in a thread.
        no_threads = discord.PermissionOverwrite(create_public_threads=False)
        channel = guild.create_text_channel("war", overwrites={guild.default_role: no_threads})
        manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        ona = guild.add_member(env.create_user("Ona"), roles=[manager])
        jonas, *others = (guild.add_member(env.create_user(name)) for name in FRIENDS)
        await env.settle()
        await jonas.send(channel, WELCOME)

        preview = LivePreview(env, channel, [ona, jonas, *others])
        await stack.enter_async_context(preview)
        announce(preview.url)
        await preview.wait_closed()
