"""The real process on a host that sleeps, loses its database or has a wrong date."""

import json
import os
import signal
from pathlib import Path

import pytest

from bot.clock import Clock
from bot.features.duels.model import duel
from bot.features.puzzles.model.days import number_at
from bot.live import posts as scheduled_posts
from tests.features.duels.plants import duels_without_pings
from tests.harness.plants import put
from tests.harness.venue import running
from tests.harness.world import DAY
from tests.host.downtime.host import HOUR, MINUTE, locked

pytestmark = pytest.mark.slow

SHIFTS = "shifts.json"


def shifting_clocks():
    """The machine's two clocks are ahead by what a file says."""
    duels_without_pings()

    def shifted(name):
        read, file = getattr(Clock, name), Path(SHIFTS)
        put(Clock, name, lambda _: read() + (json.loads(file.read_text())[name] if file.exists() else 0))

    shifted("now")
    shifted("monotonic")


def short_days():
    duels_without_pings()
    put(duel, "DAY_SECONDS", 3 * MINUTE)


def short_nonces():
    put(scheduled_posts, "NONCE_SECONDS", 0)


def shift(venue, *, date, monotonic=0):
    (new := venue.bot.cwd / "new.json").write_text(json.dumps({"now": date, "monotonic": monotonic}))
    new.replace(venue.bot.cwd / SHIFTS)


def sleep(venue, seconds, *, frozen=False):
    os.kill(venue.bot.pid, signal.SIGSTOP)
    shift(venue, date=seconds, monotonic=0 if frozen else seconds)
    now = venue.discord.clock.now
    venue.discord.clock.now = lambda: now() + seconds
    os.kill(venue.bot.pid, signal.SIGCONT)


async def awaiting_bob(venue, table):
    """A duel in its second round, in which only Ann has chosen. Returns Bob's position."""
    challenge = await table.ann.slash(table.channel, "war duel", opponent=table.bob, days=1).reply()
    bobs = await table.bob.press(challenge, "Accept").reply()
    await venue.until(lambda: "Your move" in challenge.labels)
    anns = await table.ann.press(challenge, "Your move").reply()
    for member, position in ((table.ann, anns), (table.bob, bobs)):
        await member.press(position, position.labels[0])
    anns = await table.ann.press(challenge, "Your move").reply()
    await table.ann.press(anns, anns.labels[0])
    return bobs


def given_back(venue):
    """None once it has ended."""
    ((status, seconds),) = venue.sql("SELECT status, json_extract(slow_wait, '$.given_back') FROM matches")
    return seconds if status == "playing" else None


async def daily_post_due(venue, table, seconds):
    """Leaves the bot stopped."""
    manager = table.guild.add_member("manager", permissions=["manage_guild"])
    far_off = (int(venue.discord.clock.now()) // HOUR + 12) % 24
    await manager.slash(table.channel, "war-admin daily", time=f"{far_off}:00", zone="UTC").reply()
    await venue.bot.kill()
    at = venue.discord.clock.now() + seconds
    venue.sql("UPDATE daily_posts SET next_at = ?", at)
    venue.sql("UPDATE deadlines SET due_at = ?1, wake_at = ?1 WHERE kind = 'daily_post'", at)
    return at


def posts(table):
    return [message for message in table.channel.messages if "Play" in message.labels]


@pytest.mark.parametrize("frozen", [False, True])
async def test_a_sleep_over_a_duels_deadline_is_given_back(tmp_path, frozen):
    async with running(tmp_path, shifting_clocks, speed=20) as venue:
        await awaiting_bob(venue, venue.table())
        sleep(venue, 30 * HOUR, frozen=frozen)
        await venue.until(lambda: given_back(venue) != 0)
        assert 30 * HOUR <= given_back(venue) < 31 * HOUR


async def test_a_locked_database_over_a_duels_deadline_is_given_back_and_the_choice_can_be_made(tmp_path):
    async with running(tmp_path, short_days, speed=15) as venue:
        position = await awaiting_bob(venue, table := venue.table())
        ((ends_at, step),) = venue.sql("SELECT json_extract(slow_wait, '$.began_at') + 180, step FROM matches")
        with locked(venue.file):
            refusal = await table.bob.press(position, position.labels[0]).reply(60)
            assert "cannot use my database" in refusal.text
            await venue.until(lambda: venue.discord.clock.now() > ends_at + 5)
        await venue.until(lambda: given_back(venue) != 0)
        assert given_back(venue) > 5
        await table.bob.press(position, position.labels[0])
        await venue.until(lambda: venue.sql("SELECT step FROM matches")[0][0] > step)


@pytest.mark.parametrize("at_the_start", [False, True])
async def test_a_date_that_is_a_year_ahead_ends_no_duel_and_posts_no_future_puzzle(tmp_path, at_the_start):
    async with running(tmp_path, shifting_clocks, speed=10) as venue:
        await awaiting_bob(venue, table := venue.table())
        due_at = await daily_post_due(venue, table, 45)
        shift(venue, date=365 * DAY * at_the_start)
        await venue.restart()
        shift(venue, date=365 * DAY)
        (post,) = await venue.until(lambda: posts(table))
        assert f"War puzzle {number_at(due_at, None):,} " in post.text
        assert f"Puzzle {number_at(due_at, None):,}" in (await table.ann.press(post, "Play").reply()).text
        await venue.until(lambda: venue.sql("SELECT last_day FROM daily_posts") != [(0,)])
        assert given_back(venue) is not None
        latest = "SELECT max(wake_at) FROM deadlines UNION ALL SELECT max(until) FROM uptimes"
        assert all((at or 0) < due_at + 2 * DAY for (at,) in venue.sql(latest))


async def test_a_post_waits_while_it_cannot_be_saved(tmp_path):
    async with running(tmp_path, speed=20) as venue:
        due_at = await daily_post_due(venue, table := venue.table(), 2 * MINUTE)
        await venue.restart()
        with locked(venue.file):
            await venue.until(lambda: venue.discord.clock.now() > due_at + MINUTE)
            assert not posts(table)
        await venue.until(lambda: venue.sql("SELECT last_day FROM daily_posts") != [(0,)])
        assert len(posts(table)) == 1


@pytest.mark.parametrize("trouble", ["a kill", "a 502 and then a 503", "a 503"])
async def test_what_may_have_gone_out_is_not_sent_again_once_its_nonce_has_lapsed(tmp_path, trouble):
    async with running(tmp_path, short_nonces, speed=20) as venue:
        await daily_post_due(venue, table := venue.table(), 0)
        faults = venue.discord.faults
        if trouble == "a 502 and then a 503":
            faults.fail("POST", table.path, status=502, applied=True)
        last = (
            faults.hang("POST", table.path, applied=True)
            if trouble == "a kill"
            else faults.fail("POST", table.path, status=503)
        )
        await venue.bot.start()
        await venue.until(lambda: last.hits)
        table.channel.nonces.clear()
        if trouble == "a kill":
            await venue.restart()
        await venue.until(lambda: venue.sql("SELECT last_day FROM daily_posts") != [(0,)])
        assert len(posts(table)) == 1


@pytest.mark.parametrize("down", ["killed", "between sessions"])
async def test_a_removal_that_the_bot_did_not_hear_ends_the_duels_and_wins_nothing_on_time(tmp_path, down):
    async with running(tmp_path, duels_without_pings) as venue:
        await awaiting_bob(venue, table := venue.table())
        await awaiting_bob(venue, elsewhere := venue.table())
        if down == "killed":
            await venue.bot.kill()
        else:
            venue.discord.gateway.invalidate()
        table.guild.remove_bot()
        if down == "killed":
            await venue.restart()
        ends = "SELECT guild_id, json_extract(outcome, '$.end') FROM matches ORDER BY guild_id"
        await venue.until(lambda: venue.sql(ends) == [(table.guild.id, "abandoned"), (elsewhere.guild.id, None)])
        await venue.until(lambda: venue.sql("SELECT guild_id FROM servers WHERE left_at") == [(table.guild.id,)])
        assert venue.sql("SELECT count(*), count(rating) FROM results") == [(2, 0)]


async def test_a_duel_in_a_server_that_has_only_the_commands_goes_on_through_a_restart(tmp_path):
    async with running(tmp_path, duels_without_pings) as venue:
        guild = venue.discord.add_guild(has="commands")
        channel, ann, bob = guild.add_channel(), guild.add_member("ann"), guild.add_member("bob")
        await bob.press(await ann.slash(channel, "war duel", opponent=bob).reply(), "Accept").reply()
        await venue.restart()
        await venue.bot.logged("ready: ")
        cleaned_up = "SELECT 1 FROM deadlines WHERE kind = 'clean_up' AND wake_at > due_at + 600 AND set_at > ?"
        ((dealt_at,),) = venue.sql("SELECT dealt_at FROM matches")
        await venue.until(lambda: venue.sql(cleaned_up, dealt_at))
        assert given_back(venue) is not None
