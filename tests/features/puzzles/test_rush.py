"""Daily posts under a kill, and when many are due at once."""

import asyncio

from bot.service.scheduler import AT_ONCE
from tests.harness.venue import running
from tests.harness.world import ANN, HOME, World


async def test_posts_that_wait_for_discord_hold_up_no_other_deadline_and_only_a_few_are_begun(database):
    world, begun, discord_answers = World(database), [], asyncio.Event()
    scheduler = world.services.scheduler

    async def post(due):
        begun.append(due.subject)
        await discord_answers.wait()

    scheduler.actions["daily_post"] = post
    lobby = await world.open(ANN)
    async with database.write() as connection:
        for subject in range(5 * AT_ONCE):
            await scheduler.set(connection, "daily_post", subject, HOME, world.clock.time + subject)
    await world.wait(lobby.due_at - world.clock.time)
    assert (len(begun), (await world.saved(lobby)).state.open) == (AT_ONCE, False)

    discord_answers.set()
    while len(begun) < 5 * AT_ONCE:
        await world.wait(0)
    await world.services.tasks.stop()
    assert sorted(begun) == list(range(5 * AT_ONCE))


async def test_a_kill_just_as_it_is_posted_neither_doubles_nor_loses_it(tmp_path):
    async with running(tmp_path) as venue:
        guild = venue.discord.add_guild()
        channel, manager = guild.add_channel(), guild.add_member("manager", permissions=["manage_guild"])
        await manager.slash(channel, "war-admin daily", time="noon", zone="UTC").reply()
        await venue.bot.kill()
        now = venue.discord.clock.now()
        venue.sql("UPDATE daily_posts SET next_at = ?", now)
        venue.sql("UPDATE deadlines SET due_at = ?1, wake_at = ?1 WHERE kind = 'daily_post'", now)

        unanswered = venue.discord.faults.hang("POST", f"/channels/{channel.id}/messages", applied=True)
        await venue.bot.start()
        await venue.until(lambda: unanswered.hits and any("Play" in each.labels for each in channel.messages))
        assert venue.sql("SELECT last_day FROM daily_posts") == [(0,)]
        await venue.restart()
        await venue.until(lambda: venue.sql("SELECT 1 FROM daily_posts WHERE last_day AND next_at > ?", now))
        assert sum("Play" in each.labels for each in channel.messages) == 1
