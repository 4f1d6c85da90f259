"""A profile in direct messages, through the real process."""

from tests.features.puzzles.lines import MONDAY, right
from tests.features.puzzles.process import always_monday, play
from tests.harness.loopback.interactions import THINK
from tests.harness.venue import running


async def test_a_puzzles_feat_is_on_its_result_and_then_on_the_profile_in_a_direct_message(tmp_path):
    async with running(tmp_path, always_monday, user_install=True) as venue:
        ann, bob = venue.discord.add_user("ann").install(), venue.discord.add_user("bob")
        channel = venue.discord.add_dm(ann)
        result = await ann.slash(channel, "war daily").reply()
        await play(venue, ann, result, right(MONDAY))
        assert "New feat: **First try**." in result.text

        profile = await (asked := ann.slash(channel, "war stats")).reply()
        # A profile is slow to read on a busy bot, so the command is acknowledged first.
        assert asked.callback_type == THINK and profile.ephemeral
        assert profile.files and "ranked" not in profile.text
        assert "Puzzle streak: 1" in profile.text and "Feats: 1 of 13" in profile.text
        assert "🏅 **First try**" in (await ann.press(profile, "Feats").reply()).text
        details = await ann.press(profile, "Details").reply()
        assert "Daily puzzle" in details.text and "Tactics ladder" in details.text

        refusal = await ann.slash(channel, "war stats", member=bob).reply()
        assert refusal.ephemeral and "Stars" not in refusal.text
