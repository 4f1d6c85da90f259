"""Predicting a match in SimCord."""

from tests.harness.sim import private, said
from tests.harness.stacking import secret_where

# Ann leads 11 to 9 after one round, and Bob wins.
UPSET = secret_where(lambda s: s[1].reveal.taker == 0 and not s[1].warred and s[-1].game.outcome.winners == (1,))


async def pick(sim, member, seat, message=None):
    menu = private(await sim.press(member, "Predict", message))
    result = await sim.answered(await member.select(menu, [str(seat)]))
    return said(result) if result.response and result.response.id != menu.id else menu.content


async def flip(sim):
    await sim.press(sim.ann, "Flip")
    await sim.press(sim.bob, "Flip")


async def menu_before_ann_takes(sim, rounds):
    """Cat's menu, at even prices. Each round that Ann takes makes her 5 points dearer."""
    sim.secret = secret_where(lambda s: [each.share(0) for each in s[1:3]] == [0.55, 0.6] and s[2].game.rounds == 2)
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    menu = private(await sim.press(sim.cat, "Predict"))
    for _ in range(rounds):
        await flip(sim)
    return menu
