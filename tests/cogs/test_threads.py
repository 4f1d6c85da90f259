"""Open another table."""

import discord
import pytest

from tests.harness.sim import controls, forged, labels, private, said, text_of

ANOTHER = "Open another table"


async def busy_channel(sim, at=None):
    await sim.slash(sim.ann, "start", at)
    return private(await sim.slash(sim.bob, "start", at, preset="party"))


async def full_table(sim):
    await sim.slash(sim.ann, "start", preset="party")
    for _ in range(9):
        await sim.ann.click(sim.table(), label="Add bot")
    return private(await sim.press(sim.bob, "Join"))


@pytest.mark.parametrize("turned_away", [busy_channel, full_table])
async def test_whoever_is_turned_away_can_host_the_game_they_wanted_in_a_new_thread(sim, turned_away):
    refusal = await turned_away(sim)

    await sim.press(sim.bob, ANOTHER, refusal)

    (thread,) = sim.channel.threads
    assert (refusal.content, labels(refusal)) == (f"Your table is open: {thread.mention}", [])
    assert "**Party**" in text_of(sim.table(thread))
    assert "**Bob** invites you" in text_of(sim.table(thread))
    await sim.press(sim.cat, "Join", sim.table(thread))
    await sim.press(sim.bob, "Deal", sim.table(thread))
    assert "Flip" in labels(sim.table(thread))
    assert "**Ann** invites you" in sim.text


async def test_a_busy_thread_of_the_games_channel_gets_a_sibling(sim):
    await sim.slash(sim.mod, "war-admin settings", channel=sim.channel)
    await sim.press(sim.bob, ANOTHER, await busy_channel(sim))

    await sim.press(sim.ann, "Cancel")
    await sim.press(sim.cat, ANOTHER, private(await sim.slash(sim.cat, "start", sim.channel.threads[0])))

    assert "**Cat** invites you" in text_of(sim.table(sim.channel.threads[1]))


async def test_no_other_table_is_offered_where_the_bot_cannot_make_a_thread(sim):
    forbidden = {sim.guild.me: discord.PermissionOverwrite(create_public_threads=False)}
    for channel in (
        sim.guild.create_text_channel("flat", overwrites=forbidden),
        sim.guild.create_voice_channel("talk"),
    ):
        refusal = await busy_channel(sim, channel)
        assert "already has a table" in refusal.content
        assert labels(refusal) == []


async def test_an_offer_that_outlives_the_bots_permission_names_what_is_lacking(sim):
    refusal = await busy_channel(sim)
    await sim.env.bot.get_channel(sim.channel.id).set_permissions(sim.guild.me, create_public_threads=False)

    assert "**Create Public Threads**" in said(await sim.press(sim.bob, ANOTHER, refusal))
    assert sim.channel.threads == []


async def test_an_offer_made_before_a_games_channel_was_set_opens_no_thread_outside_it(sim):
    refusal, games = await busy_channel(sim), sim.guild.create_text_channel("games")
    await sim.slash(sim.mod, "war-admin settings", channel=games)

    assert games.mention in said(await sim.press(sim.bob, ANOTHER, refusal))
    assert sim.channel.threads == []


async def test_the_other_table_has_every_option_that_was_typed(sim):
    options = {"preset": "classic", "pace": "manual", "cards": 108, "jokers": False, "ties": "highest"}
    options |= {"winner": "fighters", "face_down": 0, "shuffle": True, "short": "last-card", "limit": 10_000}
    await sim.slash(sim.ann, "start", **options)
    typed = sim.text.replace("Ann", "Bob")
    await sim.press(sim.ann, "Cancel")
    await sim.slash(sim.ann, "start")

    await sim.press(sim.bob, ANOTHER, private(await sim.slash(sim.bob, "start", **options)))

    assert text_of(sim.table(sim.channel.threads[0])) == typed


async def test_a_thread_that_discord_refuses_is_no_bug(sim):
    refusal = await busy_channel(sim)
    sim.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    assert "cannot open a thread" in (await sim.press(sim.bob, ANOTHER, refusal)).followups[0].content


async def test_the_servers_language_names_the_thread_and_outranks_its_hosts(sim):
    await sim.slash(sim.mod, "war-admin settings", language="lt")
    await sim.press(sim.bob, ANOTHER, await busy_channel(sim))

    (thread,) = sim.channel.threads
    assert thread.name == "Karo stalas"
    await sim.press(sim.bob, "Dalyti", sim.table(thread))
    assert "Versti" in labels(sim.table(thread))


async def test_a_lobby_with_a_free_seat_is_offered_before_a_new_thread(sim):
    await sim.press(sim.bob, ANOTHER, await full_table(sim))
    (thread,) = sim.channel.threads
    refusal = private(await sim.press(sim.cat, "Join"))

    await sim.press(sim.cat, ANOTHER, refusal)
    assert refusal.content == f"Another table has a free seat: {thread.mention}"
    assert len(sim.channel.threads) == 1

    await sim.press(sim.cat, "Open a new one anyway", refusal)
    assert "**Party**" in text_of(sim.table(sim.channel.threads[1]))


async def test_the_other_table_keeps_the_challenge_and_its_id_has_room_to_spare(sim):
    await sim.slash(sim.ann, "start")
    options = {"cards": 108, "jokers": False, "ties": "highest", "winner": "fighters", "limit": 10_000}
    refusal = private(await sim.slash(sim.bob, "start", opponent=sim.cat, short="last-card", **options))
    assert len(controls(refusal)[0].custom_id) <= 76
    await sim.restart()

    await sim.press(sim.bob, ANOTHER, refusal)

    table = sim.table(sim.channel.threads[0])
    assert table.content == f"{sim.cat.mention}, **Bob** challenges you to War!"


@pytest.mark.parametrize("detail", ["9::::", "0:x:::", "01", "0:109:::", "0:::x:", f"0::::{2**63}"])
async def test_a_garbled_request_opens_nothing(sim, detail):
    await sim.slash(sim.ann, "start")
    (match,) = await sim.open_matches()
    assert "is out of date" in said(await forged(sim, sim.bob, f"karas:table:{match.id}:{detail}"))
