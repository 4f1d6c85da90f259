"""The hall of fame: what enters it, and what clears a name."""

from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.boards.pages import PAGE_ROWS
from bot.boards.titles import Title, TitleKind
from bot.service.clean_up import sweep
from bot.settings import Shards
from bot.store import titles
from tests.harness.databases import migrated, restore, run_script
from tests.harness.past import winning_secret
from tests.harness.world import ANN, AWAY, BOB, CAT, DAN, HOME, World, utc


async def hall(world, guild=HOME):
    held = await world.services.boards.whole_hall(guild)
    return [(each.title.kind, each.title.number, each.title.board, each.members) for each in held]


async def sweep_at(world, *time):
    world.clock.time = utc(*time)
    await sweep(world.services, Shards(), {HOME, AWAY})


async def win(world, winner, loser):
    with patch("bot.service.matches.secrets", SimpleNamespace(token_bytes=lambda size: winning_secret())):
        await world.played(winner, loser, cards=6, limit=3)
    return winner


async def leader_and_second(world):
    await win(world, ANN, BOB)
    return await win(world, ANN, BOB), await win(world, BOB, ANN)


async def win_league(world, season, member, guild=HOME):
    async with world.database.write(guild) as connection:
        await titles.add(connection, guild, Title(TitleKind.LEAGUE, season, world.clock.time + season), member)


async def test_a_month_ends_without_a_daily_post_and_outlives_its_board(world):
    winner = await win(world, ANN, BOB)
    await sweep_at(world, 2030, 7, 2, 11)
    assert await hall(world) == []
    await sweep_at(world, 2030, 7, 3)
    assert await hall(world) == [("month", 203006, "wins", (winner,))]
    assert len((await world.page("wins", "last_month")).rows) == 2
    await sweep_at(world, 2032, 1, 1)
    assert (await hall(world), await hall(world, AWAY)) == ([("month", 203006, "wins", (winner,))], [])


async def test_every_month_that_passed_unswept_keeps_its_own_winner(world):
    june = await win(world, ANN, BOB)
    world.clock.time = utc(2030, 7, 1)
    july = await win(world, CAT, DAN)
    await sweep_at(world, 2031, 1, 5)
    assert await hall(world) == [("month", 203007, "wins", (july,)), ("month", 203006, "wins", (june,))]


@pytest.mark.parametrize(
    ("zone", "reset_at", "winner"),
    [
        pytest.param(None, (7, 1, 9), ANN, id="on the 1st"),
        pytest.param("Pacific/Auckland", (6, 30, 21), ANN, id="on the 1st before UTC's"),
        pytest.param("America/Denver", (7, 1, 2), ANN, id="on the last day after UTC's"),
        pytest.param(None, (6, 30, 20), ANN, id="on the last day"),
        pytest.param(None, (6, 29, 20), CAT, id="earlier"),
    ],
)
async def test_a_reset_at_a_months_end_does_not_give_it_to_whoever_plays_next(world, zone, reset_at, winner):
    await world.services.servers.configure(HOME, lambda server: replace(server, zone=zone))
    await win(world, ANN, BOB)
    world.clock.time = utc(2030, *reset_at)
    await world.services.servers.end_season(HOME, 1)
    await win(world, CAT, DAN)
    await sweep_at(world, 2030, 7, 3)
    held = await hall(world)
    assert [each for each in held if each[0] == "month"] == [("month", 203006, "wins", (winner,))]
    assert ("season", 1, "wins", (ANN,)) in held


async def test_erasure_and_removal_clear_a_name_and_nobody_moves_up(world):
    leader, _second = await leader_and_second(world)
    await sweep_at(world, 2030, 7, 3)
    assert await hall(world) == [("month", 203006, "wins", (leader,))]
    await win_league(world, 1, CAT)
    await win_league(world, 1, CAT, AWAY)

    await world.services.privacy.forget(leader.id)
    await world.services.servers.take_off_boards(HOME, CAT.id)
    await sweep_at(world, 2030, 7, 4)

    assert await hall(world) == []
    assert await hall(world, AWAY) == [("league", 1, "", (CAT,))]


async def test_an_excluded_member_wins_nothing_and_their_earlier_titles_return_with_them(world):
    servers = world.services.servers
    leader, second = await leader_and_second(world)
    await win_league(world, 1, leader)

    await servers.exclude(HOME, leader.id)
    await win_league(world, 2, leader)
    await sweep_at(world, 2030, 7, 3)
    assert await hall(world) == [("month", 203006, "wins", (second,))]

    await servers.lift_exclusion(HOME, leader.id)
    assert await hall(world) == [("month", 203006, "wins", (second,)), ("league", 1, "", (leader,))]


async def test_a_cups_champion_enters_it_and_a_practice_cups_does_not(world):
    await world.won(await world.drawn(ANN, ANN))
    cup = await world.won(await world.drawn(ANN, ANN, BOB, CAT, DAN))
    assert await hall(world) == [("cup", cup.id, "", (cup.titled,))]


async def test_a_profile_counts_the_league_titles_of_that_server_once_each(world):
    for season, member, guild in ((1, ANN, HOME), (1, ANN, HOME), (2, BOB, HOME), (3, ANN, HOME), (4, ANN, AWAY)):
        await win_league(world, season, member, guild)
    assert (await world.services.boards.profile(HOME, ANN, BOB)).league_titles == 2


async def test_its_pages_run_from_the_latest_title_under_fresh_names(world):
    for season in range(1, PAGE_ROWS + 3):
        await win_league(world, season, ANN)
    await world.services.boards.refresh_name(HOME, renamed := replace(ANN, name="Anna"))
    first, last = [await world.services.boards.hall(HOME, number) for number in (1, 99)]
    assert [each.title.number for each in (*first.rows, *last.rows)] == list(range(PAGE_ROWS + 2, 0, -1))
    assert (last.number, last.pages, last.rows[0].members[0].name) == (2, 2, renamed.name)


async def test_the_upgrade_carries_over_the_champions_of_cups_and_seasons(tmp_path, sqlite_url):
    restore(tmp_path / "karas.db", "0018")
    run_script(tmp_path / "karas.db", OLD_TITLES)
    world = World(await migrated(sqlite_url))
    held = await hall(world, 5)
    await world.database.close()
    assert [(*title, [member.name for member in members]) for *title, members in held] == [
        ("cup", 1, "", ["Ann"]),
        ("season", 2, "wins", ["Cat", "Dan"]),
    ]


# The second cup's champion has been erased.
OLD_TITLES = """
INSERT INTO cups (id, version, guild_id, channel_id, language, pictures, text_only, status, setup, official, starts_at,
    bouts, practice, stopped, member_id, ended_at, edition, shown)
VALUES (1, 1, 5, 6, 'en', 1, 0, 'finished', '{}', 0, 0, '[]', 0, 0, 11, 1800000000, 2, 1),
    (2, 1, 5, 6, 'en', 1, 0, 'finished', '{}', 0, 0, '[]', 0, 0, NULL, 1800000000, 2, 1);
INSERT INTO entrants VALUES (1, 0, 5, 'person', 12, 'Bob', 'bob'), (1, 1, 5, 'person', 11, 'Ann', 'ann'),
    (2, 0, 5, 'person', 12, 'Bob', 'bob'), (2, 1, 5, 'person', NULL, NULL, NULL);
INSERT INTO champions VALUES (5, 'wins', 2, 13, 'Cat', 'cat'), (5, 'wins', 2, 14, 'Dan', 'dan');
"""


@pytest.mark.parametrize("damage", ["kind = 'x'", "board = 'x'", "number = 7", "name = x'00'", "decided_at = 'x'"])
async def test_a_damaged_title_is_left_out_and_harms_no_other(tmp_path, sqlite_url, damage):
    world = World(await migrated(sqlite_url))
    await win(world, ANN, BOB)
    await sweep_at(world, 2030, 7, 3)
    await win_league(world, 1, CAT)
    run_script(tmp_path / "karas.db", f"UPDATE titles SET {damage} WHERE kind = 'month'")
    held = await hall(world)
    await world.database.close()
    assert held == [("league", 1, "", (CAT,))]
