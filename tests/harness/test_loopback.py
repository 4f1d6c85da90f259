"""The loopback Discord enforces what it claims to, so that passing against it means something."""

import asyncio
import io
import signal
import sys

import aiohttp
import discord as dpy
import pytest
from discord import app_commands

from tests.harness.loopback import BotProcess, Unanswered, interactions
from tests.harness.loopback.client import plain_client


@pytest.fixture
def channel(discord):
    return discord.add_guild().add_channel()


@pytest.fixture
def ann(channel):
    return channel.guild.add_member("ann", nick="Annie", locale="lt", permissions=["manage_messages"])


@pytest.fixture
async def api(discord):
    """Make a raw request, and return its error code, or else its status."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as http:

        async def request(method, path, body=None):
            async with http.request(method, discord.api_url + path, json=body) as response:
                return (await response.json())["code"] or response.status if not response.ok else response.status

        yield request


@pytest.fixture
async def client(discord, channel):
    war = app_commands.Group(name="war", description="War")

    class Table(dpy.ui.View):
        @dpy.ui.button(label="Flip")
        async def flip(self, interaction, button):
            await interaction.response.defer()
            await interaction.edit_original_response(embed=dpy.Embed(title="Round 2"), attachments=[png(b"2")])
            await interaction.followup.send("Flipped", ephemeral=True)

        @dpy.ui.select(options=[dpy.SelectOption(label="Classic", value="classic")])
        async def preset(self, interaction, select):
            await interaction.response.edit_message(content=select.values[0])

    @war.command(description="Start")
    async def start(interaction, opponent: dpy.Member, channel: dpy.TextChannel, cards: int = 2):
        words = f"{interaction.user.display_name} {interaction.locale} {opponent.name} {channel.name} {cards}"
        embed = dpy.Embed(title="Round 1")
        await interaction.response.send_message(words, embed=embed, file=png(b"1"), view=Table())

    @app_commands.context_menu(name="Stats")
    async def stats(interaction, member: dpy.Member):
        await interaction.response.defer(ephemeral=True)
        await interaction.followup.send(member.name)

    async with plain_client(discord, war, stats) as client:
        yield client


def png(data):
    return dpy.File(io.BytesIO(data), "table.png", description="The table")


def ping(discord, member, channel):
    discord.commands = [{"id": "1", "type": 1, "name": "ping"}]
    sent = member.slash(channel, "ping")
    return sent, f"/interactions/{sent.id}/{sent.token}/callback", f"/webhooks/1/{sent.token}"


async def test_a_real_client_plays_through_commands_buttons_and_menus(discord, client, channel, ann):
    reply = await ann.slash(channel, "war start", opponent=channel.guild.me, channel=channel, cards=4)
    table = reply.message
    assert table.content == "Annie lt Karas general 4"

    pressed = await ann.press(table, "Flip")
    assert (await pressed.reply()).ephemeral
    await ann.select(table.versions[0], "Classic")
    assert table.titles == ["Round 1", "Round 2", "Round 2"]
    assert (table.content, [file.data for file in table.files]) == ("classic", [b"2"])

    stats = await ann.user_command(channel, "Stats", ann)
    assert (stats.text, stats.ephemeral, channel.messages) == ("ann", True, [table])
    assert len(discord.answer_seconds) == 4


async def test_the_application_is_served_as_a_test_left_it(discord, client):
    assert not client.application.bot_require_code_grant
    assert "bot" in client.application.guild_integration_config.oauth2_install_params.scopes
    assert client.application.user_integration_config is None
    discord.application["bot_require_code_grant"] = True
    discord.user["id"] = "7"
    info = await client.application_info()
    assert (info.id, info.bot_require_code_grant) == (7, True)


async def test_a_dropped_shard_resumes_and_an_invalidated_one_identifies(discord, client, channel, ann):
    other = discord.add_guild(shard=1)
    await discord.until(lambda: client.get_guild(other.id))
    assert [guild.shard_id for guild in client.guilds] == [0, 1]

    discord.gateway.drop(shard=0)
    assert (await ann.user_command(channel, "Stats", ann)).text == "ann"
    assert (discord.gateway.resumes, len(discord.gateway.identifies)) == (1, 2)

    discord.gateway.invalidate(shard=1)
    await discord.until(lambda: len(discord.gateway.identifies) == 3)


@pytest.mark.parametrize(
    ("harm", "code"),
    [
        (lambda thread: thread.last_message.delete(), 10008),
        (lambda thread: thread.parent.delete(), 10003),
        (lambda thread: thread.deny("attach_files"), 50013),
        (lambda thread: thread.deny("view_channel"), 50001),
        (lambda thread: thread.guild.remove_bot(), 50001),
        (lambda thread: thread.archive(), 50083),
        (lambda thread: setattr(thread.guild, "uploads_restricted", True), 400001),
    ],
)
async def test_the_state_of_the_world_refuses_an_edit(client, channel, harm, code):
    thread = await client.get_channel(channel.id).create_thread(name="t", type=dpy.ChannelType.public_thread)
    message = await thread.send("table")
    harm(channel.threads[0])
    with pytest.raises(dpy.HTTPException) as refusal:
        await message.edit(attachments=[png(b"1")])
    assert refusal.value.code == code


async def test_a_reused_file_is_refused_and_the_server_list_has_pages(discord, client, channel):
    file = png(b"1")
    await client.get_channel(channel.id).send(file=file)
    with pytest.raises(dpy.HTTPException, match="is empty"):
        await client.get_channel(channel.id).send(file=file)

    for _ in range(200):
        discord.add_guild()
    assert len({guild.id async for guild in client.fetch_guilds(limit=None)}) == 201


async def test_sending_reopens_a_thread_unless_it_is_locked(api, channel):
    thread = channel.add_thread()
    thread.archive()
    assert await api("POST", f"/channels/{thread.id}/messages", {"content": "a"}) == 200
    assert not thread.archived
    thread.lock()
    assert await api("POST", f"/channels/{thread.id}/messages", {"content": "a"}) == 160005


async def test_oversized_messages_and_bad_commands_are_refused(discord, api, channel):
    row = {"type": 1, "components": [{"type": 2, "label": "Flip", "custom_id": "same"}] * 2}
    for body in (
        {"content": "x" * 2001},
        {"embeds": [{"description": "x" * 3001}] * 2},
        {"components": [row]},
        {"content": "a", "nonce": "n" * 26},
    ):
        assert await api("POST", f"/channels/{channel.id}/messages", body) == 50035
    command = {"name": "war", "description": "War", "name_localizations": {"lt": "Karas"}}
    assert await api("PUT", f"/applications/{discord.user['id']}/commands", [command]) == 50035


async def test_an_interaction_is_answered_once_and_its_token_expires(discord, api, channel, ann):
    sent, callback, webhook = ping(discord, ann, channel)
    assert await api("POST", webhook, {"content": "early"}) == 10015
    assert await api("POST", callback, {"type": 4, "data": {"content": "a", "flags": 64}}) == 204
    assert await api("POST", callback, {"type": 5}) == 40060
    assert await api("PATCH", f"/channels/{channel.id}/messages/{sent.message.id}", {"content": "b"}) == 10008
    assert await api("PATCH", f"{webhook}/messages/@original", {"content": "b"}) == 200
    discord.expire_tokens()
    assert await api("PATCH", f"{webhook}/messages/@original", {"content": "c"}) == 50027


async def test_a_late_answer_is_refused(discord, api, channel, ann, monkeypatch):
    monkeypatch.setattr(interactions, "DEADLINE_SECONDS", 0.01)
    sent, callback, _ = ping(discord, ann, channel)
    with pytest.raises(Unanswered):
        await sent
    assert await api("POST", callback, {"type": 5}) == 10062


async def test_rate_limits_and_a_wrong_token_count_as_invalid_requests(discord, api, channel):
    discord.message_age_seconds = 3601
    discord.limits.overall = (11, 60)
    path, body = f"/channels/{channel.id}/messages", {"content": "a"}
    assert [await api("POST", path, body) for _ in range(6)] == [200] * 5 + [429]
    path += f"/{channel.last_message.id}"
    assert [await api("PATCH", path, body) for _ in range(4)] == [200] * 3 + [30046]
    assert [await api("GET", "/users/@me") for _ in range(2)] == [200, 429]
    discord.token = "another"
    assert await api("GET", "/users/@me") == 401
    assert (discord.rate_limited, discord.invalid_requests) == (3, 4)


async def test_a_nonce_makes_a_lost_answer_safe_to_retry(discord, api, channel):
    path, body = f"/channels/{channel.id}/messages", {"content": "a", "nonce": "n", "enforce_nonce": True}
    discord.faults.drop("POST", "/channels/*", applied=True)
    with pytest.raises(aiohttp.ClientError):
        await api("POST", path, body)
    assert len(channel.messages) == 1

    hang = discord.faults.hang("POST", "/channels/*", applied=True)
    retry = asyncio.create_task(api("POST", path, body))
    await discord.until(lambda: hang.hits)
    with discord.outage():
        assert await api("GET", "/users/@me") == 503
    assert not retry.done()
    hang.clear()
    assert (await retry, len(channel.messages)) == (200, 1)


async def test_a_real_client_waits_out_an_injected_global_limit(discord, client, channel):
    discord.faults.rate_limit("POST", retry_after=0.05, scope="global")
    await client.get_channel(channel.id).send("@everyone <@1>")
    assert (discord.rate_limited, channel.last_message.pings) == (1, {"everyone", 1})


async def test_a_process_is_pointed_at_the_loopback_whatever_it_is_given(discord, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "inherited")
    script = "import os, time; print(os.getenv('DATABASE_URL'), os.getenv('DISCORD_API_URL')); time.sleep(60)"
    async with BotProcess(discord, tmp_path, command=[sys.executable, "-c", script], DISCORD_API_URL="") as bot:
        await bot.logged(f"None {discord.api_url}")
        assert await bot.terminate() == -signal.SIGTERM
        with pytest.raises(RuntimeError, match="exited"):
            await bot.ready()
        await bot.start()
    assert bot.returncode == -signal.SIGKILL
