"""The real bot in SimCord, on a clock that moves only when a test says so."""

import asyncio
import random
import re
from types import SimpleNamespace

import discord
import pytest
import simcord

from bot.app import Karas
from bot.clock import Clock
from bot.settings import Settings, Shards
from tests.harness.databases import migrated

SETTINGS = Settings(shards=Shards(1), privacy_url="https://example.com/privacy", support_url="https://example.com/help")
SETTLE_SECONDS = 300
"""For one `wait`, which may hold hundreds of frames. Only a failure takes this long."""


class SimClock(Clock):
    env = None
    skipped = 0

    def now(self):
        return self.env.now().timestamp() + self.skipped

    async def sleep(self, seconds):
        await self.env.external_wait(asyncio.sleep(seconds), reason="simulated time")


class AlertEnv(simcord.Env):
    async def _settle_internal(self, *, idle=None, **details):
        # SimCord looks only every 50 ms whether the bot has gone back to sleep, and has no public setting for that.
        await super()._settle_internal(idle=0.01, **details)


class Sim:
    """A server with one channel, three members (ann, bob, cat) and a moderator (mod)."""

    def __init__(self, url):
        self.url = url
        self.clock = SimClock()
        self.secret = None
        """Set this to choose the next deals."""

    async def start(self):
        self.database = await migrated(self.url)
        self.env = self.clock.env = AlertEnv(Karas(SETTINGS, self.database, self.clock), settle_timeout=SETTLE_SECONDS)
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("war")
        self.ann, self.bob, self.cat = map(self.member, ("Ann", "Bob", "Cat"))
        self.mod = self.member("Mod", manage_messages=True, manage_guild=True, manage_channels=True)
        await self.env.settle()

    async def stop(self):
        await self.env.shutdown()
        await self.database.close()

    async def restart(self, after=0):
        """Nothing survives but the database and the messages. The bot is down for `after` seconds."""
        self.clock.skipped += after
        old, self.database = self.database, await migrated(self.url)
        await self.env.restart_bot(Karas(SETTINGS, self.database, self.clock))
        await old.close()

    def member(self, name, nick=None, **permissions):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        return self.guild.add_member(self.env.create_user(name), roles=roles, nick=nick)

    def table(self, channel=None):
        """The latest public embed in the channel."""
        return [m for m in (channel or self.channel).history() if m.embeds and not m.flags.ephemeral][-1]

    @property
    def title(self):
        return self.table().embeds[0].title

    @property
    def text(self):
        return text_of(self.table())

    async def open_matches(self):
        return [saved.state for saved in await self.env.bot.services.match_repository.open_in(self.guild.id)]

    def tasks(self):
        """The kind of each message that has a task."""
        names = (task.get_name().partition(" ")[0] for task in asyncio.all_tasks())
        return [name for name in names if name in ("match", "duel", "cup", "mirror")]

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def idle(self, seconds):
        """Like `wait`, for days: the clock jumps, with the bot up, and only what is due at the end is done."""
        self.clock.skipped += seconds - 1
        await self.env.bot.services.uptime.save()
        self.env.bot.services.scheduler.wake()
        await self.wait(1)

    async def slash(self, member, name, /, at=None, **options):
        """Use a command, and let the second pass that a table may take to show it."""
        result = await member.slash(at or self.channel, name if name.startswith("war") else f"war {name}", **options)
        return await self.answered(result)

    async def press(self, member, label, message=None):
        return await self.answered(await member.click(message or self.table(), label=label))

    async def details(self, reader, **options):
        """The private page behind a profile's Details."""
        return await self.press(reader, "Details", (await self.slash(reader, "stats", **options)).response)

    async def forget(self, member):
        await self.press(member, "Erase my data", private(await self.slash(member, "forget")))

    async def rules_form(self, host):
        return await host.click((await host.click(self.table(), label="Rules")).response, label="Change the rules")

    async def answered(self, result):
        assert result.acknowledged
        await self.wait(1)
        return result

    async def dealt(self, *members, at=None, **options):
        """Open a table for these members, and deal."""
        await self.slash(members[0], "start", at, **options)
        for member in members[1:]:
            await self.press(member, "Join", self.table(at))
        await self.press(members[0], "Deal", self.table(at))

    async def played(self, *members, at=None, **options):
        """Play a whole match, skipped to its end."""
        await self.dealt(*members, at=at, **options)
        await self.slash(self.mod, "stop", at)
        assert "Rematch" in labels(self.table(at))

    async def until(self, condition, seconds=3600):
        for _ in range(int(seconds * 2)):
            if condition():
                return
            await self.wait(0.5)
        raise AssertionError(f"never happened; the table says: {self.text}")


def hidden_channel(sim, *viewers):
    overwrites = {sim.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    overwrites |= {viewer: discord.PermissionOverwrite(view_channel=True) for viewer in (sim.guild.me, *viewers)}
    return sim.guild.create_text_channel("secret", overwrites=overwrites)


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        fields = [text for field in embed.fields for text in (field.name, field.value)]
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    return "\n".join(filter(None, parts))


def seconds_left(sim):
    """What the table's countdown reads."""
    return int(re.search(r"<t:(\d+):R>", sim.text)[1]) - sim.clock.now()


def controls(message):
    message = getattr(message, "message", message)
    return [control for row in message.components for control in row.children]


def labels(message):
    return [control.label for control in controls(message) if hasattr(control, "label")]


def private(result):
    """The one private message that answered an interaction."""
    (message,) = [message for message in (result.response, *result.followups) if message and message.ephemeral]
    return message


def said(result):
    return text_of(private(result))


def pinged(sim, kind="users"):
    """For each new message that may ping anyone, whom. An edit notifies nobody."""
    bodies = (each.json for each in sim.env.http_requests if each.method == "POST" and isinstance(each.json, dict))
    new = (body for body in bodies if body.get("type") != discord.InteractionResponseType.message_update.value)
    allowed = (body.get("data", body).get("allowed_mentions") or {} for body in new)
    return [sorted(map(int, ids)) for each in allowed if (ids := each.get(kind))]


async def forged(sim, member, custom_id):
    """Press a button that the table does not have just now."""
    stored = sim.env.backend.get_message(sim.channel.id, sim.table().id)
    real, stored.components = (
        stored.components,
        [{"type": 1, "components": [{"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}]}],
    )
    result = await member.click(sim.table(), label="Old")
    stored.components = real
    return result


def button_id(message, label):
    return next(control.custom_id for control in controls(message) if getattr(control, "label", "") == label)


@pytest.fixture
def sim_url(sqlite_url):
    """Override this to run on another database."""
    return sqlite_url


@pytest.fixture
async def sim(sim_url, monkeypatch, no_logged_errors):
    world, chance = Sim(sim_url), random.Random(1)
    secrets = SimpleNamespace(token_bytes=lambda size: world.secret or chance.randbytes(size))
    monkeypatch.setattr("bot.service.matches.secrets", secrets)
    monkeypatch.setattr("bot.service.match_repository.luck", random.Random(2).random)
    await world.start()
    yield world
    await world.stop()
