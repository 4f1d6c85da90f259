"""A table with tokens alone, on a fake clock. SimCord has no such server, so its bot is told that it is in none."""

import pytest

from tests.harness.sim import labels, private, said, text_of

LONG = {"pace": "auto", "cards": 108, "limit": 0}
PAUSES_AFTER = 13 * 60 + 30


@pytest.fixture(autouse=True)
def tokens_alone(sim, monkeypatch):
    monkeypatch.setattr("cogs.common.call.bot_is_in_channel", lambda interaction: False)
    yield
    assert not [request for request in sim.env.http_requests if request.path.startswith("/channels")]


async def step(sim):
    (match,) = await sim.open_matches()
    return match.story.steps


async def restarted(sim, **options):
    await sim.dealt(sim.ann, sim.bob, **options or LONG)
    await sim.restart()


async def test_it_says_that_it_is_paused_before_its_token_runs_out_and_a_player_goes_on_from_the_same_step(sim):
    sim.secret = bytes(32)
    await sim.dealt(sim.ann, sim.bob, **LONG | {"pace": "live"})
    await sim.wait(PAUSES_AFTER - 5)
    assert "Flip" in labels(sim.table())
    await sim.wait(10)
    paused_at, title = await step(sim), sim.title
    assert (labels(sim.table()), "Seal" in sim.text) == (["Go on"], True)

    await sim.wait(50 * 60)
    assert "watching this match" in said(await sim.press(sim.cat, "Go on"))
    assert labels(sim.table()) == ["Go on"]
    await sim.press(sim.bob, "Go on")
    assert (await step(sim), sim.title, "Flip" in labels(sim.table())) == (paused_at, title, True)
    await sim.wait(20)
    assert await step(sim) > paused_at


async def test_after_an_hours_pause_it_finishes_off_screen_and_the_next_press_shows_its_recap(sim):
    await restarted(sim)
    old, paused_at = sim.text, await step(sim)
    await sim.wait(59 * 60)
    assert await step(sim) == paused_at
    await sim.wait(90)
    assert (await sim.open_matches(), sim.text) == ([], old)
    await sim.press(sim.ann, "Flip")
    assert "the table was paused" in sim.text
    assert labels(sim.table()) == ["Rematch", "Record"]


async def test_the_hour_goes_on_through_restarts_with_a_minutes_grace_and_no_task(sim):
    await restarted(sim)
    for _ in range(2):
        await sim.wait(25 * 60)
        await sim.restart()
        assert not sim.tasks()
    await sim.restart(after=11 * 60)
    await sim.wait(55)
    assert await sim.open_matches()
    await sim.wait(10)
    assert not await sim.open_matches()


async def test_a_players_press_ends_a_pause_even_if_it_is_refused(sim):
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    await sim.press(sim.ann, "Flip")
    await sim.restart()
    assert "Your flip is in" in said(await sim.press(sim.ann, "Flip"))
    await sim.wait(31)
    assert await step(sim) == 1


async def test_start_offers_to_go_on_in_a_new_message(sim):
    await restarted(sim)
    old, paused_at = sim.table(), await step(sim)
    offer = private(await sim.slash(sim.bob, "start"))
    await sim.press(sim.bob, "Go on", offer)
    assert (sim.table().id > old.id, await step(sim)) == (True, paused_at)
    assert "no longer paused" in said(await sim.press(sim.bob, "Finish it", offer))
    await sim.wait(10)
    assert await step(sim) > paused_at
    assert "old copy" in said(await sim.press(sim.ann, "Flip", old))


@pytest.mark.parametrize("dealt", [False, True])
async def test_anyone_can_finish_a_paused_table_to_open_their_own(sim, dealt):
    await (sim.dealt(sim.ann, sim.bob, **LONG) if dealt else sim.slash(sim.ann, "start"))
    await sim.restart()
    await sim.press(sim.cat, "Finish it", private(await sim.slash(sim.cat, "start")))
    assert "**Cat** invites you" in text_of((await sim.slash(sim.cat, "start")).response)


async def test_a_player_of_tactics_cannot_use_a_restart_to_finish_alone(sim):
    await restarted(sim, preset="tactics")
    await sim.press(sim.ann, "Finish it", private(await sim.slash(sim.ann, "start")))
    await sim.wait(1)
    assert "Votes to skip to the end: 1 of 2" in sim.text
    await sim.until(lambda: "Record" in labels(sim.table()), seconds=120)


async def test_a_deleted_table_pauses_until_a_command_brings_it_back(sim):
    await sim.dealt(sim.ann, sim.bob, **LONG)
    await sim.mod.delete(sim.table())
    await sim.wait(15)
    paused_at = await step(sim)
    await sim.wait(60)
    await sim.slash(sim.ann, "table")
    assert (await step(sim), "Flip" in labels(sim.table())) == (paused_at, True)


async def test_a_command_on_a_paused_lobby_is_answered_with_the_table(sim):
    await sim.slash(sim.ann, "start")
    await sim.restart()
    await sim.slash(sim.bob, "join")
    assert "**Ann** · **Bob**" in sim.text
    await sim.restart()
    await sim.wait(10 * 60 + 1)
    assert not await sim.open_matches()


async def test_an_onlooker_cannot_end_tactics_over_its_players_heads(sim):
    await restarted(sim, preset="tactics")
    await sim.press(sim.cat, "Finish it", private(await sim.slash(sim.cat, "start")))
    assert "Round 1: choose" in sim.text


async def test_stopping_a_paused_match_is_answered_with_its_recap(sim):
    await restarted(sim)
    await sim.slash(sim.mod, "stop")
    await sim.wait(1)
    assert "a moderator's decision" in sim.text
