"""Slow duels when an answer is late, a picture is refused, a row is damaged or only tokens reach the chat."""

import pytest
from sqlalchemy import text

from bot.features.duels.service import DuelService
from cogs.common.call import PATIENCE_SECONDS
from tests.features.duels.plants import duels_without_pings
from tests.features.duels.visits import DAY, accepted, cards, choose, play_rounds
from tests.harness.plants import put
from tests.harness.sim import said
from tests.harness.venue import running
from tests.host.places import place


def late_answers():
    """Discord has been told to keep waiting by the time that a press or a challenge is saved."""

    def delayed(method):
        async def after_the_deferral(self, *args):
            await self._clock.sleep(2 * PATIENCE_SECONDS)
            return await method(self, *args)

        return after_the_deferral

    for name in ("challenge", "act"):
        put(DuelService, name, delayed(getattr(DuelService, name)))


async def test_with_tokens_alone_the_public_frame_never_lands_on_a_private_position(tmp_path):
    async with running(tmp_path, user_install=True, speed=5) as venue:
        channel, ann, bob = place(venue.discord, "group")
        public = await ann.slash(channel, "war duel", opponent=bob).reply()
        await bob.press(public, "Accept").reply()
        position = await ann.press(public, "Your move").reply()
        await ann.press(position, position.labels[0])
        await venue.until(lambda: str(ann.id) not in public.content or "Your move" in position.labels)
        assert ("Your card" in position.text, str(ann.id) in public.content) == (True, False)


async def test_with_tokens_alone_a_winner_who_comes_to_look_is_not_pinged(tmp_path):
    async with running(tmp_path, duels_without_pings, user_install=True) as venue:
        channel, ann, bob = place(venue.discord, "group")
        public = await ann.slash(channel, "war duel", opponent=bob).reply()
        await bob.press(public, "Accept").reply()
        for _ in range(8):
            for member in (ann, bob):
                position = await member.press(public, "Your move").reply()
                await member.press(position, position.labels[0])
        venue.sql("UPDATE matches SET slow_wait = json_set(slow_wait, '$.pressed_at', json('{}'))")
        await venue.restart()
        await ann.press(await ann.slash(channel, "war forget").reply(), "Erase my data")
        owed = "SELECT json_extract(slow_wait, '$.to_ping') FROM matches WHERE status = 'finished' AND shown"
        await venue.until(lambda: venue.sql(owed) == [("[1]",)])
        before = list(channel.messages)
        await bob.press(before[-1], "Your move").reply()
        await venue.until(lambda: venue.sql(owed) == [("[]",)])
        assert ("wins" in before[-1].content, list(channel.messages)) == (True, before)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["server", "group"])
async def test_late_answers_still_bring_the_challenge_and_the_position(tmp_path, kind):
    async with running(tmp_path, late_answers, user_install=True) as venue:
        table = venue.table()
        channel, ann, bob = (table.channel, table.ann, table.bob) if kind == "server" else place(venue.discord, kind)
        opening = ann.slash(channel, "war duel", opponent=bob)
        (challenge,) = await venue.until(lambda: channel.messages)
        assert set(challenge.versions[0].pings) == {bob.id}
        position = await (accepting := bob.press(challenge, "Accept")).reply()
        choosing = bob.press(position, position.labels[0])
        await venue.until(lambda: "Your card" in position.text and "Your move" in channel.messages[-1].labels)
        assert (position.ephemeral, [each.callback_type for each in (opening, accepting, choosing)]) == (
            True,
            [5, 6, 6],
        )


async def test_a_late_challenge_is_refused_too_where_replies_are_private(tmp_path):
    async with running(tmp_path, late_answers, user_install=True) as venue:
        channel, ann, bob = place(venue.discord, "server without karas")
        channel.forces_private = True
        opening = ann.slash(channel, "war duel", opponent=bob)
        await venue.until(lambda: any("Only you can see my replies here" in each.text for each in opening.replies))
        assert venue.sql("SELECT status FROM matches") == [("cancelled",)]


async def test_a_position_whose_picture_is_refused_can_still_be_played(tmp_path):
    async with running(tmp_path) as venue:
        table = venue.table()
        challenge = await table.ann.slash(table.channel, "war duel", opponent=table.bob).reply()
        position = await table.bob.press(challenge, "Accept").reply()
        assert position.files
        table.guild.filters_uploads = True
        await table.bob.press(position, position.labels[0])
        await venue.until(lambda: "Your card" in position.text)
        assert (position.files, "` **ann**" in position.text) == ((), True)


@pytest.mark.parametrize(
    "damaged",
    [
        "'{'",
        "json_set(slow_wait, '$.days', 0)",
        "json_set(slow_wait, '$.seconds', -1)",
        "json_set(slow_wait, '$.began_at', 1e300)",
        "json_set(slow_wait, '$.to_ping', json('[5]'))",
    ],
)
async def test_a_damaged_wait_costs_nobody_a_loss_and_frees_the_pair(sim, damaged, no_logged_errors):
    no_logged_errors.append("is set aside")
    await accepted(sim)
    await play_rounds(sim, 1)
    await choose(sim, sim.ann)
    async with sim.database.write() as connection:
        await connection.execute(text(f"UPDATE matches SET slow_wait = {damaged}"))
    await sim.idle(2 * DAY)
    assert "cannot find" in said(await sim.press(sim.bob, "Your move"))
    assert cards(await accepted(sim))
