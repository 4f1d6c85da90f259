"""Playing a slow duel in SimCord, as its members would."""

import json

from bot.cli import main
from tests.harness.sim import controls, labels, pinged, private

HOUR, DAY = 60 * 60, 24 * 60 * 60


def public(sim, channel=None):
    return [message for message in (channel or sim.channel).history() if not message.flags.ephemeral]


def mentions(sim, kind="ping_user_ids"):
    """For each public message, whom it highlights as it stands now."""
    return [sorted(getattr(sim.env.backend.get_message(sim.channel.id, each.id), kind)) for each in public(sim)]


async def pings_during(sim, happening):
    before = len(pinged(sim))
    await happening
    return pinged(sim)[before:]


async def accepted(sim, sender=None, opponent=None, **options):
    """Returns the private position that Accept gave."""
    await sim.slash(sender or sim.ann, "duel", opponent=opponent or sim.bob, **options)
    return private(await sim.press(opponent or sim.bob, "Accept"))


async def visit(sim, member):
    return private(await sim.press(member, "Your move"))


def cards(position):
    """The buttons that choose a card."""
    return [button for button in controls(position) if ":duel_choose:" in button.custom_id]


async def choose(sim, member, position=None, which=0):
    position = position or await visit(sim, member)
    await sim.press(member, [card for card in cards(position) if not card.disabled][which].label, position)
    return position


async def play_rounds(sim, count):
    """Ann plays her highest, and Bob his lowest."""
    for _ in range(count):
        for member, which in ((sim.ann, -1), (sim.bob, 0)):
            if "Your move" in labels(sim.table()) and cards(position := await visit(sim, member)):
                await choose(sim, member, position, which)


async def record(sim, member=None):
    (file,) = private(await sim.press(member or sim.ann, "Record")).attachments
    return json.loads(await file.read())


async def replayed(sim, tmp_path, capsys):
    (file := tmp_path / "record.json").write_text(json.dumps(await record(sim)))
    assert main(["replay", "--json", str(file)]) == 0
    return json.loads(capsys.readouterr().out)
