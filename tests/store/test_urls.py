"""DATABASE_URL as hosts spell it."""

import asyncio
import struct
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from bot.problem import Problem
from bot.store.database import Database, Unavailable
from bot.store.migrate import Schema, check_version
from bot.store.preflight import check_connection
from bot.store.url import database_url, sqlite_file
from tests.harness.databases import administer, migrated
from tests.harness.endings import ended, last_words

TLS_REQUEST = struct.pack("!I", 80877103)
ODD_PASSWORD = "p@ss:w/o?r#d %+&=ž"


@pytest.fixture
async def doorman():
    """Speaks just enough of PostgreSQL's protocol to decline TLS, hear a password and refuse it."""
    heard = SimpleNamespace(password=None, start=None)

    async def message(reader):
        (length,) = struct.unpack("!I", await reader.readexactly(4))
        return await reader.readexactly(length - 4)

    async def answer(reader, writer):
        try:
            while (start := await message(reader)) == TLS_REQUEST:
                writer.write(b"N")
            writer.write(b"R" + struct.pack("!II", 8, 3))
            await reader.readexactly(1)
            heard.start, heard.password = start, (await message(reader))[:-1].decode()
            refusal = b"SFATAL\0C28P01\0Mpassword authentication failed\0\0"
            writer.write(b"E" + struct.pack("!I", len(refusal) + 4) + refusal)
        except (asyncio.IncompleteReadError, ConnectionError):
            pass
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        heard.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield heard


async def failure(url):
    database = Database(database_url(url))
    with pytest.raises(Unavailable) as caught:
        await check_version(database)
    await database.close()
    return f"{database.name}: {caught.value}"


@pytest.mark.parametrize(
    ("scheme", "options"),
    [
        ("postgres", ""),
        ("postgresql+psycopg2", "?sslmode=prefer"),
        ("postgresql", "?ssl=false&channel_binding=require&connect_timeout=10&application_name=karas"),
        ("postgresql", "?schema=public&pgBouncer=true&pool_timeout=0&supa=base-pooler.x&uselibpqcompat=true"),
        ("postgresql", "?serverVersion=16&charset=utf8&pool=5&encoding=unicode&sslaccept=accept_invalid_certs"),
    ],
)
async def test_each_spelling_reaches_postgresql(postgres_url, scheme, options):
    database = await migrated(f"{scheme}://{postgres_url.partition('://')[2]}{options}")
    await check_connection(database.url)
    assert await check_version(database) is Schema.CURRENT
    await database.close()


@pytest.mark.parametrize(
    ("written", "meant"),
    [(quote(ODD_PASSWORD, safe=""), ODD_PASSWORD), ("a:b/c?d#e+f$[g]", "a:b/c?d#e+f$[g]"), ("100%sure", "100%sure")],
)
async def test_an_odd_password_arrives_whole_and_is_never_shown(doorman, written, meant):
    said = await failure(f"postgres://ann:{written}@{doorman.address}/war")

    assert doorman.password == meant
    assert b"user\0ann\0" in doorman.start and b"database\0war\0" in doorman.start
    assert said == f"postgresql://ann:***@{doorman.address}/war: password authentication failed"


async def test_a_password_among_the_options_is_not_shown_either(doorman):
    assert "hunter2" not in await failure(f"postgres://ann@{doorman.address}/war?password=hunter2")
    assert doorman.password == "hunter2"


@pytest.mark.parametrize(
    "options",
    ["sslmode=require", "sslmode=no-verify", "ssl=true", "ssl=require", "sslrootcert=system", "sslaccept=strict"],
)
async def test_a_url_that_demands_tls_sends_no_password_without_it(doorman, options):
    assert "rejected SSL" in await failure(f"postgres://ann:hunter2@{doorman.address}/war?{options}")
    assert doorman.password is None


async def test_the_bot_starts_without_other_drivers_options_and_says_which(karas, postgres_url):
    url = f"{postgres_url}?pgbouncer=true&connection_limit=1&application_name=war"
    async with karas(DATABASE_URL=url) as bot:
        await bot.ready()
        names = await administer(postgres_url, "SELECT application_name FROM pg_stat_activity")
    doctor = await ended(karas("doctor", DATABASE_URL=url))

    assert ("war",) in names and doctor.returncode == 0
    for output in (bot.output, doctor.output):
        assert "for other programs: pgbouncer, connection_limit\n" in output


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("_other", "does not exist"),
        ("?colour=red", "the option 'colour'"),
        ("?statement_timeout=soon", "the option 'statement_timeout'"),
        ("?search_path=nowhere", "no schema has been selected"),
        ("?sslmode=requird", "`sslmode` parameter must be one of"),
    ],
)
async def test_a_wrong_name_or_option_is_named_with_the_setting(karas, postgres_url, ending, cause):
    line = await last_words(karas(DATABASE_URL=postgres_url + ending))
    assert cause in line and "DATABASE_URL" in line


async def test_the_doctor_tells_a_missing_schema_from_a_missing_right(karas, postgres_url):
    doctor = await ended(karas("doctor", DATABASE_URL=f"{postgres_url}?search_path=nowhere"))
    assert doctor.returncode == 1 and "no usable schema in its search_path" in doctor.output


@pytest.mark.parametrize("name", ["sslmod", "ssl_mode", "ssl-mode", "sslMode", "sslmdoe"])
def test_a_misspelt_sslmode_is_refused_before_any_password_is_sent(name):
    with pytest.raises(Problem, match=f"DATABASE_URL has the unknown option '{name}'; did you mean sslmode"):
        database_url(f"postgres://ann:hunter2@127.0.0.1/war?{name}=require")


async def test_no_setting_of_the_server_is_taken_for_a_misspelling_or_left_out(postgres_url):
    settable = await administer(postgres_url, "SELECT name FROM pg_settings WHERE context = 'user'")
    names = {"options", "role", *(name for (name,) in settable)}
    assert set(database_url(f"{postgres_url}?{'&'.join(f'{name}=1' for name in names)}").query) == names


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("postgres://ann:p@hunter2@127.0.0.1/war", "%40"),
        ("postgres://ann:p@x/hunter2@127.0.0.1/war", "%40"),
        ("postgres://ann:hunter2/war", "USER:PASSWORD@HOST"),
        ("postgres://ann:hunter2@127.0.0.1:99999/war", "port"),
        ("postgres://ann:hunter2@/war?host=127.0.0.1&port=99999", "port"),
        ("postgres://ann:hunter2@/war?host=127.0.0.1&port=five", "port"),
        ("host=127.0.0.1 password=hunter2", "USER:PASSWORD@HOST"),
        ("mysql://ann:hunter2@127.0.0.1/war", "mysql"),
        ("sqlite://karas.db", "three slashes"),
        ("sqlite:///:memory:", "no SQLite file"),
    ],
)
def test_a_url_that_cannot_work_is_refused_without_its_password(url, advice):
    with pytest.raises(Problem, match=advice) as caught:
        database_url(url)
    assert "hunter2" not in str(caught.value)


def test_a_sqlite_path_is_relative_to_the_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert sqlite_file(database_url("sqlite:///data/karo žaidimas.db")) == tmp_path / "data" / "karo žaidimas.db"
