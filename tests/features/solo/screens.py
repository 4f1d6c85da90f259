"""Reading and pressing a private match against a bot, in SimCord."""

from tests.harness.sim import controls, private, text_of


async def opened(sim, member=None, at=None):
    member = member or sim.ann
    return private(await sim.press(member, "Play a bot", private(await sim.slash(member, "help", at))))


def cards(screen):
    return [button.label for button in controls(screen) if ":solo_choose:" in button.custom_id]


def text(screen):
    return text_of(screen.message)


async def press(sim, screen, *pressed):
    for label in pressed:
        assert not (await sim.press(sim.ann, label, screen)).followups
