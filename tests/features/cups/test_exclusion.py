"""An excluded member and cups."""

from bot.boards.refusal import BoardReason
from bot.features.cups.model import signup
from bot.features.cups.store import champion_roles
from tests.features.cups.crowd import guests, played_out, signed_up, started
from tests.harness.sim import private, said
from tests.harness.world import ANN, BOB, CAT, DAN, HOME, contents, person, refused


async def manage(sim, member, label):
    await sim.press(sim.mod, label, private(await sim.slash(sim.mod, "war-admin remove", member=member)))


async def test_they_leave_the_sign_up_and_enter_no_other_until_it_is_undone(sim):
    await signed_up(sim, [sim.bob, sim.cat])
    await manage(sim, sim.bob, "Exclude")
    assert "🪑 **Cat**\n" in sim.text
    await sim.press(sim.ann, "Cancel")

    await signed_up(sim, [sim.cat])
    for answer in (await sim.press(sim.bob, "Enter"), await sim.slash(sim.bob, "join")):
        assert said(answer).startswith("A manager has excluded you")
    await manage(sim, sim.bob, "Undo exclusion")
    await sim.press(sim.bob, "Enter")
    assert "🪑 **Cat** · **Bob**\n" in sim.text


async def test_in_a_running_cup_they_win_no_title(sim):
    await started(sim, people := guests(sim, 4))
    for member in people:
        await manage(sim, member, "Exclude")
    await played_out(sim)
    assert "No title: removed by a manager." in sim.text
    assert not [row for row in (await contents(sim.database))["standings"] if row["titles"] or row["finals"]]


async def test_an_entry_is_refused_in_its_own_transaction(world):
    cup = await world.sign_up(ANN, BOB)
    await world.services.servers.exclude(HOME, CAT.id)
    with refused(BoardReason.EXCLUDED):
        await world.in_cup(cup, CAT, signup.enter)
    assert [seat.member for seat in (await world.latest(cup)).entrants] == [BOB]


async def test_a_champion_holds_no_title_and_gets_no_role_while_excluded(world):
    async def holders():
        """Of the title, and of the role once it has been passed on."""
        async with world.database.write() as connection:
            chosen = await champion_roles.find(connection, HOME)
            title = await champion_roles.new_title(connection, chosen)
            given = await champion_roles.claim(connection, chosen.role_id, title)
            await champion_roles.update_columns(connection, HOME, settled_at=title.ended_at)
        return (await world.cups.view(await world.sign_up(ANN))).title_holder, given

    async with world.database.write() as connection:
        await champion_roles.choose(connection, HOME, 5, ANN.id, world.clock.time - 1)
    champion = (await world.won(await world.drawn(ANN, ANN, BOB, CAT, DAN, official=True))).titled

    await world.services.servers.exclude(HOME, champion.id)
    assert await holders() == (None, False)
    await world.services.servers.lift_exclusion(HOME, champion.id)
    assert await holders() == (champion, True)


async def test_they_are_not_the_best_forecaster(world):
    cup = await world.drawn(ANN, ANN, BOB, CAT, DAN)
    tipsters = [person(50 + seat, f"Tipster{seat}") for seat in range(2)]
    while (await world.latest(cup)).open:
        match = await world.next_match(cup)
        for seat, tipster in enumerate(tipsters):
            await world.pick(match, tipster, seat)
        await world.finished(match)
    won = await world.latest(cup)

    await world.services.servers.exclude(HOME, (await world.cups.view(won)).forecaster.member.id)
    assert (await world.cups.view(won)).forecaster is None
