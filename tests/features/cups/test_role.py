"""The champion's role, on the real process, since SimCord lets a bot give any role."""

from contextlib import asynccontextmanager

import pytest

from tests.harness.venue import running


class Club:
    def __init__(self, venue):
        self.venue, self.guild = venue, venue.discord.add_guild()
        self.channel, self.role = self.guild.add_channel(), self.guild.add_role("Champion")
        self.staff = self.guild.add_role("Staff", permissions=["manage_guild", "manage_roles", "manage_messages"])
        self.bots_role = self.guild.add_bot_role("manage_roles")
        self.manager = self.guild.add_member("manager", roles=[self.staff])

    async def choose(self, role=None, **options):
        options |= {"role": role} if role else {}
        return (await self.manager.slash(self.channel, "war-admin champion-role", **options).reply()).text

    async def cup(self, host=None, people=4):
        """Play one out among new members, and return its champion."""
        host = host or self.manager
        entrants = [self.guild.add_member(f"guest{len(self.guild.members)}") for _ in range(people)]
        opening = host.slash(self.channel, "war cup")
        message = await opening.reply()
        for member in entrants:
            await member.press(message, "Enter")
        await host.press(message, "Start")
        await host.slash(self.channel, "war stop")
        ended = "SELECT member_id FROM cups WHERE id = ? AND status = 'finished' AND shown"
        ((champion_id,),) = await self.venue.until(lambda: self.venue.sql(ended, opening.id))
        return self.guild.members.get(champion_id)

    async def holder_becomes(self, *members):
        await self.venue.until(lambda: self.role.members == list(members))

    async def told(self, why):
        await self.venue.until(lambda: any(why in message.text for message in self.channel.messages))


@asynccontextmanager
async def club(tmp_path):
    async with running(tmp_path) as venue:
        yield Club(venue)


async def test_it_passes_on_only_in_a_managers_real_cups_and_goes_with_the_title(tmp_path):
    async with club(tmp_path) as place:
        assert "⚠️" not in await place.choose(place.role)
        await place.holder_becomes(first := await place.cup())
        await place.cup(host=place.guild.add_member("ann"))
        await place.cup(people=2)
        second = await place.cup()
        await place.holder_becomes(second)
        given = [
            request.path
            for request in place.venue.discord.requests
            if request.method == "PUT" and "/roles/" in request.path
        ]
        assert [int(path.split("/")[-3]) for path in given] == [first.id, second.id]

        await second.press(await second.slash(place.channel, "war forget").reply(), "Erase my data")
        await place.holder_becomes()


async def test_only_a_harmless_role_that_the_manager_could_give_can_be_chosen(tmp_path):
    async with club(tmp_path) as place:
        guild = place.guild
        overwritten = guild.add_role("Helper", position=1)
        place.channel.allow("manage_messages", to=overwritten)
        for role, why in [
            (guild.everyone, "Discord manages"),
            (place.bots_role, "Discord manages"),
            (guild.add_role("Mods", position=1, permissions=["kick_members"]), "can moderate"),
            (overwritten, "can moderate"),
            (guild.add_role("Owners"), "needs Manage Roles"),
        ]:
            assert why in await place.choose(role)
        assert "no role" in await place.choose()

        place.bots_role.edit(permissions=[])
        assert "I need Manage Roles" in await place.choose(place.role)
        assert await place.cup()
        await place.told("I need Manage Roles")
        assert "no role" in await place.choose(clear=True)


def hide(channel):
    channel.deny("view_channel", to=channel.guild.everyone)
    return channel


async def test_where_the_bot_cannot_see_a_channel_the_manager_is_told_and_has_to_confirm(tmp_path):
    async with club(tmp_path) as place:
        staff = hide(place.guild.add_channel("staff"))
        staff.allow("view_channel", "manage_channels", to=place.role)
        question = await place.manager.slash(place.channel, "war-admin champion-role", role=place.role).reply()
        assert f"I cannot check what <@&{place.role.id}> may do" in question.text
        assert (f"<#{staff.id}>" in question.text, f"<#{place.channel.id}>" in question.text) == (True, False)
        assert "no role" in await place.choose()

        place.manager.remove_role(place.staff)
        assert "Manage Server" in (await place.manager.press(question, "I have checked: use it").reply()).text
        place.manager.add_role(place.staff)
        staff.allow("view_channel")
        assert "can moderate" in (await place.manager.press(question, "I have checked: use it").reply()).text
        staff.deny("view_channel")
        await place.manager.press(question, "I have checked: use it")
        await place.venue.until(lambda: "goes to whoever wins" in question.text)
        await place.holder_becomes(await place.cup())
        assert f"<#{staff.id}>" in await place.choose()


@pytest.mark.parametrize("hidden_before", [0, 1])
async def test_a_channel_that_is_hidden_later_holds_the_role_back_until_a_manager_confirms_it(tmp_path, hidden_before):
    async with club(tmp_path) as place:
        known = [hide(place.guild.add_channel("staff")) for _ in range(hidden_before)]
        question = await place.manager.slash(place.channel, "war-admin champion-role", role=place.role).reply()
        if known:
            await place.manager.press(question, "I have checked: use it")
        await place.holder_becomes(await place.cup())

        new = hide(place.guild.add_channel("vault"))
        champion = await place.cup()
        await place.told("The champion gets the role as soon as")
        assert not place.role.members
        question = await place.manager.slash(place.channel, "war-admin champion-role").reply()
        assert [each for each in (*known, new) if f"<#{each.id}>" in question.text] == [new]

        newest = hide(place.guild.add_channel("attic"))
        await place.manager.press(question, "I have checked: use it")
        await place.venue.until(lambda: f"<#{newest.id}>" in question.text)
        assert not place.role.members
        await place.manager.press(question, "I have checked: use it")
        await place.holder_becomes(champion)
        await place.holder_becomes(await place.cup())


async def test_a_role_that_an_older_release_chose_gets_the_warning_until_a_manager_confirms_it(tmp_path):
    async with club(tmp_path) as place:
        await place.choose(place.role)
        place.venue.sql("UPDATE champion_roles SET checked = NULL")
        hide(place.guild.add_channel("staff"))
        await place.holder_becomes(await place.cup())
        await place.told("A manager should confirm the role")

        setting = await place.manager.slash(place.channel, "war-admin champion-role").reply()
        assert "I cannot check what" in setting.text
        await place.manager.press(setting, "I have checked: use it")
        await place.holder_becomes(await place.cup())
        await place.holder_becomes(await place.cup())
        assert sum("A manager should confirm the role" in message.text for message in place.channel.messages) == 1


async def test_it_is_checked_again_at_every_grant(tmp_path):
    async with club(tmp_path) as place:
        await place.choose(place.role)
        await place.holder_becomes(await place.cup())
        place.role.edit(permissions=["ban_members"])
        await place.cup()
        await place.told("can moderate")
        assert not place.role.members

        place.role.edit(permissions=[])
        place.manager.remove_role(place.staff)
        await place.cup(host=place.guild.add_member("deputy", roles=[place.staff]))
        await place.told("needs Manage Roles")
        assert not place.role.members


async def test_a_holder_who_could_not_be_relieved_of_it_is_not_lost_from_sight(tmp_path):
    async with club(tmp_path) as place:
        await place.choose(place.role)
        await place.holder_becomes(first := await place.cup())
        place.venue.discord.faults.fail("DELETE", "/guilds/*/roles/*", code=50013)
        await place.cup()
        await place.told("I need Manage Roles")
        assert place.role.members == [first]
        await place.holder_becomes(await place.cup())
        await place.choose(clear=True)
        await place.holder_becomes()


@pytest.mark.parametrize(("method", "path"), [("GET", "/guilds/*/members/*"), ("PUT", "/guilds/*/roles/*")])
async def test_a_champion_who_is_forgotten_while_it_is_on_its_way_does_not_keep_it(tmp_path, method, path):
    async with club(tmp_path) as place:
        venue = place.venue
        await place.choose(place.role)
        slow = venue.discord.faults.rate_limit(method, path, retry_after=8)
        champion = await place.cup()
        await venue.until(lambda: slow.hits)
        await champion.press(await champion.slash(place.channel, "war forget").reply(), "Erase my data")
        await venue.until(lambda: venue.sql("SELECT member_id FROM cups") == [(None,)])
        await venue.until(lambda: venue.sql("SELECT 1 FROM champion_roles, cups WHERE settled_at = ended_at"))
        assert (place.role.members, venue.sql("SELECT member_id FROM champion_roles")) == ([], [(None,)])


async def test_time_zones_are_suggested_as_one_types(tmp_path):
    async with club(tmp_path) as place:
        for _ in range(20):
            found = (await place.manager.autocomplete(place.channel, "war-admin cup-night", zone="viln")).choices
        assert list(found.values()) == ["Europe/Vilnius"]
        assert len((await place.manager.autocomplete(place.channel, "war-admin daily", zone="")).choices) == 25


async def test_an_exclusion_takes_it_back_and_its_undoing_gives_it_again(tmp_path):
    async with club(tmp_path) as place:
        await place.choose(place.role)
        await place.holder_becomes(champion := await place.cup())

        for label, holders in (("Exclude", []), ("Undo exclusion", [champion])):
            question = await place.manager.slash(place.channel, "war-admin remove", member=champion).reply()
            await place.manager.press(question, label)
            await place.holder_becomes(*holders)
