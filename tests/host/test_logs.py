"""What an operator finds in the log, and what nobody does."""

import json
import logging
import re

from bot.app import Karas
from bot.clock import Clock
from bot.settings import Settings
from tests.harness.club import Club
from tests.harness.databases import migrated


async def test_a_match_logs_its_start_and_end_and_no_secret_even_at_debug_level(discord, karas):
    club = Club(discord)
    async with karas(LOG_LEVEL="DEBUG") as bot:
        await bot.ready()
        await club.deal()
        # A failed request is where a token in its URL would reach the log.
        failing = discord.faults.drop("PATCH", "/webhooks/*", times=2)
        await discord.until(lambda: failing.hits, 60)
        await club.plays_on()
        await club.finish()
        (file,) = (await (await club.ann.press(club.table, "Record")).reply()).files
        assert await bot.terminate() == 0

    record, opening = json.loads(file.data), discord.interactions[0]
    match = f"match {opening.id} (server {club.guild.id}, channel {club.channel.id})"
    assert bot.output.count(f"{match} started: 2 seats, 108 cards") == 1
    assert bot.output.count(f"{match} ended: {record['result']['end']} after {record['result']['rounds']} rounds") == 1
    assert f"client_id={discord.user['id']}" in bot.output
    for secret in (discord.token, record["secret"], *(interaction.token for interaction in discord.interactions)):
        assert secret not in bot.output


async def test_a_line_each_minute_gives_the_tables_their_lateness_and_the_429s(sim, caplog):
    caplog.set_level(logging.INFO, "bot")
    await sim.dealt(sim.ann, sim.bob, pace="auto", cards=108)
    await sim.until(lambda: caplog.text.count("last minute") == 2, seconds=130)

    line = [message for message in caplog.messages if message.startswith("last minute")][-1]
    figures = dict(re.findall(r"(\w+)=([\d.]+)", line))
    assert (figures["tables"], figures["mirrors"], figures["429s"]) == ("1", "0", "0")
    assert int(figures["frames"]) > 0
    assert float(figures["lateness_mean"]) <= float(figures["lateness_max"])


async def test_each_429_is_counted_in_one_such_line(discord, sqlite_url, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "bot")
    monkeypatch.setattr("discord.http.Route.BASE", discord.api_url)
    discord.faults.rate_limit("GET", "/users/@me", retry_after=0.01, times=2)
    database = await migrated(sqlite_url)
    async with Karas(Settings(), database, Clock()) as bot:
        await bot.login(discord.token)
        await bot.report()
        await bot.report()
        await bot.stop_work()
    await database.close()

    assert re.findall(r"429s=(\d+)", caplog.text) == ["2", "0"]
