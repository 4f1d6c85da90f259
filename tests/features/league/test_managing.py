"""A manager's change, or an erasure, that comes while the league is in the middle of something."""

import asyncio

import discord
import pytest
from sqlalchemy import text

from bot.features.league import store
from bot.features.league.model.state import DAYS
from bot.features.league.service.duels import LeagueDuels
from bot.features.league.service.leagues import LeagueService
from bot.features.league.ui.admin import LEAGUE
from bot.features.league.ui.moves import summary_frame
from bot.features.league.ui.overview import overview_frame
from bot.locales import words
from tests.features.league.host import CHANNEL, HOUR, Host
from tests.harness.world import ANN, BOB, CAT, DAN, DAY, HOME, columns_naming, contents

THREE = [ANN, BOB, CAT]


@pytest.fixture
def host(database, chance):
    return Host(database)


def titles(host):
    return [frame.title for frame in host.posts]


async def test_a_sign_up_that_waits_for_a_permission_is_dropped_when_the_league_is_switched_off(host):
    host.channel.permissions_for.return_value = discord.Permissions.none()
    await host.configure(minute=0, zone="UTC")
    await host.wait(HOUR)
    await host.configure(enabled=False)
    assert not [row for row in (await contents(host.database))["deadlines"] if row["kind"] == "league"]


@pytest.mark.parametrize(("owner", "during"), [(LeagueDuels, "catch_up"), (LeagueService, "league"), (Host, "post")])
async def test_a_league_that_is_cancelled_at_its_time_ends_at_once_and_says_so_once(host, monkeypatch, owner, during):
    league = await host.start(THREE)
    original = getattr(owner, during)

    async def cancelling_first(*args, **options):
        monkeypatch.setattr(owner, during, original)
        await host.leagues.cancel(HOME, league.id)
        return await original(*args, **options)

    monkeypatch.setattr(owner, during, cancelling_first)
    await host.to_league_time()
    assert {row["status"] for row in (await contents(host.database))["matches"]} == {"cancelled"}
    assert (titles(host).count("League over"), (await host.schedule()).playing) == (1, False)


async def test_the_champion_is_posted_in_the_channel_that_replaces_a_lost_one(host):
    await host.start(THREE)
    await host.play_days(DAYS - 1, THREE)
    channel, host.channel = host.channel, None
    await host.play_days(1, THREE)
    host.channel = channel
    await host.configure(channel_id=CHANNEL + 1)
    assert titles(host)[-2:] == ["League · Day 15 of 15", "League · Champion"]


async def test_only_a_sign_up_that_opens_afresh_drops_old_entries(host):
    await host.start(THREE)
    await host.enter([DAN])
    await host.play_days(DAYS, THREE)
    await host.configure(channel_id=CHANNEL + 1)
    assert DAN in (await host.leagues.overview(HOME)).entered

    await host.configure(enabled=False)
    await host.wait(20 * DAY)
    await host.configure(enabled=True)
    overview = await host.leagues.overview(HOME)
    assert overview.entered == []
    assert "is entered" not in overview_frame(overview, ANN, None, words("en"), pictures=False).description


async def test_the_settings_call_the_sign_up_open_only_until_it_pauses(host):
    await host.configure(minute=0, zone="UTC")
    while (schedule := await host.schedule()).running:
        assert "is open" in LEAGUE.meanwhile(schedule, words("en"))
        await host.to_league_time()
    assert LEAGUE.meanwhile(schedule, words("en")) is None


async def test_a_cancelled_league_gives_nobody_a_place(host):
    league = await host.start(THREE)
    await host.play_days(1, THREE)
    await host.leagues.cancel(HOME, league.id)
    summary = summary_frame(await host.leagues.moves(HOME, ANN.id), await host.schedule(), words("en"), muted=False)
    assert ("place" in summary.description, summary.description.count("No result")) == (False, 2)
    assert "cancelled" in summary.content


async def test_an_erasure_as_the_next_league_starts_waits_for_it(host, monkeypatch):
    if host.database.file:
        pytest.skip("SQLite has one writer")
    league = await host.start([*THREE, DAN])
    await host.leagues.cancel(HOME, league.id)
    await host.wait()
    entrants, erasures = store.entrants, []

    async def is_waiting():
        async with host.database.read() as connection:
            waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
            return await connection.scalar(text(waiting))

    async def erasing_first(*args, **options):
        monkeypatch.setattr(store, "entrants", entrants)
        erasures.append(asyncio.create_task(host.services.privacy.forget(DAN.id)))
        while not await is_waiting():
            pass
        return await entrants(*args, **options)

    monkeypatch.setattr(store, "entrants", erasing_first)
    await host.to_league_time()
    await erasures[0]
    assert (await host.league()).playing
    assert columns_naming(await contents(host.database), DAN) == set()
