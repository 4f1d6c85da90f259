"""PostgreSQL behind a real PgBouncer."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import make_url

from bot.problem import Problem
from bot.store.preflight import check_connection
from bot.store.url import database_url
from tests.harness.club import Club
from tests.harness.databases import administer
from tests.harness.endings import ended, last_words

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer: install pgbouncer to test behind it")


@pytest.fixture
def pooler(postgres_url, tmp_path, free_port):
    """`async with pooler(pool_mode="session") as url`."""
    server = make_url(postgres_url)
    target = f"host={server.host} port={server.port or 5432} user={server.username}"
    if server.password:
        target += f" password='{server.password}'"

    @asynccontextmanager
    async def running(**options):
        options |= {"listen_addr": "127.0.0.1", "listen_port": free_port, "unix_socket_dir": "", "auth_type": "any"}
        lines = ["[databases]", f"* = {target}", "[pgbouncer]", *(f"{key} = {value}" for key, value in options.items())]
        (tmp_path / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        not_as_root = ["--user", "nobody"] if os.getuid() == 0 else []
        process = await asyncio.create_subprocess_exec(
            PGBOUNCER, *not_as_root, tmp_path / "pgbouncer.ini", stderr=asyncio.subprocess.PIPE
        )
        try:
            await asyncio.wait_for(process.stderr.readuntil(b"process up"), 30)
            yield server.set(host="127.0.0.1", port=free_port).render_as_string(hide_password=False)
        finally:
            process.kill()
            await process.communicate()

    return running


async def test_transaction_mode_is_refused_in_one_line_that_says_which_url_to_use(discord, karas, pooler, postgres_url):
    async with pooler(pool_mode="transaction") as url:
        lines = [await last_words(karas(DATABASE_URL=f"{url}?pgbouncer=true")) for _ in range(2)]
        assert not discord.requests
        doctor = await ended(karas("doctor", DATABASE_URL=url))

    assert doctor.returncode == 1
    for said in (*lines, doctor.output):
        assert "DATABASE_URL leads to a pooler in transaction mode" in said and "direct URL" in said
    assert not await administer(postgres_url, "SELECT FROM pg_tables WHERE schemaname = 'public'")


@pytest.mark.parametrize("sessions", [1, 2, 3, 10])
@pytest.mark.parametrize("in_turn", [0, 1])
async def test_it_is_found_however_the_pool_hands_out_its_sessions(pooler, sessions, in_turn):
    async with pooler(pool_mode="transaction", server_round_robin=in_turn, default_pool_size=sessions) as url:
        await asyncio.gather(*(administer(url, f"SELECT pg_sleep(0.1), {number}") for number in range(sessions)))
        with pytest.raises(Problem, match="transaction mode"):
            await check_connection(database_url(url))


async def test_an_option_that_the_pooler_refuses_is_named(pooler):
    async with pooler(pool_mode="session") as url:
        with pytest.raises(Problem, match="DATABASE_URL has the option 'colour'"):
            await check_connection(database_url(f"{url}?colour=red"))


async def test_session_mode_serves_a_match_through_a_restart(discord, karas, pooler):
    club = Club(discord)
    async with pooler(pool_mode="session") as url, karas(DATABASE_URL=url) as bot:
        await bot.ready()
        await club.deal()
        await bot.kill()
        await bot.start()
        await bot.ready()
        await club.plays_on()
        await club.ends_once()
    assert "Traceback" not in bot.output
