"""What the database of revision 0022 holds opens whole, and plays on."""

import pytest

from bot.boards.months import EndedMonth, Month
from bot.features.cups.store import champion_roles
from bot.features.league.model.state import DAYS
from bot.store import hall, months
from bot.store.copy import copy_database
from bot.store.url import database_url
from tests.features.league.host import Host
from tests.harness.databases import migrated, restore
from tests.harness.world import ANN, BOB, CAT, DAN, HOME, person, utc

EVE, FAY = person(4, "Eve"), person(5, "Fay")
PLAYERS = [ANN, BOB, CAT, DAN]


@pytest.fixture
async def host(tmp_path, any_url, chance, caplog):
    restore(file := tmp_path / "old.db", "0022")
    await copy_database(database_url(f"sqlite:///{file}"), database_url(any_url), lambda *_: None)
    host = Host(await migrated(any_url))
    host.clock.time = utc(2030, 7, 3, 15, 2)
    yield host
    await host.database.close()
    # What cannot be read is set aside with a line in the log, which must not pass for opening.
    assert not [record for record in caplog.get_records("call") if record.levelname in ("WARNING", "ERROR")]


async def titles(host):
    held = await host.services.boards.whole_hall(HOME)
    return [(each.title.kind, each.title.board, *(member.name for member in each.members)) for each in held]


async def test_its_titles_ended_month_and_role_are_as_they_were_left(host):
    async with host.database.read() as connection:
        role = await champion_roles.find(connection, HOME)
        ended = await months.latest(connection, HOME)
        june = await hall.of_month(connection, HOME, ended.month)

    assert (role.role_id, role.member_id, role.checked) == (888, BOB.id, {777})
    assert ended == EndedMonth(Month(2030, 6))
    podium = [(each.place, each.members, each.score) for each in june if each.title.board == "daily"]
    assert podium == [(1, (ANN,), 4), (2, (BOB,), 3), (3, (CAT,), 2)]
    assert await titles(host) == [
        ("season", "cups", "Bob"),
        ("season", "daily", "Ann"),
        ("season", "streak", "Dan"),
        ("season", "wars", "Dan"),
        ("season", "wins", "Dan"),
        ("month", "daily", "Ann"),
        ("month", "wins", "Dan"),
        ("league", "", "Dan"),
        ("cup", "", "Bob"),
    ]


async def test_undoing_its_exclusion_brings_back_only_the_match_from_before(host):
    assert await host.played_counts() == {"Ann": 1, "Bob": 1, "Cat": 1}
    await host.services.servers.lift_exclusion(HOME, EVE.id)
    assert await host.played_counts() == {"Ann": 1, "Bob": 1, "Cat": 1, "Eve": 1}


async def test_its_league_keeps_the_choices_made_and_plays_on_into_the_next(host):
    awaiting = [len((await host.leagues.moves(HOME, member.id)).awaiting) for member in PLAYERS]
    assert ((await host.league()).rounds, awaiting) == (2, [0, 2, 3, 3])

    await host.play_days(DAYS - 2, PLAYERS)
    assert [kind for kind, *_ in await titles(host)].count("league") == 2
    await host.to_league_time()
    assert {player.member for player in (await host.league()).players} == {*PLAYERS, FAY}
