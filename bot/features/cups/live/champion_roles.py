"""Passing a server's role from one champion to the next. Nothing here can hold up a cup."""

import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.delivery.errors import REQUEST_ERRORS, is_transient
from bot.features.cups.model.champion_role import ChampionRole, RoleProblem
from bot.features.cups.service.nights import ROLE_DEADLINE
from bot.features.cups.store import champion_roles
from bot.features.cups.store.champion_roles import CupTitle
from bot.features.cups.ui.champion_role import not_given_frame, unchecked_frame, withheld_frame
from bot.live.runtime import Runtime
from bot.locales import words
from bot.service.scheduler import Due
from bot.store import servers

log = logging.getLogger(__name__)

MODERATING = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
    view_guild_insights=True,
    mention_everyone=True,
)
RETRY_SECONDS = 60
REASON = "The champion of the War cup"


def problem_with(role: discord.Role | None, manager: discord.Member | None) -> RoleProblem | None:
    """Winning a card game must never give what the manager could not, nor any power over others."""
    if not role:
        return RoleProblem.GONE
    guild = role.guild
    if role.managed or role.is_default():
        return RoleProblem.AUTOMATIC
    grants = [role.permissions, *(channel.overwrites_for(role).pair()[0] for channel in guild.channels)]
    # A new role starts with everyone's permissions, and those usually include that mention.
    grants[0].mention_everyone &= not guild.default_role.permissions.mention_everyone
    if any((granted & MODERATING).value for granted in grants):
        return RoleProblem.MODERATES
    if not manager or not can_give(manager, role):
        return RoleProblem.BEYOND_MANAGER
    return None if can_give(guild.me, role) else RoleProblem.BEYOND_BOT


def hidden_channels(guild: discord.Guild) -> list[int]:
    """Discord withholds the overwrites of these channels, so `problem_with` cannot tell what a role may do there."""
    return [channel.id for channel in guild.channels if not channel.permissions_for(guild.me).view_channel]


def can_give(member: discord.Member, role: discord.Role) -> bool:
    return member.id == role.guild.owner_id or (member.guild_permissions.manage_roles and member.top_role > role)


class ChampionRoles:
    def __init__(self, runtime: Runtime) -> None:
        self._client = runtime.client
        self._runtime = runtime
        self._database = runtime.services.database
        self._budget = runtime.routes.budget

    async def get(self, guild_id: int) -> ChampionRole | None:
        async with self._database.read() as connection:
            return await champion_roles.find(connection, guild_id)

    async def choose(
        self, guild_id: int, role_id: int | None, manager_id: int, checked: Collection[int]
    ) -> ChampionRole | None:
        """Set or clear the role, with effect from the next cup. A champion who waits for a confirmation gets it now."""
        async with self._database.write(guild_id) as connection:
            await servers.ensure(connection, guild_id)
            now = self._runtime.clock.now()
            await self._runtime.services.scheduler.set(connection, ROLE_DEADLINE, guild_id, guild_id, now)
            return await champion_roles.choose(connection, guild_id, role_id, manager_id, now, checked)

    async def problem(self, guild: discord.Guild, chosen: ChampionRole) -> RoleProblem | None:
        manager = None
        if chosen.opener_id:
            await self._budget.spend()
            with suppress(discord.NotFound):
                manager = await guild.fetch_member(chosen.opener_id)
        return problem_with(guild.get_role(chosen.role_id), manager)

    async def take_back(self, chosen: ChampionRole) -> bool:
        """Remove the role from its holder. False if Discord forbids that. A missing member or role is a success."""
        if chosen.member_id:
            await self._budget.spend()
            try:
                await self._client.http.remove_role(chosen.guild_id, chosen.member_id, chosen.role_id, reason=REASON)
            except (discord.NotFound, discord.Forbidden) as error:
                return isinstance(error, discord.NotFound)
        return True

    async def take_from(self, member_id: int, guild_id: int | None = None) -> None:
        """Remove the role from a member who is being erased. A failed request must not stop the erasure."""
        async with self._database.read() as connection:
            held = await champion_roles.held_by(connection, member_id)
        for chosen in held:
            if guild_id in (None, chosen.guild_id):
                with suppress(*REQUEST_ERRORS):
                    await self._vacate(chosen)

    async def _vacate(self, chosen: ChampionRole) -> bool:
        """If the role cannot be removed, its holder stays stored, so that the next cup retries."""
        if taken := await self.take_back(chosen):
            await self._update(chosen, member_id=None)
        return taken

    async def pass_on_if_owed(self, due: Due) -> float | None:
        async with self._database.read() as connection:
            chosen = await champion_roles.find(connection, due.subject)
            title = chosen and await champion_roles.new_title(connection, chosen)
        if not (chosen and title):
            return None
        try:
            if (guild := self._client.get_guild(due.subject)) and not guild.unavailable:
                await self._pass_on(guild, chosen, title)
                return None
        except REQUEST_ERRORS as error:
            log.warning("server %d: the champion's role will be tried again: %s", due.subject, error)
        return self._runtime.clock.now() + RETRY_SECONDS

    async def _pass_on(self, guild: discord.Guild, chosen: ChampionRole, title: CupTitle) -> None:
        problem = await self.problem(guild, chosen)
        unchecked = chosen.unchecked(hidden_channels(guild))
        # Nearly every server hides a channel, so withholding would break every role that an older release chose.
        withheld = bool(unchecked) and chosen.checked is not None
        # The last champion loses the role even if the new one cannot have it.
        if (problem or withheld or chosen.member_id != title.member_id) and not await self._vacate(chosen):
            problem = problem or RoleProblem.BEYOND_BOT
        _, key = words(title.language), f"{guild.id}:{title.ended_at}:role"
        tell = partial(self._runtime.routes.post_in_background, title.channel_id)
        if withheld and not problem:
            log.info("server %d: the champion's role waits for a manager", guild.id)
            # The title stays unsettled, so that a confirmation gives the role to its champion.
            tell(withheld_frame(chosen, _), key=f"{key}:withheld")
            return
        if problem := problem or await self._give(chosen, title):
            log.warning("server %d: the champion's role was not given (%s)", guild.id, problem.name.lower())
            tell(not_given_frame(chosen, problem, _), key=key)
        elif unchecked:
            tell(unchecked_frame(chosen, _), key=key)
        await self._update(chosen, settled_at=title.ended_at)

    async def _give(self, chosen: ChampionRole, title: CupTitle) -> RoleProblem | None:
        # The holder is stored first, so that a crash cannot leave the role with someone unknown.
        if not title.member_id or not await self._claim(chosen, title):
            return None
        await self._budget.spend()
        try:
            await self._client.http.add_role(chosen.guild_id, title.member_id, chosen.role_id, reason=REASON)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            # Otherwise the champion has left the server, which is not worth a message.
            return None if isinstance(error, discord.NotFound) else RoleProblem.BEYOND_BOT
        # An erasure, or a change of role, may have been saved while the request was in flight.
        if not await self._claim(chosen, title):
            await self.take_back(replace(chosen, member_id=title.member_id))
        return None

    async def _claim(self, chosen: ChampionRole, title: CupTitle) -> bool:
        async with self._database.write(chosen.guild_id) as connection:
            return await champion_roles.claim(connection, chosen.role_id, title)

    async def _update(self, chosen: ChampionRole, **columns: float | None) -> None:
        async with self._database.write(chosen.guild_id) as connection:
            await champion_roles.update_columns(connection, chosen.guild_id, **columns)
