"""Discord asks for long waits, bans the address, or limits what it says it does not."""

import asyncio
from itertools import pairwise

import pytest

from tests.harness import plants
from tests.harness.loopback.clock import FAST
from tests.harness.venue import running


def follow_ups(venue):
    return [each for each in venue.discord.requests if each.method == "POST" and each.path.startswith("/webhooks/")]


async def test_private_answers_need_no_follow_up_even_in_a_rush(tmp_path):
    async with running(tmp_path) as venue:
        venue.discord.latency_seconds = 0.05
        table = await venue.table().open(pace="manual", limit=50)
        crowd = [table.guild.add_member(f"m{number}") for number in range(45)]
        joins = await asyncio.gather(*(member.press(table.message, "Join") for member in crowd))
        assert sum("table is full" in join.text for join in joins) == 36

        await venue.until(lambda: len(table.seated()) == 10)
        table.ann.press(table.message, "Deal")
        await venue.until(lambda: "Flip" in table.message.labels)
        assert "You are watching" in (await table.bob.press(table.message, "Flip")).text
        offer = (await table.bob.press(table.message, "Predict")).message
        await table.bob.select(offer, "0")
        await venue.until(lambda: "Your pick" in offer.text)
        await table.guild.add_member("mod", permissions=["manage_messages"]).slash(table.channel, "war stop")
        await venue.until(lambda: "Record" in table.message.labels)
        assert (await table.bob.press(table.message, "Record")).message.files
        assert not follow_ups(venue)


async def test_a_follow_up_or_a_deletion_that_must_wait_holds_up_no_frame(tmp_path):
    async with running(tmp_path, plants.a_bug_every_other_time, bugs_expected=True) as venue:
        slow = venue.discord.faults.rate_limit("POST", "/webhooks/*", retry_after=55)
        hung = venue.discord.faults.hang("DELETE", "*")
        table = await venue.dealt(limit=4)
        table.ann.slash(table.channel, "war table")

        # More bugs than end a match, but never two in a row.
        await venue.check_whole(table.id, table.ann)
        assert venue.bot.output.count("RuntimeError: planted") >= 4
        assert table.stored("cause") is None
        assert (slow.hits, hung.hits, [each.status for each in follow_ups(venue)]) == (1, 1, [429])


async def test_no_long_limit_leaves_a_table_stuck(tmp_path):
    async with running(tmp_path) as venue:
        faults = venue.discord.faults

        async def published_once():
            table = await venue.dealt(limit=8)
            first, first.published = table.message, True
            await table.plays_to_its_end()
            assert first.deleted
            assert len({frame.message for frame in table.frames}) == 2

        async def published_again_much_later():
            table = await venue.dealt(limit=18)
            first, first.published = table.message, True
            await venue.until(lambda: table.message is not first and len(table.message.versions) > 7)
            table.message.published = True
            await table.plays_to_its_end()

        async def everything_published():
            table = await venue.dealt(limit=200)
            table.message.published = table.channel.publishes_everything = True
            await venue.until(lambda: "Rematch" in table.message.labels)
            assert "Discord limits updates here" in table.message.text
            assert len({frame.message for frame in table.frames}) == 3
            venue.check_result(table.id)
            await table.frees_its_channel()

        async def nothing_gets_through():
            table = await venue.dealt(limit=200)
            for method, path in (("PATCH", f"/webhooks/*/{table.token}/*"), ("*", f"{table.path}*")):
                faults.rate_limit(method, path, retry_after=3000, times=None)
            told = await venue.discord.tokens[table.token].reply(60)
            assert told.ephemeral and "Discord limits how often" in told.text
            await table.frees_its_channel()
            assert sum(request.status == 429 for request in table.requests) == 2

        async def stopped_while_it_waits():
            table = await venue.dealt(limit=200)
            table.lose_tokens()
            fault = faults.rate_limit("PATCH", f"{table.path}/*", retry_after=59)
            await venue.until(lambda: fault.hits)
            await table.guild.add_member("mod", permissions=["manage_messages"]).slash(table.channel, "war stop")
            await venue.discord.until(lambda: table.stored("cause = 'moderator' AND status = 'finished'"), 40 / FAST)
            await table.frees_its_channel()

        async def posting_limited():
            table = await venue.dealt(limit=8)
            fault = faults.rate_limit("POST", table.path, retry_after=3000)
            for member in (table.ann, table.bob):
                await member.slash(table.channel, "war table")
                await table.next_frame()
            await table.plays_to_its_end()
            assert fault.hits == 1

        async def thread_limited():
            table = await venue.table().open()
            faults.rate_limit("POST", f"/channels/{table.channel.id}/threads", retry_after=219)
            busy = (await table.bob.slash(table.channel, "war start")).message
            assert "cannot open a thread" in (await table.bob.press(busy, "Open another table").reply(60)).text

        await asyncio.gather(
            published_once(),
            published_again_much_later(),
            everything_published(),
            nothing_gets_through(),
            stopped_while_it_waits(),
            posting_limited(),
            thread_limited(),
        )


async def test_a_bucket_that_refills_in_minutes_is_not_waited_for(tmp_path):
    async with running(tmp_path) as venue:
        venue.discord.limits.per_channel = (2, 300.0)
        table = await venue.dealt(limit=200)
        table.lose_tokens()
        await venue.until(lambda: table.stored("status = 'finished' AND shown"))
        assert table.stored("cause") == "rate_limited"
        await table.frees_its_channel()


@pytest.mark.parametrize("form", ["as text", "as json"])
async def test_a_ban_pauses_the_whole_process_until_a_probe_gets_through(tmp_path, form):
    async with running(tmp_path, plants.frequent_probes) as venue:
        discord = venue.discord
        tables = await asyncio.gather(*(venue.dealt(limit=4) for _ in range(6)))
        discord.banned = form
        await venue.bot.logged("everything pauses")
        began = discord.clock.monotonic()
        tables[0].bob.slash(tables[0].channel, "war help")

        def probes():
            # Requests that were already on their way are no probes.
            return [request.at for request in discord.requests if request.at > began + FAST]

        await venue.until(lambda: len(probes()) >= 3)
        assert min(later - earlier for earlier, later in pairwise(probes())) > 2.5 * FAST
        discord.banned = False
        await asyncio.gather(*(table.plays_to_its_end() for table in tables))
        assert "the pause is over" in venue.bot.output


async def test_a_start_during_a_ban_ends_in_one_line(tmp_path):
    async with running(tmp_path, plants.frequent_probes) as venue:
        await venue.bot.kill()
        venue.discord.banned = "as text"
        await venue.bot.start()
        assert await venue.bot.wait() == 1
        assert venue.bot.output.splitlines()[-1].startswith("karas: Discord is refusing requests")
        assert venue.discord.rate_limited == 1


async def test_under_a_global_limit_on_tokens_all_tables_slow_down_and_members_are_answered(tmp_path):
    # On a faster clock, this many tables would be slowed by the processor and not by the limit.
    async with running(tmp_path, speed=1) as venue:
        discord = venue.discord
        tables = await asyncio.gather(*(venue.dealt(limit=14) for _ in range(30)))
        discord.limits.overall, discord.limits.tokens_are_exempt = (20, 1.0), False
        await venue.bot.logged("all tables slow down")
        before = discord.rate_limited

        for table in tables[:8]:
            assert "Play a bot" in (await table.bob.slash(table.channel, "war help").reply()).labels
            await table.next_frame()
        assert discord.rate_limited - before < len(tables)

        discord.limits.lift()
        await asyncio.gather(*(table.plays_to_its_end() for table in tables))
