"""`/war-admin remove`, on someone who has entered a cup."""

from tests.features.cups.crowd import guests, played_out, signed_up, started
from tests.harness.sim import private, said
from tests.harness.world import contents


async def remove(sim, member):
    question = await sim.slash(sim.mod, "war-admin remove", member=member)
    assert "This also ends their cup entry" in said(question)
    await sim.press(sim.mod, "Delete results", private(question))


async def named_in_entrants(sim):
    return {row["member_id"] for row in (await contents(sim.database))["entrants"]}


async def test_they_leave_the_sign_up_and_can_enter_only_the_next_one(sim):
    assert "not on this server's boards" in said(await sim.slash(sim.mod, "war-admin remove", member=sim.bob))
    await signed_up(sim, [sim.bob])
    await remove(sim, sim.bob)
    assert "Entrants: 0 of 100" in sim.text
    for member, label in ((sim.cat, "Enter"), (sim.ann, "Enter"), (sim.ann, "Leave")):
        await sim.press(member, label)
    await sim.restart()
    for answer in (await sim.press(sim.bob, "Enter"), await sim.slash(sim.bob, "join")):
        assert said(answer).startswith("A manager has closed this cup to you.")
    await sim.press(sim.mod, "Enter")
    assert "🪑 **Cat** · **Mod**\n" in sim.text

    await sim.press(sim.ann, "Cancel")
    assert not await named_in_entrants(sim)
    await signed_up(sim, [sim.bob])
    assert "🪑 **Bob**\n" in sim.text


async def test_the_note_of_their_removal_goes_when_they_ask_to_be_forgotten(sim):
    await signed_up(sim, [sim.bob, sim.cat])
    await remove(sim, sim.bob)
    assert await named_in_entrants(sim) == {sim.bob.id, sim.cat.id}
    await sim.forget(sim.bob)
    await sim.press(sim.ann, "Enter")
    assert await named_in_entrants(sim) == {sim.ann.id, sim.cat.id}


async def test_in_a_running_cup_they_win_no_title_and_the_holder_keeps_theirs(sim):
    earlier, people = [sim.ann, sim.bob, sim.cat, sim.mod], guests(sim, 4)
    await started(sim, earlier)
    await played_out(sim)
    (holder,) = (member for member in earlier if member.name in sim.table().content)

    await started(sim, people)
    for member in people:
        await remove(sim, member)
    await sim.restart()
    await played_out(sim)
    assert "No title: removed by a manager." in sim.text
    standings = (await contents(sim.database))["standings"]
    assert {row["name"][:5] for row in standings if row["titles"] or row["finals"]} <= {"Ann", "Bob", "Cat", "Mod"}
    await sim.slash(sim.ann, "cup")
    assert f"👑 **{holder.name}** holds the title." in sim.text
