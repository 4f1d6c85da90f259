"""`/war stats` and its right-click twin."""

import pytest

from tests.harness.reading import fields, record_of
from tests.harness.sim import said, text_of
from tests.harness.stacking import secret_where


async def test_a_profile_tells_the_whole_record(sim, past):
    await past.win(sim.ann, sim.bob, times=3)
    await past.win(sim.bob, sim.ann)
    await past.draw(sim.ann, sim.bob)
    await past.win(sim.ann, sim.cat)
    await past.win(sim.ann, times=2)
    await past.win(sim.cat, sim.mod, pick=(sim.ann, 0))

    profile = await sim.slash(sim.bob, "stats", member=sim.ann)

    assert not profile.ephemeral
    assert record_of(profile) == "Ann · 4 wins · 6 matches · 67% · 1 draw"
    details = fields(await sim.press(sim.bob, "Details", profile.response))
    assert details.pop("Tactics ladder").startswith("☆☆ Kiškis easy")
    assert details == {
        "Places": "🥇 Wins\n🥇 Luck\n🥇 Longest streak\n🥇 Wars won\n🥇 Predictions",
        "Luck": "Wins beyond chance: +1.50",
        "Winning streak": "Now 1, longest 3",
        "Highlights": "⚔️ Wars won: 4\n💰 Biggest pot: 5 cards",
        "Recent matches, latest last": "🏆 🏆 🏆 ✖️ 🤝 🏆",
        "Predictions": "+50 points · 1 pick",
        "Practice": "Wins: 2 of 2",
        "Head to head": "Bob 1 – 3 Ann · 5 matches",
    }
    clicked = await sim.answered(await sim.bob.context_menu(sim.channel, "War stats", sim.ann))
    assert text_of(clicked.response) == text_of(profile.response)


async def test_luck_is_put_in_plain_words(sim, past):
    async def luck():
        return fields(await sim.details(sim.bob))["Luck"]

    await past.win(sim.ann, sim.bob, times=2)
    await past.win(sim.bob, sim.ann, times=2)
    assert await luck() == "It takes 5 matches, not counting Tactics."
    await past.win(sim.ann, sim.bob)
    assert await luck() == "Wins beyond chance: −0.50"
    await past.win(sim.ann, sim.bob, times=3)
    assert await luck() == "Wins beyond chance: −2.00"


async def test_a_win_from_half_of_ones_cards_is_a_comeback(sim, past):
    def wanted(states):
        return states[-1].game.outcome.winners == (0,) and states[-1].tallies[0].lowest == 2

    await past.game(secret_where(wanted, cards=8), (sim.ann, sim.bob), cards=8)
    assert "Greatest comeback: from 2 of 8 cards" in fields(await sim.details(sim.ann))["Highlights"]


async def test_a_win_without_falling_behind_is_no_comeback(sim, past):
    secret = secret_where(lambda states: states[-1].tallies[0].lowest == 2, seats=3, cards=6)
    await past.game(secret, (sim.ann, sim.bob, sim.cat), cards=6)

    profile = await sim.slash(sim.ann, "stats")

    assert record_of(profile) == "Ann · 1 win · 1 match · 100%"
    assert "comeback" not in said(await sim.details(sim.ann))


async def test_a_newcomers_profile_invites_them_to_play(sim):
    own = await sim.slash(sim.ann, "stats")
    assert record_of(own) == "Ann · No ranked match yet. Play a friend: `/war start`."
    assert fields(own) == {}
    assert fields(await sim.slash(sim.bob, "stats", member=sim.ann)) == {"Head to head": "No match between you yet."}


@pytest.mark.parametrize("right_click", [False, True])
async def test_a_bot_has_no_profile(sim, right_click):
    robot = sim.guild.add_member(sim.env.create_user("Robot", bot=True))
    if right_click:
        asked = await sim.ann.context_menu(sim.channel, "War stats", robot)
    else:
        asked = await sim.slash(sim.ann, "stats", member=robot)
    assert said(asked) == "Bots have no stats. Name a person."


async def test_a_profile_has_no_rows_of_zeros(sim, past):
    await past.draw(sim.ann, sim.bob)
    assert not {"Winning streak", "Highlights"} & fields(await sim.details(sim.ann)).keys()
