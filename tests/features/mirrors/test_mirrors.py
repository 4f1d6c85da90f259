"""`/war watch`, the mirrors that it opens, and picks that are made at one."""

import pytest

from tests.harness.sim import button_id, forged, hidden_channel, labels, said, text_of
from tests.harness.spectators import UPSET, flip, pick


async def mirrored(sim, name="lounge", by=None):
    channel = sim.guild.create_text_channel(name)
    await sim.slash(by or sim.cat, "watch", channel, channel=sim.channel)
    return channel


async def test_watch_lists_only_the_matches_that_the_caller_can_see(sim):
    assert "No match is live" in said(await sim.slash(sim.cat, "watch"))
    secret, lounge = hidden_channel(sim, sim.bob), sim.guild.create_text_channel("lounge")
    await sim.dealt(sim.ann, pace="manual")
    await sim.slash(sim.bob, "start", secret)

    listing = said(await sim.slash(sim.cat, "watch", lounge))
    assert sim.table().jump_url in listing
    assert "Bob" not in listing
    assert sim.table(secret).jump_url in said(await sim.slash(sim.bob, "watch", lounge))


async def test_a_mirror_follows_its_match_across_a_restart_to_the_recap(sim):
    await sim.slash(sim.ann, "start", pace="auto", limit=6)
    lounge = await mirrored(sim)
    assert "To play, go to the table" in text_of(sim.table(lounge))
    await sim.press(sim.ann, "Deal")
    await sim.until(lambda: "Round 2" in text_of(sim.table(lounge)))
    assert labels(sim.table(lounge)) == ["Predict", "Go to the table", "Close mirror"]
    assert sim.table(lounge).attachments

    await sim.restart()
    await sim.until(lambda: "Round 4" in text_of(sim.table(lounge)))
    await sim.until(lambda: "Match over" in text_of(sim.table(lounge)))
    assert sim.table(lounge).embeds[0].description == sim.table().embeds[0].description
    assert (len(lounge.history()), labels(sim.table(lounge))) == (1, ["Go to the table"])

    await sim.slash(sim.ann, "start")
    assert not (await sim.slash(sim.cat, "watch", lounge, channel=sim.channel)).ephemeral


async def test_a_match_has_three_mirrors_at_most_and_a_channel_one(sim):
    other = sim.guild.create_text_channel("other")
    assert "I see no match" in said(await sim.slash(sim.cat, "watch", other, channel=sim.channel))
    await sim.slash(sim.ann, "start")
    assert "is in this channel" in said(await sim.slash(sim.cat, "watch", channel=sim.channel))
    first = await mirrored(sim, "a")
    assert "already mirrors" in said(await sim.slash(sim.bob, "watch", first, channel=sim.channel))
    await mirrored(sim, "b")
    await mirrored(sim, "c")
    assert "limit of mirrors: 3" in said(await sim.slash(sim.bob, "watch", other, channel=sim.channel))


@pytest.mark.parametrize("closer", ["cat", "mod"])
async def test_a_mirror_is_closed_by_its_opener_or_a_moderator(sim, closer):
    await sim.dealt(sim.ann, sim.bob)
    lounge = await mirrored(sim)
    stale = [button_id(sim.table(lounge), label) for label in ("Predict", "Close mirror")]
    assert "Only its opener" in said(await sim.press(sim.bob, "Close mirror", sim.table(lounge)))
    await sim.press(getattr(sim, closer), "Close mirror", sim.table(lounge))
    await sim.restart()
    await sim.wait(10)
    assert (text_of(sim.table(lounge)), sim.table(lounge).attachments) == ("This mirror is closed", [])
    for custom_id in stale:
        assert "mirror is closed" in said(await forged(sim, sim.cat, custom_id))


async def test_a_hidden_channel_is_mirrored_only_by_its_manager(sim, monkeypatch):
    secret = hidden_channel(sim, sim.ann, sim.mod)
    await sim.slash(sim.ann, "start", secret)
    with monkeypatch.context() as patch:
        # SimCord will not let a member name a channel that they cannot see, but an id can be typed.
        patch.setattr("simcord.interactions.channel_accessible", lambda *_, **__: True)
        assert "I see no match" in said(await sim.slash(sim.cat, "watch", channel=secret))
    assert "Manage Channels" in said(await sim.slash(sim.ann, "watch", channel=secret))
    await sim.slash(sim.mod, "watch", channel=secret)
    assert f"Live from {secret.mention}" in sim.text


async def test_a_channel_that_the_bot_was_never_told_of_cannot_be_watched(sim):
    unheard_of = sim.guild.create_text_channel("unheard-of")
    await sim.env.settle()
    guild = sim.env.bot.get_guild(sim.guild.id)
    guild._remove_channel(guild.get_channel(unheard_of.id))
    assert "I cannot see that channel" in said(await sim.slash(sim.cat, "watch", channel=unheard_of))


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 50001)])
async def test_a_broken_mirror_never_slows_its_match(sim, status, code):
    await sim.dealt(sim.ann, sim.bob, pace="auto", preset="classic")
    lounge = await mirrored(sim)
    await sim.restart()
    sim.env.inject_error("*", f"/channels/{lounge.id}/*", status=status, code=code, times=None)
    (before,) = await sim.open_matches()
    await sim.wait(25.1)
    (after,) = await sim.open_matches()
    assert after.story.steps - before.story.steps == 10


async def test_a_pick_scores_by_its_price_and_the_recap_lists_the_scores(sim):
    sim.secret = UPSET
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    lounge, dee = await mirrored(sim), sim.member("Dee")
    assert "**Bob** · +50 if right, −50 if wrong" in await pick(sim, dee, 1)
    await flip(sim)
    assert "**Bob** · +55 if right, −45 if wrong" in await pick(sim, sim.cat, 1, sim.table(lounge))
    assert "**Ann** · +45 if right, −55 if wrong" in await pick(sim, sim.mod, 0)
    assert "Picks for **Bob**: 2 of 3" in sim.text

    await sim.restart()
    assert "Yours: **Bob**" in said(await sim.press(sim.cat, "Predict"))
    await sim.slash(sim.mod, "stop")
    assert "Predictions: **Cat**\xa0+55 · **Dee**\xa0+50 · **Mod**\xa0−55" in sim.text
    await sim.slash(sim.ann, "leaderboard", board="predictions")
    assert sim.table().embeds[0].description.splitlines() == [
        "🥇 **Cat** · +55 points",
        "🥈 **Dee** · +50 points",
        "`#3` **Mod** · −55 points",
    ]


async def test_in_a_crowd_each_predictor_can_ask_what_they_scored_at_the_table_or_a_mirror(sim):
    sim.secret = UPSET
    await sim.dealt(sim.ann, sim.bob, pace="manual")
    lounge = await mirrored(sim)
    for member, seat in (sim.cat, 1), (sim.mod, 0), (sim.member("Dee"), 0), (sim.member("Eve"), 0):
        await pick(sim, member, seat)
    await sim.slash(sim.mod, "stop")
    await sim.wait(1)
    assert "Right picks: 1 of 4 · Best at predicting: **Cat**, +50 points" in sim.text
    assert said(await sim.press(sim.mod, "My pick")) == "🔮 Your pick: **Ann** · −50 points"
    assert said(await sim.press(sim.cat, "My pick", sim.table(lounge))) == "🔮 Your pick: **Bob** · +50 points"
    assert "no pick" in said(await sim.press(sim.ann, "My pick"))
