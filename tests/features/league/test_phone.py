"""The league's messages on a phone."""

import pytest

from bot.delivery.payload import as_new
from bot.ui.pictures import render
from tests.features.league.gallery import own_frames, posted
from tests.features.league.paper import Paper
from tests.harness.browser import IDLE
from tests.harness.gallery import Cast
from tests.harness.phone import LANGUAGES, NICKNAMES, Phone


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_days_message_and_a_visit_fit_a_phone(sim, page, language):
    cast, channel = Cast(language, NICKNAMES), sim.env.bot.get_channel(sim.channel.id)
    paper = Paper(cast.members(6), language)
    for _ in range(4):
        paper.play_day()
    frames = [*own_frames(paper, paper.members[0], cast.words)]
    # Real members, so that the mentions show as names.
    paper.members = [sim.member(name) for name in NICKNAMES]
    frames.append(posted(paper, cast.words))
    async with sim.env.preview(sim.channel, viewers=[sim.ann], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_function(IDLE)
        phone = Phone(sim, preview, page, f"league-{language}")
        for number, frame in enumerate(frames):
            # Another author in between, so that each message has its own header.
            await sim.ann.send(sim.channel, "Hello")
            await channel.send(**as_new(frame, frame.picture and render(frame.picture.scene)))
            await phone.look(f"league-{number}")
    assert phone.too_tall(language) == {}
