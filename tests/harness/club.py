"""A server on the loopback Discord where two members play, and what a test asks of it."""

import re

from bot.boards.ranking import BOARDS

PATIENCE_SECONDS = 60


class Club:
    def __init__(self, discord, shard=None):
        self.guild = discord.add_guild(shard=shard)
        self.channel = self.guild.add_channel()
        self.ann = self.guild.add_member("ann", permissions=["manage_messages"])
        self.bob = self.guild.add_member("bob")

    async def deal(self, limit=500):
        """Start a match, by default one too long to end by itself while a test looks away."""
        self.table = (await self.ann.slash(self.channel, "war start", pace="auto", cards=108, limit=limit)).message
        await self.bob.press(self.table, "Join")
        await self._until(lambda: "bob" in self.table.text)
        await self.ann.press(self.table, "Deal")
        await self._until(lambda: self.rounds)

    @property
    def rounds(self):
        """The round of each frame so far."""
        return [int(found[1]) for title in self.table.titles if (found := re.match(r"Round (\d+)", title))]

    async def plays_on(self):
        """Wait for two more rounds, since one may have been on its way already."""
        goal = max(self.rounds) + 2
        await self._until(lambda: max(self.rounds) >= goal)

    async def finish(self):
        await self.ann.slash(self.channel, "war stop")
        await self.reaches_its_end()

    async def reaches_its_end(self):
        """Wait for the recap, having missed no round."""
        await self._until(lambda: "Rematch" in self.table.labels)
        assert set(self.rounds) == set(range(1, max(self.rounds) + 1))

    async def board(self, name="wins"):
        return (await (await self.ann.slash(self.channel, "war leaderboard", board=name)).reply()).text

    async def boards(self):
        return [await self.board(name) for name in BOARDS]

    async def matches_counted(self):
        """A board shows a member's matches only in their own place."""
        boards = [await (await each.slash(self.channel, "war leaderboard")).reply() for each in (self.ann, self.bob)]
        rows = re.findall(r"\*\*(\w+)\*\*.* (\d+) match", "\n".join(board.text for board in boards))
        return {name: int(count) for name, count in rows}

    async def ends_once(self):
        await self.finish()
        assert await self.matches_counted() == {"ann": 1, "bob": 1}

    async def _until(self, condition):
        await self.channel.until(condition, PATIENCE_SECONDS)
