"""The process is killed, or asked to stop."""

import asyncio
from contextlib import nullcontext

import pytest

from tests.harness import plants
from tests.harness.venue import running
from tests.host.faults.killing import play_through_kills


async def test_matches_are_whole_after_kills_at_random_moments(tmp_path):
    async with running(tmp_path) as venue:
        steps = await play_through_kills(venue, kills=3, tables=4, seed=5)
        assert len(steps) >= 4


async def test_a_frame_that_a_kill_kept_from_the_screen_is_sent_after_it(tmp_path):
    async with running(tmp_path) as venue:

        async def stalled(marked):
            table = await venue.dealt(limit=2)
            await venue.until(lambda: marked(table.frames[-1]))
            fault = venue.discord.faults.hang("PATCH", f"/webhooks/*/{table.token}/*")
            await venue.until(lambda: fault.hits)
            return table

        mid_match, ended = await asyncio.gather(
            stalled(lambda frame: True), stalled(lambda frame: "Flip" not in frame.labels)
        )
        await venue.restart()
        await asyncio.gather(mid_match.plays_to_its_end(), ended.plays_to_its_end())


@pytest.mark.parametrize("in_an_outage", [False, True])
async def test_sigterm_waits_for_nothing_that_discord_owes(tmp_path, in_an_outage):
    async with running(tmp_path, plants.no_last_resort, plain=True) as venue:
        discord = venue.discord
        # The hung edit is the last of its channel's minute, which discord.py sits out even when cancelled.
        discord.limits.per_channel = (2, 60.0)
        hung, limited, _playing = await asyncio.gather(*(venue.dealt(limit=50) for _ in range(3)))
        hung.lose_tokens()
        await venue.until(lambda: hung.frames[-1].via == "channel")
        stuck = [
            discord.faults.hang("PATCH", f"{hung.path}/*"),
            discord.faults.rate_limit("PATCH", f"/webhooks/*/{limited.token}/*", retry_after=600),
        ]
        await venue.until(lambda: all(fault.hits for fault in stuck))
        with discord.outage() if in_an_outage else nullcontext():
            await venue.until(lambda: not in_an_outage or discord.statuses[503])
            assert await venue.bot.terminate(timeout=12) == 0
        assert "Unclosed" not in venue.bot.output
        # SQLite removes its write-ahead log only when every connection is closed properly.
        assert not venue.file.with_name("karas.db-wal").exists()


async def test_sigterm_stops_a_gateway_that_misses_the_first_cancel(tmp_path):
    async with running(tmp_path, plants.gateway_misses_a_cancel, plain=True) as venue:
        await venue.dealt()
        assert await venue.bot.terminate(timeout=12) == 0
        assert not venue.file.with_name("karas.db-wal").exists()
