"""What a recap says of the matches before it, and whom Rematch calls."""

from tests.harness.sim import labels, pinged, private, said, text_of
from tests.harness.stacking import secret_where

FIRST_SEAT_WINS, SECOND_SEAT_WINS = (
    secret_where(lambda states, seat=seat: states[-1].game.outcome.winners == (seat,)) for seat in (0, 1)
)
DRAWN = secret_where(lambda states: len(states[-1].game.outcome.winners) == 2, limit=2)


async def rematch(sim, host, *others):
    await sim.press(host, "Rematch")
    for member in others:
        await sim.press(member, "Join")
    await sim.slash(sim.mod, "stop")


async def test_the_all_time_score_has_the_draws(sim):
    for secret in (FIRST_SEAT_WINS, DRAWN):
        sim.secret = secret
        await sim.played(sim.ann, sim.bob, **{"limit": 2} if secret is DRAWN else {})
    assert "All time: **Ann** 1 – 0 **Bob** · 1 draw" in sim.text


async def test_a_recap_gives_the_run_the_all_time_score_a_streak_and_a_rise(sim):
    sim.secret = FIRST_SEAT_WINS
    await sim.played(sim.bob, sim.ann)
    assert not set("🔁📜🔥📈") & set(sim.text)

    await sim.played(sim.ann, sim.bob)
    assert "📜 All time: **Ann** 1 – 1 **Bob**\n📈 **Ann** rises to place 1 by wins." in sim.text
    assert "Rematches" not in sim.text

    sim.secret = SECOND_SEAT_WINS
    await rematch(sim, sim.bob, sim.ann)
    assert (
        "🔁 Rematches: **Ann** 2 – 0 **Bob**\n📜 All time: **Ann** 2 – 1 **Bob**\n🔥 **Ann** wins 2 matches in a row."
        in sim.text
    )
    assert "rises" not in sim.text


async def test_a_run_against_a_bot_has_a_score_too(sim):
    sim.secret = SECOND_SEAT_WINS
    await sim.played(sim.ann)
    await rematch(sim, sim.ann)
    sim.secret = FIRST_SEAT_WINS
    await rematch(sim, sim.ann)
    assert "Rematches: **Bartukas** 🤖 2 – 1 **Ann**" in sim.text


async def test_rematch_pings_the_other_players_once(sim):
    await sim.played(sim.ann, sim.bob, sim.cat)
    recap = sim.table()
    await sim.press(sim.bob, "Rematch")
    assert pinged(sim) == [[sim.ann.id, sim.cat.id]]

    await sim.slash(sim.bob, "table")
    await sim.press(sim.bob, "Cancel")
    await sim.restart()
    await sim.press(sim.ann, "Rematch", recap)
    assert sim.title == "War: the rematch"
    assert len(pinged(sim)) == 1


async def test_rematch_pings_nobody_after_ten_minutes(sim):
    await sim.played(sim.ann, sim.bob)
    await sim.wait(600)
    await sim.press(sim.bob, "Rematch")
    assert (sim.title, pinged(sim)) == ("War: the rematch", [])


async def test_a_spectators_rematch_is_a_lobby_of_their_own_and_never_joins_the_players(sim):
    await sim.played(sim.ann, sim.bob, preset="party")
    recap = sim.table()
    await sim.press(sim.cat, "Rematch")
    assert (sim.title, pinged(sim)) == ("War: take a seat", [])
    assert "**Party**" in sim.text and "Ann" not in sim.text

    await sim.press(sim.cat, "Cancel")
    await sim.press(sim.ann, "Rematch", recap)
    refusal = await sim.press(sim.cat, "Rematch", recap)
    assert "already has a table" in said(refusal)
    assert labels(private(refusal)) == ["Open another table"]
    assert "Cat" not in sim.text
    assert pinged(sim) == [[sim.bob.id]]


async def test_players_whose_channel_a_spectator_took_get_their_rematch_in_a_thread(sim):
    await sim.played(sim.ann, sim.bob)
    recap = sim.table()
    await sim.press(sim.cat, "Rematch")
    await sim.press(sim.ann, "Open another table", private(await sim.press(sim.ann, "Rematch", recap)))
    assert "**Ann** wants a rematch" in text_of(sim.table(sim.channel.threads[0]))
    assert pinged(sim) == [[sim.bob.id]]


async def test_a_run_begins_anew_with_other_people_and_a_changed_rule_is_shown(sim):
    await sim.played(sim.ann, sim.bob)
    await sim.press(sim.ann, "Rematch")
    form = await sim.rules_form(sim.ann)
    await sim.answered(
        await sim.ann.submit_modal(form, {"ties": "any", "winner": "fighters", "shuffle": "on", "jokers": "on"})
    )
    assert "Any tie means war" in sim.text
    await sim.press(sim.cat, "Join")
    await sim.press(sim.ann, "Deal")
    await sim.slash(sim.mod, "stop")
    assert "Match over" in sim.title and "Rematches" not in sim.text
