"""The profile and the line for a new feat, as members meet them."""

import pytest

from bot.delivery.payload import as_new
from bot.features.progress.ui.buttons import ProfileButton
from bot.ui.controls import Button, Control
from bot.ui.frame import Frame
from tests.harness.ladder import climb
from tests.harness.reading import fields
from tests.harness.sim import labels, private, said, text_of


@pytest.fixture(autouse=True)
def even_luck(sim, monkeypatch):
    monkeypatch.setattr("bot.service.match_repository.luck", lambda: 0.5)


async def test_a_newcomer_is_told_privately_what_to_earn_first(sim):
    asked = await sim.slash(sim.ann, "stats")
    assert "**Next goal:** Beat the bot Kiškis (easy) at Tactics for a star." in said(asked)
    assert said(await sim.press(sim.ann, "Feats", private(asked))).count("▫️") == 13


async def test_others_see_a_members_progress_only_in_a_server_where_they_have_played(sim):
    await climb(sim, "easy", winner=0)
    here = await sim.slash(sim.bob, "stats", member=sim.ann)
    assert not here.ephemeral and here.response.embeds[0].image
    assert "Stars: 1 of 8" in text_of(here.response) and "over 1 match." in text_of(here.response)
    details = fields(await sim.press(sim.bob, "Details", here.response))
    assert details["Tactics ladder"].startswith("★☆ Kiškis") and "random ones 0%" in details["Accuracy"]

    guild = sim.env.create_guild()
    channel, ann, bob = guild.create_text_channel("war"), guild.add_member(sim.ann.user), guild.add_member(sim.bob.user)
    await sim.env.settle()
    elsewhere = await sim.slash(bob, "stats", channel, member=ann)
    assert fields(elsewhere) == {"Head to head": "No match between you yet."}
    assert "Stars" not in text_of(elsewhere.response) and not labels(elsewhere.response)
    own = await sim.slash(ann, "stats", channel)
    assert "Stars: 1 of 8" in said(own)
    carried = Control(ProfileButton.FEATS, sim.ann.id)
    message = await sim.env.bot.get_channel(channel.id).send(**as_new(Frame("Hello", rows=((Button("Go", carried),),))))
    assert "out of date" in said(await bob.click(message, label="Go"))


async def test_after_an_erasure_the_buttons_of_an_old_profile_show_nothing(sim):
    await climb(sim, "easy", winner=0)
    old = (await sim.slash(sim.ann, "stats")).response
    await sim.forget(sim.ann)
    for label in ("Details", "Feats"):
        assert "out of date" in said(await sim.press(sim.bob, label, old))
    assert "Stars: 0 of 8" in said(await sim.slash(sim.ann, "stats"))


async def test_a_server_without_pictures_gets_the_same_in_words(sim):
    await sim.slash(sim.mod, "war-admin settings", pictures=False)
    profile = private(await sim.slash(sim.ann, "stats"))
    assert not profile.embeds[0].image and "Feats: 0 of 13" in text_of(profile)


async def test_a_matchs_feat_is_a_line_on_its_recap_and_no_message_of_its_own(sim):
    await climb(sim, "easy", winner=0)
    assert "🏅 New feat: **Clean sweep**." in sim.text
    assert len([message for message in sim.channel.history() if not message.flags.ephemeral]) == 1


async def test_a_new_season_neither_threatens_nor_resets_a_profile(sim):
    await climb(sim, "easy", winner=0)
    question = private(await sim.slash(sim.mod, "war-admin reset"))
    assert "profile" not in question.content
    await sim.press(sim.mod, "Start a new season", question)
    assert "Stars: 1 of 8" in text_of((await sim.slash(sim.ann, "stats")).response)
