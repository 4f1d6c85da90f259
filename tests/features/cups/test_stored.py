"""Cups that an earlier version stored open, and play on."""

from bot.core import Posting
from bot.settings import Shards
from tests.harness.databases import migrated, restore
from tests.harness.world import World

SERVER, WON, IN_PLAY, SIGN_UP = 1456074443980800005, 1456074443980800016, 1456074492215296007, 1456074852925440001


def names(cup, numbers):
    return [cup.entrants[number].member.name for number in numbers]


async def test_the_fifth_database_keeps_its_cups_and_the_one_in_play_goes_on(tmp_path, sqlite_url, caplog):
    restore(tmp_path / "karas.db", "0005")
    world = World(await migrated(sqlite_url))
    running = world.cups
    unsettled = await running.needing_a_task(Shards())
    won, in_play, sign_up = [await running.get(cup_id) for cup_id in (WON, IN_PLAY, SIGN_UP)]
    holder = (await running.view(sign_up.state)).title_holder
    heat = (await world.services.match_repository.get(in_play.state.live.match_id)).state
    ended = await world.won(in_play.state)
    board = await world.page("cups", guild=SERVER)
    await world.database.close()

    assert unsettled == [IN_PLAY]
    assert (names(won.state, won.state.finalists), won.state.titled.name, won.state.header.official) == (
        ["Ann", "Dan"],
        "Dan",
        True,
    )
    assert (sign_up.state.setup.preset, names(sign_up.state, [0]), holder.name) == ("tactics", ["Cat"], "Dan")
    assert in_play.shown.posting == Posting(1456074492215296008, 1767225611.5)
    assert (heat.owner.number, heat.story.steps, heat.deal.seal[:16], len(heat.picks)) == (
        2,
        3,
        "c2be03b4d315e27e",
        1,
    )
    assert names(ended, ended.finalists) == ["Cat", "Ann"]
    assert [sum(getattr(row.standing, each) for row in board.rows) for each in ("titles", "finals")] == [2, 4]
    assert not [record for record in caplog.records if record.levelname in ("WARNING", "ERROR")]
