"""Judging each puzzle by the bot's uptime, and storing the verdict before that uptime is deleted."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.puzzles.model.days import number_at
from bot.features.puzzles.model.excuses import Excuses, UpPeriod, first_to_judge, judge
from bot.features.puzzles.store import excuses
from bot.service import Services
from bot.store import uptimes


class ExcuseService:
    def __init__(self, services: Services) -> None:
        self._uptime = services.uptime
        self._clock = services.clock

    async def read(self, connection: AsyncConnection) -> Excuses:
        """Includes the verdicts that are due and not yet stored, so that no streak waits for the clean-up."""
        stored, due = await self._stored_and_due(connection)
        excused = stored.excused | {number for number, is_excused in due.items() if is_excused}
        return Excuses(excused, stored.next_to_judge + len(due))

    async def store_verdicts(self, connection: AsyncConnection, now: float) -> None:
        if self._clock.confirmed:
            _stored, due = await self._stored_and_due(connection)
            await excuses.add(connection, due)

    async def _stored_and_due(self, connection: AsyncConnection) -> tuple[Excuses, dict[int, bool]]:
        now, stored = self._clock.now(), await excuses.find(connection)
        if stored and stored.next_to_judge >= number_at(now, None):
            return stored, {}
        periods = await self._periods(connection, now)
        stored = stored or Excuses(frozenset(), first_to_judge(periods, now))
        return stored, judge(stored.next_to_judge, periods, now)

    async def _periods(self, connection: AsyncConnection, now: float) -> list[UpPeriod]:
        """Every process's saved periods, with this one's present periods brought up to date."""
        ends = {(count, shard, since): until for count, shard, since, until in await uptimes.periods(connection)}
        ends |= {(self._uptime.shard_count, shard, since): now for shard, since in self._uptime.up().items()}
        return [UpPeriod(*key, until) for key, until in ends.items()]
