"""`karas copy-database`."""

import asyncio
import re
import stat

import pytest
from sqlalchemy import inspect, select, text

from bot.problem import Problem
from bot.store import copy
from bot.store.database import Database
from bot.store.schema import metadata
from bot.store.url import database_url
from tests.harness.club import Club
from tests.harness.databases import FIXTURES, administer, migrated, restore, run_script
from tests.harness.endings import ended, last_words
from tests.harness.release import OldServer, press
from tests.harness.world import ANN, BOB, CAT, HOME, World

DATABASES = sorted(FIXTURES.glob("database-*.sql"))


@pytest.fixture
def source(tmp_path):
    """The first release's database."""
    restore(tmp_path / "source.db", "0001")
    return tmp_path / "source.db"


async def copied(source, target, progress=lambda *_: None):
    return await copy.copy_database(database_url(source), database_url(target), progress)


async def contents(url):
    """Every row, as the bot would find it."""
    database = await migrated(url)
    async with database.read() as connection:
        found = {name: set(await connection.execute(select(table))) for name, table in metadata.tables.items()}
    await database.close()
    return found


async def table_names(url):
    database = Database(database_url(url))
    async with database.read() as connection:
        names = await connection.run_sync(lambda each: inspect(each).get_table_names())
    await database.close()
    return names


@pytest.mark.parametrize("fixture", DATABASES, ids=lambda file: file.stem)
async def test_each_revision_goes_to_postgresql_and_back_whole(
    fixture, tmp_path, sqlite_url, postgres_url, monkeypatch
):
    monkeypatch.setattr(copy, "BATCH_ROWS", 2)
    run_script(tmp_path / "karas.db", fixture.read_text("utf-8"))
    before, back, steps = (tmp_path / "karas.db").read_bytes(), f"sqlite:///{tmp_path / 'back.db'}", []

    counts = await copied(sqlite_url, postgres_url, lambda *step: steps.append(step))
    await copied(postgres_url, back)

    assert (tmp_path / "karas.db").read_bytes() == before
    assert {total for _, total in steps} == {sum(rows for rows, _ in steps)} and max(rows for rows, _ in steps) == 2
    original = await contents(sqlite_url)
    assert counts["matches"] == len(original["matches"]) > 0
    assert await contents(postgres_url) == await contents(back) == original


def test_no_table_has_a_sequence_that_a_copy_would_leave_behind():
    assert not [name for name, table in metadata.tables.items() if table.autoincrement_column is not None]


async def test_the_first_releases_boards_and_its_match_go_on_from_each_copy(discord, karas, tmp_path, postgres_url):
    old = OldServer(discord, tmp_path)
    there = await ended(karas("copy-database", postgres_url))
    assert there.returncode == 0 and "Matches: 5." in there.output, there.output
    async with karas() as bot:
        await bot.ready()
        boards = await old.boards()

    async with karas(DATABASE_URL=postgres_url) as bot:
        await bot.ready()
        assert await old.boards() == boards
        await press(old.ann, old.at_war, "karas:skip:1456074511089664000")
        await old.shows(old.games, lambda frame: "Round 1" in frame.title)

    assert (await ended(karas("copy-database", "sqlite:///back.db", DATABASE_URL=postgres_url))).returncode == 0
    assert stat.S_IMODE((tmp_path / "back.db").stat().st_mode) == 0o600
    async with karas(DATABASE_URL="sqlite:///back.db") as bot:
        await bot.ready()
        assert await old.boards() == boards
        await press(old.bob, old.frames(old.games)[-1].message, "karas:skip:1456074511089664000")
        recap = await old.shows(old.games, lambda frame: "Rematch" in frame.labels)
        assert "**Bob** wins" in recap.text


async def test_a_killed_bots_match_goes_on_where_a_bot_had_started_before(discord, karas, tmp_path, postgres_url):
    club = Club(discord)
    async with karas(DATABASE_URL=postgres_url) as bot:
        await bot.logged("ready: ", 60)
    async with karas() as bot:
        await bot.ready()
        await club.deal()
    files = {name: (tmp_path / name).read_bytes() for name in ("karas.db", "karas.db-wal")}

    assert (await ended(karas("copy-database", postgres_url))).returncode == 0
    assert files == {name: (tmp_path / name).read_bytes() for name in files}
    async with karas(DATABASE_URL=postgres_url) as bot:
        await bot.ready()
        await club.plays_on()
        await club.ends_once()


async def test_a_cup_in_play_goes_on_from_each_copy_to_its_champion(discord, karas, tmp_path, sqlite_url, postgres_url):
    club = Club(discord)
    people = [club.guild.add_member(f"guest{number}") for number in range(4)]
    frames = []
    discord.on_write = lambda message: frames.append(message.latest)

    def latest_round():
        found = (re.search(r"Round (\d+)", frame.title) for frame in frames if frame.embeds)
        return max((int(each[1]) for each in found if each), default=0)

    async with karas() as bot:
        await bot.ready()
        await club.deal()
        await club.ends_once()
        sign_up = (await club.ann.slash(club.channel, "war cup")).message
        for member in people:
            await member.press(sign_up, "Enter")
        await discord.until(lambda: all(member.name in sign_up.text for member in people), 60)
        frames.clear()
        await club.ann.press(sign_up, "Start")
        await discord.until(latest_round, 60)

    assert (await ended(karas("copy-database", postgres_url))).returncode == 0
    assert await contents(postgres_url) == await contents(sqlite_url)
    reached = latest_round()
    async with karas(DATABASE_URL=postgres_url) as bot:
        await bot.ready()
        await discord.until(lambda: latest_round() > reached, 60)

    assert (await ended(karas("copy-database", "sqlite:///back.db", DATABASE_URL=postgres_url))).returncode == 0
    assert await contents(f"sqlite:///{tmp_path / 'back.db'}") == await contents(postgres_url)
    async with karas(DATABASE_URL="sqlite:///back.db") as bot:
        await bot.ready()
        await club.ann.slash(club.channel, "war stop")
        await discord.until(lambda: any("Champion" in frame.title for frame in frames if frame.embeds), 60)
        assert "guest" in await club.board("cups")
    assert "Traceback" not in bot.output


async def test_it_refuses_while_a_bot_runs_on_either(karas, any_url, source, tmp_path):
    async with karas(DATABASE_URL=any_url) as bot:
        await bot.ready()
        out_of = await last_words(karas("copy-database", "sqlite:///new.db", DATABASE_URL=any_url))
        into = await last_words(karas("copy-database", any_url, DATABASE_URL=f"sqlite:///{source}"))

    assert all("Karas is running on" in line and "stop it first" in line for line in (out_of, into))
    assert not list(tmp_path.glob("new.db*"))


async def test_a_target_that_holds_data_is_refused_and_keeps_it(source, any_url):
    await copied(f"sqlite:///{source}", any_url)
    before = await contents(any_url)

    with pytest.raises(Problem, match=r"holds data already, in .*matches"):
        await copied(f"sqlite:///{source}", any_url)
    assert await contents(any_url) == before


async def test_another_programs_database_is_refused(source, postgres_url):
    await administer(postgres_url, "CREATE TABLE notes AS SELECT 'Dear diary' AS topic")
    with pytest.raises(Problem, match="holds data already, in notes"):
        await copied(f"sqlite:///{source}", postgres_url)
    assert await administer(postgres_url, "SELECT * FROM notes") == [("Dear diary",)]


async def test_an_interrupted_copy_leaves_the_target_empty_and_can_be_repeated(source, any_url):
    done = []

    def interrupt_near_the_end(rows, total):
        done.append(rows)
        if sum(done) > total * 0.8:
            copying.cancel()

    copying = asyncio.create_task(copied(f"sqlite:///{source}", any_url, interrupt_near_the_end))
    with pytest.raises(asyncio.CancelledError):
        await copying

    assert await table_names(any_url) == []
    assert (await copied(f"sqlite:///{source}", any_url))["matches"] == 5


async def test_a_source_lost_at_the_very_end_leaves_the_target_empty(source, proxy, sqlite_url, monkeypatch):
    await copied(f"sqlite:///{source}", proxy.url)
    copy_table, left = copy.copy_table, set(metadata.tables)

    async def cut_after_the_last(reader, writer, table, advance):
        await copy_table(reader, writer, table, advance)
        left.remove(table.name)
        if not left:
            proxy.cut()

    monkeypatch.setattr(copy, "copy_table", cut_after_the_last)
    with pytest.raises(Problem, match="Check DATABASE_URL"):
        await copied(proxy.url, sqlite_url)
    assert await table_names(sqlite_url) == []


async def test_the_source_under_another_url_is_refused_as_such(source, postgres_url):
    await copied(f"sqlite:///{source}", postgres_url)
    with pytest.raises(Problem, match="the database that is to be copied"):
        await copied(postgres_url, f"{postgres_url}?application_name=copy")


async def test_a_url_too_many_is_refused_without_its_password(karas):
    run = await ended(karas("copy-database", "sqlite:///karas.db", "postgres://ann:hun/ter@2@127.0.0.1/war"))
    assert (run.returncode, run.output) == (2, "karas: unrecognized arguments: postgres://***@127.0.0.1/war\n")


async def test_a_copy_that_differs_is_undone(source, any_url, monkeypatch):
    create_tables = copy.create_tables

    def with_a_stray_row(connection, revision):
        tables = create_tables(connection, revision)
        connection.execute(text("INSERT INTO notes VALUES ('stray', 'row')"))
        return tables

    monkeypatch.setattr(copy, "create_tables", with_a_stray_row)
    with pytest.raises(Problem, match="the table notes differed from its copy"):
        await copied(f"sqlite:///{source}", any_url)
    assert await table_names(any_url) == []


@pytest.mark.parametrize("damage", ["step = 'three'", "step = 1e12", "cause = CAST(x'ff' AS TEXT)", "cause = char(0)"])
async def test_a_damaged_value_is_traced_to_its_table(source, postgres_url, damage):
    run_script(source, f"UPDATE matches SET {damage}")
    with pytest.raises(Problem, match="nothing was copied, because the table matches failed"):
        await copied(f"sqlite:///{source}", postgres_url)
    assert await table_names(postgres_url) == []


@pytest.mark.parametrize(
    ("origin", "target", "cause"),
    [
        ("missing.db", "sqlite:///new.db", "there is no database at"),
        ("empty.db", "sqlite:///new.db", "holds nothing of Karas's"),
        ("diary.txt", "sqlite:///new.db", "not a database. Check DATABASE_URL"),
        ("newer.db", "sqlite:///new.db", "from a newer Karas"),
        ("source.db", "sqlite:///./source.db", "names the database that is to be copied"),
        ("source.db", "sqlite:///diary.txt", "not a database. Check the target URL"),
        ("source.db", "sqlite:///nowhere/new.db", "Check the target URL"),
        ("source.db", "new.db", "the target URL is not a database URL"),
        ("source.db", "postgres://ann:hunter2@127.0.0.1:{closed_port}/war", "Check the target URL"),
    ],
)
async def test_a_copy_that_cannot_be_made_says_why(karas, source, tmp_path, closed_port, origin, target, cause):
    (tmp_path / "empty.db").touch()
    (tmp_path / "diary.txt").write_text("Dear diary, " * 100)
    run_script(tmp_path / "newer.db", "CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    files = {file: file.read_bytes() for file in tmp_path.iterdir()}

    command = karas("copy-database", target.format(closed_port=closed_port), DATABASE_URL=f"sqlite:///{origin}")
    line = await last_words(command)

    assert cause in line and "hunter2" not in line
    assert {file: file.read_bytes() for file in tmp_path.iterdir() if not file.name.endswith("-owner")} == files


async def test_an_exclusion_is_copied_with_the_seats_and_picks_that_it_marked(sqlite_url, postgres_url):
    world = World(await migrated(sqlite_url))
    for member in (ANN, CAT):
        await world.services.servers.exclude(HOME, member.id)
    await world.pick(await world.dealt(ANN, BOB), CAT, 0)
    await world.database.close()

    assert (await copied(sqlite_url, postgres_url))["exclusions"] == 2
    assert await contents(postgres_url) == await contents(sqlite_url)
