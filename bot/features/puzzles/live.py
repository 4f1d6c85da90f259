"""What a daily post does at its deadline."""

import logging
from datetime import date

import discord

from bot.delivery.errors import REQUEST_ERRORS, is_transient
from bot.features.puzzles.model.daily_post import DailyPost
from bot.features.puzzles.model.days import day_of, number_of
from bot.features.puzzles.service.months import winners_to_name
from bot.features.puzzles.service.puzzles import PuzzleService
from bot.features.puzzles.ui.daily_post import daily_post_paused, post_frame
from bot.live.posts import post_once
from bot.live.runtime import Runtime
from bot.live.schedules import ScheduledAction
from bot.ui.frame import Frame

log = logging.getLogger(__name__)


class DailyPosts(ScheduledAction[DailyPost]):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(DailyPost, runtime)
        self._puzzles = PuzzleService(runtime.services)

    async def _attempt(self, post: DailyPost, channel: discord.abc.GuildChannel) -> bool:
        day = post.day_at(post.next_at)
        if (number := number_of(day)) < 1:
            await self._skip(post, "the date is before the first puzzle")
            return True
        _, news = await self._words(post), await self._puzzles.server_day(post.guild_id, number)
        last_played = day_of(news.last_played) if news.last_played else None
        if pauses := post.posted(day, last_played).paused:
            frame = Frame(content=daily_post_paused(_))
        else:
            role_id = post.role_id if channel.guild.get_role(post.role_id or 0) else None
            coming = await self._services.schedules.next_times_beside(post)
            frame = post_frame(number, news, await winners_to_name(self._services, post, day), coming, role_id, _)
        try:
            await self._send(post, day, frame)
        except REQUEST_ERRORS as error:
            if is_transient(error):
                log.warning("server %d: its daily post will be tried again: %s", post.guild_id, error)
                return False
            # Asking again would only count towards a ban.
            await self._skip(post, f"Discord refused it: {error}")
            return True
        await self._services.schedules.change(DailyPost, post.guild_id, lambda latest: latest.posted(day, last_played))
        if pauses:
            log.info("server %d: its daily post is paused", post.guild_id)
        return True

    async def _send(self, post: DailyPost, day: date, frame: Frame) -> None:
        async def note_try(at: float | None) -> None:
            await self._services.schedules.note(
                DailyPost, post.guild_id, lambda latest: latest.untried() if at is None else latest.tried(day, at)
            )

        key, tried_at = f"{post.guild_id}:daily:{number_of(day)}", post.tried_at if post.in_doubt(day) else None
        await post_once(self._runtime, post.channel_id, frame, key, tried_at, note_try)
