from tests.harness.sim import said


async def test_a_flood_of_commands_waits_ten_seconds_and_holds_up_nobody_else(sim):
    answers = [said(await sim.ann.slash(sim.channel, "war help")) for _ in range(16)]
    assert ["Slow down" in answer for answer in answers] == [False] * 15 + [True]
    assert "Slow down" not in said(await sim.slash(sim.bob, "help"))
    await sim.wait(9)
    assert "Slow down" not in said(await sim.slash(sim.ann, "help"))


async def test_a_flood_of_presses_waits_ten_seconds(sim):
    await sim.slash(sim.ann, "start")
    answers = [said(await sim.bob.click(sim.table(), label="Leave")) for _ in range(25)]
    assert all("no seat" in answer for answer in answers)
    assert "Slow down" in said(await sim.press(sim.bob, "Join"))
    assert "Bob" not in sim.text
    await sim.wait(9)
    await sim.press(sim.bob, "Join")
    assert "Bob" in sim.text


async def test_a_fourth_challenge_in_a_minute_pings_nobody(sim):
    for _ in range(3):
        await sim.slash(sim.ann, "start", opponent=sim.bob)
        await sim.press(sim.bob, "Cancel")
    assert "Slow down" in said(await sim.slash(sim.ann, "start", opponent=sim.bob))
    assert await sim.open_matches() == []
    await sim.wait(60)
    assert not (await sim.slash(sim.ann, "start", opponent=sim.bob)).ephemeral


async def test_a_spectator_cannot_keep_a_table_on_the_move(sim):
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    for _ in range(3):
        assert said(await sim.slash(sim.cat, "table")) == "Bringing the table down."
    settled = sim.table().id
    assert "Slow down" in said(await sim.slash(sim.cat, "table"))
    assert sim.table().id == settled
    await sim.slash(sim.ann, "table")
    assert sim.table().id != settled


async def test_a_refused_challenge_does_not_count_towards_the_cooldown(sim):
    await sim.slash(sim.cat, "start")
    for _ in range(4):
        assert "already has a table" in said(await sim.slash(sim.ann, "start", opponent=sim.bob))
    await sim.press(sim.cat, "Cancel")
    assert not (await sim.slash(sim.ann, "start", opponent=sim.bob)).ephemeral
