"""The table's message, its token or its channel is taken away."""

import asyncio

from tests.harness import plants
from tests.harness.venue import running


async def test_a_table_outlives_its_token_and_its_message(tmp_path):
    async with running(tmp_path) as venue:

        async def expired_token():
            table = await venue.dealt()
            table.lose_tokens()
            await table.plays_to_its_end()
            assert table.frames[-1].via == "channel"
            assert sum(table.token in each.path and each.status == 401 for each in venue.discord.requests) == 1

        async def deleted(times):
            table = await venue.dealt(limit=6)
            for _ in range(times):
                await venue.until(lambda: not table.message.deleted)
                table.message.delete()
            await (table.plays_to_its_end() if times < 3 else table.ends_off_screen())
            assert len({frame.message for frame in table.frames}) == min(times + 1, 3)
            await table.frees_its_channel()

        async def deleted_before_the_bot_learns_of_it():
            table = await venue.dealt()
            first, lost = table.message, venue.discord.faults.drop("POST", table.path, applied=True)
            table.ann.slash(table.channel, "war table")
            await venue.until(lambda: lost.hits)
            assert table.message is not first
            table.message.delete()
            await table.plays_to_its_end()

        async def archived_thread():
            table = await venue.dealt(thread=True)
            first = table.message
            table.channel.archive()
            await table.plays_to_its_end()
            assert first.deleted

        async def pictures_forbidden():
            table = await venue.dealt()
            table.channel.deny("attach_files")
            table.lose_tokens()
            await table.plays_to_its_end()
            assert not table.message.files
            assert sum(request.status == 403 for request in table.requests) == 1

        async def uploads_restricted():
            table = await venue.dealt()
            table.guild.uploads_restricted = True
            await table.plays_to_its_end()
            assert not table.message.files

        async def old_copy(deletable):
            table = await venue.table().open()
            old = table.message
            if not deletable:
                venue.discord.faults.fail("DELETE", f"{table.path}/*", status=503)
            table.ann.slash(table.channel, "war table")
            await venue.until(lambda: any(each.method == "DELETE" and each.status for each in table.requests))
            answer = await table.bob.press(old, "Join").reply(60)
            assert answer.ephemeral
            assert f"/{table.message.id}" in answer.text
            assert table.with_buttons == [table.message]
            assert table.seated() == ["ann"]

        await asyncio.gather(
            expired_token(),
            deleted(2),
            deleted(3),
            deleted_before_the_bot_learns_of_it(),
            archived_thread(),
            pictures_forbidden(),
            uploads_restricted(),
            old_copy(deletable=True),
            old_copy(deletable=False),
        )


async def test_a_message_near_an_hour_old_is_replaced_and_an_old_token_is_not_tried(tmp_path):
    async with running(tmp_path, plants.tokens_expire_at_once) as venue:
        table = await venue.dealt()
        first = table.message
        await venue.until(lambda: table.stored("message_id"))
        await venue.bot.kill()
        venue.sql("UPDATE matches SET posted_at = posted_at - 59 * 60")
        written = len(first.versions)
        await venue.restart()
        await table.plays_to_its_end()
        assert first.deleted
        # The edit that was on its way at the kill may have landed.
        assert len(first.versions) <= written + 1
        assert "token" not in {frame.via for frame in table.frames}


async def test_a_match_whose_channel_is_lost_ends_off_screen_without_a_storm(tmp_path):
    async with running(tmp_path) as venue:

        async def after(harm, *, thread=False, mend=None):
            table = await venue.dealt(thread=thread, limit=200)
            table.lose_tokens()
            harm(table)
            await table.ends_off_screen()
            if mend:
                mend(table)
                await table.frees_its_channel()
            return table

        async def lobby_after(harm, *, thread=False):
            """A lobby sends nothing, so only the gateway can tell."""
            table = await venue.table(thread=thread).open()
            harm(table)
            await venue.until(lambda: table.stored("status = 'cancelled' AND shown"))
            return table

        def hide(table):
            table.channel.deny("view_channel")

        def silence(table):
            table.channel.deny("send_messages")
            table.message.delete()

        def allow(table):
            table.channel.allow("view_channel", "send_messages", "embed_links")

        def unlock(table):
            table.channel.locked = False

        tables = await asyncio.gather(
            after(lambda table: table.channel.delete()),
            after(lambda table: table.channel.parent.delete(), thread=True),
            after(lambda table: table.channel.lock(), thread=True, mend=unlock),
            after(lambda table: table.guild.remove_bot()),
            after(hide, mend=allow),
            after(silence, mend=allow),
            after(lambda table: table.channel.deny("embed_links"), mend=allow),
            lobby_after(lambda table: table.channel.delete()),
            lobby_after(lambda table: table.channel.delete(), thread=True),
            lobby_after(lambda table: table.guild.remove_bot()),
        )
        await (await venue.dealt(limit=2)).plays_to_its_end()
        # The most is an edit, a new message, and that again without its picture.
        assert max(sum(request.status >= 400 for request in table.requests) for table in tables) <= 3
