"""What can go wrong at the start, and what the operator is told."""

import re
import ssl
import tomllib
from contextlib import ExitStack

import pytest

from bot.host.connection import ssl_context
from bot.host.process import REJECTIONS_AT_ONCE
from tests.harness.databases import migrated
from tests.harness.endings import ended, last_words, unprivileged
from tests.harness.loopback.process import CHECKOUT
from tests.harness.proxy import Proxy

HOUR_MILLISECONDS = 3_600_000
VERSION = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["version"]


async def test_the_version_is_the_packages(karas):
    run = await ended(karas("--version"))
    assert (run.returncode, run.output) == (0, f"Karas {VERSION}\n")


async def test_the_first_line_names_the_version_and_the_database_and_says_when_that_is_new(karas, any_url):
    lines = []
    for _ in range(2):
        async with karas(DATABASE_URL=any_url) as bot:
            await bot.ready()
        lines.append(bot.output.splitlines()[0])

    assert f"Karas {VERSION} creates a new, empty database" in lines[0] and "check DATABASE_URL" in lines[0]
    assert f"Karas {VERSION} uses the database" in lines[1]
    assert all(any_url.rpartition("/")[2] in line for line in lines)


async def test_a_rejected_token_ends_in_one_line_and_slowly_when_it_keeps_happening(discord, karas):
    for _ in range(REJECTIONS_AT_ONCE):
        line = await last_words(karas(DISCORD_TOKEN="not.the.token"))
        assert "Discord rejected DISCORD_TOKEN" in line and "not.the.token" not in line

    async with karas(DISCORD_TOKEN="not.the.token") as looping:
        await looping.logged("rejected DISCORD_TOKEN.* waits 300 s before it exits", 60)
        async with karas() as mended:
            await mended.ready()
        assert looping.returncode is None
        assert await looping.terminate() == 0


async def test_a_token_that_is_reset_while_the_bot_runs_ends_it_without_a_traceback(discord, karas):
    async with karas() as bot:
        await bot.logged("ready: ", 60)
        discord.token = "a.new.token"
        discord.gateway.drop()
        assert await bot.wait(60) == 1
    assert "Discord rejected DISCORD_TOKEN" in bot.output.splitlines()[-1]
    assert "Traceback" not in bot.output


@pytest.mark.parametrize(("remaining", "seconds"), [(110, 36), (5, 3600)])
async def test_the_last_log_ins_are_spread_over_the_day(discord, karas, remaining, seconds):
    discord.gateway.session_start_limit |= {"remaining": remaining, "reset_after": HOUR_MILLISECONDS}
    async with karas() as bot:
        await bot.logged(f"only {remaining} log-ins are left today; waiting {seconds} s", 60)
        assert await bot.terminate() == 0
    assert not discord.gateway.identifies


async def test_an_unreachable_discord_ends_in_one_line(discord, karas, closed_port):
    discord.api_url = f"http://127.0.0.1:{closed_port}/api/v10"
    assert "cannot reach Discord at 127.0.0.1" in await last_words(karas())


async def test_a_discord_that_is_down_ends_in_one_line(discord, karas):
    with discord.outage():
        assert "HTTP 503" in await last_words(karas())


async def test_an_unreachable_postgresql_ends_in_one_line_without_its_password(karas, closed_port):
    line = await last_words(karas(DATABASE_URL=f"postgres://ann:hunter2@127.0.0.1:{closed_port}/war"))
    assert f"cannot use the database postgresql://ann:***@127.0.0.1:{closed_port}/war" in line
    assert "hunter2" not in line


async def test_a_file_that_is_no_database_ends_in_one_line_and_is_left_alone(karas, tmp_path):
    file = tmp_path / "karas.db"
    file.write_text("Dear diary, " * 100)

    assert f"{file}: file is not a database" in await last_words(karas())
    assert file.read_text() == "Dear diary, " * 100


async def test_a_database_in_a_missing_folder_ends_in_one_line(karas, tmp_path):
    line = await last_words(karas(DATABASE_URL="sqlite:///nowhere/karas.db"))
    assert f"{tmp_path}/nowhere/karas.db: unable to open" in line


async def test_a_read_only_database_ends_in_one_line(karas, sqlite_url, tmp_path):
    await (await migrated(sqlite_url)).close()
    (tmp_path / "karas.db").chmod(0o444)

    assert "readonly database" in await last_words(unprivileged(karas()))


async def test_the_bot_runs_on_secrets_from_files_and_logs_no_token(discord, karas, tmp_path):
    (tmp_path / "token").write_text(discord.token + "\n")
    (tmp_path / "url").write_text("sqlite:///secret.db\n")
    async with karas(DISCORD_TOKEN=None, DISCORD_TOKEN_FILE="token", DATABASE_URL_FILE="url", LOG_LEVEL="DEBUG") as bot:
        await bot.ready()
    assert [file.name for file in tmp_path.glob("*.db")] == ["secret.db"]
    assert discord.token not in bot.output


async def test_a_gateway_that_is_down_at_the_start_costs_one_line_a_try_until_it_is_back(discord, karas):
    discord.clock.speed = 100
    async with Proxy(discord.gateway_url) as proxy:
        discord.gateway_url = proxy.url
        with ExitStack() as outage:
            outage.enter_context(proxy.outage())
            async with karas() as bot:
                await bot.logged(r"(?s)(tries again.*){6}", 60)
                outage.close()
                await bot.logged("ready: ", 60)
                with proxy.outage():
                    await bot.logged(r"Attempting a reconnect.*s: \w.*\n", 60)
                assert await bot.terminate() == 0

    pauses = re.findall(r"shard 0 cannot reach the gateway, and tries again in (\d+) s", bot.output)
    assert list(map(int, pauses[:6])) == [5, 10, 20, 40, 60, 60]
    assert all(re.match(r"\d{4}-\d\d-\d\d ", line) for line in bot.output.splitlines())


def test_tls_has_certificates_to_trust_when_the_system_has_none(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    assert not ssl.create_default_context().get_ca_certs()

    context = ssl_context()
    assert len(context.get_ca_certs()) > 50
    assert context.check_hostname and context.verify_mode is ssl.CERT_REQUIRED
