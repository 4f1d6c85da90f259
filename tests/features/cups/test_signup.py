"""A cup before its draw."""

import pytest

from tests.features.cups.crowd import guests, live, played_out, signed_up, started, stored, titles
from tests.harness.sim import labels, private, said


async def test_a_sign_up_shows_who_is_in_when_it_starts_and_how_long_it_takes(sim):
    opened_at = sim.clock.now()
    await signed_up(sim, [sim.bob, sim.cat])
    assert labels(sim.table()) == ["Enter", "Leave", "Start", "Cancel"]
    assert "🪑 **Bob** · **Cat**\n" in sim.text
    assert f"<t:{opened_at + 300:.0f}:R>" in sim.text
    assert "practice cup" in sim.text

    for member in guests(sim, 28):
        assert said(await member.click(sim.table(), label="Enter")).startswith("You are in")
    await sim.wait(1)
    assert "**Party** · 6 heats and a final · about 8 min" in sim.text
    assert "Entrants: 30 of 100" in sim.text
    assert "practice" not in sim.text


async def test_a_member_enters_once_and_may_leave_by_button_or_command(sim):
    await signed_up(sim, [sim.bob])
    assert said(await sim.press(sim.bob, "Enter")) == "You are already in this cup."
    assert said(await sim.press(sim.cat, "Leave")) == "You are not in this cup."
    assert said(await sim.slash(sim.cat, "join")).startswith("You are in")
    assert said(await sim.press(sim.bob, "Leave")) == "You are no longer in the cup."
    assert "🪑 **Cat**\n" in sim.text
    assert said(await sim.slash(sim.cat, "leave")) == "You are no longer in the cup."
    assert "Entrants: 0 of 100" in sim.text


async def test_it_starts_by_itself_when_its_minutes_are_up_even_across_a_restart(sim):
    await signed_up(sim, guests(sim, 4), minutes=2)
    await sim.wait(60)
    await sim.restart()
    await sim.wait(55)
    assert sim.title == "War cup: sign-up"
    await sim.wait(4)
    assert titles(sim) == ["War cup · Heat 1 of 2"]


async def test_with_nobody_it_is_cancelled_and_frees_its_channel(sim):
    await sim.slash(sim.ann, "cup", minutes=1)
    await sim.wait(60)
    assert sim.text.startswith("Nobody entered.\nThis cup is cancelled")
    assert labels(sim.table()) == ["Open a cup"]
    await sim.slash(sim.ann, "start")
    assert "Deal" in labels(sim.table())


@pytest.mark.parametrize(("who", "minutes", "allowed"), [("ann", 10, True), ("ann", 11, False), ("mod", 60, True)])
async def test_only_a_moderator_may_have_a_long_sign_up(sim, who, minutes, allowed):
    answer = await sim.slash(getattr(sim, who), "cup", minutes=minutes)
    assert titles(sim) == ["War cup: sign-up"] * allowed
    assert allowed or "up to 10 min, or 60" in said(answer)


@pytest.mark.parametrize("who", ["ann", "mod"])
@pytest.mark.parametrize(
    ("label", "command", "title"), [("Start", "deal", "Practice"), ("Cancel", "stop", "cancelled")]
)
@pytest.mark.parametrize("by_button", [True, False])
async def test_only_the_host_or_a_moderator_starts_or_cancels(sim, who, label, command, title, by_button):
    def ask(member):
        return sim.press(member, label) if by_button else sim.slash(member, command)

    await signed_up(sim, [sim.bob])
    assert said(await ask(sim.bob)).startswith(f"Only the host (<@{sim.ann.id}>) or a moderator")
    await ask(getattr(sim, who))
    assert title in sim.title


@pytest.mark.parametrize("by_button", [True, False])
async def test_an_empty_sign_up_cannot_be_started_and_stays_open(sim, by_button):
    await signed_up(sim, [])
    answer = await (sim.press(sim.ann, "Start") if by_button else sim.slash(sim.ann, "deal"))
    assert said(answer) == "Nobody has entered yet, so the sign-up stays open."
    assert said(await sim.press(sim.bob, "Enter")).startswith("You are in")


async def test_a_tactics_cup_is_full_at_twenty_five(sim):
    await signed_up(sim, guests(sim, 25), preset="tactics")
    assert said(await sim.press(sim.bob, "Enter")).startswith("This cup is full, at 25.")
    assert "**Tactics** · 5 heats and a final" in sim.text


async def test_a_cup_and_a_table_never_share_a_channel(sim):
    await sim.slash(sim.bob, "start")
    assert str(sim.table().id) in said(await sim.slash(sim.ann, "cup"))
    await sim.press(sim.bob, "Cancel")

    message = await signed_up(sim, guests(sim, 4))
    assert str(message.id) in said(await sim.slash(sim.bob, "cup"))
    await sim.press(sim.ann, "Start")
    assert not live(sim)
    refusal = await sim.slash(sim.bob, "start")
    assert said(refusal).startswith("A cup is on in this channel")
    await sim.press(sim.bob, "Open another table", private(refusal))
    (lobby,) = await sim.open_matches()
    assert lobby.place.channel_id != sim.channel.id


async def test_a_cup_obeys_the_games_channel_and_every_house_rule_but_the_limit(sim):
    await sim.slash(sim.mod, "war-admin settings", channel=sim.channel, jokers=False, limit=3, pace="manual")
    assert f"<#{sim.channel.id}>" in said(await sim.slash(sim.ann, "cup", sim.guild.create_text_channel("other")))

    message = await signed_up(sim, guests(sim, 4))
    assert "There are no jokers." in sim.text
    assert "Most cards after 15 rounds wins." in said(await sim.slash(sim.bob, "rules"))
    await sim.press(sim.ann, "Start", message)
    await sim.until(lambda: live(sim))
    (heat,) = await sim.open_matches()
    assert (heat.deal.rules.jokers, heat.deal.rules.limit, heat.deal.cards, heat.setup.pace) == (False, 15, 20, "auto")


async def test_a_sign_up_names_the_holder_until_they_are_taken_off_the_boards(sim):
    people = guests(sim, 4)
    await started(sim, people)
    await played_out(sim)
    (champion,) = (member for member in people if member.name in sim.table().content)
    await started(sim, [sim.bob])
    await played_out(sim)

    await sim.slash(sim.ann, "cup")
    assert f"👑 **{champion.name}** holds the title." in sim.text
    await sim.press(sim.mod, "Delete results", private(await sim.slash(sim.mod, "war-admin remove", member=champion)))
    await sim.press(sim.bob, "Enter")
    assert "holds the title" not in sim.text


@pytest.mark.parametrize(("who", "official"), [("ann", False), ("mod", True)])
async def test_a_managers_cup_is_official(sim, who, official):
    await sim.slash(getattr(sim, who), "cup")
    assert (await stored(sim)).header.official is official
