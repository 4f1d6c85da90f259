"""Setting up and playing a league in SimCord."""

from tests.harness.sim import controls, private, text_of


async def to_league_time(sim):
    schedule = await sim.env.bot.cogs["Leagues"]._leagues.schedule(sim.guild.id)
    await sim.idle(schedule.next_at - sim.clock.now() + 1)


async def signed_up(sim, *members, **options):
    await sim.slash(sim.mod, "war-admin league", time="18:00", zone="Europe/Vilnius", **options)
    for member in members:
        await sim.press(member, "Enter")


async def started(sim, *members, **options):
    await signed_up(sim, *members, **options)
    await to_league_time(sim)


def cards(screen):
    return [each.label for each in controls(screen) if ":league_choose:" in each.custom_id and not each.disabled]


def text(screen):
    return text_of(screen.message)


async def visit(sim, member, pick=-1):
    """Press Your moves, and then a card for as long as there is one. Returns the screen and the presses on cards."""
    screen, presses = private(await sim.press(member, "Your moves")), 0
    while cards(screen):
        assert not (await sim.press(member, cards(screen)[pick], screen)).followups
        presses += 1
    return screen, presses
