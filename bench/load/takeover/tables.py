"""Live tables through a takeover: their pace, their cost to the database, and whether each match is whole."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress
from statistics import mean
from time import monotonic, time

from bench.load.figures import LOAD, SECONDS, SHARE
from bench.load.hall import DEALS_AT_ONCE, PATIENCE_SECONDS, REVEAL_SECONDS, Hall, Table, steadily
from bench.load.postgres import cost_of
from bench.load.report import Figure
from bench.load.takeover.stage import CALM_SHARDS, STRUCK_SHARDS, Stage
from bench.load.window import pace, watch
from bot.rules.game import steps
from bot.rules.record import read_deal, read_outcome
from tests.harness.databases import administer
from tests.harness.loopback import Message, Unanswered
from tests.harness.venue import distinct, step_on

ROUNDS = 120
"""Enough to outlast the run, and few enough to play them all out at its end."""
ENDING_SHARE, ENDING_SECONDS = 0.1, 2
"""So many of the struck process's matches are stopped around the kill, so that it falls among results being saved."""
MATCHES = """
    SELECT channel_id, deal, outcome, (SELECT count(*) FROM results WHERE match_id = matches.id) AS results
    FROM matches
"""
TOTALS = "SELECT member_id, matches FROM standings WHERE period = 'all'"


class LiveTables:
    def __init__(self, stage: Stage, count: int) -> None:
        self._stage = stage
        self._calm = Hall(stage.discord, stage.calm, count // 2, CALM_SHARDS)
        self._struck = Hall(stage.discord, stage.struck, count - count // 2, STRUCK_SHARDS)
        self._tables = self._calm.tables + self._struck.tables
        self._shown: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._posts: dict[int, set[int]] = defaultdict(set)

    def note(self, message: Message) -> None:
        self._calm.note(message)
        self._struck.note(message)
        if message.files and not message.ephemeral:
            self._posts[message.channel.id].add(message.id)
            if step := step_on(message):
                self._shown[message.channel.id].append(step)

    async def begin(self) -> None:
        await asyncio.gather(self._calm.deal_classics(limit=ROUNDS), self._struck.deal_classics(limit=ROUNDS))

    async def quiet_figures(self, seconds: float) -> list[Figure]:
        first, second, cost = await asyncio.gather(
            watch(self._calm, seconds), watch(self._struck, seconds), cost_of(self._stage.database_url, seconds)
        )
        paces = first.paces + second.paces
        return [
            Figure(f"share of the pace at {len(paces):,} tables, before the kill", mean(paces), SHARE, least=0.9),
            Figure("share of all cores in use", first.machine_load, LOAD),
            Figure("both processes' share of a core", first.bot_load + second.bot_load, LOAD),
            *cost,
        ]

    async def through_the_kill(self, cue: float) -> list[Figure]:
        await asyncio.sleep(cue - ENDING_SECONDS / 2 - time())
        ending = self._struck.tables[:: round(1 / ENDING_SHARE)]
        async with asyncio.TaskGroup() as group:
            for number, table in enumerate(ending):
                group.create_task(stop(table, after=ENDING_SECONDS * number / len(ending)))
            killed_at = await self._stage.killed
            # Requests that were on their way must not pass for the spare's, which cannot be as quick.
            await self._struck.all_step_after(killed_at + 0.5)
            back_at = monotonic()
        await asyncio.sleep(killed_at + 4 * REVEAL_SECONDS - monotonic())
        paces = [pace(table.stepped_at, killed_at, monotonic()) for table in self._calm.tables if table.playing]
        return [
            Figure("until each of its tables has moved, with no press", back_at - killed_at, SECONDS),
            Figure("the other process's share of the pace meanwhile", mean(paces), SHARE, least=0.9),
            Figure("its slowest table's", min(paces), SHARE),
        ]

    async def finish(self) -> list[Figure]:
        await steadily(stop, self._tables, DEALS_AT_ONCE)
        stored = {row["channel_id"]: row for row in await administer(self._stage.database_url, MATCHES)}
        totals = dict(await administer(self._stage.database_url, TOTALS))
        skipping = wrong = miscounted = 0
        for table in self._tables:
            match = stored[table.channel.id]
            played = list(steps(read_deal(json.loads(match["deal"])).begin()))
            shown = distinct(self._shown[table.channel.id])
            skipping += not shown or shown != distinct((game.rounds, step.pot) for game, step in played)[: len(shown)]
            wrong += read_outcome(json.loads(match["outcome"])) != played[-1][0].outcome
            miscounted += (match["results"], totals.get(table.host.id), totals.get(table.guest.id)) != (2, 1, 1)
        return [
            Figure("tables that skipped a step or went back", skipping, most=0),
            Figure("matches that did not end as their deal plays", wrong, most=0),
            Figure("matches that did not count exactly once", miscounted, most=0),
            Figure("tables posted twice", sum(len(self._posts[t.channel.id]) > 1 for t in self._tables), most=0),
        ]


async def stop(table: Table, after: float = 0) -> None:
    """A moderator has the match played out, and asks again if no process answers."""
    await asyncio.sleep(after)
    moderator = table.channel.guild.add_member("moderator", permissions=["manage_messages"])

    def over() -> bool:
        return "Rematch" in table.channel.last_message.labels

    async with asyncio.timeout(PATIENCE_SECONDS):
        while not over():
            with suppress(Unanswered, TimeoutError):
                await moderator.slash(table.channel, "war stop")
                await table.channel.until(over, 4 * REVEAL_SECONDS)
