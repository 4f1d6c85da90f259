"""The welcome, and Set up."""

import asyncio

import discord

from bot.features.setup.live import welcome
from bot.features.setup.model import Entries, Schedules, changes, suggested
from bot.features.setup.ui.buttons import SetUpButton, unpacked
from bot.features.setup.ui.form import Kinds, form, read_form
from bot.features.setup.ui.frames import done_frame, refused_frame
from bot.live.schedules import missing_permissions
from bot.servers.refusal import ServerReason, ServerRefusal
from bot.servers.state import Server
from bot.ui.controls import Action, Control, set_up_button
from bot.ui.frame import Frame, Prompt
from bot.ui.home import Offer
from bot.ui.refusals.calls import CallReason, CallRefusal
from bot.ui.schedules import Listed
from bot.ui.zones import read_zone
from cogs.common.call import Call
from cogs.common.cog import Cog, Handlers
from cogs.common.places import bot_is_in_server, sees
from cogs.common.schedules import can_post, listed_schedules


class SetUp(Cog):
    def handlers(self) -> Handlers:
        return {
            Action.SET_UP: self.open_form,
            SetUpButton.EDIT: self.edit,
            SetUpButton.SUBMIT: self.submitted,
            SetUpButton.ZONE: self.zone_chosen,
        }

    async def offers(self, call: Call) -> list[Offer]:
        may_set_up = call.interaction.permissions.manage_guild and bot_is_in_server(call.interaction)
        return [Offer(set_up_button(call.words))] if may_set_up else []

    async def home_news(self, call: Call) -> Prompt | None:
        """Until the server has had any schedule."""
        _ = call.words
        if not await self.offers(call) or any((await self._services.schedules.all_of(call.caller.guild_id)).values()):
            return None
        said = _("A manager can press **Set up** to have me run puzzles and competitions here on a schedule.")
        return Prompt(f"⚙️ {said}", set_up_button(_))

    @property
    def _kinds(self) -> Kinds:
        return self._services.hooks.schedules

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await welcome(self._runtime, guild)

    async def open_form(self, call: Call, control: Control) -> None:
        await self._ask(call, None)

    async def edit(self, call: Call, control: Control) -> None:
        await self._ask(call, required(unpacked(control, self._kinds)))

    async def submitted(self, call: Call, control: Control) -> None:
        await self._answer(call, required(read_form(call.form_values, self._kinds)))

    async def zone_chosen(self, call: Call, control: Control) -> None:
        await self._answer(call, required(unpacked(control, self._kinds)))

    async def _ask(self, call: Call, entries: Entries | None) -> None:
        guild = call.managed_server()
        schedules = await self._services.schedules.all_of(guild.id)
        entries = entries or suggested_here(call, schedules, await self._services.servers.get(guild.id))
        if not isinstance(guild.get_channel(entries.channel_id), discord.TextChannel):
            # Discord refuses a form whose suggestion is none of its choices.
            entries = entries._replace(channel_id=0)
        await call.ask(form(entries, schedules, self._kinds, call.words))

    async def _answer(self, call: Call, entries: Entries) -> None:
        guild, answer = call.managed_server(), call.answer_in_private()
        try:
            frame = await self._set_up(call, guild, entries)
        except ServerRefusal as refusal:
            frame = refused_frame(refusal, entries, self._kinds, self._runtime.clock.now(), call.words)
        await answer(frame)

    async def _set_up(self, call: Call, guild: discord.Guild, entries: Entries) -> Frame:
        server, now = await self._services.servers.get(guild.id), self._runtime.clock.now()
        schedules = await self._services.schedules.all_of(guild.id)
        shown = suggested_here(call, schedules, server)
        wanted = {
            kind: changes(kind, old, entries, shown, can_post=bool(old and can_post(old, server, guild)))
            for kind, old in schedules.items()
        }
        moving = [kind for kind in entries.ticked if "channel_id" in wanted[kind]]
        if moving:
            require_channel(call, guild, entries.channel_id)
        if any(kind.NEEDS_GAMES_CHANNEL for kind in moving):
            server.require_games_channel(entries.channel_id)
        # Last, so that a zone's button has nothing left to refuse.
        zone = await asyncio.to_thread(read_zone, entries.zone, call.interaction.locale.value, now)

        await self._services.schedules.configure_all(
            call.caller, {kind: own | {"zone": zone} for kind, own in wanted.items()}
        )
        listed = await listed_schedules(self._services, server, guild)
        return done_frame(listed, zone, lacking_permissions(listed, guild), now, call.words)


def suggested_here(call: Call, schedules: Schedules, server: Server) -> Entries:
    return suggested(schedules, server, call.caller.parent_id or call.caller.channel_id)


def lacking_permissions(listed: list[Listed], guild: discord.Guild) -> dict[int, list[str]]:
    in_use = (guild.get_channel(each.schedule.channel_id) for each in listed if each.schedule and each.schedule.enabled)
    return {channel.id: names for channel in in_use if channel and (names := missing_permissions(channel))}


def require_channel(call: Call, guild: discord.Guild, channel_id: int) -> None:
    """One that is hidden from the bot passes, since the answer then names the permission to give."""
    channel = guild.get_channel(channel_id)
    if not channel or (channel.permissions_for(guild.me).view_channel and not sees(call.interaction, channel_id)):
        raise ServerRefusal(ServerReason.UNSEEN_CHANNEL)


def required(entries: Entries | None) -> Entries:
    if not entries:
        raise CallRefusal(CallReason.OUT_OF_DATE)
    return entries
