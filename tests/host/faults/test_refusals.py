"""Discord or a moderator refuses part of a table, or the gateway repeats itself."""

import asyncio

from tests.harness.venue import running


async def test_whatever_is_refused_the_match_goes_on_without_it(tmp_path):
    async with running(tmp_path) as venue:

        async def filtered_picture(*, by_token):
            table = await venue.dealt()
            table.guild.filters_uploads = True
            if not by_token:
                table.lose_tokens()
            await table.plays_to_its_end()
            assert not table.message.files
            assert table.frames[-1].via == ("token" if by_token else "channel")

        async def picture_refused_with(**error):
            table = await venue.dealt()
            venue.discord.faults.fail("PATCH", f"/webhooks/*/{table.token}/*", **error)
            await table.plays_to_its_end()
            assert not table.message.files

        async def filtered_first_reply():
            table = venue.table()
            table.guild.filters_uploads = True
            await table.open(opponent=table.guild.me)
            assert (table.frames[0].via, table.frames[0].files) == ("callback", ())

        async def blocked_name():
            table = venue.table()
            table.guild.blocked_words = ["bob"]
            await table.open(limit=3)
            await table.deal()
            await venue.until(lambda: "Rematch" in table.message.labels)
            assert "Player 2" in table.message.files[0].description
            assert table.stored("cause") is None
            board = (await table.ann.slash(table.channel, "war leaderboard")).message
            assert "**…**" in board.text and "ann" not in board.text
            assert (await table.ann.press(table.message, "Record")).message.files

        async def blocked_own_words():
            table = await venue.dealt(limit=200)
            table.guild.blocked_words = ["Round"]
            await table.ends_off_screen()

        async def embed_removed(times, *, by_token=True):
            table = await venue.dealt(limit=6)
            if not by_token:
                table.lose_tokens()
            for _ in range(times):
                await venue.until(lambda: not table.message.embed_removed)
                table.message.embed_removed = True
            await (table.plays_to_its_end() if times < 3 else table.ends_off_screen())
            assert table.message.embed_removed == (times == 3)

        await asyncio.gather(
            filtered_picture(by_token=True),
            filtered_picture(by_token=False),
            picture_refused_with(status=413),
            picture_refused_with(status=400, code=50045),
            filtered_first_reply(),
            blocked_name(),
            blocked_own_words(),
            embed_removed(1),
            embed_removed(1, by_token=False),
            embed_removed(3),
        )


async def test_an_interaction_that_comes_twice_applies_once(tmp_path):
    async with running(tmp_path) as venue:
        table = venue.table()
        opening = await table.ann.slash(table.channel, "war start").deliver()
        table.id = opening.id
        await table.ann.press(opening.message, "Add bot").deliver()
        busy = (await table.bob.slash(table.channel, "war start").deliver()).message
        await table.bob.press(busy, "Open another table").deliver()
        await venue.until(lambda: "Your table is open" in busy.text)

        assert not opening.ephemeral
        assert table.seated() == ["ann", None]
        assert len(table.channel.threads) == 1
        assert not [request for request in venue.discord.requests if request.error]


async def test_a_press_on_a_dead_table_turns_it_into_its_last_frame(tmp_path):
    async with running(tmp_path) as venue:

        async def match(label):
            table = await venue.dealt(limit=200)
            table.lose_tokens()
            table.channel.deny("view_channel")
            await table.ends_off_screen()
            table.channel.allow("view_channel")

            assert "That match is over" in (await table.bob.press(table.message, label).reply(60)).text
            await venue.until(lambda: table.message.labels == ["Rematch", "Record"])
            assert table.message.files and "could not show the table" in table.message.text
            assert (await table.bob.press(table.message, "Record")).message.files

        async def lobby():
            table = await venue.table().open()
            lobby = table.message
            table.lose_tokens()
            for method in ("POST", "PATCH"):
                venue.discord.faults.fail(method, f"{table.path}*", code=50001)
            table.ann.slash(table.channel, "war table")
            await venue.until(lambda: table.stored("status = 'cancelled' AND shown"))

            table.bob.press(lobby, "Join")
            await venue.until(lambda: lobby.title == "This lobby is closed" and lobby.labels == ["Open a table"])

        await asyncio.gather(match("Flip"), match("Predict"), match("Skip to end"), lobby())
