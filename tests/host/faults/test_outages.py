"""Discord fails for a while: 5xx, lost connections, time-outs, a dropped gateway, 429."""

import asyncio
from itertools import pairwise

from tests.harness import plants
from tests.harness.venue import distinct, running, step_on


async def test_tables_go_on_after_failed_requests_with_one_live_message(tmp_path):
    async with running(tmp_path, plants.short_time_out) as venue:
        faults = venue.discord.faults

        async def while_editing(inject, **details):
            table = await venue.dealt()
            table.lose_tokens()
            fault = inject("PATCH", f"{table.path}/*", **details)
            await table.plays_to_its_end()
            assert fault.hits == fault.times

        async def while_moving(inject, **details):
            table = await venue.dealt()
            first, fault = table.message, inject("POST", table.path, **details)
            table.ann.slash(table.channel, "war table")
            await table.plays_to_its_end()
            assert fault.hits == 1
            assert first.deleted

        await asyncio.gather(
            while_editing(faults.fail, status=500),
            while_editing(faults.fail, status=503, times=2),
            while_editing(faults.fail, status=403),
            while_editing(faults.fail, status=403, code=40333, times=2),
            while_editing(faults.drop, times=2),
            while_editing(faults.drop, applied=True),
            while_editing(faults.hang),
            while_moving(faults.fail, status=503),
            while_moving(faults.fail, status=503, applied=True),
            while_moving(faults.drop, applied=True),
            while_moving(faults.hang, applied=True),
        )


async def test_an_answer_that_is_lost_on_the_way_is_neither_missed_nor_doubled(tmp_path):
    async with running(tmp_path) as venue:
        faults = venue.discord.faults

        async def losing_answers(inject, **details):
            def lose(interaction):
                return inject("POST", f"/interactions/{interaction.id}/*", **details)

            table = venue.table()
            opening = table.ann.slash(table.channel, "war start", pace="auto", limit=2)
            table.id, lost = opening.id, [lose(opening)]
            await venue.until(lambda: table.frames and table.stored("shown"))
            joining = table.bob.press(table.message, "Join")
            lost.append(lose(joining))
            await venue.until(lambda: "**bob**" in table.message.text or joining.replies)
            assert not joining.replies
            table.ann.press(table.message, "Deal")
            await table.plays_to_its_end()
            assert [fault.hits for fault in lost] == [1, 1]
            assert len(table.channel.messages) == 1

        async def too_late():
            table = await venue.table().open()
            joining = table.bob.press(table.message, "Join")
            faults.fail("POST", f"/interactions/{joining.id}/*", code=10062)
            await venue.bot.logged(f"interaction {joining.id} could not be answered in time")
            assert table.seated() == ["ann"]

        await asyncio.gather(
            too_late(),
            losing_answers(faults.drop),
            losing_answers(faults.drop, applied=True),
            losing_answers(faults.fail, status=502, applied=True),
        )


async def test_a_table_keeps_its_token_through_an_outage_and_buttons_work_after_it(tmp_path):
    async with running(tmp_path) as venue:
        discord, table, lobby = venue.discord, await venue.dealt(limit=4), await venue.table().open()
        broken = discord.faults.drop("PATCH", "*", times=None)
        discord.gateway.drop()
        await venue.until(lambda: broken.hits >= 3)
        broken.clear()
        await venue.until(lambda: discord.gateway.connected_shards)
        await lobby.deal()
        await table.plays_to_its_end()
        assert table.frames[-1].via == "token"


async def test_a_long_outage_is_waited_out_with_pauses_that_grow_to_a_limit(tmp_path):
    async with running(tmp_path, plants.printed_pauses, speed=100) as venue:
        discord, table = venue.discord, venue.table()
        discord.limits.lift()
        # The lobby's idle minutes are short here too, so the match is dealt as it opens.
        await table.open(opponent=table.guild.me, cards=108, limit=30)
        table.lose_tokens()
        await venue.until(lambda: any(request.method == "PATCH" for request in table.requests))
        with discord.outage():
            await venue.until(lambda: len(pauses(venue, "the gateway waits")) >= 16)
            await venue.until(lambda: len(long_rests(venue)) >= 6)
        assert max(pauses(venue, "the gateway waits")) <= 32
        assert max(long_rests(venue)) <= 19

        await venue.until(lambda: "Rematch" in table.message.labels)
        assert table.stored("cause") is None
        assert distinct(filter(None, map(step_on, table.frames))) == distinct(venue.check_result(table.id))


def pauses(venue, words):
    return [float(line.split()[-1]) for line in venue.bot.output.split("\n")[:-1] if words in line]


def long_rests(venue):
    """A table's pause is a second and then the rest."""
    return [seconds for seconds in pauses(venue, "a table sleeps") if seconds >= 14]


async def test_a_429_is_honoured_and_never_wedges_the_client(tmp_path):
    async with running(tmp_path) as venue:
        faults = venue.discord.faults

        async def limited(seconds, *, by_token=False, **details):
            table = await venue.dealt()
            if not by_token:
                table.lose_tokens()
            path = f"/webhooks/*/{table.token}/*" if by_token else f"{table.path}/*"
            fault = faults.rate_limit("PATCH", path, retry_after=seconds, **details)
            await table.plays_to_its_end()
            assert fault.hits == fault.times
            edits = [each for each in venue.discord.requests if (table.token if by_token else table.path) in each.path]
            pauses = [b.at - a.at - a.error["retry_after"] for a, b in pairwise(edits) if a.status == 429]
            assert min(pauses) >= -0.01

        async def ended_during_a_global_limit():
            table = await venue.dealt(limit=50)
            table.lose_tokens()
            fault = faults.rate_limit("PATCH", f"{table.path}/*", retry_after=2, scope="global")
            await venue.until(lambda: fault.hits)
            table.channel.delete()
            await table.ends_off_screen()

        await asyncio.gather(
            limited(1.5),
            limited(1.5, by_token=True),
            limited(0.2, scope="shared", times=7),
            limited(1.5, scope="global"),
            ended_during_a_global_limit(),
        )
