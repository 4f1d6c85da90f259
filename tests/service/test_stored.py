"""What the databases of revisions 0007, 0009 and 0012 hold opens whole."""

from bot.core import Caller
from bot.features.cups.model.champion_role import ChampionRole
from bot.features.cups.model.night import CupNight
from bot.features.cups.store import champion_roles
from bot.features.duels.service import DuelService
from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.service.puzzles import PuzzleService
from tests.harness.databases import migrated, restore
from tests.harness.world import ANN, BOB, CAT, DAY, HOME, World, contents


async def test_tactics_ratings_a_direct_message_and_the_cups_settings_are_as_they_were_left(tmp_path, sqlite_url):
    restore(tmp_path / "karas.db", "0007")
    world = World(await migrated(sqlite_url))
    services = world.services
    tactics, direct = [(await services.match_repository.get(match_id)).state for match_id in (1001, 1002)]
    ended = await services.match_repository.finish(tactics, None)
    ratings = [(await services.boards.profile(HOME, one, one)).standing.rating for one in (ANN, BOB)]
    night = await services.schedules.get(CupNight, HOME)
    async with world.database.read() as connection:
        role = await champion_roles.find(connection, HOME)
    await world.database.close()

    assert (tactics.setup.level, ended.choices[0], ended.choices[1][0]) == ("hard", (7, 11, 9), 11)
    assert ratings == [895, 1105]
    assert (direct.place.guild_id, direct.place.personal, direct.place.tokens_only) == (0, True, True)
    assert (night.weekday, night.minute, night.zone, night.next_at) == (4, 19 * 60, "Europe/Vilnius", 1907683200)
    assert role == ChampionRole(HOME, 99, ANN.id, world.clock.now(), BOB.id, checked=None)


async def test_choosers_capped_pairs_holders_and_deadlines_are_as_they_were_left(tmp_path, sqlite_url):
    restore(tmp_path / "karas.db", "0009")
    world = World(await migrated(sqlite_url))
    tactics = (await world.services.match_repository.get(1003)).state
    cup = await world.won((await world.cups.get(1005)).state)
    await world.wait(11 * 60)
    lobby = (await world.services.match_repository.get(1004)).state
    holders = (await contents(world.database))["holders"]
    await world.database.close()

    assert (tactics.chosen_by, tactics.header.capped_pairs) == ((("person", "person", "lot"),), {(0, 1)})
    assert (len(cup.entrants), lobby.cause, [row["subject"] for row in holders]) == (4, "idle", [1003])


async def test_slow_duels_puzzles_and_the_daily_post_are_as_they_were_left(tmp_path, sqlite_url):
    restore(tmp_path / "karas.db", "0012")
    world = World(await migrated(sqlite_url))
    services, world.clock.time = world.services, world.clock.time + DAY
    ann, bob = [(await PuzzleService(services).open(Caller(member, HOME, 1))).progress for member in (ANN, BOB)]
    cats = await DuelService(services).listing(Caller(CAT, HOME, 1))
    post = await services.schedules.get(DailyPost, HOME)
    await world.wait(3 * DAY)
    earlier, later, challenge = [(await services.match_repository.get(match_id)).state for match_id in (1, 2, 3)]
    await world.database.close()

    assert (ann.result.tries, ann.result.solved, bob.choices) == (2, True, (4, 8))
    assert ([match.id for match in cats.awaiting], cats.muted) == ([2], True)
    assert (post.minute, post.zone) == (9 * 60, "Europe/Vilnius")
    assert [(each.outcome.end, each.outcome.winners) for each in (earlier, later)] == [("time", (0,))] * 2
    assert challenge.cause == "idle"
