"""What a daily post does at its deadline."""

import logging
from dataclasses import replace
from datetime import date
from functools import partial

import discord

from bot.delivery.errors import AUTOMOD_CODES, REQUEST_ERRORS, had_no_effect, is_transient
from bot.features.puzzles.model.daily_post import NONCE_SECONDS, DailyPost
from bot.features.puzzles.model.days import day_of, number_of
from bot.features.puzzles.service.months import winners_to_name
from bot.features.puzzles.service.puzzles import PuzzleService
from bot.features.puzzles.ui.daily_post import daily_post_paused, post_frame
from bot.live.runtime import Runtime
from bot.live.schedules import ScheduledAction
from bot.ui.frame import Frame
from bot.ui.names import blanked

log = logging.getLogger(__name__)


class DailyPosts(ScheduledAction[DailyPost]):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(DailyPost, runtime)
        self._traffic = runtime.traffic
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
            await self._send_once(post, day, frame)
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

    async def _send_once(self, post: DailyPost, day: date, frame: Frame) -> None:
        """The first try is saved before it is sent. Any other is made only while Discord would drop a repeat."""
        note_try, now = partial(self._services.schedules.note, DailyPost, post.guild_id), self._runtime.clock.now()
        if first := not post.in_doubt(day):
            await note_try(lambda latest: latest.tried(day, now))
        elif now - post.tried_at > NONCE_SECONDS:
            log.warning("server %d: its daily post may have gone out already, and is not sent again", post.guild_id)
            return
        ambiguous_failures = self._traffic.ambiguous_failures
        try:
            await self._send(post.channel_id, frame, key=f"{post.guild_id}:daily:{number_of(day)}")
        except REQUEST_ERRORS as error:
            if first and had_no_effect(error) and self._traffic.ambiguous_failures == ambiguous_failures:
                await note_try(DailyPost.untried)
            raise

    async def _send(self, channel_id: int, frame: Frame, *, key: str) -> None:
        route = self._runtime.routes.by_channel(channel_id)
        try:
            await route.post(frame, None, key=key)
        except discord.HTTPException as error:
            if error.code not in AUTOMOD_CODES:
                raise
            await route.post(replace(frame, content=blanked(frame.content)), None, key=key)
