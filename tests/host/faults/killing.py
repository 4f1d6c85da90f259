"""Tables that play match after match while their process is killed again and again."""

import asyncio
import random

OPTIONS = {"cards": 12, "limit": 4}


async def play_through_kills(venue, *, kills, tables, seed, on_kill=lambda number: None):
    """Check every match that was opened meanwhile. Returns how many steps each had."""
    chance, enough = random.Random(seed), asyncio.Event()
    seated = [venue.table() for _ in range(tables)]
    async with asyncio.TaskGroup() as group:
        players = [group.create_task(keep_playing(table, chance, enough)) for table in seated]
        await venue.until(lambda: len(venue.frames) == tables)
        for number in range(kills):
            # One kill in ten lands in the start-up.
            if chance.random() > 0.1:
                await venue.bot.ready()
            await venue.discord.clock.sleep(chance.uniform(0, 2.5))
            await venue.bot.kill()
            assert "ERROR" not in venue.bot.output
            on_kill(number + 1)
            await venue.bot.start()
        await venue.bot.ready()
        enough.set()
        await venue.until(lambda: all(player.done() for player in players))

    assert venue.sql("PRAGMA integrity_check") == [("ok",)]
    guilds = {table.guild.id: table.guild for table in seated}
    return [
        await venue.check_whole(match_id, guilds[guild_id].add_member("reader"))
        for match_id, guild_id in venue.sql("SELECT id, guild_id FROM matches")
    ]


async def keep_playing(table, chance, enough):
    """Do what the screen invites, and do it again if nothing comes of it."""
    while not (enough.is_set() and all_settled(table)):
        message = table.channel.last_message
        if not message or "Rematch" in message.labels:
            if not enough.is_set():
                table.ann.slash(table.channel, "war start", pace=chance.choice(["auto", "live", "manual"]), **OPTIONS)
        elif "Deal" in message.labels:
            table.ann.press(message, "Deal") if "**bob**" in message.text else table.bob.press(message, "Join")
        elif "To flip" in message.text:
            table.ann.press(message, "Flip")
            table.bob.press(message, "Flip")
        await table.venue.discord.clock.sleep(chance.uniform(0.3, 0.9))


def all_settled(table):
    unsettled = "SELECT id FROM matches WHERE guild_id = ? AND NOT (status = 'finished' AND shown)"
    return not table.venue.sql(unsettled, table.guild.id)
