"""The real process with tables around it, and the checks that every match must pass whatever befell it."""

import json
import re
import sqlite3
from collections import defaultdict
from contextlib import asynccontextmanager, closing
from itertools import groupby

from bot.rules.game import step
from bot.rules.record import read_deal, read_outcome, read_record
from tests.harness.databases import migrated
from tests.harness.loopback import BotProcess, Discord
from tests.harness.loopback.clock import FAST
from tests.harness.loopback.forking import ForkedBot

PATIENCE_SECONDS = 90
"""For any one wait. Only a failure takes this long."""
# discord.py logs each failed reconnection as an error, and setting a match aside is one too.
BUG = re.compile(r"ERROR (?!discord\.shard|bot\.service\.repository)")


class Venue:
    def __init__(self, discord, bot):
        self.discord, self.bot = discord, bot
        self.file = bot.cwd / "karas.db"
        self.frames = defaultdict(list)
        """By match: every public write that had its buttons, in order."""
        discord.on_write = self._note

    def _note(self, message):
        if not message.ephemeral and (match_id := subject_of(message)):
            self.frames[match_id].append(message.latest)

    def table(self, *, thread=False):
        return Table(self, thread)

    async def dealt(self, *, thread=False, **options):
        table = self.table(thread=thread)
        await table.open(**options)
        await table.deal()
        return table

    async def until(self, condition):
        return await self.discord.until(condition, PATIENCE_SECONDS)

    async def restart(self):
        await self.bot.kill()
        await self.bot.start()
        await self.bot.ready()

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.file, timeout=30, isolation_level=None)) as connection:
            return connection.execute(statement, parameters).fetchall()

    def check_result(self, match_id):
        """The match ended as its deal plays, and counts once. Returns its steps as (round, pot)."""
        ((deal, outcome, guild_id),) = self.sql("SELECT deal, outcome, guild_id FROM matches WHERE id = ?", match_id)
        game, steps = read_deal(json.loads(deal)).begin(), []
        while not game.outcome:
            game, reveal = step(game)
            steps.append((game.rounds, reveal.pot))
        assert read_outcome(json.loads(outcome)) == game.outcome

        people = self.sql("SELECT number, member_id FROM seats WHERE match_id = ? AND kind = 'person'", match_id)
        if self.sql("SELECT id FROM matches WHERE id = ? AND json_extract(owner, '$.play_off')", match_id):
            people = []
        won = self.sql("SELECT member_id, verdict = 'win' FROM results WHERE match_id = ?", match_id)
        assert sorted(won) == sorted((member, game.outcome.winners == (seat,)) for seat, member in people)
        counted = "SELECT member_id, count(*), sum(verdict = 'win') FROM results WHERE guild_id = ? AND counted"
        on_the_board = "SELECT member_id, matches, wins FROM standings WHERE guild_id = ? AND period = 'all'"
        assert sorted(self.sql(on_the_board, guild_id)) == self.sql(f"{counted} GROUP BY 1 ORDER BY 1", guild_id)
        return steps

    async def check_whole(self, match_id, member):
        """Every step was shown in order, and the recap, the record and the board agree. Returns the step count."""
        await self.until(lambda: "Record" in self.frames[match_id][-1].labels)
        frames, steps = self.frames[match_id], self.check_result(match_id)
        assert distinct(filter(None, map(step_on, frames))) == distinct(steps)

        recap = frames[-1]
        answer = await member.press(recap, "Record").reply(PATIENCE_SECONDS)
        record = read_record(
            json.loads(answer.files[0].data if answer.files else answer.text.split("```")[1].removeprefix("json"))
        )
        ((outcome,),) = self.sql("SELECT outcome FROM matches WHERE id = ?", match_id)
        assert record.contradiction(read_outcome(json.loads(outcome))) is None
        assert all(record.seal[:32] in frame.text for frame in frames if step_on(frame))
        names = [name for (name,) in self.sql("SELECT name FROM seats WHERE match_id = ? ORDER BY number", match_id)]
        verdict = recap.content
        assert {name for name in names if f"**{name}**" in verdict} == {names[seat] for seat in record.outcome.winners}
        return len(steps)


class Table:
    """A channel in a server of its own, with two members."""

    def __init__(self, venue, thread):
        self.venue, self.until = venue, venue.until
        self.guild = venue.discord.add_guild()
        self.channel = self.guild.add_channel().add_thread() if thread else self.guild.add_channel()
        self.ann, self.bob = self.guild.add_member("ann"), self.guild.add_member("bob")
        self.path = f"/channels/{self.channel.id}/messages"

    async def open(self, **options):
        """With this many cards, a match all but always lasts to its `limit`."""
        self.opening = self.ann.slash(self.channel, "war start", **{"pace": "auto", "cards": 52, "limit": 5} | options)
        self.id = self.opening.id
        await self.until(lambda: self.frames)
        return self

    async def deal(self):
        self.bob.press(self.message, "Join")
        await self.until(lambda: len(self.seated()) == 2)
        self.token = self.ann.press(self.message, "Deal").token
        await self.until(lambda: "Flip" in self.frames[-1].labels)

    @property
    def frames(self):
        return self.venue.frames[self.id]

    @property
    def message(self):
        return self.frames[-1].message

    @property
    def with_buttons(self):
        return [message for message in self.channel.messages if subject_of(message) == self.id]

    @property
    def requests(self):
        """Those made with the bot's own token."""
        return [request for request in self.venue.discord.requests if request.path.startswith(self.path)]

    def stored(self, column):
        return self.venue.sql(f"SELECT {column} FROM matches WHERE id = ?", self.id)[0][0]

    def seated(self):
        return [name for (name,) in self.venue.sql("SELECT name FROM seats WHERE match_id = ?", self.id)]

    def lose_tokens(self):
        tokens = self.venue.discord.tokens
        for token in [token for token, interaction in tokens.items() if interaction.channel is self.channel]:
            del tokens[token]

    async def next_frame(self):
        seen = len(self.frames)
        await self.until(lambda: len(self.frames) > seen)

    async def plays_to_its_end(self):
        await self.venue.check_whole(self.id, self.ann)
        await self.until(lambda: self.with_buttons == [self.message])

    async def ends_off_screen(self):
        await self.until(lambda: self.stored("status = 'finished' AND shown"))
        assert self.stored("cause") == "off_screen"
        self.venue.check_result(self.id)

    async def frees_its_channel(self):
        assert "Deal" in (await self.bob.slash(self.channel, "war start")).message.labels


@asynccontextmanager
async def running(folder, plant=None, *, speed=FAST, plain=False, bugs_expected=False, user_install=False, **settings):
    """`plant` is a function of `tests.harness.plants`, which the process calls first.

    A `plain` process is a new interpreter on the real clock, as a host would start it.
    """
    if not plain:
        await (await migrated(f"sqlite:///{folder / 'karas.db'}")).close()
    async with Discord(speed=1 if plain else speed) as discord:
        if user_install:
            discord.enable_user_install()
        settings |= {"KARAS_REVEAL_SECONDS": 1}
        if plain and not plant:
            bot = BotProcess(discord, folder, **settings)
        else:
            bot = ForkedBot(discord, folder, plant=plant, **settings)
            bot.forks &= not plain
        async with bot:
            await bot.ready()
            yield Venue(discord, bot)
            assert bugs_expected or not BUG.search(bot.output)


def subject_of(message):
    ids = [control.get("custom_id", "") for control in message.controls]
    return next(
        (int(each.split(":")[2]) for each in ids if re.match("karas:(join|flip|choose|go_on|record):", each)), None
    )


def step_on(frame):
    alt_texts = [file.description or "" for file in frame.files]
    number, pot = re.search(r"Round (\d+)", frame.title), re.search(r"Pot: (\d+)", "\n".join([frame.text, *alt_texts]))
    return (int(number[1]), int(pot[1])) if number else None


def distinct(steps):
    """A frame may be sent again, as after a restart."""
    return [each for each, _ in groupby(steps)]
