"""A ping is owed until Discord has it, keeps its mention until it is answered, and stays out of a live table's way."""

import pytest

from bot.features.duels.live.runner import DuelRunner
from bot.features.duels.model import duel_pings
from bot.service.match_repository import MatchRepository
from bot.store.database import Unavailable
from tests.features.cups.crowd import guests, signed_up
from tests.features.duels.plants import duels_without_pings
from tests.features.duels.visits import DAY, HOUR, accepted, choose, mentions, pings_during, play_rounds, public
from tests.harness.sim import labels, pinged, text_of
from tests.harness.venue import running

POSTS = "POST", "/channels/*/messages"


async def awaiting_bob(sim):
    """Round 2 of a duel of two days. Bob was pinged for it, and his reminder is due in under 36 hours."""
    await accepted(sim)
    await play_rounds(sim, 1)
    await choose(sim, sim.ann)
    await sim.idle(HOUR)
    assert mentions(sim) == [[sim.bob.id]]
    return sim.table()


def posts(sim):
    return sum(each.method == "POST" and each.path.startswith("/channels") for each in sim.env.http_requests)


async def test_a_reminder_that_discord_failed_to_take_comes_after_a_restart(sim):
    first = await awaiting_bob(sim)
    sim.env.inject_error(*POSTS, status=503, times=2)
    await sim.idle(35 * HOUR)
    assert sim.table().id == first.id
    await sim.restart()
    await sim.wait(5)
    assert (sim.table().id > first.id, mentions(sim)) == (True, [[sim.bob.id]])
    await sim.restart()
    assert await pings_during(sim, sim.idle(HOUR)) == []


async def test_a_ping_that_fell_back_to_an_edit_is_sent_later_and_waits_without_a_task(sim):
    first = await awaiting_bob(sim)
    sim.env.inject_error(*POSTS, status=403, code=50013)
    await sim.idle(35 * HOUR)
    await sim.wait(2)
    assert (sim.table().id, sim.tasks()) == (first.id, [])
    await sim.restart()
    await sim.idle(duel_pings.FIRST_RETRY_SECONDS + 60)
    assert (sim.table().id > first.id, mentions(sim)) == (True, [[sim.bob.id]])


async def test_the_last_ping_is_tried_ever_more_rarely_and_not_for_ever(sim):
    await awaiting_bob(sim)
    sim.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
    await sim.idle(2 * DAY)
    before = posts(sim)
    for _ in range(60):
        await sim.idle(HOUR)
    tried = posts(sim) - before
    await sim.idle(30 * DAY)
    assert (3 <= tried <= 10, posts(sim) - before, sim.tasks()) == (True, tried, [])


async def test_a_database_that_fails_after_the_post_does_not_repeat_it(sim, monkeypatch):
    first, write, failures = await awaiting_bob(sim), MatchRepository._write, [Unavailable("full")] * 3

    async def failing(self, *args):
        if failures and sim.table().id != first.id:
            raise failures.pop()
        return await write(self, *args)

    monkeypatch.setattr(MatchRepository, "_write", failing)
    before = posts(sim)
    await sim.idle(35 * HOUR)
    await sim.wait(30)
    await sim.restart()
    await sim.idle(HOUR)
    assert (failures, posts(sim) - before, mentions(sim)) == ([], 1, [[sim.bob.id]])


async def test_a_ping_is_struck_off_only_for_the_wait_that_it_was_for(sim, monkeypatch):
    await awaiting_bob(sim)
    note = DuelRunner._note_ping

    async def slowly(self):
        await self._clock.sleep(10)
        return await note(self)

    monkeypatch.setattr(DuelRunner, "_note_ping", slowly)
    await choose(sim, sim.bob)
    await choose(sim, sim.bob)
    await sim.wait(15)
    await sim.idle(HOUR)
    await choose(sim, sim.ann)
    # Bob's ping for round 4 is posted. Before that is noted, his reminder falls due.
    assert await pings_during(sim, sim.idle(36 * HOUR)) == []
    assert await pings_during(sim, sim.wait(30)) == [[sim.ann.id, sim.bob.id]]


async def ann_is_pinged(venue, fault):
    """Bob accepts long after Ann's challenge, and her ping meets the fault."""
    table = venue.table()
    challenge = await table.ann.slash(table.channel, "war duel", opponent=table.bob).reply()
    await venue.until(lambda: venue.sql("SELECT shown FROM matches") == [(1,)])
    venue.sql("UPDATE matches SET slow_wait = json_set(slow_wait, '$.pressed_at', json('{}'))")
    planted = fault(venue.discord.faults, table.path)
    await table.bob.press(challenge, "Accept").reply()
    await venue.until(lambda: planted.hits)
    return table, challenge


def pinging(table, member):
    return [each for each in table.channel.messages if "Your move" in each.labels and member.id in each.pings]


async def test_a_kill_just_after_the_post_repeats_it_under_the_same_nonce(tmp_path):
    async with running(tmp_path, duels_without_pings) as venue:
        table, challenge = await ann_is_pinged(venue, lambda faults, path: faults.hang("POST", path, applied=True))
        await venue.until(lambda: pinging(table, table.ann))
        await venue.restart()
        await venue.until(lambda: challenge.deleted)
        assert len(pinging(table, table.ann)) == 1
        assert [each.method for each in table.requests].count("POST") == 2


async def test_a_ping_outlasts_a_long_rate_limit_and_a_restart(tmp_path):
    async with running(tmp_path, duels_without_pings, speed=100) as venue:
        table, challenge = await ann_is_pinged(
            venue, lambda faults, path: faults.rate_limit("POST", path, retry_after=600)
        )
        limited_at = venue.discord.clock.monotonic()
        await venue.until(lambda: "Your move" in challenge.labels and venue.sql("SELECT shown FROM matches") == [(1,)])
        await venue.restart()
        (message,) = await venue.until(lambda: pinging(table, table.ann))
        assert (message is challenge, message.versions[0].at > limited_at + 500) == (False, True)


async def test_an_unanswered_ping_keeps_its_message_and_its_mention(sim):
    await sim.slash(sim.ann, "duel", opponent=sim.bob)
    await sim.idle(HOUR)
    await sim.press(sim.bob, "Accept")
    await sim.idle(130)
    assert mentions(sim) == [[sim.ann.id], [sim.bob.id]]
    await sim.restart()
    await choose(sim, sim.ann)
    await sim.wait(1)
    assert (mentions(sim), str(sim.ann.id) in sim.text) == ([[sim.bob.id]], False)


async def test_a_reminder_replaces_both_of_a_rounds_pings(sim):
    await sim.slash(sim.ann, "duel", opponent=sim.bob)
    await sim.idle(HOUR)
    await sim.press(sim.bob, "Accept")
    await sim.idle(130)
    await sim.idle(36 * HOUR)
    assert mentions(sim) == [[sim.ann.id, sim.bob.id]]


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_lobbys_edits_keep_its_mention_and_a_new_message_gains_none(sim, restarts):
    await sim.slash(sim.ann, "start", opponent=sim.bob)
    if restarts:
        await sim.restart()
    await sim.press(sim.cat, "Join")
    assert ("Cat" in sim.text, mentions(sim)) == (True, [[sim.bob.id]])
    await sim.slash(sim.cat, "table")
    if restarts:
        await sim.restart()
    await sim.press(sim.cat, "Leave")
    assert (str(sim.bob.id) in sim.text, mentions(sim)) == (True, [[]])


async def test_a_rematch_keeps_the_mention_of_whoever_is_still_awaited_when_the_seats_move(sim):
    await sim.played(sim.ann, sim.bob, sim.cat)
    await sim.press(sim.ann, "Rematch")
    await sim.press(sim.bob, "Join")
    await sim.restart()
    await sim.press(sim.ann, "Add bot")
    assert mentions(sim)[-1] == [sim.cat.id]


async def test_a_heats_call_up_keeps_its_mentions_after_a_restart(sim):
    await signed_up(sim, people := guests(sim, 4), preset="tactics")
    await sim.press(sim.ann, "Start")
    await sim.until(lambda: pinged(sim))
    await sim.restart()
    await sim.wait(2)
    (called,) = pinged(sim)
    await sim.press(next(each for each in people if each.id in called), "High")
    assert ("✅" in sim.text, mentions(sim)[-1]) == (True, called)


async def test_a_ping_waits_for_a_live_table_of_tactics_through_a_restart(sim):
    first = await awaiting_bob(sim)
    await sim.idle(35 * HOUR - 60)
    await sim.dealt(sim.cat, sim.mod, preset="tactics")
    await sim.idle(65)
    await sim.restart()
    await sim.idle(70)
    assert ([each.id for each in public(sim) if "Your move" in labels(each)], "High" in labels(sim.table())) == (
        [first.id],
        True,
    )
    await sim.slash(sim.member("Other", manage_messages=True), "stop")
    await sim.idle(70)
    assert ("Your move" in labels(sim.table()), mentions(sim)[-1]) == (True, [sim.bob.id])


async def test_a_table_that_outlasts_the_wait_comes_down_below_the_ping(sim):
    await awaiting_bob(sim)
    await sim.idle(35 * HOUR - 60)
    await sim.dealt(sim.cat, sim.mod, preset="tactics")
    await sim.idle(65)
    assert await pings_during(sim, sim.idle(duel_pings.TABLE_WAIT_SECONDS)) == [[sim.bob.id]]
    await sim.wait(2)
    assert ["Slow duel" in text_of(each) for each in public(sim) if each.embeds] == [True, False]


async def test_a_challenge_cannot_wait_so_the_table_comes_down_at_once(sim):
    await sim.dealt(sim.cat, sim.mod, preset="tactics")
    await sim.slash(sim.ann, "duel", opponent=sim.bob)
    await sim.wait(1)
    assert ["Slow duel" in text_of(each) for each in public(sim) if each.embeds] == [True, False]


async def test_a_game_that_plays_itself_holds_no_ping_back(sim):
    await awaiting_bob(sim)
    await sim.idle(35 * HOUR - 60)
    await sim.dealt(sim.cat, sim.mod, preset="classic")
    assert await pings_during(sim, sim.idle(65)) == [[sim.bob.id]]
