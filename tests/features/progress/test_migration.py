"""The ladders that release 1.2.0 read from each server's results, once they are merged."""

import json
import sqlite3
from contextlib import closing

from bot.store import ladder
from bot.store.copy import copy_database
from bot.store.url import database_url
from tests.harness.databases import migrated, restore
from tests.harness.world import ANN, AWAY, BOB, HOME

FIRST_ID = 10_000


def insert(connection, table, row):
    connection.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()])


def old_database(file, history):
    """That release's fixture, with a copy of its finished match for each of these against bots."""
    restore(file, "0012")
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.row_factory = sqlite3.Row
        match, result = (dict(connection.execute(f"SELECT * FROM {t}").fetchone()) for t in ("matches", "results"))
        for match_id, each in enumerate(history, FIRST_ID):
            each = {"member": ANN, "guild": HOME, "level": "easy", "options": {}, "bots": 1, "cause": None} | each
            setup = json.dumps(
                {"preset": "tactics", "pace": "live", "options": each["options"], "level": each["level"]}
            )
            where, own = {"guild_id": each["guild"]}, {"match_id": match_id, "member_id": each["member"].id}
            stored = {"id": match_id, "setup": each.get("setup", setup), "duel": None, "heat": each.get("heat")}
            insert(connection, "matches", match | where | stored | {"cause": each["cause"], "dealt_at": match_id})
            insert(connection, "results", result | where | own | {"verdict": each["verdict"], "ranked": False})
            for number, kind in enumerate(["person", *["bot"] * each["bots"]]):
                seat = {"match_id": match_id, "number": number, "kind": kind, "capped": False}
                insert(connection, "seats", where | seat)
    return f"sqlite:///{file}"


WIN, LOSS = {"verdict": "win"}, {"verdict": "loss"}
HISTORY = [
    LOSS,
    WIN,
    WIN | {"guild": AWAY},
    LOSS | {"guild": AWAY},
    WIN | {"guild": 0},
    WIN | {"guild": AWAY, "level": "normal"},
    WIN | {"level": "hard", "cause": "asked"},
    WIN | {"level": "master", "options": {"limit": 1}},
    WIN | {"level": "master", "options": {"cards": 8}},
    WIN | {"level": "master", "bots": 2},
    WIN | {"level": "master", "heat": "{}"},
    WIN | {"setup": "{damaged"},
    WIN | {"member": BOB, "level": "master"},
]


async def ladders_in(url):
    database = await migrated(url)
    async with database.read() as connection:
        found = [await ladder.load(connection, member.id) for member in (ANN, BOB)]
    await database.close()
    return found


async def test_the_ladders_of_two_servers_and_of_direct_messages_are_merged(tmp_path, any_url):
    url = old_database(tmp_path / "old.db", HISTORY)
    if any_url.startswith("postgres"):
        await copy_database(database_url(url), database_url(url := any_url), lambda *_: None)

    ann, bob = await ladders_in(url)

    assert [(each.wins, each.matches, each.stars) for each in ann.values()] == [
        (3, 5, 2),
        (1, 1, 1),
        (0, 1, 0),
        (0, 0, 0),
    ]
    assert (ann["easy"].first_star_in, ann["easy"].second_star_in) == (FIRST_ID + 1, FIRST_ID + 4)
    assert ann["normal"].wins_to_second_star == 2
    assert [each.stars for each in bob.values()] == [0, 0, 0, 1]


async def test_a_history_longer_than_a_batch_is_counted_once_and_then_copied(tmp_path):
    url, copy = old_database(tmp_path / "old.db", [WIN, LOSS] * 2100), f"sqlite:///{tmp_path / 'copy.db'}"
    ann, _ = before = await ladders_in(url)
    assert (ann["easy"].wins, ann["easy"].matches, ann["easy"].stars) == (2100, 4200, 1)

    await copy_database(database_url(url), database_url(copy), lambda *_: None)
    assert await ladders_in(copy) == before
