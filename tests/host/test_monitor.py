"""`/healthz`, `/metrics` and `karas health`."""

import asyncio
import re
import sqlite3
from contextlib import closing, suppress

import aiohttp
import psutil
import pytest
from prometheus_client import REGISTRY
from prometheus_client.parser import text_string_to_metric_families

from bot.bugs import report_bug
from tests.harness.club import Club
from tests.harness.endings import ended, last_words

OK = (200, "ok\n")
NO_DATABASE = (503, "the database is unavailable\n")
WAITING = (200, "waiting to take over\n")


@pytest.fixture
def address(free_port):
    return f"127.0.0.1:{free_port}"


async def get(address, path):
    async with aiohttp.request("GET", f"http://{address}{path}") as response:
        return response.status, await response.text()


async def health_becomes(address, wanted):
    seen = None
    with suppress(TimeoutError):
        async with asyncio.timeout(60):
            while seen != wanted:
                await asyncio.sleep(0.05)
                with suppress(aiohttp.ClientConnectionError):
                    seen = await get(address, "/healthz")
    assert seen == wanted


async def metrics(address):
    _, text = await get(address, "/metrics")
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}


async def test_no_port_is_open_by_default(karas):
    async with karas() as bot:
        await bot.logged("ready: ", 60)
        assert psutil.CONN_LISTEN not in {each.status for each in psutil.Process(bot.pid).net_connections()}
    assert "KARAS_HTTP is not set" in await last_words(karas("health"))


async def test_health_follows_the_gateway_and_the_command_follows_health(discord, karas, address):
    discord.shard_count = 2
    async with karas(KARAS_HTTP=address) as bot:
        await health_becomes(address, OK)
        well = await ended(karas("health", KARAS_HTTP=address))
        # Only one of the two shards is lost.
        discord.down = True
        discord.gateway.drop(shard=1)
        await health_becomes(address, (503, "the gateway is not connected\n"))
        ill = await ended(karas("health", KARAS_HTTP=address))
        discord.down = False
        await health_becomes(address, OK)
        assert await bot.terminate() == 0

    assert (well.returncode, well.output) == (0, "ok\n")
    assert (ill.returncode, ill.output) == (1, "the gateway is not connected\n")
    assert f"no bot answers on {address}" in await last_words(karas("health", KARAS_HTTP=address))


async def test_health_follows_a_postgresql_that_is_down_or_silent(karas, address, proxy):
    async with karas(KARAS_HTTP=address, DATABASE_URL=proxy.url):
        for trouble in (proxy.outage, proxy.silence):
            await health_becomes(address, OK)
            with trouble():
                await health_becomes(address, NO_DATABASE)
        await health_becomes(address, OK)
        assert (await metrics(address))["karas_database_errors_total"] > 0


async def test_health_follows_a_sqlite_file_that_another_program_locks(karas, address, tmp_path):
    async with karas(KARAS_HTTP=address):
        await health_becomes(address, OK)
        with closing(sqlite3.connect(tmp_path / "karas.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            await health_becomes(address, NO_DATABASE)
        await health_becomes(address, OK)


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit another process's files")
async def test_health_follows_a_disk_that_is_full(karas, address):
    async with karas(KARAS_HTTP=address) as bot:
        await health_becomes(address, OK)
        process = psutil.Process(bot.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        await health_becomes(address, NO_DATABASE)
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        await health_becomes(address, OK)


async def test_a_process_that_waits_is_not_healthy_without_its_database(karas, address, postgres_url, proxy):
    async with karas(DATABASE_URL=postgres_url) as old:
        await old.ready()
        async with karas(KARAS_HTTP=address, DATABASE_URL=proxy.url):
            await health_becomes(address, WAITING)
            with proxy.outage():
                await health_becomes(address, NO_DATABASE)
            await health_becomes(address, WAITING)


async def test_a_process_that_waits_to_take_over_is_healthy(karas, address):
    async with karas() as old:
        await old.ready()
        async with karas(KARAS_HTTP=address):
            await health_becomes(address, WAITING)
            assert (await metrics(address))["karas_waiting"] == 1
            await old.terminate()
            await health_becomes(address, OK)
            assert (await metrics(address))["karas_waiting"] == 0


async def test_on_one_machine_the_port_passes_to_the_process_that_takes_over(karas, address):
    async with karas(KARAS_HTTP=address) as old:
        await health_becomes(address, OK)
        async with karas(KARAS_HTTP=address) as new:
            await new.logged("waiting for it to stop", 60)
            await old.terminate()
            await health_becomes(address, OK)


async def test_a_port_that_another_program_has_ends_in_one_line(discord, karas):
    taken = discord.url.removeprefix("http://")
    assert f"KARAS_HTTP names {taken}, which is in use" in await last_words(karas(KARAS_HTTP=taken))


async def test_the_metrics_count_a_match_and_hold_no_name_id_or_secret(discord, karas, address):
    club = Club(discord)
    discord.faults.rate_limit("PATCH", "/webhooks/*", retry_after=0.01, times=2)
    async with karas(KARAS_HTTP=address):
        await health_becomes(address, OK)
        await club.deal()
        await club.plays_on()
        await club.plays_on()
        playing = await metrics(address)
        _, text = await get(address, "/metrics")
        await club.finish()

    assert (playing["karas_servers"], playing["karas_tables"], playing["karas_errors_total"]) == (1, 1, 0)
    assert playing["karas_rate_limits_total"] == playing["karas_discord_responses_total 429"] == 2
    assert 4 <= playing["karas_frames_total"] <= len(club.table.versions)
    assert 2 <= playing["karas_lateness_seconds_count"] <= playing["karas_frames_total"]
    assert playing["karas_answer_seconds_count"] == 3, "the command, Join and Deal"
    assert 0 < playing["karas_answer_seconds_sum"] < 3 * 60
    secrets = (
        discord.token,
        club.guild.id,
        club.channel.id,
        club.ann.id,
        *(each.token for each in discord.interactions),
    )
    assert not [secret for secret in secrets if str(secret) in text] and not re.search(r"\b(ann|bob)\b", text)


async def test_an_open_cup_is_counted(discord, karas, address):
    club = Club(discord)
    async with karas(KARAS_HTTP=address):
        await health_becomes(address, OK)
        assert (await metrics(address))["karas_cups"] == 0
        sign_up = (await club.ann.slash(club.channel, "war cup")).message
        await club.bob.press(sign_up, "Enter")
        await discord.until(lambda: "bob" in sign_up.text, 60)
        assert (await metrics(address))["karas_cups"] == 1


def test_a_bug_counts_as_an_error():
    before = REGISTRY.get_sample_value("karas_errors_total")
    report_bug("a test", ValueError())
    assert REGISTRY.get_sample_value("karas_errors_total") == before + 1


async def test_a_request_that_is_not_http_or_for_another_page_leaves_no_mark(karas, address, free_port):
    async with karas(KARAS_HTTP=address) as bot:
        await health_becomes(address, OK)
        reader, writer = await asyncio.open_connection("127.0.0.1", free_port)
        writer.write(b"GET /healthz HTTP/1.1\r\nno header\r\n\r\n")
        assert b" 400 " in await reader.readline()
        writer.close()
        assert (await get(address, "/"))[0] == 404
        assert await bot.terminate() == 0
    assert "Traceback" not in bot.output
