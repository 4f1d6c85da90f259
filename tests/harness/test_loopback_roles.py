"""The loopback's roles, overwrites and autocomplete, as a plain discord.py client meets them."""

import discord as dpy
import pytest
from discord import app_commands

from tests.harness.loopback.client import plain_client, received


@app_commands.command(description="Crown")
async def crown(interaction, role: dpy.Role, title: str = "", days: int = 7):
    await interaction.response.send_message(f"{role.name} {role.position} {role.managed} {role.is_assignable()}")


@crown.autocomplete("title")
async def titles(interaction, typed):
    return [app_commands.Choice(name=f"{typed} for {interaction.namespace.days}", value=typed)]


@crown.autocomplete("days")
async def days(interaction, typed):
    return [app_commands.Choice(name=str(number), value=number) for number in range(int(typed))]


@pytest.fixture
def guild(discord):
    return discord.add_guild()


@pytest.fixture
def channel(guild):
    return guild.add_channel()


@pytest.fixture
def ann(guild):
    return guild.add_member("ann")


@pytest.fixture
def champion(guild):
    champion = guild.add_role("Champion")
    guild.add_bot_role("manage_roles")
    return champion


@pytest.fixture
async def client(discord, channel, champion):
    async with plain_client(discord, crown) as client:
        yield client


async def test_a_role_option_tells_whether_the_bot_can_give_it(client, guild, channel, ann, champion):
    async def described(role):
        return (await ann.slash(channel, "crown", role=role)).text

    assert await described(champion) == "Champion 1 False True"
    assert await described(guild.add_role("Mods")) == "Mods 3 False False"
    assert await described(guild.add_role("Boosters", position=1, managed=True)) == "Boosters 1 True False"
    assert client.get_guild(guild.id).self_role.permissions.manage_roles
    champion.delete()
    with pytest.raises(LookupError, match="no role Champion"):
        await described(champion)


async def test_the_client_hears_of_changes_to_roles(discord, client, guild, champion):
    seen = client.get_guild(guild.id)
    champion.edit(name="King", permissions=["manage_threads"])
    guild.me.add_role(champion)
    await discord.until(lambda: seen.me.guild_permissions.manage_threads)
    assert [role.name for role in await seen.fetch_roles()] == ["@everyone", "King", "Karas"]
    champion.delete()
    await discord.until(lambda: not seen.get_role(champion.id))
    assert not seen.me.guild_permissions.manage_threads


async def test_a_role_is_given_and_taken(client, guild, ann, champion):
    seen = client.get_guild(guild.id)
    for _ in range(2):
        await (await seen.fetch_member(ann.id)).add_roles(dpy.Object(champion.id))
    member = await seen.fetch_member(ann.id)
    assert (ann.roles, champion.members, member.top_role.name) == ([champion], [ann], "Champion")
    await member.remove_roles(member.top_role)
    assert champion.members == []


@pytest.mark.parametrize("action", ["add_role", "remove_role"])
@pytest.mark.parametrize(
    ("harm", "code"),
    [
        (lambda role, member: role.edit(position=3), 50013),
        (lambda role, member: role.edit(position=2), 50013),
        (lambda role, member: role.edit(managed=True), 50013),
        (lambda role, member: role.guild.me.roles[0].edit(permissions=[]), 50013),
        (lambda role, member: member.leave(), 10007),
        (lambda role, member: role.delete(), 10011),
        (lambda role, member: role.guild.remove_bot(), 10004),
    ],
)
async def test_the_state_of_the_server_refuses_a_change_of_role(client, guild, ann, champion, action, harm, code):
    harm(champion, ann)
    with pytest.raises(dpy.HTTPException) as refusal:
        await getattr(client.http, action)(guild.id, ann.id, champion.id)
    assert (refusal.value.code, ann.roles) == (code, [])


async def test_overwrites_give_the_permissions_that_discord_py_works_out(client, guild, channel, ann, champion):
    async def can_attach():
        got = await received(client, ann.slash(channel, "crown", role=champion))
        assert got.permissions.attach_files == got.channel.permissions_for(got.user).attach_files
        assert got.app_permissions.attach_files == got.channel.permissions_for(got.guild.me).attach_files
        return got.permissions.attach_files, got.app_permissions.attach_files

    muted = guild.add_role("Muted")
    ann.add_role(champion)
    channel.deny("attach_files", to=guild.everyone)
    assert await can_attach() == (False, False)
    channel.allow("attach_files", to=champion)
    channel.deny("attach_files", to=muted)
    ann.add_role(muted)
    assert await can_attach() == (True, False)
    channel.deny("attach_files", to=ann)
    channel.allow("attach_files")
    assert await can_attach() == (False, True)
    ann.add_role(guild.add_role("Admins", permissions=["administrator"]))
    assert await can_attach() == (True, True)


async def test_a_channel_is_obfuscated_for_as_long_as_the_bot_cannot_view_it(discord, client, guild, champion):
    async def seen_as(name):
        await discord.until(lambda: (seen := client.get_channel(staff.id)) and seen.name == name)
        seen = client.get_channel(staff.id)
        return {target.id for target in seen.overwrites}, seen.permissions_for(seen.guild.me).view_channel

    staff = guild.add_channel("staff")
    staff.allow("view_channel", "manage_channels", to=champion)
    staff.deny("view_channel", to=guild.everyone)
    assert await seen_as("___hidden___") == ({guild.id}, False)
    guild.me.add_role(champion)
    assert await seen_as("staff") == ({guild.id, guild.me.id, champion.id}, True)
    champion.delete()
    assert await seen_as("___hidden___") == ({guild.id}, False)
    assert guild.payload()["channels"][-1]["flags"] == 1 << 17


async def test_a_role_is_pinged_if_it_is_allowed_and_can_be_mentioned(client, channel, champion):
    async def pings(roles):
        await client.get_channel(channel.id).send(
            f"<@&{champion.id}>", allowed_mentions=dpy.AllowedMentions(roles=roles)
        )
        return channel.last_message.pings

    assert await pings([champion]) == set()
    champion.edit(mentionable=True)
    assert (await pings([champion]), await pings(False)) == ({champion.id}, set())
    champion.edit(mentionable=False)
    assert channel.messages[1].pings == {champion.id}
    channel.allow("mention_everyone")
    assert await pings(True) == {champion.id}


async def test_autocomplete_completes_the_last_option_given(client, channel, ann):
    assert (await ann.autocomplete(channel, "crown", days=3, title="Ki")).choices == {"Ki for 3": "Ki"}
    assert len((await ann.autocomplete(channel, "crown", days="25")).choices) == 25
    assert (await ann.autocomplete(channel, "crown", days="0")).choices == {}
    with pytest.raises(LookupError, match="No 'role'"):
        ann.autocomplete(channel, "crown", role="Ch")


@pytest.mark.parametrize("typed", [{"days": "26"}, {"title": "x" * 100}])
async def test_too_many_choices_or_too_long_a_one_is_refused(discord, client, channel, ann, typed):
    sent = ann.autocomplete(channel, "crown", **typed)
    error = await discord.until(lambda: discord.requests[-1].error)
    assert (error["code"], sent.choices) == (50035, None)
