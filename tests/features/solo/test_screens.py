"""Play a bot as a member sees it, in SimCord."""

import json

import discord
import pytest

from bot.cli import main
from bot.core import Act, Place
from bot.features.solo import model, ui
from bot.locales import words
from bot.match.rivalry import Rivalry
from bot.match.summary import summarise
from bot.match.view import recap_view
from tests.features.solo.screens import cards, opened, press, text
from tests.harness.sim import labels, private
from tests.harness.world import ANN, DAY


async def verdicts(sim):
    async with sim.database.read() as connection:
        return (await connection.exec_driver_sql("SELECT verdict FROM results")).scalars().all()


async def check_record(sim, screen, tmp_path):
    (file,) = private(await sim.press(sim.ann, "Record", screen)).attachments
    (path := tmp_path / "record.json").write_text(json.dumps(json.loads(await file.read())))
    assert main(["replay", str(path)]) == 0


async def test_a_whole_match_in_one_private_message_with_no_task_and_no_clock(sim, tmp_path):
    screen = await opened(sim)
    assert "**Kiškis** 🤖 easy" in text(screen)
    assert labels(screen) == [*cards(screen), "How to play", "Change level", "Resign"]
    while cards(screen):
        assert "<t:" not in text(screen)
        assert screen.attachments
        await press(sim, screen, cards(screen)[-1])
        assert not sim.tasks()
    assert labels(screen)[-5:] == ["Rematch", "Review", "Record", "Change level", "Home"]
    assert all(message.flags.ephemeral for message in sim.channel.history(viewer=sim.ann))
    await check_record(sim, screen, tmp_path)
    assert private(await sim.press(sim.ann, "Review", screen)).attachments
    await press(sim, screen, "Rematch")
    assert "The cards are dealt" in text(screen)


async def test_the_button_resumes_it_and_the_older_message_then_only_catches_up(sim):
    older, newer = await opened(sim), await opened(sim)
    assert "You already have a match" in text(newer)
    await press(sim, newer, cards(newer)[0])
    await press(sim, older, cards(older)[-1])
    assert "your press did not count" in text(older)
    assert cards(older) == cards(newer)


@pytest.mark.parametrize("rounds", [0, 2])
async def test_resigning_asks_first_and_is_a_loss_in_any_round(sim, rounds, tmp_path):
    screen = await opened(sim)
    await press(sim, screen, "Change level", "Lapė · master")
    for _ in range(rounds):
        await press(sim, screen, cards(screen)[-1])
    await press(sim, screen, "Resign", "Play on", "Resign")
    assert await verdicts(sim) == []
    await press(sim, screen, "Resign")
    assert f"**Ann** resigned in round {rounds + 1}." in text(screen)
    assert await verdicts(sim) == ["loss"]
    await check_record(sim, screen, tmp_path)
    assert private(await sim.press(sim.ann, "Review", screen)).embeds
    await press(sim, screen, "Change level", "Vilkas · hard")
    assert "**Vilkas** 🤖 hard" in text(screen)


async def test_changing_the_level_is_a_loss_once_a_card_is_played_and_never_without_a_warning(sim):
    asked_early, screen = await opened(sim), await opened(sim)
    await press(sim, asked_early, "Change level")
    assert "loss" not in text(asked_early)
    await press(sim, screen, cards(screen)[0])
    await press(sim, asked_early, "Vilkas · hard")
    assert "changing the level ends it as a loss" in text(asked_early)
    assert await verdicts(sim) == []
    await press(sim, asked_early, "Vilkas · hard")
    assert "**Vilkas** 🤖 hard" in text(asked_early)
    assert await verdicts(sim) == ["loss"]


async def test_after_a_week_the_old_message_shows_the_loss_and_the_button_deals_anew(sim):
    screen = await opened(sim)
    await sim.idle(7 * DAY + 60)
    assert "You lost your last match" in text(await opened(sim))
    await press(sim, screen, cards(screen)[0])
    assert "Time ran out in round 1" in text(screen)
    await press(sim, screen, "Rematch")
    assert "You already have a match" in text(screen)


async def test_after_erasure_a_press_offers_a_new_match(sim):
    screen = await opened(sim)
    await sim.forget(sim.ann)
    await press(sim, screen, cards(screen)[0])
    assert labels(screen) == ["Play a bot"]


async def test_it_ignores_the_games_channel_and_obeys_the_pictures_setting_of_the_moment(sim):
    games = sim.guild.create_text_channel("games")
    await sim.slash(sim.mod, "war-admin settings", channel=games)
    screen = await opened(sim)
    assert screen.attachments
    await sim.slash(sim.mod, "war-admin settings", pictures=False)
    await press(sim, screen, cards(screen)[0])
    assert not screen.attachments
    await press(sim, screen, "Resign", "Resign")
    assert not private(await sim.press(sim.ann, "Review", screen)).attachments


async def test_without_the_right_to_embed_the_open_cards_are_in_the_text(sim):
    overwrites = {sim.guild.me: discord.PermissionOverwrite(embed_links=False)}
    screen = await opened(sim, at=sim.guild.create_text_channel("plain", overwrites=overwrites))
    assert not screen.embeds
    assert "**Kiškis** 🤖 easy · 10 cards" in screen.content


def test_next_level_starts_a_private_match():
    act = Act(ANN, 0, bytes(32))
    ended = model.resign(model.deal(1, Place(1, 1, "en", True), "normal", act).state, act).state
    view = recap_view(ended, summarise(ended.deal, (), ended.outcome), Rivalry(first_win=True))
    targets = {button.label: button.target for button in ui.result_frame(view, words("en")).rows[0]}
    assert (targets["Next level: hard"], targets["Rematch"]) == (ui.start("hard"), ui.start("normal"))
