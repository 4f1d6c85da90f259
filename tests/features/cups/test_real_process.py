"""A cup keeps its promises through kills, crowds, and the loss of its message, channel or permissions."""

import asyncio
from collections import Counter

from tests.features.cups import plants
from tests.features.cups.kills import CupNight, play_through_kills
from tests.harness.venue import running


async def test_a_cup_is_whole_after_kills_at_its_seams(tmp_path):
    async with running(tmp_path, plants.short_cups) as venue:
        night = await CupNight(venue, 9).start()
        assert await play_through_kills(night, kills=5, seed=1) == 5
        assert await night.ends_in_full_view() >= 1


async def test_of_150_who_press_enter_at_once_100_get_in_and_all_are_told(tmp_path):
    async with running(tmp_path) as venue:
        night = await CupNight(venue, 150).open()
        presses = await night.enter()
        assert Counter(press.text[:10] for press in presses) == {"You are in": 100, "This cup i": 50}
        admitted = {press.member.name for press in presses if press.text.startswith("You are in")}
        assert {name for (name,) in venue.sql("SELECT name FROM entrants")} == admitted
        await venue.until(lambda: "Entrants: 100 of 100" in night.sign_up.text)
        assert all(f"**{name}**" in night.sign_up.text for name in admitted)
        assert venue.discord.rate_limited == 0


async def test_a_cup_outlives_its_messages_its_channel_and_its_permissions(tmp_path):
    async with running(tmp_path, plants.short_cups) as venue:

        def refused(night):
            return sum(
                each.path.startswith(night.path) and each.status in (403, 404) for each in venue.discord.requests
            )

        async def deleted_sign_up():
            night = await CupNight(venue, 4).open()
            shown = night.sign_up.latest
            night.sign_up.delete()
            night.crowd[0].press(shown, "Enter")
            await venue.until(lambda: night.channel.messages)
            assert "**guest0**" in night.channel.last_message.text

        async def deleted_bracket_and_heat():
            night = await CupNight(venue, 4).start()
            for message in night.channel.messages:
                message.delete()
            await night.ends_in_full_view()

        async def deleted_channel_in_the_sign_up():
            night = await CupNight(venue, 4).open()
            night.channel.delete()
            await venue.until(lambda: night.stored("status = 'cancelled' AND shown"))

        async def deleted_channel():
            night = await CupNight(venue, 9).start()
            night.channel.delete()
            await night.ends()
            assert refused(night) <= 2

        async def hidden_channel():
            night = await CupNight(venue, 9).start()
            night.channel.deny("view_channel")
            await night.ends()
            assert refused(night) <= len(night.bouts) + 4
            night.channel.allow("view_channel")
            assert "Deal" in (await night.host.slash(night.channel, "war start")).message.labels

        async def locked_channel():
            """The bracket can still be edited, so it names the champion where it stands."""
            night = await CupNight(venue, 4).start()
            night.channel.deny("send_messages")
            assert f"**{await night.ends()}** wins the cup!" in night.sign_up.content

        async def no_pictures():
            night = await CupNight(venue, 4).start()
            night.channel.deny("attach_files")
            await night.ends_in_full_view()
            assert not night.channel.last_message.files

        async def blocked_name():
            night = await CupNight(venue, 4).open()
            night.guild.blocked_words.append("guest")
            await night.enter()
            await venue.until(lambda: "**Player 4**" in night.sign_up.text)
            night.host.press(night.sign_up, "Start")
            await night.ends()
            assert night.channel.last_message.content.startswith("🏆 **Player ")

        await asyncio.gather(
            deleted_sign_up(),
            deleted_bracket_and_heat(),
            deleted_channel_in_the_sign_up(),
            deleted_channel(),
            hidden_channel(),
            locked_channel(),
            no_pictures(),
            blocked_name(),
        )
