"""Two processes on one PostgreSQL, each with its own shards. One is killed, and a spare takes over."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from math import ceil
from tempfile import TemporaryDirectory
from time import monotonic, time

from bench.load.figures import SECONDS
from bench.load.hall import LATENCY_SECONDS, PATIENCE_SECONDS
from bench.load.postgres import postgres_server
from bench.load.report import Figure
from bench.load.takeover.daily_posts import DailyPosts
from bench.load.takeover.duels import Duels
from bench.load.takeover.stage import CALM_SHARDS, SHARD_COUNT, STRUCK_SHARDS, Activity, Stage
from bench.load.takeover.tables import LiveTables
from tests.harness.databases import new_database
from tests.harness.loopback import BotProcess, Discord, Message

NOTICE_SECONDS = 12


async def takeover(tables: int, seconds: float) -> list[Figure]:
    async with AsyncExitStack() as stack:
        url = await stack.enter_async_context(new_database(await postgres_server()))
        folder = stack.enter_context(TemporaryDirectory())
        discord = Discord(shard_count=SHARD_COUNT, latency_seconds=LATENCY_SECONDS, history=False)
        await stack.enter_async_context(discord)

        def process(shards: Sequence[int]) -> BotProcess:
            ids = ",".join(map(str, shards))
            return BotProcess(discord, folder, DATABASE_URL=url, SHARD_COUNT=SHARD_COUNT, SHARD_IDS=ids)

        stage = Stage(discord, url, process(CALM_SHARDS), process(STRUCK_SHARDS), process(STRUCK_SHARDS))
        live = LiveTables(stage, tables)
        activities: list[Activity] = [DailyPosts(stage, tables // 5), Duels(stage, max(8, tables // 25)), live]

        def note(message: Message) -> None:
            for each in activities:
                each.note(message)

        discord.on_write = note
        for bot in (stage.calm, stage.struck):
            await stack.enter_async_context(bot)
        await asyncio.gather(*(bot.logged("ready: ", PATIENCE_SECONDS) for bot in (stage.calm, stage.struck)))
        await stack.enter_async_context(stage.spare)
        await stage.spare.logged("waiting for it to stop", PATIENCE_SECONDS)

        for each in activities:
            await each.begin()
        figures = await live.quiet_figures(seconds)
        # A daily post can be due only at a whole minute.
        cue = 60 * ceil((time() + NOTICE_SECONDS) / 60)
        for part in await asyncio.gather(strike(stage), *(each.through_the_kill(cue) for each in activities)):
            figures += part
        # The posts are counted last, so that a doubled one has had time to come.
        for each in reversed(activities):
            figures += await each.finish()
        errors = sum(bot.output.count(" ERROR ") for bot in (stage.calm, stage.struck, stage.spare))
        return [*figures, Figure("429s", discord.rate_limited, most=0), Figure("errors in the logs", errors, most=0)]


async def strike(stage: Stage) -> list[Figure]:
    await asyncio.wait_for(stage.posting.wait(), PATIENCE_SECONDS)
    await stage.struck.kill()
    stage.killed.set_result(killed_at := monotonic())
    await stage.spare.logged("taking over", PATIENCE_SECONDS)
    owned_at = monotonic()
    await stage.spare.logged("ready: ", PATIENCE_SECONDS)
    return [
        Figure("from the kill until the spare owns the shards", owned_at - killed_at, SECONDS),
        Figure("until it hears presses on all of them", monotonic() - killed_at, SECONDS),
    ]
