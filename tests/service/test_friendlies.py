"""Nothing from a server shows outside it, nor the other way round, and each keeps its data for its own time."""

import pytest

from bot.core import NO_SERVER, Caller, PlaceKind
from bot.locales import words
from bot.match import lobby, predictions
from bot.match.refusal import MatchReason
from bot.match.setup import Setup
from bot.servers.state import Server
from bot.service import clean_up
from bot.service.clean_up import sweep
from bot.settings import Shards
from bot.ui.match import match_frame
from tests.harness.world import ANN, BOB, CAT, DAY, HOME, columns_naming, contents, refused

pytestmark = pytest.mark.parametrize("guild", [NO_SERVER, HOME])
CHANNEL = 55


def outside(member, guild, channel=CHANNEL):
    return Caller(member, guild, channel, place_kind=PlaceKind.PERSONAL)


async def friendly(world, guild, previous=None, **options):
    matches, match_id = world.services.matches, next(world.ids)
    if previous:
        await matches.rematch(match_id, outside(ANN, guild), previous)
    else:
        await matches.open(match_id, outside(ANN, guild), options, lambda one, act: lobby.challenge(one, act, BOB))
    await matches.act(match_id, outside(BOB, guild), lobby.join)
    return await world.finished(
        await matches.act(match_id, outside(CAT, guild), lambda *two: predictions.pick(*two, 0, 100))
    )


async def recap(world, match):
    return match_frame(await world.services.match_repository.view(match), 0).description


@pytest.mark.slow
async def test_a_friendly_is_on_no_board_profile_cap_or_rivalry(world, guild):
    await world.played(ANN, BOB)
    profile, before = await world.services.boards.profile(HOME, ANN, BOB), await contents(world.database)
    for _ in range(21):
        match = await friendly(world, guild, preset="tactics")
    assert await world.services.boards.profile(HOME, ANN, BOB) == profile
    after = await contents(world.database)
    assert (after["standings"], after["servers"]) == (before["standings"], before["servers"])
    text = await recap(world, match)
    assert not any(word in text for word in ("All time", "Rating", "in a row", "daily cap"))

    ranked = await world.played(ANN, BOB)
    assert (await world.services.match_repository.view(ranked)).rivalry.all_time.matches == 2
    assert await world.played_counts() == {"Ann": 2, "Bob": 2}


async def test_a_recap_shows_the_run_of_rematches(world, guild):
    second = await friendly(world, guild, await friendly(world, guild))
    assert (await world.services.match_repository.view(second)).rivalry.rematches.matches == 2
    assert words("en")("Rematches: {score}", score="") in await recap(world, second)


async def test_no_servers_settings_apply(world, guild):
    settings = Server(HOME, defaults=Setup("party"), language="lt", games_channel_id=1, pictures=False)
    await world.services.servers.configure(HOME, lambda _: settings)
    match = await friendly(world, guild)
    assert (match.setup.preset, match.place.language, match.place.text_only) == ("quick", "en", False)


async def test_a_match_is_known_only_in_its_own_place(world, guild):
    matches, in_server = world.services.matches, await world.open(ANN)
    personal = await matches.open(next(world.ids), outside(ANN, guild), {})
    assert [saved.state for saved in await world.services.match_repository.open_in(HOME)] == [in_server]
    for match, caller in [
        (personal, outside(ANN, guild, 56)),
        (personal, Caller(ANN, HOME, 56)),
        (in_server, outside(ANN, guild)),
    ]:
        with refused(MatchReason.UNKNOWN_MATCH):
            await matches.get(match.id, caller)


async def test_forgetting_erases_friendlies_too(world, guild):
    await friendly(world, guild)
    for member in (ANN, CAT):
        assert columns_naming(await contents(world.database), member)
        await world.services.privacy.forget(member.id)
        assert not columns_naming(await contents(world.database), member)


async def test_a_friendly_is_deleted_30_days_after_its_end_whatever_becomes_of_the_server(world, guild):
    await world.played(ANN, BOB)
    await clean_up.sweep(world.services, Shards(), present=set())
    world.clock.time += 10 * DAY
    match = await friendly(world, guild)
    world.clock.time += 29 * DAY
    await clean_up.sweep(world.services, Shards(), present=set())
    assert [row["id"] for row in (await contents(world.database))["matches"]] == [match.id]
    world.clock.time += 2 * DAY
    await sweep(world.services, Shards(), present=set())
    left = {table for table, rows in (await contents(world.database)).items() if rows}
    # Feats are the members' own, and puzzles' verdicts name nobody.
    assert left - {"feats", "judged_puzzles"} == {"alembic_version", "notes"}
