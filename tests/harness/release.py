"""The server of `database-0001.sql` on the loopback Discord, and what can be seen of a release from outside."""

import re
import subprocess
import sys
import time
from pathlib import Path

from tests.harness.databases import restore, run_script
from tests.harness.loopback import Guild, Message, Version

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 60
BOARDS = ("wins", "luck", "streak", "wars", "predictions")
OPTION_TERMS = ("type", "min_value", "max_value", "min_length", "max_length")
COMMAND_TERMS = ("type", "default_member_permissions", "contexts", "integration_types")


class OldServer:
    """Its database, and the channels and members under the ids that the database knows. Make it before the bot."""

    def __init__(self, discord, folder, *, just_posted=False):
        restore(folder / "karas.db", "0001")
        if just_posted:
            run_script(folder / "karas.db", f"UPDATE matches SET posted_at = {time.time()}")
        self.discord = discord
        discord.user["id"] = "1456074443980800000"
        self.guild = Guild(discord, 1456074443980800005, "server", "en-US", without=())
        discord.guilds.append(self.guild)
        self.games = self._channel("games", 1456074443980800008)
        self.side_room = self._channel("side-room", 1456074523672576000)
        self.lounge = self._channel("lounge", 1456074523672576001)
        self.chat = self.guild.add_channel("chat")
        self.ann = self.guild.add_member("Ann", id=1456074443980800009)
        self.bob = self.guild.add_member("Bob", id=1456074443980800010)
        self.cat = self.guild.add_member("Cat", id=1456074443980800011)
        self.mod = self.guild.add_member("Mod", id=1456074443980800013, permissions=["manage_guild"])
        self.at_war = old_message(self.games, 1456074511089664001)
        self.mirror = old_message(self.lounge, 1456074532061184001)
        self.lobby = old_message(self.side_room, 1456074536255488001)
        self.recap = old_message(self.games, 1456074473340928001)
        self._written = []
        discord.on_write = lambda message: self._written.append(message.latest)

    def _channel(self, name, channel_id):
        channel = self.guild.add_channel(name)
        self.discord.channels[channel_id] = self.discord.channels.pop(channel.id)
        channel.id = channel_id
        return channel

    def frames(self, channel):
        """Every table drawn there since the start, over all messages: one that is an hour old gets replaced."""
        public = (each for each in self._written if each.message.channel is channel and not each.message.ephemeral)
        return [each for each in public if each.embeds and each.controls]

    async def shows(self, channel, condition):
        """Wait for the channel's latest frame to meet a condition, and return its message."""
        return await self.until(lambda: (seen := self.frames(channel)) and condition(seen[-1]) and seen[-1].message)

    async def until(self, condition):
        return await self.discord.until(condition, PATIENCE_SECONDS)

    async def boards(self):
        """For all time: a month's or a week's board would depend on today's date."""
        asked = {board: self.ann.slash(self.chat, "war leaderboard", board=board, period="all") for board in BOARDS}
        return {board: rows_of(await interaction.reply()) for board, interaction in asked.items()}


def old_message(channel, message_id=None):
    message = Message(channel)
    message.id = message_id or message.id
    return message.write({"content": "As the release left it"}, {}, "channel")


def press(member, message, custom_id, choosing=None):
    """Use a button or a menu by its id, on a screen that shows it whatever the message holds by now."""
    control = {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}
    if choosing is not None:
        control = {"type": 3, "custom_id": custom_id, "options": [{"label": "Old", "value": choosing}]}
    screen = Version(message, components=({"type": 1, "components": [control]},))
    return member.press(screen, custom_id) if choosing is None else member.select(screen, choosing)


def slash_commands(nodes, parent=""):
    """Each command and option that Discord was sent, by its full name."""
    found = {}
    for node in nodes:
        name = f"{parent} {node['name']}".strip()
        terms = OPTION_TERMS if parent else COMMAND_TERMS
        found[name] = {term: node[term] for term in terms if node.get(term) is not None}
        if node.get("required"):
            found[name]["required"] = True
        if "choices" in node:
            found[name]["choices"] = [choice["value"] for choice in node["choices"]]
        if "channel_types" in node:
            found[name]["channel_types"] = sorted(node["channel_types"])
        found |= slash_commands(node.get("options", ()), name)
    return found


def terminal_commands():
    """Each command and flag that `--help` shows, in the form of `slash_commands`."""
    found = {}
    for command in re.findall(r"^    (\w+) ", help_text(), re.MULTILINE):
        usage = " ".join(help_text(command).partition("\n\n")[0].split())
        usage = usage.removeprefix(f"usage: karas {command}")
        # What stands outside the brackets must be given.
        found[command] = {"needs": re.sub(r"\[.*?\]", "", usage).split(), "many": "..." in usage}
        for flag, value in re.findall(r"(--[\w-]+)(?: ([A-Z_]+|\{.*?\}))?", usage):
            found[f"{command} {flag}"] = {"takes_value": bool(value)}
            if value.startswith("{"):
                found[f"{command} {flag}"]["choices"] = value.strip("{}").split(",")
    return found


def help_text(*command):
    return subprocess.check_output([sys.executable, "-m", "bot", *command, "--help"], cwd=ROOT, text=True)


def setting_names():
    return re.findall(r"^#?(\w+)=", (ROOT / ".env.example").read_text("utf-8"), re.MULTILINE)


GROWING = ("choices", "channel_types", "contexts")


def breaks(released, present):
    """What was removed or changed. A new choice is no break, nor is a new option unless an old command needs it."""
    found = [f"{name} is gone" for name in released.keys() - present.keys()]
    for name, now in present.items():
        if name not in released:
            if now.get("required") and name.rpartition(" ")[0] in released:
                found.append(f"{name} is new and required")
            continue
        then = released[name]
        for term in then.keys() | now.keys():
            grew = term in GROWING and term in then and set(then[term]) <= set(now.get(term, ()))
            if then.get(term) != now.get(term) and not grew:
                found.append(f"{name}: {term} was {then.get(term)}, and is {now.get(term)}")
    return sorted(found)


def rows_of(board):
    """A board's title, rows and fields. The line above it and its footer are wording, which may change."""
    return board.text.removeprefix(board.content).strip().splitlines()[:-1]
