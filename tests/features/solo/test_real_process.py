"""Play a bot in the real process, on the loopback."""

from tests.harness.records import verified
from tests.harness.venue import running


async def opened(member, channel):
    return await member.press(await member.slash(channel, "war help").reply(), "Play a bot").reply()


def cards(screen):
    return [each["label"] for each in screen.controls if ":solo_choose:" in each["custom_id"]]


async def pressed(venue, member, screen, label):
    before = screen.latest
    await member.press(screen, label)
    await venue.until(lambda: screen.latest is not before)


async def test_a_match_outlasts_kills_and_the_loss_of_its_server_and_ends_in_a_direct_message(tmp_path):
    async with running(tmp_path, user_install=True) as venue:
        table = venue.table()
        ann, screen = table.ann, await opened(table.ann, table.channel)
        for _ in range(2):
            await venue.restart()
            await pressed(venue, ann, screen, cards(screen)[-1])
        table.guild.remove_bot()
        await venue.until(lambda: venue.sql("SELECT count(*) FROM servers WHERE left_at IS NULL") == [(0,)])

        left, direct = cards(screen), venue.discord.add_dm(ann.install())
        screen = await opened(ann, direct)
        assert cards(screen) == left
        while cards(screen):
            await pressed(venue, ann, screen, cards(screen)[-1])
        assert not (await verified(ann, screen)).outcome.early
        assert (await ann.press(screen, "Review").reply()).files
        await venue.until(lambda: venue.sql("SELECT count(*) FROM accuracies") == [(1,)])
        profile = await ann.slash(direct, "war stats").reply()
        assert profile.ephemeral and profile.files and "Stars:" in profile.text
        assert "of 1" in (await ann.press(profile, "Details").reply()).text
        await pressed(venue, ann, screen, "Rematch")
        assert venue.sql("SELECT status, shown FROM matches ORDER BY id") == [("finished", 1), ("playing", 1)]
        assert not [*table.requests, *direct.requests]
