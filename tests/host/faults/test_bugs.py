"""The bot's own code fails, or a token would reach the log."""

import asyncio
import re

from tests.harness import plants
from tests.harness.venue import running


async def test_a_bug_earns_a_private_reference_that_is_in_the_log_and_harms_no_other_table(tmp_path):
    async with running(tmp_path, plants.bugs, bugs_expected=True, LOG_LEVEL="DEBUG") as venue:

        async def is_apologised_for(interaction):
            answer = await interaction.reply(60)
            assert answer.ephemeral
            reference = re.search("`(.+)`", answer.text)[1]
            await venue.bot.logged(f"(?s)reference {reference}\nTraceback.*RuntimeError: planted")

        async def in_handlers():
            table = await venue.dealt(limit=6)
            await asyncio.gather(
                is_apologised_for(table.ann.press(table.message, "Skip to end")),
                is_apologised_for(table.bob.slash(table.channel, "war stop")),
                is_apologised_for(table.guild.add_member("cat").press(table.message, "Flip")),
            )
            await table.plays_to_its_end()

        async def in_a_step():
            table = await venue.dealt(limit=11)
            await is_apologised_for(venue.discord.tokens[table.token])
            await table.ends_off_screen()
            await table.frees_its_channel()

        async def in_the_first_frame():
            table = venue.table()
            opening = table.ann.slash(table.channel, "war start", limit=12)
            table.id = opening.id
            await is_apologised_for(opening)
            await venue.until(lambda: table.stored("status") == "cancelled")
            await table.frees_its_channel()

        await asyncio.gather(in_handlers(), in_a_step(), in_the_first_frame())
        for token in (venue.discord.token, "s3cr3t", *venue.discord.tokens):
            assert token not in venue.bot.output
