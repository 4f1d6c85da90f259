"""Names on the boards: told apart, never blank, and up to date."""

import pytest

from bot.core import Member
from tests.harness.reading import fields, record_of, rows
from tests.harness.sim import said
from tests.harness.world import contents


def nicknamed(actor, nick):
    return Member(actor.id, nick, actor.name)


async def test_two_members_of_one_name_are_told_apart_everywhere(sim, past):
    one, two = sim.member("one", nick="Alex"), sim.member("two", nick="Alex")
    await past.win(nicknamed(one, "Alex"), nicknamed(two, "Alex"))
    await past.services.servers.end_season(sim.guild.id, 1)
    await past.win(nicknamed(two, "Alex"), nicknamed(one, "Alex"))

    board = await sim.slash(one, "leaderboard")
    assert [row.split()[1] for row in rows(board)] == ["two", "one"]
    assert (fields(board)["Your place"].split()[1], fields(board)["Past champions"]) == ("one", "Season 1: one")
    profile = await sim.details(one, member=two)
    assert (record_of(profile).split()[0], fields(profile)["Head to head"]) == ("two", "one 0 – 1 two · 1 match")

    await sim.slash(one, "start", opponent=two)
    assert "**one** challenges you" in sim.text
    await sim.press(two, "Cancel")
    await sim.slash(one, "start")
    await sim.press(two, "Join")
    assert "Only the host (**one**)" in said(await sim.press(two, "Add bot"))


async def test_a_spectator_is_told_apart_from_the_player_of_their_name(sim):
    fans = sim.member("fan", nick="Ann"), sim.member("rival", nick="Ann")
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    for seat, fan in enumerate(fans):
        await sim.answered(await fan.select((await sim.press(fan, "Predict")).response, [str(seat)]))
    await sim.slash(sim.mod, "stop")
    assert "Predictions: **fan**" in sim.text and "**rival**" in sim.text


@pytest.mark.parametrize(
    "blank", ["\u034f\u034f", "\u17b4\u17b5", "\ufe0f\u180b", "\U000e0100", "\U000e0fff", "\U0001d159", "\u0301 \u200d"]
)
async def test_a_name_that_draws_nothing_gives_way_to_the_username(sim, past, blank):
    ghost = sim.member("ghost", nick=blank)
    await past.win(nicknamed(ghost, blank), sim.bob)
    assert rows(await sim.slash(sim.bob, "leaderboard"))[0].startswith("🥇 ghost ·")
    await sim.slash(ghost, "start")
    assert "**ghost**" in sim.text


@pytest.mark.parametrize("command", ["leaderboard", "help"])
async def test_using_the_bot_refreshes_a_members_name(sim, past, command):
    renamed = sim.member("user", nick="New")
    await past.win(nicknamed(renamed, "Old"), sim.bob)
    await past.services.servers.end_season(sim.guild.id, 1)
    await past.win(nicknamed(renamed, "Old"), sim.bob)

    own = await sim.slash(renamed, command)
    board = own if command == "leaderboard" else await sim.slash(sim.bob, "leaderboard")

    assert (rows(board)[0].split()[1], fields(board)["Past champions"]) == ("New", "Season 1: New")


async def test_at_most_ten_wars_of_a_match_count(sim):
    await sim.played(sim.ann, sim.bob, cards=108, face_down=0, limit=1000)
    assert min(row["wars_won"] for row in (await contents(sim.database))["results"]) > 10
    assert [row.split(" · ")[1] for row in rows(await sim.slash(sim.ann, "leaderboard", board="wars"))] == [
        "10 wars"
    ] * 2


@pytest.mark.parametrize("twin", ["Alex\u034f", "Al\u200dex", "Alex\ufe0f"])
async def test_names_that_only_look_alike_are_told_apart_too(sim, twin):
    await sim.dealt(sim.member("one", nick="Alex"), sim.member("two", nick=twin))
    assert "**one**" in sim.text and "**two**" in sim.text
