"""The real bot in SimCord, a simulated Discord with a browser preview. Nothing leaves this computer."""

import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import discord
import simcord

from bot.app import Karas
from bot.demo.clock import DemoClock
from bot.demo.days import Days
from bot.demo.env import LiveEnv
from bot.demo.preview import LivePreview
from bot.settings import Settings, Shards, load_settings
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.url import database_url

SETTLE_SECONDS = 60
FRIENDS = ("Jonas", "Rūta", "Mantas", "Eglė")
WELCOME = (
    "Hi, Ona! Type `/war help` below to see what there is to play.\n"
    "To play as one of us, choose a name under **Viewing as**. You are the only manager.\n"
    "**Next day** lets 24 hours pass, for a league, a puzzle streak or a slow duel."
)


class Demo(NamedTuple):
    env: LiveEnv
    channel: simcord.ChannelHandle
    members: list[simcord.MemberActor]
    """The first is the manager."""
    days: Days


@asynccontextmanager
async def demo_server(reveal_seconds: float) -> AsyncIterator[Demo]:
    """The bot, on a temporary database, in a server with one channel and five members."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database = Database(database_url(f"sqlite:///{folder / 'demo.db'}"))
        stack.push_async_callback(database.close)
        await migrate(database)

        clock = DemoClock()
        bot = Karas(Settings(reveal_seconds=reveal_seconds, shards=Shards(1)), database, clock)
        env = clock.env = LiveEnv(bot, clock, settle_timeout=SETTLE_SECONDS)
        env.backend.bot_user.name = "Karas"
        env.keep_time()
        await env.start()
        stack.push_async_callback(env.shutdown)

        guild = env.create_guild("Karas demo")
        # The preview shows one channel, so the bot must not offer a table in a thread.
        no_threads = discord.PermissionOverwrite(create_public_threads=False)
        channel = guild.create_text_channel("war", overwrites={guild.default_role: no_threads})
        manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        # For the option `role` of a schedule.
        players = guild.create_role("Players", permissions=discord.Permissions.none(), mentionable=True)
        ona = guild.add_member(env.create_user("Ona"), roles=[manager, players])
        jonas, *others = (guild.add_member(env.create_user(name), roles=[players]) for name in FRIENDS)
        await env.settle()
        await jonas.send(channel, WELCOME)

        yield Demo(env, channel, [ona, jonas, *others], Days(env, clock, bot.services))


async def run(announce: Callable[[str], None]) -> None:
    async with demo_server(load_settings().reveal_seconds) as demo, LivePreview(*demo) as preview:
        announce(preview.url)
        await preview.wait_closed()
