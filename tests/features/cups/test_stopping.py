"""An organiser who takes the choices of a Tactics cup away confirms it, is named, and decides no rating or title."""

import discord

from tests.features.cups.crowd import crowned, guests, live, next_match, signed_up, started
from tests.harness.sim import controls, private, said, text_of
from tests.harness.world import contents


def notices(sim):
    return [message.content for message in sim.channel.history() if message.content.startswith("⏩")]


async def test_stopping_it_takes_a_red_button_names_who_did_and_rates_and_crowns_nobody(sim):
    await started(sim, guests(sim, 9), preset="tactics")
    assert "Only the host" in said(await sim.slash(sim.bob, "stop"))
    await sim.press(sim.ann, "Let them play", private(await sim.slash(sim.ann, "stop")))
    question = private(await sim.slash(sim.ann, "stop"))
    assert (controls(question)[0].style, live(sim), notices(sim)) == (discord.ButtonStyle.danger, True, [])

    await sim.press(sim.ann, "Stop the cup", question)
    await crowned(sim)
    assert notices(sim) == [f"⏩ <@{sim.ann.id}> stops the cup. The rest is played by lot."]
    assert "No title: the final was won without choosing a card." in sim.text
    assert {(row["rated_matches"], row["titles"]) for row in (await contents(sim.database))["standings"]} == {(0, 0)}


async def skip(sim):
    await sim.press(sim.ann, "Skip to end", private(await sim.press(sim.ann, "Skip to end")))
    await next_match(sim)


async def test_a_winner_who_chose_in_the_final_has_the_title_and_keeps_it_through_a_cup_won_by_lot(sim):
    people = guests(sim, 4)
    await started(sim, people, preset="tactics")
    while not sim.title.startswith("Final"):
        await skip(sim)
    assert notices(sim)[0] == f"⏩ Heat 1: <@{sim.ann.id}> skips to the end."
    for member in people:
        await member.click(sim.table(), label="High")
    while live(sim):
        await skip(sim)
    assert "No title" not in sim.text
    champion = sim.table().content.split("**")[1]

    await started(sim, people, preset="tactics")
    await sim.press(sim.ann, "Stop the cup", private(await sim.slash(sim.ann, "stop")))
    await crowned(sim)
    sign_up = text_of(await signed_up(sim, [], preset="tactics"))
    assert (f"**{champion}** holds the title" in sign_up, "even if you are away" in sign_up) == (True, False)
