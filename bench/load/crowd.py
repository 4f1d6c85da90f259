"""Members who press buttons and type commands while the tables run."""

import asyncio
from contextlib import suppress
from math import inf
from time import monotonic

from bench.load.hall import Hall, Table
from tests.harness.loopback import Interaction, Unanswered

VISITS_A_SECOND = 15
COMMANDS = ("war leaderboard", "war stats", "war rules", "war watch")


class Crowd:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self.answer_seconds: list[float] = []
        """Infinite for an interaction that failed."""

    async def visit_for(self, seconds: float) -> None:
        """Visits come at random moments, however slowly earlier ones are answered."""
        rng, now = self._hall.rng, monotonic()
        due, end = now, now + seconds
        async with asyncio.TaskGroup() as group:
            while (due := due + rng.expovariate(VISITS_A_SECOND)) < end:
                await asyncio.sleep(due - monotonic())
                visit = rng.choice((self._flip, self._predict, self._command))
                group.create_task(visit(rng.choice(self._hall.tables)))

    async def _flip(self, table: Table) -> None:
        # Only the guest: if both players flipped, the step would come early and flatter the pace.
        if table.playing:
            await self._time(table.guest.press(table.message, "Flip"))

    async def _predict(self, table: Table) -> None:
        if "Predict" not in table.message.labels:
            return
        spectator = self._hall.newcomer(table)
        press = spectator.press(table.message, "Predict")
        await self._time(press)
        try:
            offer = await press.reply()
        except TimeoutError:
            self.answer_seconds.append(inf)
            return
        # There is no menu if picks have just closed.
        if offer.controls:
            await self._time(spectator.select(offer, self._hall.rng.choice(offer.controls[0]["options"])["value"]))

    async def _command(self, table: Table) -> None:
        await self._time(self._hall.newcomer(table).slash(table.channel, self._hall.rng.choice(COMMANDS)))

    async def _time(self, interaction: Interaction) -> None:
        with suppress(Unanswered, TimeoutError):
            await interaction
        self.answer_seconds.append(interaction.answer_seconds or inf)
