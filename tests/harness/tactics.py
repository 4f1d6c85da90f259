"""Playing Tactics at a table in SimCord."""

from tests.harness.sim import button_id, controls


async def match_of(sim):
    (match,) = await sim.open_matches()
    return match


async def open_ranks(sim, seat):
    return [card.rank for card in (await match_of(sim)).story.game.hands[seat].open]


async def rounds(sim):
    return (await match_of(sim)).story.game.rounds


async def duel(sim, *players, **options):
    await sim.dealt(*players or (sim.ann, sim.bob), preset="tactics", **options)


async def past_any_war(sim):
    while (await match_of(sim)).story.game.fighters:
        await sim.wait(1)
    await sim.wait(1)


def menu(sim, placeholder):
    return next(each.custom_id for each in controls(sim.table()) if getattr(each, "placeholder", "") == placeholder)


async def select(sim, member, placeholder, value):
    return await sim.answered(await member.select(sim.table(), [value], custom_id=menu(sim, placeholder)))


async def played_out(sim, presses):
    """Each player presses their one button in every round."""
    while matches := await sim.open_matches():
        for player, label in presses.items():
            if not controls(sim.table())[0].disabled and f":{matches[0].story.game.rounds + 1}:" in button_id(
                sim.table(), label
            ):
                await player.click(sim.table(), label=label)
        await sim.wait(1.5)
    await sim.wait(1)
