"""A Discord on 127.0.0.1, for running the real bot over real sockets.

    async with Discord() as discord, BotProcess(discord, tmp_path, KARAS_REVEAL_SECONDS=1) as bot:
        guild = discord.add_guild()
        channel, ann = guild.add_channel(), guild.add_member("ann")
        await bot.ready()
        table = (await ann.slash(channel, "war start", pace="auto")).message
        await ann.press(table, "Deal")
        await discord.until(lambda: "Rematch" in table.labels, timeout=60)
        assert "Round 1" in table.titles

Acting      `Member.slash`, `user_command`, `autocomplete`, `press` and `select` send an `Interaction` at once.
            Awaiting it waits for the answer, and raises `Unanswered` after 3 s without one. What Discord would
            not offer to that person in that place raises `LookupError`.
Installs    `discord.enable_user_install()` before the bot starts, then `ann.install()`. `discord.add_user` makes
            a person who is in no server, and `discord.me` is the bot as an option's value.
Places      `discord.add_dm(ann)` is the bot's DM, `add_dm(ann, bob)` their own, and three or more make a group.
            `add_guild(has="commands")` and `has="nothing"` lack the bot until `guild.add_bot()`, and so does
            `channel.add_thread(private=True)`. Any place has `forces_private`, and the `requests` to its routes.
Roles       `guild.add_role`, `add_bot_role("manage_roles")` and `everyone`; `role.edit`, `delete` and `members`;
            `member.roles`, `add_role`, `remove_role` and `leave`; `channel.deny("view_channel", to=role)`.
Messages    A `Message` is live: `title`, `text`, `labels`, `files` and the rest read its latest `Version`.
            `versions` is its history, and any of them can be pressed, as from a stale screen.
The world   `message.delete()`, `channel.delete()`, `thread.archive()`, `thread.lock()`,
            `channel.deny("attach_files")`, `guild.remove_bot()`, `guild.uploads_restricted`,
            `filters_uploads` and `blocked_words`, `message.embed_removed`, `message.published`.
Time        `discord.latency_seconds`, `token_seconds`, `expire_tokens()`, `message_age_seconds`. These, the rate
            limits and every `at` go by `discord.clock`, which `Discord(speed=4)` speeds up. A `forking.ForkedBot`
            follows it. Time-outs, hangs and the 3 s for an answer are in real seconds.
Trouble     `discord.faults` (`fail`, `rate_limit`, `hang`, `drop`), `with discord.outage():`,
            `discord.banned`, `interaction.deliver()`, `discord.gateway.drop()` and `invalidate()`.
            The rate limits are in `discord.limits`.
Watching    `discord.requests`, `statuses`, `rate_limited`, `invalid_requests`, `answer_seconds`, `on_write`,
            and `until`, which a channel has too.
Load        `Discord(history=False)` keeps no log, old versions or uploaded bytes.

Real Discord was never consulted: the behaviour follows its documentation and public reports.
"""

from .interactions import Interaction, Unanswered
from .messages import Message, Version
from .people import Member, User
from .places import DirectChannel
from .process import BotProcess
from .roles import Role
from .server import Discord
from .world import Channel, Guild

__all__ = [
    "BotProcess",
    "Channel",
    "DirectChannel",
    "Discord",
    "Guild",
    "Interaction",
    "Member",
    "Message",
    "Role",
    "Unanswered",
    "User",
    "Version",
]
