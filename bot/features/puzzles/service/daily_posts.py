"""Noting that a daily post is being sent, so that no failure can send it twice."""

from collections.abc import Callable

from bot.features.puzzles.model.daily_post import DailyPost
from bot.service import Services
from bot.store import schedules


class DailyPostService:
    def __init__(self, services: Services) -> None:
        self._database = services.database

    async def note_try(self, guild_id: int, transition: Callable[[DailyPost], DailyPost]) -> None:
        """Unlike `ScheduleService.change`, this leaves the deadline alone, so that a retry still waits its minute."""
        async with self._database.write(guild_id) as connection:
            if post := await schedules.find(connection, DailyPost, guild_id):
                await schedules.save(connection, transition(post))
