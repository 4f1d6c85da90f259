"""Telling other features of a solved puzzle, and asking what it earned."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.puzzles.model.calendar import Calendar
from bot.features.puzzles.model.days import day_of
from bot.features.puzzles.model.state import Progress
from bot.features.puzzles.model.streaks import streak_of
from bot.features.puzzles.service.excuses import ExcuseService
from bot.features.puzzles.store import puzzles
from bot.match.awards import Award, SolvedPuzzle
from bot.service import Services


class Solves:
    def __init__(self, services: Services) -> None:
        self._hooks = services.hooks
        self._excuses = ExcuseService(services)

    async def call_hooks(
        self, connection: AsyncConnection, member_id: int, progress: Progress, calendar: Calendar
    ) -> None:
        """Call this in the transaction that has saved the solve."""
        results = puzzles.read_results(await puzzles.plays(connection, member_id))
        first_tries = {number for number, result in results.items() if result.solved and result.tries == 1}
        missed = {number for number, result in results.items() if result.tries} - first_tries
        running = streak_of(first_tries, missed, calendar, await self._excuses.read(connection)).longest
        solved = SolvedPuzzle(progress.number, day_of(progress.number).weekday(), progress.result.tries, running)
        for hook in self._hooks.on_puzzle_solved:
            await hook(connection, member_id, solved)

    async def awards(self, connection: AsyncConnection, member_id: int, number: int) -> tuple[Award, ...]:
        return tuple([each for hook in self._hooks.puzzle_awards for each in await hook(connection, member_id, number)])
