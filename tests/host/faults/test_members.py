"""Members who all press at once, who will not stop, or who have gone."""

import asyncio
from collections import Counter

from tests.harness import plants
from tests.harness.sim import labels
from tests.harness.venue import running


async def all_answered(venue, interactions, *, silent=0):
    """Wait until all but `silent` of them have been refused. A press that applies says nothing."""
    await venue.until(lambda: sum(bool(each.replies) for each in interactions) >= len(interactions) - silent)
    await asyncio.gather(*interactions)
    assert all(reply.ephemeral for each in interactions for reply in each.replies)


async def test_fifty_members_at_once_are_each_answered_and_each_action_applies_once(tmp_path):
    async with running(tmp_path) as venue:
        table, other = await venue.table().open(pace="manual", limit=50), await venue.dealt()
        crowd = [table.ann, *(table.guild.add_member(f"m{number}") for number in range(49))]

        async def everyone(label, shown, *, applied):
            presses = [member.press(shown, label) for member in crowd]
            await all_answered(venue, presses, silent=applied)
            return presses

        lobby = table.frames[-1]
        joins = await everyone("Join", lobby, applied=9)
        await venue.until(lambda: len(table.seated()) == 10)
        assert set(table.seated()) == {"ann", *(press.member.name for press in joins if not press.replies)}

        crowd = crowd[1:]
        await everyone("Leave", lobby, applied=9)
        await venue.until(lambda: table.seated() == ["ann"])
        await everyone("Join", lobby, applied=9)
        await venue.until(lambda: len(table.seated()) == 10)

        crowd = [table.ann, *crowd, table.ann]
        await everyone("Deal", lobby, applied=1)
        await venue.until(lambda: "Flip" in table.message.labels)
        assert venue.bot.output.count(f"channel {table.channel.id}) started") == 1

        crowd.pop()
        dealt = table.frames[-1]
        await everyone("Flip", dealt, applied=10)
        await venue.until(lambda: "Round 1" in table.message.title)
        assert table.stored("step") == 1

        # The sixth vote ends the match, and later ones may find it over or not yet.
        await everyone("Skip to end", dealt, applied=10)
        await venue.until(lambda: "Rematch" in table.message.labels)
        assert table.stored("cause") == "asked"
        venue.check_result(table.id)
        assert len(table.channel.messages) == 1
        await other.plays_to_its_end()
        assert venue.discord.rate_limited == 0


async def test_a_stream_of_presses_neither_holds_a_table_up_nor_floods_its_message(tmp_path):
    async with running(tmp_path) as venue:
        table = await venue.table().open(limit=3)
        for _ in range(8):
            for label, seats in (("Join", 2), ("Leave", 1)):
                table.bob.press(table.message, label)
                await venue.until(lambda seats=seats: venue.sql("SELECT count(*) FROM seats") == [(seats,)])
        await table.deal()
        dealt = table.frames[-1]
        for number in range(2000):
            if "Rematch" in table.message.labels:
                break
            await table.guild.add_member(f"m{number}").press(dealt, "Flip").reply(60)
            await venue.discord.clock.sleep(0.03)
        assert "Rematch" in table.message.labels
        await table.plays_to_its_end()
        # At most a frame a second, which holds however slow the machine is.
        assert len(table.frames) <= table.frames[-1].at - table.opening.sent_at + 1


async def test_spam_meets_a_cooldown_that_spares_everyone_else(tmp_path):
    # A faster clock would end the cooldown while a busy machine is still answering the burst.
    async with running(tmp_path, speed=1) as venue:
        table = await venue.table().open()
        guild, ann, bob = table.guild, table.ann, table.bob
        cat = guild.add_member("cat")
        commands = [cat.slash(table.channel, "war help") for _ in range(30)]
        presses = [ann.press(table.message, "Join") for _ in range(30)]
        await all_answered(venue, commands + presses)
        assert Counter("Slow down" in each.text for each in commands) == {False: 15, True: 15}
        assert Counter("Slow down" in each.text for each in presses) == {False: 25, True: 5}

        challenges = [bob.slash(guild.add_channel(), "war start", opponent=ann) for _ in range(8)]
        await venue.until(lambda: all(each.replies for each in challenges))
        assert sum(ann.id in each.message.pings for each in challenges) == 1
        assert sum("Slow down" in each.text and each.ephemeral for each in challenges) == 5
        assert len(venue.sql("SELECT id FROM matches")) == 1 + 3


async def test_the_real_process_ends_what_everyone_has_walked_away_from(tmp_path):
    async with running(tmp_path, plants.little_patience) as venue:
        lobby, table = await venue.table().open(), await venue.dealt(pace="manual", limit=4)
        await table.plays_to_its_end()
        assert any("Away: **ann** and **bob**" in frame.text for frame in table.frames)
        await venue.until(lambda: lobby.channel.last_message.title == "This lobby is closed")
        await asyncio.gather(lobby.frees_its_channel(), table.frees_its_channel())


async def test_absent_players_are_waited_for_twice_and_no_more(sim):
    await sim.dealt(sim.ann, sim.bob, pace="manual", cards=52, limit=6)
    await sim.wait(55)
    assert "Round 1" in sim.title
    await sim.until(lambda: "Rematch" in labels(sim.table()), seconds=45)
