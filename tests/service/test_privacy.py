"""Forgetting a member, and deleting a server's data."""

import asyncio
from functools import partial

import pytest

from bot.app import build_services
from bot.boards.ranking import BOARDS, PERIODS
from bot.core import NO_SERVER, Caller, Shown
from bot.features.cups.model import signup
from bot.features.cups.model.night import CupNight
from bot.features.cups.store import champion_roles
from bot.features.puzzles.model.daily_post import DailyPost
from bot.host.timekeeping import DiscordClock
from bot.match import lobby
from bot.match.refusal import MatchReason
from bot.match.state import Playing
from bot.rules.game import play_out
from bot.service import clean_up
from bot.settings import Shards
from bot.store import results, servers
from tests.features.league.host import start_league
from tests.features.progress.playing import play_tactics
from tests.features.puzzles.lines import move_zone, solve
from tests.harness.databases import migrated, until_done_or_blocked
from tests.harness.world import (
    ANN,
    AWAY,
    BOB,
    CAT,
    DAY,
    HOME,
    World,
    columns_naming,
    contents,
    person,
    refused,
    rows_of_server,
)

ZOE = person(99, "Zoë Quixote")
PASSERS_BY = [person(number, "Passer-by") for number in (96, 97, 98)]


async def play_until_zoe_leads(world, guild):
    while [row.standing.member_id for row in (await world.page(guild=guild)).rows if row.rank == 1] != [ZOE.id]:
        await world.played(ZOE, person(next(world.ids), "Passer-by"), guild=guild, cards=4)


async def win_the_champions_role(world, guild):
    async with world.database.write() as connection:
        chosen = await champion_roles.choose(connection, guild, 5, ZOE.id, world.clock.time)
    while True:
        world.clock.time += 1
        if (await world.won(await world.drawn(ZOE, ZOE, *PASSERS_BY, guild=guild, official=True))).titled == ZOE:
            break
    async with world.database.write() as connection:
        await champion_roles.claim(connection, chosen.role_id, await champion_roles.new_title(connection, chosen))


async def leave_every_trace(world, guild):
    """Zoë plays, predicts, mirrors, hosts and wins cups, and has seats kept. Returns the match still running."""
    await play_until_zoe_leads(world, guild)
    await world.services.servers.end_season(guild, 1)
    previous = await world.played(ANN, ZOE, BOB, guild=guild)
    await world.played(ZOE, guild=guild)
    await play_tactics(world, ZOE, guild=guild)
    await world.wait(0)
    await win_the_champions_role(world, guild)
    await world.open(person(next(world.ids), "Passer-by"), partial(lobby.challenge, opponent=ZOE), guild=guild)
    await world.act(await world.open(ZOE, partial(lobby.challenge, opponent=CAT), guild=guild), CAT, lobby.cancel)
    await world.solo.open(next(world.ids), Caller(ZOE, NO_SERVER, 1))
    await world.services.privacy.set_muted(Caller(ZOE, guild, 1), muted=True)
    async with world.puzzles.share(Caller(ZOE, guild, 1), (await solve(world, ZOE, guild=guild)).today):
        pass
    schedule = {"weekday": 4, "minute": 19 * 60, "zone": "UTC"}
    await world.services.schedules.configure(CupNight, Caller(ZOE, guild, 1), schedule, lambda *_: None)
    await world.services.schedules.configure(DailyPost, Caller(ZOE, guild, 1), {"minute": 0}, lambda *_: None)
    await start_league(world, guild, [ZOE, *PASSERS_BY])
    await world.sign_up(ZOE, ZOE, CAT, guild=guild)
    await world.finished(await world.pick(await world.dealt(ANN, BOB, guild=guild), ZOE, 0))
    await world.act(await world.open(ZOE, guild=guild), ZOE, lobby.cancel)
    await world.open(CAT, partial(lobby.challenge, opponent=ZOE), guild=guild)
    await world.services.matches.rematch(next(world.ids), Caller(ANN, guild, previous.place.channel_id), previous)
    running = await world.pick(await world.dealt(ANN, BOB, guild=guild), ZOE, 1)
    await world.mirrors.open(next(world.ids), Caller(ZOE, guild, 1), running.place.channel_id)
    await world.services.servers.exclude(guild, ZOE.id)
    return await world.pick(running, CAT, 0)


@pytest.mark.slow
async def test_no_column_names_a_forgotten_member_in_any_server_but_the_id_of_an_exclusion(world):
    running = [await leave_every_trace(world, guild) for guild in (HOME, AWAY)]
    before = await contents(world.database)
    personal = {"member_id", "opener_id", "name", "username"}
    every_personal_column = {
        f"{table}.{name}" for table, rows in before.items() for r in rows for name in personal & {*r}
    }
    assert columns_naming(before, ZOE) == every_personal_column

    await world.services.privacy.forget(ZOE.id)
    assert columns_naming(await contents(world.database), ZOE) == {"exclusions.member_id"}

    for match in running:
        await world.finished(match)
    assert columns_naming(await contents(world.database), ZOE) == {"exclusions.member_id"}


async def test_a_process_that_holds_a_match_in_memory_cannot_write_a_forgotten_member_back(world):
    running = await world.pick(await world.dealt(ANN, BOB), ZOE, 1)
    challenge = await world.open(CAT, partial(lobby.challenge, opponent=ZOE))

    await build_services(world.database, world.clock).privacy.forget(ZOE.id)
    await world.finished(running)
    await world.act(challenge, BOB, lobby.join)

    assert columns_naming(await contents(world.database), ZOE) == set()
    assert await world.played_counts() == {"Ann": 1, "Bob": 1}


async def test_forgetting_leaves_other_peoples_results_whole_and_records_true(world):
    async def others():
        pages = [await world.page(board, period) for board in BOARDS for period in PERIODS]
        profile = await world.services.boards.profile(HOME, ANN, BOB)
        rows = [[row.standing for row in page.rows if row.standing.member_id != ZOE.id] for page in pages]
        return rows, profile.standing, profile.form, profile.comeback, profile.head_to_head

    matches = [await world.finished(await world.pick(await world.dealt(ANN, ZOE, BOB), CAT, 1)) for _ in range(5)]
    before = await others()

    await world.services.privacy.forget(ZOE.id)

    assert await others() == before
    assert await world.played_counts() == {"Ann": 5, "Bob": 5}
    for match in matches:
        stored = (await world.saved(match)).state
        record = world.services.matches.record(stored)
        assert [seat.member for seat in stored.seats] == [ANN, None, BOB]
        assert record == world.services.matches.record(match)
        assert record.contradiction(play_out(record.deal.begin())[0]) is None


async def test_forgetting_is_refused_until_the_members_match_has_ended_in_whatever_server(world):
    await world.played(ZOE, ANN)
    match = await world.act(await world.open(ANN, guild=AWAY), ZOE, lobby.join)
    for move_on in (partial(world.act, member=ANN, transition=lobby.deal), world.finished):
        before = await contents(world.database)
        with refused(MatchReason.IN_AN_OPEN_MATCH):
            await world.services.privacy.forget(ZOE.id)
        assert await contents(world.database) == before
        match = await move_on(match)

    await world.services.privacy.forget(ZOE.id)
    assert columns_naming(await contents(world.database), ZOE) == set()


async def test_a_member_forgotten_while_the_season_ends_does_not_stay_as_its_champion(
    postgres_url, chance, monkeypatch
):
    """Only PostgreSQL lets the two transactions overlap."""
    world, top, forgetting = World(await migrated(postgres_url)), results.top, []

    async def top_then_forget(*arguments):
        leaders = await top(*arguments)
        if not forgetting:
            forgetting.append(asyncio.create_task(world.services.privacy.forget(ZOE.id)))
            await until_done_or_blocked(forgetting[0], world.database)
        return leaders

    await play_until_zoe_leads(world, HOME)
    monkeypatch.setattr(results, "top", top_then_forget)
    await world.services.servers.end_season(HOME, 1)
    await forgetting[0]

    stored = await contents(world.database)
    await world.database.close()
    assert columns_naming(stored, ZOE) == set()


async def sweep_after(world, seconds, present, shards=None):
    world.clock.time += seconds
    await clean_up.sweep(world.services, shards or Shards(), present)
    return await contents(world.database)


@pytest.mark.slow
async def test_all_of_a_servers_data_goes_thirty_days_after_the_bot_is_removed(world):
    for guild in (HOME, AWAY):
        await leave_every_trace(world, guild)
    await world.services.privacy.note_presence(AWAY, present=False)

    world.clock.time += 30 * DAY - 1
    await solve(world, ZOE, guild=AWAY)
    await move_zone(world, AWAY, "Europe/Vilnius")
    before = await sweep_after(world, 0, {HOME})
    of_no_server = {"alembic_version", "notes", "uptimes", "muted_members", "puzzle_plays", "puzzle_shares"}
    of_no_server |= {"judged_puzzles", "invitations", "ladders", "accuracies", "feats", "solo_matches"}
    assert rows_of_server(before, AWAY).keys() == before.keys() - of_no_server

    after = await sweep_after(world, 1, {HOME})
    assert rows_of_server(after, AWAY) == {}
    assert rows_of_server(after, HOME) == rows_of_server(before, HOME)


@pytest.mark.parametrize("while_running", [True, False])
async def test_a_server_that_takes_the_bot_back_keeps_its_data(world, while_running):
    await world.played(ANN, BOB)
    await world.services.privacy.note_presence(HOME, present=False)
    await sweep_after(world, 29 * DAY, set())
    if while_running:
        await world.services.privacy.note_presence(HOME, present=True)
    else:
        await sweep_after(world, 5 * DAY, {HOME})

    # Missing again: the thirty days start afresh.
    await sweep_after(world, 2 * DAY, set())
    await sweep_after(world, 29 * DAY, set())
    assert await world.played_counts() == {"Ann": 1, "Bob": 1}


async def test_a_removal_while_the_bot_was_down_counts_from_its_next_start(world):
    await world.played(ANN, BOB)
    assert rows_of_server(await sweep_after(world, 100 * DAY, set()), HOME)
    assert rows_of_server(await sweep_after(world, 30 * DAY - 1, set()), HOME)
    assert not rows_of_server(await sweep_after(world, 1, set()), HOME)


async def test_a_process_does_not_take_another_shards_server_for_gone(world):
    own, foreign = 2 << 22, 3 << 22
    for guild in (own, foreign):
        await world.played(ANN, BOB, guild=guild)
    for seconds in (0, 30 * DAY):
        await sweep_after(world, seconds, set(), Shards(2, (0,)))
    async with world.database.read() as connection:
        assert await servers.departures(connection, used_since=0) == {foreign: None}


async def test_a_cancelled_lobby_is_deleted_after_a_day(world):
    played = await world.played(ANN, BOB)
    for _ in range(2):
        await world.shown(await world.act(await world.open(ZOE), ZOE, lobby.cancel))

    assert columns_naming(await sweep_after(world, DAY, {HOME}), ZOE)
    stored = await sweep_after(world, 1, {HOME})
    assert not columns_naming(stored, ZOE)
    assert [row["id"] for row in stored["matches"]] == [played.id]


async def test_a_cancelled_cup_is_deleted_after_a_day(world):
    kept = [await world.won(await world.drawn(ANN, ANN)), await world.sign_up(BOB)]
    cancelled = await world.in_cup(await world.sign_up(ZOE, ZOE), ZOE, signup.cancel)
    for cup in (*kept, cancelled):
        await world.cups.note_shown(cup, Shown(None, cup.version))

    assert columns_naming(await sweep_after(world, DAY, {HOME}), ZOE)
    stored = await sweep_after(world, 1, {HOME})
    assert not columns_naming(stored, ZOE)
    assert [row["id"] for row in stored["cups"]] == [cup.id for cup in kept]


async def test_totals_of_a_past_week_or_of_the_month_before_last_are_deleted(world):
    await world.played(ANN, BOB)
    for days, periods in (
        (0, {"all", "2030-06", "2030-W24"}),
        (7, {"all", "2030-06"}),
        (31, {"all", "2030-06"}),
        (31, {"all"}),
    ):
        assert {row["period"] for row in (await sweep_after(world, days * DAY, {HOME}))["standings"]} == periods


def by_discords_clock(world):
    """From now on `world.clock` is only the machine's."""
    clock = DiscordClock(world.clock)
    clock.note_date(world.clock.time, clock.read())
    world.services = build_services(world.database, clock)


@pytest.mark.slow
@pytest.mark.parametrize("days", [-8, -40, 8, 40])
async def test_a_sweep_on_a_wrong_clock_deletes_nothing(world, days):
    await world.played(ANN, BOB)
    await world.played(ANN, BOB, guild=AWAY)
    await world.services.privacy.note_presence(AWAY, present=False)
    before = await contents(world.database)
    by_discords_clock(world)

    assert await sweep_after(world, days * DAY, {HOME}) == before


async def test_a_departure_noted_on_a_slow_clock_still_gets_its_thirty_days(world):
    await world.played(ANN, BOB)
    by_discords_clock(world)
    await sweep_after(world, -40 * DAY, set())
    assert rows_of_server(await sweep_after(world, 40 * DAY, set()), HOME)


async def test_a_rematch_deals_when_the_last_player_awaited_is_forgotten(world):
    previous = await world.played(ANN, BOB, ZOE)
    rematch = await world.services.matches.rematch(1, Caller(ANN, HOME, 1), previous)
    await world.act(rematch, BOB, lobby.join)
    await world.services.match_repository.get(rematch.id)

    # Through another process, which the one that runs the table hears of within a minute.
    await build_services(world.database, world.clock).privacy.forget(ZOE.id)
    await world.services.match_repository.needing_a_task(Shards())

    dealt = (await world.saved(rematch)).state
    assert (type(dealt), list(dealt.people.values())) == (Playing, [ANN, BOB])
    assert columns_naming(await contents(world.database), ZOE) == set()


async def test_a_server_that_has_the_commands_without_the_bot_keeps_its_data_until_a_year_of_silence(world):
    privacy = world.services.privacy
    await world.played(ANN, BOB)
    await clean_up.sweep(world.services, Shards(), present=set())
    await privacy.note_use_without_bot(HOME)
    for days, kept in [(40, True), (320, True), (10, True), (29, True), (2, False)]:
        world.clock.time += days * DAY
        await clean_up.sweep(world.services, Shards(), present=set())
        assert bool(await world.played_counts()) == kept
