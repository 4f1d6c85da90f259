"""What a league does at its deadline: it moves on, and then posts what it owes its channel."""

import logging
from collections.abc import Callable
from dataclasses import replace

import discord

from bot.delivery.errors import REQUEST_ERRORS, is_transient
from bot.features.league.model.schedule import LeagueSchedule, Notice
from bot.features.league.service.days import LeagueDays
from bot.features.league.service.leagues import LeagueService
from bot.features.league.ui import posts
from bot.live.posts import post_once
from bot.live.runtime import Runtime
from bot.live.schedules import RETRY_SECONDS, is_usable
from bot.locales import words
from bot.servers.schedule import WAIT_SECONDS
from bot.service.scheduler import Due
from bot.ui.frame import Frame

log = logging.getLogger(__name__)

Transition = Callable[[LeagueSchedule], LeagueSchedule]


class LeaguePosts:
    """Unlike a `ScheduledAction`, the league is never skipped: a lost channel stops only its posts."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._services = runtime.services
        self._days = LeagueDays(runtime.services)
        self._leagues = LeagueService(runtime.services)

    async def on_deadline(self, due: Due) -> float | None:
        client = self._runtime.client
        schedule = await self._days.advance(due.subject, may_start=client.get_guild(due.subject) is not None)
        if not schedule or not schedule.notice:
            return schedule.due_at if schedule else None
        channel = client.get_channel(schedule.channel_id)
        if not (is_usable(channel) and await self._post(schedule, channel)):
            now = self._runtime.clock.now()
            if min(due.up_seconds, now - schedule.notice_at) < WAIT_SECONDS:
                return now + RETRY_SECONDS
            if schedule.notice is Notice.SIGN_UP and channel and not is_usable(channel):
                # Nobody can enter without that post, so it waits for the permission. Looking takes no request.
                return min(now + WAIT_SECONDS, schedule.next_at)
            log.warning("server %d: its league plays on, but cannot post in %d", due.subject, schedule.channel_id)
        await self._services.schedules.change(
            LeagueSchedule, due.subject, if_still_owed(schedule, LeagueSchedule.posted)
        )
        return None

    async def _post(self, schedule: LeagueSchedule, channel: discord.abc.GuildChannel) -> bool:
        """Returns False to ask for a retry."""

        async def note_try(at: float | None) -> None:
            tried = if_still_owed(schedule, lambda each: replace(each, tried_at=at))
            await self._services.schedules.note(LeagueSchedule, schedule.guild_id, tried)

        if not (frame := await self._frame(schedule, channel)):
            return True
        key = f"{schedule.guild_id}:league:{schedule.notice}:{schedule.notice_at}:{schedule.channel_id}"
        try:
            await post_once(self._runtime, schedule.channel_id, frame, key, schedule.tried_at, note_try)
        except REQUEST_ERRORS as error:
            log.warning("server %d: its league could not post: %s", schedule.guild_id, error)
            # After a refusal, asking again would only count towards a ban.
            return not is_transient(error)
        return True

    async def _frame(self, schedule: LeagueSchedule, channel: discord.abc.GuildChannel) -> Frame | None:
        """None for the day of a league that has just been cancelled."""
        server, guild = await self._services.servers.get(schedule.guild_id), channel.guild
        _ = words(server.table_language(schedule.language))
        role_id = schedule.role_id if schedule.takes_entries and guild.get_role(schedule.role_id or 0) else None
        if schedule.notice is Notice.PAUSE:
            return Frame(content=posts.paused_text(_))
        if schedule.notice is Notice.SIGN_UP:
            return posts.pinging_role(posts.sign_up_frame(schedule, _), role_id)
        league = await self._leagues.league(schedule.guild_id)
        if league and league.playing:
            to_ping = await self._leagues.to_ping(league) if schedule.notice is Notice.DAY else []
            frame = posts.pinging_players(posts.day_frame(league, schedule, _), to_ping, _)
        elif schedule.playing:
            return None
        else:
            awards = await self._leagues.awards(league) if league else []
            frame = posts.pinging_role(posts.end_frame(league, schedule, awards, _), role_id)
        pictures = server.pictures and channel.permissions_for(guild.me).attach_files
        return posts.with_top_of_table(frame, league, _, pictures=pictures)


def if_still_owed(seen: LeagueSchedule, transition: Transition) -> Transition:
    """While a notice is being sent, a manager's change may put another in its place."""
    return lambda latest: transition(latest) if latest.notice is seen.notice else latest
