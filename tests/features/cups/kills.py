"""A cup in the real process, the kills that it must outlive, and the checks that it must pass whatever befell it."""

import asyncio
import json
import random
from collections import Counter

from tests.harness.venue import subject_of


class CupNight:
    """A channel in a server of its own, with a host and a crowd."""

    def __init__(self, venue, people):
        self.venue, self.until = venue, venue.until
        self.guild = venue.discord.add_guild()
        self.channel = self.guild.add_channel()
        self.host = self.guild.add_member("host")
        self.crowd = [self.guild.add_member(f"guest{number}") for number in range(people)]
        self.path = f"/channels/{self.channel.id}/messages"

    async def open(self):
        opening = self.host.slash(self.channel, "war cup", minutes=10)
        self.id, self.sign_up = opening.id, await opening.reply(60)
        await self.until(lambda: self.stored("message_id"))
        return self

    async def enter(self):
        """Everyone presses at once. Returns their presses."""
        presses = [member.press(self.sign_up, "Enter") for member in self.crowd]
        await self.until(lambda: all(press.replies for press in presses))
        return presses

    async def start(self):
        await self.open()
        await self.enter()
        self.host.press(self.sign_up, "Start")
        await self.until(lambda: self.match_messages)
        return self

    def stored(self, column):
        return self.venue.sql(f"SELECT {column} FROM cups WHERE id = ?", self.id)[0][0]

    @property
    def bouts(self):
        return json.loads(self.stored("bouts"))

    @property
    def match_messages(self):
        return [message for message in self.channel.messages if subject_of(message)]

    async def ends(self):
        """It ends with each match played once and its title counted once. Returns the champion's name."""
        await self.until(lambda: self.stored("status = 'finished' AND shown"))
        sql, guild_id = self.venue.sql, self.guild.id
        seated, through = [], []
        for bout in self.bouts:
            self.venue.check_result(bout["match_id"])
            ((outcome,),) = sql("SELECT outcome FROM matches WHERE id = ?", bout["match_id"])
            seats = [
                name for (name,) in sql("SELECT name FROM seats WHERE match_id = ? ORDER BY number", bout["match_id"])
            ]
            seated += [] if bout["play_off"] else [seats]
            through += [seats[winners[0]]] if len(winners := json.loads(outcome)["winners"]) == 1 else []
        (*heats, final), (*finalists, champion) = seated, through
        assert sql("SELECT count(*) FROM matches WHERE guild_id = ?", guild_id) == [(len(self.bouts),)]
        assert Counter(name for heat in heats for name in heat) == Counter(member.name for member in self.crowd)
        assert final == finalists
        on_the_board = "SELECT name, titles, finals FROM standings WHERE guild_id = ? AND period = 'all' AND finals"
        assert sorted(sql(on_the_board, guild_id)) == sorted((name, name == champion, 1) for name in finalists)
        return champion

    async def ends_in_full_view(self):
        """Also, every step was shown, and nobody was pinged twice for one match. Returns how many matches pinged."""
        champion = await self.ends()
        last = self.channel.last_message
        assert ("Champion" in last.title, last.content) == (True, f"🏆 **{champion}** wins the cup!")
        assert sum("Champion" in message.title for message in self.channel.messages) == 1
        assert [subject_of(message) for message in self.match_messages] == [bout["match_id"] for bout in self.bouts]
        pinging = 0
        for bout in self.bouts:
            await self.venue.check_whole(bout["match_id"], self.guild.add_member("reader"))
            players = {
                each for (each,) in self.venue.sql("SELECT member_id FROM seats WHERE match_id = ?", bout["match_id"])
            }
            posts = [frame for frame in self.venue.frames[bout["match_id"]] if frame is frame.message.versions[0]]
            pings = [frame.pings for frame in posts if frame.pings]
            assert pings in ([], [] if bout["play_off"] else [players])
            pinging += len(pings)
        return pinging


async def play_through_kills(night, *, kills, seed, on_kill=lambda number: None):
    """Kill the process at the seams of a cup, and at random. Returns how many kills came before its end."""
    venue, chance = night.venue, random.Random(seed)

    def over():
        return "Champion" in night.channel.last_message.title

    async def as_a_message_is_posted():
        """Discord has it, and the bot never learns so."""
        fault = venue.discord.faults.hang("POST", night.path, applied=True)
        seen = night.channel.last_message
        await venue.until(lambda: (fault.hits and night.channel.last_message is not seen) or over())

    async def as_a_result_is_saved():
        """The cup has advanced, and the recap is not on show."""
        settled = sum(bool(bout["winners"]) for bout in night.bouts)
        while not over() and sum(bool(bout["winners"]) for bout in night.bouts) == settled:
            await asyncio.sleep(0.005)

    async def at_random():
        await venue.discord.clock.sleep(chance.uniform(0, 5))

    moments = (as_a_result_is_saved, as_a_message_is_posted, at_random)
    for number in range(kills):
        await moments[number % len(moments)]()
        if over():
            venue.discord.faults.clear()
            return number
        await venue.bot.kill()
        assert "ERROR" not in venue.bot.output
        venue.discord.faults.clear()
        on_kill(number + 1)
        await venue.bot.start()
        await venue.bot.ready()
    return kills
