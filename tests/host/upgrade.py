"""Databases as earlier releases left them a moment ago, and the world that 1.1.0's and 1.2.0's were written in."""

import sqlite3
from contextlib import closing
from unittest.mock import patch

from discord.utils import snowflake_time
from sqlalchemy import MetaData, insert, select, text

from bot.store.database import Database
from bot.store.migrate import VERSION_TABLE, upgrade
from bot.store.url import database_url
from tests.harness.loopback import Guild
from tests.harness.release import PATIENCE_SECONDS, old_message, press
from tests.harness.venue import step_on

# The ids in the fixtures follow from the order of these names.
CHANNELS = ("lobby", "tactics", "tactics_played", "tactics_skipped", "played", "cup", "sign_up", "weekly", "cups_won")
LATER_CHANNELS = ("mirror", "duel", "challenge", "daily")
NAMES = ("Ann", "Bob", "Cat", "Dan", "Host", "Manager", *(f"Guest{letter}" for letter in "ABCDEFGHIJKLMNOP"))


class World:
    """A server with the bot, one without it, and a direct message. Make it before the bot."""

    def __init__(self, discord):
        discord.enable_user_install()
        self.discord = discord
        self.guild = Guild(discord, 1 << 40, "server", "en-US", without=())
        elsewhere = Guild(discord, 2 << 40, "server without Karas", "en-US", without=(), has="nothing")
        discord.guilds += [self.guild, elsewhere]
        people = [self.guild.add_member(name, id=number) for number, name in enumerate(NAMES, 1001)]
        self.ann, self.bob, self.cat, self.dan, self.host, self.manager, *self.guests = people
        elsewhere.add_member("Ann", id=self.ann.install().id)
        self.role = self.guild.add_role("Champion", id=3001)
        self.manager.add_role(self.guild.add_role("Staff", permissions=["manage_guild", "manage_roles"]))
        self.guild.add_bot_role("manage_roles")
        with patch.object(discord, "new_id", side_effect=range(2001, 3000)):
            self.channels = {name: self.guild.add_channel(name) for name in CHANNELS}
            self.channels |= {"dm": discord.add_dm(self.ann, self.bob), "private": elsewhere.add_channel()}
            self.channels |= {name: self.guild.add_channel(name) for name in LATER_CHANNELS}
        self.channels["private"].forces_private = True

    async def put_back(self, url):
        """Give Discord what the database remembers of it: each channel's latest match, cup and mirror."""
        self.url = url
        self.cups = self._left(await query(url, "SELECT * FROM cups ORDER BY posted_at"))
        self.matches = self._left(await query(url, "SELECT * FROM matches ORDER BY posted_at"))
        self.mirrors = self._left(await query(url, "SELECT * FROM mirrors"))
        (weekly,) = await query(url, "SELECT * FROM cup_nights")
        self.weekly_cup_at = weekly["next_at"]

    async def put_back_installs_and_role(self):
        """Only the database of release 1.1.0 has them."""
        private = self.matches["private"].message
        private.only_for, private.ephemeral = self.ann, True
        private.installer = self.matches["dm"].message.installer = self.ann.id

        (role,) = await query(self.url, "SELECT * FROM champion_roles")
        # The role is still with the winner of the cup before the last.
        self.guild.members[role["member_id"]].add_role(self.role)
        self.champion = self.guild.members[self.cups["cups_won"].stored["member_id"]]

    def _left(self, rows):
        return {
            name: Left(row["id"], old_message(channel, row["message_id"]), row)
            for row in rows
            for name, channel in self.channels.items()
            if channel.id == row["channel_id"]
        }


class Left:
    """A match or a cup that a release left behind, with its message and its row as they were then."""

    def __init__(self, id, message, stored=None):
        self.id, self.message, self.channel, self.stored = id, message, message.channel, stored

    @property
    def rounds(self):
        """Those shown since the upgrade."""
        return {number for number, _ in filter(None, map(step_on, self.message.versions))}

    def press(self, member, action, *details):
        """The id is spelled as the release wrote it on its button."""
        return press(member, self.message, ":".join(map(str, ("karas", action, self.id, *details))))

    async def shows(self, *words):
        """Wait for all of them, each in its text or on a button."""

        def shown():
            return all(each in self.message.text or each in self.message.labels for each in words)

        await self.channel.until(shown, PATIENCE_SECONDS)


def bring_to_the_present(discord, file):
    """Move every stored time by the same amount, so that the last change to a table has only just happened."""
    # Discord rations edits to a message by the age of its id, and the ids stay as they were.
    discord.limits.lift()
    now = snowflake_time(discord.new_id()).timestamp()
    with closing(sqlite3.connect(file)) as connection, connection:
        ((seconds,),) = connection.execute("SELECT ? - max(touched_at) FROM matches", [now])
        times = connection.execute(
            "SELECT tables.name, columns.name FROM sqlite_master tables, pragma_table_info(tables.name) columns"
            " WHERE tables.type = 'table' AND (columns.name = 'at' OR columns.name GLOB '*_at')"
        )
        for table, column in times.fetchall():
            connection.execute(f"UPDATE {table} SET {column} = {column} + ?", [seconds])


async def query(url, statement):
    database = Database(database_url(url))
    async with database.read() as connection:
        rows = [row._asdict() for row in await connection.execute(text(statement))]
    await database.close()
    return rows


async def copy_unmigrated(source_url, target_url):
    """`karas copy-database` would also migrate the copy, which here is left for the bot's own start."""
    source, target, schema = Database(database_url(source_url)), Database(database_url(target_url)), MetaData()
    async with source.read() as reader, target.write() as writer:
        await writer.run_sync(upgrade, await reader.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}")))
        await writer.run_sync(schema.reflect, only=lambda name, _: name != VERSION_TABLE)
        for table in schema.sorted_tables:
            if rows := [row._asdict() for row in await reader.execute(select(table))]:
                await writer.execute(insert(table), rows)
    await source.close()
    await target.close()
