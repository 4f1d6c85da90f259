"""Slow duels in the real process, on the loopback."""

from bot.rules.options import TACTICS_LIMIT
from tests.features.duels.plants import brisk_duels, duels_without_pings
from tests.harness.records import verified
from tests.harness.venue import running
from tests.host.places import place


def its_messages(channel, duel_id):
    return [
        message
        for message in channel.messages
        if not message.ephemeral and any(f":{duel_id}" in control.get("custom_id", "") for control in message.controls)
    ]


def cards(position):
    return [
        each["label"] for each in position.controls if ":duel_choose:" in each["custom_id"] and not each["disabled"]
    ]


async def one_visit(member, message):
    """Choose for as long as it is this member's move. Returns whether the duel has ended."""
    position = await member.press(message, "Your move").reply()
    for _ in range(TACTICS_LIMIT):
        if cards(position) and "Refresh" not in position.labels:
            await member.press(position, cards(position)[-1])
    return "Record" in position.labels


async def play_through(venue, channel, duel_id, members, between):
    for visits in range(1, 30):
        await between()
        if await one_visit(members[visits % 2], its_messages(channel, duel_id)[-1]):
            return visits
    raise AssertionError("it never ended")


async def test_a_whole_duel_with_a_kill_between_visits_beside_a_live_table(tmp_path):
    async with running(tmp_path, brisk_duels) as venue:
        table = await venue.table().open(limit=30)
        opening = table.ann.slash(table.channel, "war duel", opponent=table.bob)
        await table.bob.press(await opening.reply(), "Accept")
        await table.deal()

        async def kill():
            await venue.restart()
            await venue.until(lambda: venue.sql("SELECT shown FROM matches WHERE id = ?", opening.id) == [(1,)])

        visits = await play_through(venue, table.channel, opening.id, (table.ann, table.bob), kill)
        await venue.until(lambda: "Record" in its_messages(table.channel, opening.id)[-1].labels)
        record = await verified(table.ann, its_messages(table.channel, opening.id)[-1])
        assert visits <= record.outcome.rounds + 1
        assert venue.sql("SELECT count(rating) FROM results WHERE match_id = ?", opening.id) == [(2,)]
        await venue.until(lambda: "Record" in table.frames[-1].labels)
        await verified(table.ann, table.frames[-1])


async def test_a_whole_duel_in_a_group_chat_with_every_token_expired_between_visits(tmp_path):
    async with running(tmp_path, brisk_duels, user_install=True) as venue:
        channel, ann, bob = place(venue.discord, "group")
        opening = ann.slash(channel, "war duel", opponent=bob)
        challenge = await opening.reply()
        await bob.press(challenge, "Accept")

        async def much_later():
            # Until no ping is held back, and nobody counts as present any more.
            later = venue.discord.clock.now() + 2
            await venue.until(lambda: venue.discord.clock.now() > later)
            await venue.until(lambda: venue.sql("SELECT json_extract(slow_wait, '$.held') FROM matches") == [("{}",)])
            await venue.until(lambda: venue.sql("SELECT shown FROM matches") == [(1,)])
            venue.discord.expire_tokens()

        await play_through(venue, channel, opening.id, (ann, bob), much_later)
        await venue.until(lambda: "Record" in its_messages(channel, opening.id)[-1].labels)
        record = await verified(bob, its_messages(channel, opening.id)[-1])
        pinged = [message.versions[0].pings for message in its_messages(channel, opening.id)[-5:]]
        assert (record.outcome.rounds > 5, set().union(*pinged), all(pinged)) == (True, {ann.id, bob.id}, True)
        assert not channel.requests

        # The oldest message that is left still leads to the present.
        assert "Record" in (await ann.press(its_messages(channel, opening.id)[0], "Your move").reply()).labels


async def test_it_is_refused_where_replies_are_private_and_in_the_bots_own_chat(tmp_path):
    async with running(tmp_path, user_install=True) as venue:
        channel, ann, bob = place(venue.discord, "server without karas")
        channel.forces_private = True
        reply = await ann.slash(channel, "war duel", opponent=bob).reply()
        await venue.until(lambda: "Only you can see my replies here" in reply.text)
        assert (reply.labels, venue.sql("SELECT status FROM matches")) == (["Play a bot"], [("cancelled",)])
        assert "Open it in a server" in (await ann.slash(venue.discord.add_dm(ann), "war duel")).text


async def test_removing_the_bot_wins_nothing_on_time(tmp_path):
    async with running(tmp_path, duels_without_pings) as venue:
        table = venue.table()
        challenge = await table.ann.slash(table.channel, "war duel", opponent=table.bob).reply()
        await table.bob.press(challenge, "Accept")
        await venue.until(lambda: "Your move" in challenge.labels)
        for member in (table.ann, table.bob):
            await one_visit(member, challenge)
        table.guild.remove_bot()
        await venue.until(lambda: venue.sql("SELECT json_extract(outcome, '$.end') FROM matches") == [("abandoned",)])
        assert venue.sql("SELECT count(*), count(rating) FROM results") == [(2, 0)]
