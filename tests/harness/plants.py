"""Faults, and shorter waits, to plant in the real process: `running(folder, plant)` runs it with one.

`patch.object` fails on a name that is gone, so a renamed target cannot leave a plant without effect.
"""

import asyncio
import itertools
import os
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import sqlalchemy
from discord import AutoShardedClient
from discord.backoff import ExponentialBackoff

from bot.clock import Clock
from bot.delivery import routes, traffic
from bot.host import connection, process
from bot.live import context, plan
from bot.match import play, setup, state, story
from bot.match.refusal import MatchReason
from bot.rules import game
from cogs.common import dispatch
from tests.harness.loopback.clock import FAST


def put(owner, name, value):
    patch.object(owner, name, value).start()


def short_time_out():
    put(connection, "REQUEST_SECONDS", 3)


def no_last_resort():
    put(process, "EXIT_SECONDS", 3600)


def gateway_misses_a_cancel():
    """As when a reconnection fails in that same instant: `asyncio.wait_for` of Python 3.11 then raises only that."""
    no_last_resort()
    connect = AutoShardedClient.connect

    async def connect_and_go_on(client):
        with suppress(asyncio.CancelledError):
            await connect(client)
        await asyncio.Event().wait()

    put(AutoShardedClient, "connect", connect_and_go_on)


def tokens_expire_at_once():
    put(routes, "TOKEN_SECONDS", 0)


def tokens_last_three_seconds():
    put(routes, "TOKEN_SECONDS", plan.PAUSE_MARGIN_SECONDS + 3)


def frequent_probes():
    put(traffic, "PROBE_SECONDS", 3 * FAST)


def clock_forty_days_ahead():
    now = Clock().now
    put(Clock, "now", lambda self: now() + 40 * 24 * 60 * 60)


def loops_go_unnoticed():
    """A looping game of format 1 then never ends, however fast the machine is."""
    put(game, "position", lambda _: object())


def little_patience():
    setup.FLIP_SECONDS["manual"] = 1.5
    put(state, "IDLE_SECONDS", 5 * FAST)


def printed_pauses():
    """The gateway's also pass ten times as fast as the clock says."""
    sleep, delay = Clock.sleep, ExponentialBackoff.delay

    async def printed_sleep(self, seconds):
        if asyncio.current_task().get_name().startswith("match"):
            print(f"a table sleeps {seconds}")
        await sleep(self, seconds)

    def fast_delay(self):
        seconds = delay(self)
        print(f"the gateway waits {seconds}")
        return seconds / 10

    put(Clock, "sleep", printed_sleep)
    put(ExponentialBackoff, "delay", fast_delay)


def database_handicaps():
    """File modes do not bind root, so SQLite itself is told to refuse, while a file of that name exists."""

    @sqlalchemy.event.listens_for(sqlalchemy.Engine, "begin")
    def handicap(connection):
        cursor = connection.connection.dbapi_connection.cursor()
        cursor.execute(f"PRAGMA query_only = {Path('read-only').exists()}")
        cursor.execute(f"PRAGMA max_page_count = {1 if Path('full').exists() else 2**30}")
        cursor.close()


def break_when(owner, name, strikes):
    """Make a function fail for some first arguments. The error quotes tokens, as aiohttp's do."""
    function = getattr(owner, name)

    def faulty(first, *rest, **named):
        if strikes(first):
            raise RuntimeError(f"planted; Bot {os.environ['DISCORD_TOKEN']} at /api/v10/webhooks/1/s3cr3t/messages")
        return function(first, *rest, **named)

    put(owner, name, faulty)


def bugs():
    """Those in a table's own task are confined to the tables with one `limit`."""
    break_when(play, "step", lambda match: match.setup.rules.limit == 11)
    break_when(context, "match_frame", lambda match: match.setup.rules.limit == 12)
    break_when(dispatch, "refusal_frame", lambda refusal: refusal.reason is MatchReason.SPECTATOR)
    break_when(play, "vote_to_skip", lambda match: True)


def a_bug_every_other_time():
    calls = itertools.count()
    break_when(play, "step", lambda match: next(calls) % 2 == 0)


def counted_replays():
    begin = story.begin

    def announced(deal):
        print("a replay begins")
        return begin(deal)

    put(story, "begin", announced)
