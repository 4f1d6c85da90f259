"""A cup in SimCord, as its crowd sees it."""

import re

from bot.features.cups.service.cups import CupRepository
from tests.harness.sim import labels


def guests(sim, count):
    return [sim.member(f"Guest{number:03}") for number in range(count)]


async def signed_up(sim, entrants, host=None, **options):
    """Returns the sign-up's message."""
    await sim.slash(host or sim.ann, "cup", **options)
    message = sim.table()
    for member in entrants:
        await member.click(message, label="Enter")
    await sim.wait(1)
    return message


async def started(sim, entrants, host=None, **options):
    """Returns when the first heat is on show."""
    await sim.press(host or sim.ann, "Start", await signed_up(sim, entrants, host, **options))
    await sim.until(lambda: live(sim))


def live(sim):
    return "Predict" in labels(sim.table())


async def next_match(sim):
    """Wait for the next match, or for the champion."""
    seen = sim.table().id
    await sim.until(lambda: (sim.table().id != seen and live(sim)) or "Champion" in sim.title)


async def played_out(sim):
    await sim.slash(sim.mod, "stop")
    await crowned(sim)


async def crowned(sim):
    await sim.until(lambda: "Champion" in sim.title)


async def stored(sim):
    (saved,) = await sim.env.bot.services.repository(CupRepository).open_in(sim.guild.id)
    return saved.state


def titles(sim):
    return [
        message.embeds[0].title for message in sim.channel.history() if message.embeds and not message.flags.ephemeral
    ]


def called_up(message, members):
    mentioned = set(map(int, re.findall(r"<@(\d+)>", message.content)))
    return [member for member in members if member.id in mentioned]


def bold_names(text):
    return re.findall(r"\*\*(\w+)\*\*", text)
