"""Slow duels through a takeover. Half are played during it, and half wait for a ping that falls due after it."""

import asyncio
import json
import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from bench.load.hall import PATIENCE_SECONDS
from bench.load.report import Figure
from bench.load.takeover.stage import SHARD_COUNT, Stage
from bot.features.duels.model.duel import PRESENT_SECONDS
from bot.features.duels.ui.buttons import DuelButton
from bot.ui.controls import parse
from tests.harness.databases import administer
from tests.harness.loopback import Channel, Member, Message, Unanswered

VISIT_SECONDS = 1
EARLY_SECONDS = 5
"""Play starts this long before the cue, so that the kill finds every duel under way."""
DUELS = """
    SELECT channel_id, choices, (SELECT count(*) FROM results WHERE match_id = matches.id) AS results FROM matches
"""


@dataclass
class Duel:
    channel: Channel
    players: list[Member]
    confirmed: dict[tuple[int, int], int] = field(default_factory=dict)
    """By round and seat, the first rank whose press the screen confirmed."""


class Duels:
    def __init__(self, stage: Stage, count: int) -> None:
        self._stage = stage
        self._rng = random.Random(1)
        guilds = [stage.discord.add_guild(shard=number % SHARD_COUNT) for number in range(count // 2)]
        self._played, self._waiting = (
            [Duel(guild.add_channel(), [guild.add_member("ann"), guild.add_member("bob")]) for guild in guilds]
            for _ in range(2)
        )
        self._pings: Counter[int] = Counter()
        self._seen: set[int] = set()

    def note(self, message: Message) -> None:
        # Only a new message notifies anyone.
        if "Your move" in message.labels and message.id not in self._seen:
            self._seen.add(message.id)
            self._pings.update(message.pings)

    async def begin(self) -> None:
        await asyncio.gather(*map(self._accept, self._played))

    async def through_the_kill(self, cue: float) -> list[Figure]:
        # Both players have just pressed, so their pings are held back until after the kill.
        await asyncio.gather(*map(self._accept, self._waiting))
        await asyncio.sleep(cue - EARLY_SECONDS - time.time())
        async with asyncio.timeout(2 * PATIENCE_SECONDS):
            await asyncio.gather(*map(self._play, self._played))
        return []

    async def finish(self) -> list[Figure]:
        awaited = [player.id for duel in self._waiting for player in duel.players]
        with suppress(TimeoutError):
            await self._stage.discord.until(lambda: all(self._pings[each] for each in awaited), PRESENT_SECONDS)
        duels = self._played + self._waiting
        # A ping's message replaces the old one a moment later.
        with suppress(TimeoutError):
            await self._stage.discord.until(lambda: all(len(duel.channel.messages) == 1 for duel in duels))
        stored = {row["channel_id"]: row for row in await administer(self._stage.database_url, DUELS)}
        made = lost = miscounted = 0
        for duel in self._played:
            choices = json.loads(stored[duel.channel.id]["choices"])
            made += len(duel.confirmed)
            lost += sum(choices[number - 1][seat] != rank for (number, seat), rank in duel.confirmed.items())
            miscounted += stored[duel.channel.id]["results"] != len(duel.players)
        pinged = sum(self._pings[each] != 1 for each in awaited)
        return [
            Figure(f"choices lost, of {made:,} in {len(self._played):,} duels", lost, most=0),
            Figure("duels that did not count exactly once", miscounted, most=0),
            Figure(f"waiting players, of {len(awaited):,}, not pinged exactly once", pinged, most=0),
            Figure("duels with a second message", sum(len(duel.channel.messages) > 1 for duel in duels), most=0),
        ]

    async def _accept(self, duel: Duel) -> None:
        sender, opponent = duel.players
        sender.slash(duel.channel, "war duel", opponent=opponent)
        challenge = await duel.channel.until(lambda: duel.channel.last_message, PATIENCE_SECONDS)
        self._seen.add(challenge.id)
        opponent.press(challenge, "Accept")
        await duel.channel.until(lambda: "Your move" in duel.channel.last_message.labels, PATIENCE_SECONDS)

    async def _play(self, duel: Duel) -> None:
        """Whoever gets no answer comes back a moment later."""
        while "Your move" in duel.channel.last_message.labels:
            await asyncio.gather(*(self._visit(duel, seat) for seat in range(len(duel.players))))
            await asyncio.sleep(VISIT_SECONDS)

    async def _visit(self, duel: Duel, seat: int) -> None:
        player = duel.players[seat]
        with suppress(Unanswered, TimeoutError):
            position = await (await player.press(duel.channel.last_message, "Your move")).reply()
            cards = [each for each in position.controls if f":{DuelButton.CHOOSE}:" in each["custom_id"]]
            if cards and not any(card.get("disabled") for card in cards):
                before, card = position.latest, self._rng.choice(cards)["custom_id"]
                await player.press(position, card)
                await duel.channel.until(lambda: position.latest is not before, VISIT_SECONDS)
                number, rank = map(int, parse(card).detail)
                duel.confirmed.setdefault((number, seat), rank)
