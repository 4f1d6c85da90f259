"""Daily posts that are all due in the minute of the kill."""

import asyncio
import time
from collections import Counter
from contextlib import suppress

from bench.load.hall import PATIENCE_SECONDS
from bench.load.report import Figure
from bench.load.takeover.stage import Stage
from tests.harness.loopback import Channel, Message

SETTINGS_A_SECOND = 50


class DailyPosts:
    def __init__(self, stage: Stage, count: int) -> None:
        self._stage = stage
        self._channels = [stage.discord.add_guild().add_channel() for _ in range(count)]
        self._posts: Counter[Channel] = Counter()

    def note(self, message: Message) -> None:
        if "Play" in message.labels:
            self._posts[message.channel] += 1
            if self._stage.is_struck(message.channel):
                self._stage.posting.set()

    async def begin(self) -> None:
        """They are set once the minute is known."""

    async def through_the_kill(self, cue: float) -> list[Figure]:
        minute = time.strftime("%H:%M", time.gmtime(cue))
        for channel in self._channels:
            manager = channel.guild.add_member("manager", permissions=["manage_guild"])
            manager.slash(channel, "war-admin daily", time=minute, zone="UTC")
            await asyncio.sleep(1 / SETTINGS_A_SECOND)
        await self._stage.killed
        left = [each for each in self._channels if self._stage.is_struck(each) and not self._posts[each]]
        return [Figure(f"daily posts, of {len(self._channels):,}, that the kill left to the spare", len(left))]

    async def finish(self) -> list[Figure]:
        with suppress(TimeoutError):
            await self._stage.discord.until(lambda: len(self._posts) == len(self._channels), PATIENCE_SECONDS)
        return [
            Figure("daily posts lost", len(self._channels) - len(self._posts), most=0),
            Figure("daily posts doubled", sum(count > 1 for count in self._posts.values()), most=0),
        ]
