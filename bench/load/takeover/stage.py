"""What the activities of a takeover share."""

import asyncio
from dataclasses import dataclass, field
from typing import Protocol

from bench.load.report import Figure
from bot.settings import Shards
from tests.harness.loopback import BotProcess, Channel, Discord, Message

SHARD_COUNT = 4
CALM_SHARDS, STRUCK_SHARDS = (0, 1), (2, 3)


@dataclass
class Stage:
    discord: Discord
    database_url: str
    calm: BotProcess
    struck: BotProcess
    spare: BotProcess
    posting: asyncio.Event = field(default_factory=asyncio.Event)
    """Set by the struck process's first daily post. The kill follows at once, before it can note that post."""
    killed: asyncio.Future[float] = field(default_factory=asyncio.Future)
    """Gives the moment."""

    def is_struck(self, channel: Channel) -> bool:
        return Shards(SHARD_COUNT, STRUCK_SHARDS).own(channel.guild.id)


class Activity(Protocol):
    """Something that members do on every shard. It adds its servers when it is made, before any process starts."""

    def note(self, message: Message) -> None:
        """Sees every write of the bot's, in any channel."""

    async def begin(self) -> None: ...

    async def through_the_kill(self, cue: float) -> list[Figure]:
        """`cue` is a whole minute of the clock, some seconds from now. The kill comes just after it."""

    async def finish(self) -> list[Figure]:
        """Counts what was lost, doubled or posted twice."""
