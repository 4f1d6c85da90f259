"""The champions' roles that release 1.2.0 stored."""

import sqlite3
from contextlib import closing

from bot.features.cups.store import champion_roles
from tests.harness.databases import migrated, restore


async def test_a_role_that_was_confirmed_has_no_checked_channel_and_any_other_is_left_as_it_was(tmp_path, sqlite_url):
    restore(tmp_path / "karas.db", "0012")
    with closing(sqlite3.connect(tmp_path / "karas.db")) as old, old:
        old.execute("INSERT INTO champion_roles VALUES (1, 9, 5, 0, 6, 1), (2, 9, 5, 0, 6, 0)")
    database = await migrated(sqlite_url)
    async with database.read() as connection:
        roles = [await champion_roles.find(connection, guild_id) for guild_id in (1, 2)]
    await database.close()
    assert [(role.member_id, role.checked) for role in roles] == [(6, frozenset()), (6, None)]
