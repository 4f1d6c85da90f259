"""The loopback's installs, and its places without the bot, as a plain discord.py client meets them."""

import discord as dpy
import pytest
from discord import app_commands

from tests.harness.loopback.client import plain_client, received

WITHOUT_THE_BOT = ["dm", "group", "member's install", "commands alone", "private thread"]
USER_INSTALL_ALONE = ["dm", "group", "member's install"]


def command(name, installs, contexts):
    async def leave_it_to_the_test(interaction, opponent: dpy.User | None = None):
        pass

    return app_commands.Command(
        name=name,
        description=name,
        callback=leave_it_to_the_test,
        allowed_installs=app_commands.AppInstallationType(guild=0 in installs, user=1 in installs),
        allowed_contexts=app_commands.AppCommandContext(
            guild=0 in contexts, dm_channel=1 in contexts, private_channel=2 in contexts
        ),
    )


def join_button():
    return dpy.ui.View().add_item(dpy.ui.Button(label="Join"))


async def refusal(request):
    with pytest.raises(dpy.HTTPException) as raised:
        await request
    return raised.value.code


@pytest.fixture
def ann(discord):
    discord.enable_user_install()
    return discord.add_user("ann").install()


@pytest.fixture
def bob(discord):
    return discord.add_user("bob")


@pytest.fixture
def places(discord, ann, bob):
    def channel(has):
        guild = discord.add_guild(shard=1, has=has, locale="lt")
        for user in (ann, bob):
            guild.add_member(user.name, id=user.id, nick=user.name.title())
        return guild.add_channel()

    discord.shard_count = 2
    server = channel("bot")
    return {
        "bot's dm": discord.add_dm(ann),
        "dm": discord.add_dm(ann, bob),
        "group": discord.add_dm(ann, bob, discord.add_user("cat")),
        "member's install": channel("nothing"),
        "commands alone": channel("commands"),
        "server": server,
        "private thread": server.add_thread(private=True),
    }


@pytest.fixture
async def client(discord, places):
    commands = command("play", [0, 1], [0, 1, 2]), command("board", [0], [0, 1]), command("mine", [1], [0, 2])
    async with plain_client(discord, *commands) as client:
        yield client


@pytest.mark.parametrize(("installs", "contexts"), [([0, 1], [0]), ([0], [0, 2])])
async def test_a_command_for_the_user_install_is_refused_until_that_is_on(discord, installs, contexts):
    with pytest.raises(dpy.HTTPException, match="50035"):
        async with plain_client(discord, command("play", installs, contexts)):
            pass
    with pytest.raises(LookupError, match="no user install"):
        discord.add_user("ann").install()
    assert not discord.commands

    discord.enable_user_install()
    async with plain_client(discord, command("play", installs, contexts)) as client:
        assert client.application.user_integration_config.oauth2_install_params.scopes == ["applications.commands"]
    assert discord.commands[0]["contexts"] == contexts


async def test_a_command_is_offered_only_where_and_to_whom_it_was_registered(discord, client, places, ann, bob):
    def offered(user, place):
        for name in ("play", "board", "mine"):
            try:
                user.slash(place, name)
            except LookupError:
                continue
            yield name

    both = {name: (" ".join(offered(ann, place)), " ".join(offered(bob, place))) for name, place in places.items()}
    assert both == {
        "bot's dm": ("play board", ""),
        "dm": ("play mine", ""),
        "group": ("play mine", ""),
        "member's install": ("play mine", ""),
        "commands alone": ("play board mine", "play board"),
        "server": ("play board mine", "play board"),
        "private thread": ("play board mine", "play board"),
    }
    stranger = discord.add_user("dan")
    assert list(offered(stranger, discord.add_dm(stranger))) == []
    assert list(offered(stranger.install(), discord.add_dm(stranger))) == ["play"]
    assert list(offered(stranger, places["server"])) == []


@pytest.mark.parametrize(
    ("name", "kind", "context", "recipients"),
    [("bot's dm", 1, 1, ["ann"]), ("dm", 1, 2, ["bob"]), ("group", 3, 2, ["bob", "cat"])],
)
async def test_outside_servers_there_is_a_user_and_no_guild(client, places, ann, bob, name, kind, context, recipients):
    sent = ann.slash(places[name], "play", opponent=bob)
    got = await received(client, sent)

    assert not {"member", "guild_id", "guild", "guild_locale"} & sent.payload().keys()
    assert (type(got.user), got.user.id, got.context.to_array()) == (dpy.User, ann.id, [context])
    assert (got.channel.type.value, [user.name for user in got.channel.recipients]) == (kind, recipients)
    assert (type(got.namespace.opponent), got.namespace.opponent.id) == (dpy.User, bob.id)
    assert got.app_permissions >= dpy.Permissions(embed_links=True, attach_files=True)
    assert not (got.app_permissions.view_channel or got.app_permissions.send_messages)
    owners = {"1": str(ann.id)} | ({"0": "0"} if name == "bot's dm" else {})
    assert sent.payload()["authorizing_integration_owners"] == owners


async def test_outside_servers_events_go_to_shard_0(discord, client, places, ann):
    await client.get_shard(1).disconnect()
    await discord.until(lambda: discord.gateway.connected_shards == [0])
    for name in ("bot's dm", "dm", "group"):
        assert (await received(client, ann.slash(places[name], "play"))).channel_id == places[name].id


@pytest.mark.parametrize("name", ["member's install", "commands alone"])
async def test_a_server_without_the_bot_is_known_only_from_its_interactions(discord, client, places, ann, bob, name):
    guild = places[name].guild
    discord.add_guild(shard=1, has="commands").add_channel()
    got = await received(client, ann.slash(places[name], "play", opponent=bob))

    assert (got.guild.id, got.guild.name, got.guild_locale) == (guild.id, "", dpy.Locale.lithuanian)
    assert (got.user.nick, got.namespace.opponent.nick, got.channel.name) == ("Ann", "Bob", "general")
    assert (got.is_guild_integration(), got.is_user_integration()) == (name == "commands alone", True)
    assert [each.id for each in client.guilds] == [places["server"].guild.id]
    assert [each.id async for each in client.fetch_guilds()] == [places["server"].guild.id]
    got = await received(client, ann.slash(places[name], "play", opponent=discord.me))
    assert (type(got.namespace.opponent), got.namespace.opponent.id) == (dpy.User, client.user.id)

    guild.add_bot()
    await discord.until(lambda: client.get_channel(places[name].id))
    await client.get_channel(places[name].id).send("Hello")
    assert places[name].last_message.content == "Hello"


async def test_a_private_thread_is_never_announced(client, places, ann):
    later = places["server"].add_thread(private=True)
    got = await received(client, ann.slash(later, "play"))
    assert (got.channel.type, got.channel.parent_id) == (dpy.ChannelType.private_thread, places["server"].id)
    assert not got.guild.threads


@pytest.mark.parametrize("name", WITHOUT_THE_BOT)
async def test_without_the_bot_anyone_presses_and_only_tokens_work(discord, client, places, ann, bob, name):
    place = places[name]
    await (await received(client, ann.slash(place, "play"))).response.send_message("Lobby", view=join_button())
    sent = bob.press(place.last_message, "Join")
    got = await received(client, sent)
    await got.response.defer()
    await got.edit_original_response(content="Joined")
    assert (got.user.id, sent.payload()["authorizing_integration_owners"]["1"]) == (bob.id, str(ann.id))
    assert (place.last_message.content, place.requests) == ("Joined", [])
    with pytest.raises(LookupError, match="is not in"):
        discord.add_user("dan").press(place.last_message, "Join")

    discord.expire_tokens()
    channel = client.get_partial_messageable(place.id)
    assert await refusal(got.edit_original_response(content="Late")) == 50027
    assert await refusal(channel.get_partial_message(place.last_message.id).edit(content="Late")) == 50001
    assert await refusal(channel.send("Late")) == 50001
    assert [(call.method, call.status) for call in place.requests] == [("PATCH", 403), ("POST", 403)]


async def test_the_bot_can_write_in_its_own_dm(client, places):
    place = places["bot's dm"]
    await client.get_partial_messageable(place.id).send("Hello")
    assert (place.last_message.content, len(place.requests)) == ("Hello", 1)


async def test_removing_the_bot_ends_the_servers_install_and_not_a_members(client, places, ann, bob):
    server = places["server"]
    own, servers = await received(client, ann.slash(server, "play")), await received(client, bob.slash(server, "play"))
    for got in (own, servers):
        await got.response.send_message("Lobby")
    server.guild.remove_bot()

    assert (await own.edit_original_response(content="On")).content == "On"
    assert await refusal(servers.edit_original_response(content="On")) == 10015
    with pytest.raises(LookupError, match="No install"):
        bob.slash(server, "play")


@pytest.mark.parametrize("name", WITHOUT_THE_BOT)
async def test_a_user_install_alone_gets_five_follow_ups_and_any_number_of_edits(discord, client, places, ann, name):
    discord.limits.lift()
    got = await received(client, ann.slash(places[name], "play"))
    await got.response.send_message("Lobby")
    for number in range(5):
        await got.edit_original_response(content=f"Round {number}")
        await got.followup.send("More")

    if name in USER_INSTALL_ALONE:
        assert await refusal(got.followup.send("Sixth")) == 40094
    else:
        assert (await got.followup.send("Sixth")).content == "Sixth"
    assert (await got.edit_original_response(content="Recap")).content == "Recap"


@pytest.mark.parametrize("deferred", [False, True])
async def test_a_place_can_force_replies_to_be_private(client, places, ann, bob, deferred):
    place = places["member's install"]
    place.forces_private = True
    sent = ann.slash(place, "play")
    got = await received(client, sent)
    answer = await (got.response.defer() if deferred else got.response.send_message("Wait"))
    edited = await got.edit_original_response(content="Lobby", view=join_button())
    more = await got.followup.send("More")

    assert answer.is_ephemeral() and edited.flags.ephemeral and more.flags.ephemeral
    assert place.messages == []
    with pytest.raises(LookupError, match="cannot see"):
        bob.press(sent.message, "Join")
    await (await received(client, ann.press(sent.message, "Join"))).response.edit_message(content="Joined")
    assert sent.message.content == "Joined"

    place.guild.add_bot()
    through_the_channel = client.get_partial_messageable(place.id).get_partial_message(edited.id)
    assert await refusal(through_the_channel.edit(content="Late")) == 10008
