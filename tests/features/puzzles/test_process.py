"""Puzzles in the real process: a kill, direct messages, a refused picture and a late answer."""

import asyncio
from unittest.mock import patch

import pytest

from bot.features.puzzles.service.puzzles import PuzzleService
from cogs.common import call
from tests.features.puzzles.lines import MONDAY, cards_for, right
from tests.features.puzzles.process import always_monday, play
from tests.features.puzzles.screens import label
from tests.harness.venue import running
from tests.host.places import PERSONAL, WITH_BOARDS, place

pytestmark = pytest.mark.slow


def always_late():
    always_monday()
    visit = PuzzleService._visit

    async def late(*arguments):
        await asyncio.sleep(1)
        return await visit(*arguments)

    patch.object(call, "PATIENCE_SECONDS", 0).start()
    patch.object(PuzzleService, "_visit", late).start()


def shares(channel):
    return [message for message in channel.messages if message.labels == ["Play"]]


async def test_a_share_whose_answer_was_lost_is_not_doubled_by_another_press(tmp_path):
    async with running(tmp_path, always_monday) as venue:
        table = venue.table()
        message = await table.ann.slash(table.channel, "war daily").reply()
        await play(venue, table.ann, message, right(MONDAY))
        venue.discord.faults.fail("POST", "/channels/*/messages", status=503, applied=True)
        assert "Try again" in (await table.ann.press(message, "Share").reply()).text
        table.ann.press(message, "Share")
        await venue.until(lambda: "Share" not in message.labels)
        assert len(shares(table.channel)) == 1


async def test_a_kill_between_presses_loses_nothing_and_gains_nothing(tmp_path):
    async with running(tmp_path, always_monday) as venue:
        table, cards = venue.table(), cards_for(MONDAY, 2)
        message = await table.ann.slash(table.channel, "war daily").reply()
        first = message.latest
        await play(venue, table.ann, message, cards[:5])
        await venue.restart()
        await table.ann.press(first, label(right(MONDAY)[0]))
        await venue.until(lambda: "is old" in message.text)
        await play(venue, table.ann, message, cards[5:])
        assert "Solved on try 2 of 4" in message.text
        assert venue.sql("SELECT puzzles, puzzle_points FROM standings WHERE period = 'all'") == [(1, 3)]


async def test_it_is_played_and_shared_wherever_karas_plays(tmp_path):
    async with running(tmp_path, always_monday, user_install=True) as venue:
        lone = venue.discord.add_user("ann").install()
        places = {kind: place(venue.discord, kind) for kind in (*PERSONAL, *WITH_BOARDS)}
        for kind, (channel, ann, bob) in (places | {"the bot's dm": (venue.discord.add_dm(lone), lone, lone)}).items():
            message = await ann.slash(channel, "war daily").reply()
            assert message.ephemeral and message.files, kind
            await play(venue, ann, message, right(MONDAY))
            post = await ann.press(message, "Share").reply()
            assert "try 1 of 4" in post.text and not post.ephemeral, kind
            assert (await bob.press(post, "Play").reply()).ephemeral
            on_boards = venue.sql("SELECT 1 FROM standings WHERE member_id = ?", ann.id)
            assert bool(on_boards) == (kind in WITH_BOARDS), kind


async def test_a_share_that_discord_would_show_to_nobody_is_not_used_up(tmp_path):
    async with running(tmp_path, always_monday, user_install=True) as venue:
        channel, ann, _ = place(venue.discord, "server without karas")
        message = await ann.slash(channel, "war daily").reply()
        await play(venue, ann, message, right(MONDAY))
        channel.forces_private = True
        refusal = await ann.press(message, "Share").reply()
        assert "Only you can see my replies here" in refusal.text

        channel.forces_private = False
        post = await ann.press(message, "Share").reply()
        assert "try 1 of 4" in post.text and not post.ephemeral


async def test_a_refused_picture_leaves_the_words(tmp_path):
    async with running(tmp_path, always_monday) as venue:
        table = venue.table()
        table.guild.uploads_restricted = True
        message = await table.ann.slash(table.channel, "war daily").reply()
        assert "Your pile" in message.text and not message.files
        await play(venue, table.ann, message, right(MONDAY))
        assert "Solved" in message.text


async def test_a_late_answer_uses_no_follow_up(tmp_path):
    async with running(tmp_path, always_late) as venue:
        table = venue.table()
        message = await table.ann.slash(table.channel, "war daily").reply()
        await play(venue, table.ann, message, right(MONDAY))
        table.ann.press(message, "Share")
        await venue.until(lambda: "Share" not in message.labels)
        (post,) = shares(table.channel)
        bobs = await table.bob.press(post, "Play").reply()
        assert bobs.ephemeral and bobs.files and "try 1 of 4" in post.text
        assert [each.follow_ups for each in venue.discord.interactions] == [0] * 7
