"""The bot's own code fails, or a token would reach the log."""

import asyncio
import re

from tests.faults.venue import running

# Each fault is confined to the tables with one `limit`. Their errors quote tokens, as aiohttp's do.
PLANTED = """
import os, bot.live.table as table, bot.match.play as play, cogs.dispatch as dispatch
from bot.match.refusal import Reason

def planted(function, strikes):
    def faulty(first, *rest, **named):
        if strikes(first):
            raise RuntimeError(f"planted; Bot {os.environ['DISCORD_TOKEN']} at /api/v10/webhooks/1/s3cr3t/messages")
        return function(first, *rest, **named)
    return faulty

def limit(match):
    return match.setup.rules.limit

play.ask_to_skip = planted(play.ask_to_skip, lambda match: True)
play.step = planted(play.step, lambda match: limit(match) == 11)
table.match_frame = planted(table.match_frame, lambda match: limit(match) == 12)
dispatch.refusal_frame = planted(dispatch.refusal_frame, lambda refusal: refusal.reason is Reason.SPECTATOR)
import cogs.playing as playing
playing.TRANSITIONS[playing.Action.SKIP] = play.ask_to_skip
"""


async def test_a_bug_earns_a_private_reference_that_is_in_the_log_and_harms_no_other_table(tmp_path):
    async with running(tmp_path, PLANTED, bugs_expected=True, LOG_LEVEL="DEBUG") as venue:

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
