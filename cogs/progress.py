"""`/war stats`, its right-click twin, and the buttons of a profile."""

import discord
from discord import app_commands

from bot.boards.pages import Profile
from bot.boards.refusal import BoardReason, BoardRefusal
from bot.core import Member
from bot.features.progress.service import ProgressService
from bot.features.progress.ui.buttons import ProfileButton, profile_button
from bot.features.progress.ui.feats import feats_frame
from bot.features.progress.ui.profile import accuracy_field, overview_frame
from bot.live.runtime import Runtime
from bot.ui.controls import Control
from bot.ui.frame import Field, Frame
from bot.ui.home import Offer
from bot.ui.profile import profile_frame
from bot.ui.refusals.calls import CallReason, CallRefusal
from cogs.common.call import Call, as_member
from cogs.common.cog import Cog, Handlers


class Profiles(Cog):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._progress = ProgressService(runtime.services)

    def handlers(self) -> Handlers:
        return {
            ProfileButton.OWN: self.show_own,
            ProfileButton.DETAILS: self.show_details,
            ProfileButton.FEATS: self.show_feats,
        }

    def context_menus(self) -> list[app_commands.ContextMenu]:
        return [app_commands.ContextMenu(name="War stats", callback=self.show_profile)]

    async def offers(self, call: Call) -> list[Offer]:
        return [Offer(profile_button(call.words))]

    async def profile_field(self, call: Call, profile: Profile) -> Field | None:
        form = await self._progress.form(profile.member.id) if profile.shows_own_progress else None
        return accuracy_field(form, call.words) if form else None

    @app_commands.command(description="Show a member's stats")
    @app_commands.describe(member="Whose stats. Yours, if you name nobody")
    async def stats(self, interaction: discord.Interaction, member: discord.User | None = None) -> None:
        await self.show_profile(interaction, member or interaction.user)

    async def show_profile(self, interaction: discord.Interaction, member: discord.Member | discord.User) -> None:
        call = Call.of(interaction)
        if member.bot:
            raise BoardRefusal(BoardReason.BOTS_HAVE_NO_STATS)
        caller = call.caller
        if not (own := member.id == caller.member.id):
            call.require_server()
        # A member's progress is not shown to a server where they have not played.
        private = own and not await self._services.boards.player(caller.place.server_id, member.id)
        # A profile takes many queries, so it is promised first.
        await (call.promise_whisper() if private else call.defer())
        profile = await self.profile(call, as_member(member))
        await call.show(await (self.overview if profile.shows_own_progress else self.details)(call, profile))

    async def show_own(self, call: Call, control: Control) -> None:
        call.expect_whisper()
        await call.whisper(await self.overview(call, await self.profile(call, call.caller.member)))

    async def show_details(self, call: Call, control: Control) -> None:
        profile = await self.profile(call, await self.pressed_member(call, control))
        await call.whisper(await self.details(call, profile))

    async def show_feats(self, call: Call, control: Control) -> None:
        member = await self.pressed_member(call, control)
        await call.whisper(feats_frame(member, await self._progress.feats_of(member.id), call.words))

    async def profile(self, call: Call, member: Member) -> Profile:
        return await self._services.boards.profile(call.caller.place.server_id, member, call.caller.member)

    async def pressed_member(self, call: Call, control: Control) -> Member:
        """The member may have been erased, or removed from the boards, since the message was posted."""
        call.expect_whisper()
        caller = call.caller
        if control.subject == caller.member.id:
            return caller.member
        if not (member := await self._services.boards.player(caller.place.server_id, control.subject)):
            raise CallRefusal(CallReason.OUT_OF_DATE)
        return member

    async def overview(self, call: Call, profile: Profile) -> Frame:
        streak = max([await cog.profile_streak(call, profile) for cog in self.all_cogs])
        progress = await self._progress.of(profile, streak)
        server = await self._services.servers.get(call.caller.place.server_id)
        pictures = server.pictures and call.caller.pictures
        return overview_frame(profile, call.caller.member, progress, call.words, pictures=pictures)

    async def details(self, call: Call, profile: Profile) -> Frame:
        added = [field for cog in self.all_cogs if (field := await cog.profile_field(call, profile))]
        return profile_frame(profile, call.caller.member, added, call.words)
