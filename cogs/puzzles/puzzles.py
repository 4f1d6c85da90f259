"""`/war daily`, and the buttons of puzzles."""

from functools import partial
from typing import ClassVar

import discord
from discord import app_commands

from bot.boards.pages import Profile
from bot.delivery.errors import is_transient
from bot.delivery.fallback import send_with_fallback
from bot.features.puzzles.model.days import Edition, Kind, practice_seed
from bot.features.puzzles.model.puzzle import SIZES, Line, Rival, read_ranks
from bot.features.puzzles.model.refusal import PuzzleReason, PuzzleRefusal
from bot.features.puzzles.service.puzzles import PuzzleService, Visit
from bot.features.puzzles.ui import daily, position, practice
from bot.features.puzzles.ui.buttons import PuzzleButton
from bot.features.puzzles.ui.daily import daily_offer
from bot.features.puzzles.ui.refusals import explain
from bot.live.runtime import Runtime
from bot.locales import words
from bot.servers.state import Server
from bot.ui.controls import Action, Control
from bot.ui.frame import Field, Frame, Prompt
from bot.ui.guides import Guide
from bot.ui.home import Offer
from bot.ui.refusals import Explainers
from bot.ui.refusals.calls import CallReason, CallRefusal
from cogs.common.call import Call, details
from cogs.common.cog import Cog, Handlers

COUNT, RANK = "([0-9]{1,2})", "[2-9a-f]"
EDITION, RIVAL = f"(?::({Edition.SECOND.value}))?", f"(?::({Rival.ANSWERING}))?"


class Puzzles(Cog):
    explainers: ClassVar[Explainers] = {PuzzleRefusal: explain}

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._puzzles = PuzzleService(runtime.services)

    def handlers(self) -> Handlers:
        return {
            Action.DAILY: lambda call, _control: self.open_todays(call),
            PuzzleButton.OPEN: self.show,
            PuzzleButton.CARD: self.choose,
            PuzzleButton.SOLUTION: self.show_solution,
            PuzzleButton.SHARE: self.share,
            PuzzleButton.PRACTICE: lambda call, _control: call.whisper(practice.menu_frame(call.words)),
            PuzzleButton.PRACTICE_NEW: self.begin_practice,
            PuzzleButton.PRACTICE_CARD: self.choose_in_practice,
            PuzzleButton.PRACTICE_SOLUTION: self.show_practice_solution,
        }

    async def waiting_move(self, call: Call) -> Prompt | None:
        today = await self._puzzles.today(call.caller)
        return daily.today_prompt(today, call.words) if today and not today.result.over else None

    async def home_news(self, call: Call) -> Prompt | None:
        today = await self._puzzles.today(call.caller)
        return daily.today_prompt(today, call.words) if today else None

    async def offers(self, call: Call) -> list[Offer]:
        return [daily_offer(call.words)]

    async def has_played(self, call: Call) -> bool:
        return await self._puzzles.has_played(call.caller.member)

    def guide(self, call: Call) -> Guide:
        return position.guide(call.words)

    async def profile_field(self, call: Call, profile: Profile) -> Field | None:
        _, record = call.words, await self._puzzles.record_on(profile, call.caller.place.server_id)
        return Field(_("Daily puzzle"), daily.record_lines(record, _)) if record else None

    async def removal_field(self, call: Call, profile: Profile) -> Field | None:
        return await self.profile_field(call, profile)

    async def profile_streak(self, call: Call, profile: Profile) -> int:
        record = await self._puzzles.record_on(profile, call.caller.place.server_id)
        return record.streak if record else 0

    @app_commands.command(description="Solve today's puzzle, which has no luck in it")
    async def daily(self, interaction: discord.Interaction) -> None:
        await self.open_todays(Call.of(interaction))

    async def open_todays(self, call: Call) -> None:
        call.expect_whisper()
        visit = await self._puzzles.open(call.caller)
        frame = daily.opened_frame(visit, call.words, pictures=may_draw(call, visit.server))
        await call.whisper(await self.leading_on_if_over(call, visit, frame))

    async def show(self, call: Call, control: Control) -> None:
        visit = await self._puzzles.open(call.caller, control.subject)
        frame = daily.opened_frame(visit, call.words, pictures=may_draw(call, visit.server))
        await call.show(await self.leading_on_if_over(call, visit, frame))

    async def choose(self, call: Call, control: Control) -> None:
        count, digit, named = details(control, f"{COUNT}:({RANK}){EDITION}")
        edition, step, (rank,) = Edition(int(named or Edition.FIRST)), int(count), read_ranks(digit)
        visit = await self._puzzles.choose(call.caller, control.subject, edition, step, rank)
        frame = daily.pressed_frame(visit, edition, step, rank, call.words, pictures=may_draw(call, visit.server))
        await call.show(await self.leading_on_if_over(call, visit, frame))

    async def leading_on_if_over(self, call: Call, visit: Visit, frame: Frame) -> Frame:
        """Any other card costs no query for this. A result has its own buttons for the other puzzles."""
        return await self.leading_on(call, frame, other_games_only=True) if visit.record else frame

    async def show_solution(self, call: Call, control: Control) -> None:
        (step,) = details(control, COUNT)
        visit = await self._puzzles.finished(call.caller, control.subject)
        await call.show(daily.solution_frame(visit, int(step), call.words, pictures=may_draw(call, visit.server)))

    async def share(self, call: Call, control: Control) -> None:
        # The bot posts it, so this would be a way into a channel that is only for announcements.
        if call.caller.guild_id and not getattr(call.interaction.permissions, call.right_to_post):
            raise PuzzleRefusal(PuzzleReason.MAY_NOT_POST)
        async with self._puzzles.share(call.caller, control.subject) as visit:
            frame = daily.share_frame(
                visit, call.caller.member, words(visit.server.table_language(call.caller.language))
            )
            # Others see an answer to a private message as a reply to a deleted one, so that is the last resort.
            if not await self.post_in_channel(call, frame, control.subject):
                if not await call.promise_message():
                    raise PuzzleRefusal(PuzzleReason.PRIVATE_REPLIES)
                await call.show(frame)
                return
        await call.show(await self.leading_on_if_over(call, visit, daily.over_frame(visit, call.words, shared=True)))

    async def post_in_channel(self, call: Call, frame: Frame, number: int) -> bool:
        """Returns False where the bot may not post."""
        caller, rights = call.caller, call.interaction.app_permissions
        if caller.place.tokens_only or not (rights.view_channel and getattr(rights, call.right_to_post)):
            return False
        route = self._runtime.routes.by_channel(caller.channel_id)
        post = partial(route.post, key=f"{caller.guild_id}:share:{caller.member.id}:{number}")
        try:
            await send_with_fallback(post, frame)
        except discord.HTTPException as error:
            # After a failure the post may have arrived. Only another press, with the same nonce, cannot double it.
            if is_transient(error):
                raise
            return False
        return True

    async def begin_practice(self, call: Call, control: Control) -> None:
        (rival,) = details(control, f"({Rival.ANSWERING})?")
        # Practice puzzles are made one at a time, so in a crowd this one may have to wait.
        await call.defer()
        # No two presses share an id, so it will do for a seed.
        seed = call.interaction.id
        await self.show_practice(call, seed, await self.practice_line(seed, control.subject, rival))

    async def choose_in_practice(self, call: Call, control: Control) -> None:
        rounds, digits, rival = details(control, f"{COUNT}:({RANK}*){RIVAL}")
        line = await self.practice_line(control.subject, int(rounds), rival, digits)
        await self.show_practice(call, control.subject, line)

    async def show_practice(self, call: Call, seed: int, line: Line) -> None:
        pictures = may_draw(call, await self._services.servers.get(call.caller.place.server_id))
        await call.show(practice.practice_frame(seed, line, call.words, pictures=pictures))

    async def show_practice_solution(self, call: Call, control: Control) -> None:
        rounds, step, digits, rival = details(control, f"{COUNT}:{COUNT}(?::({RANK}*))?{RIVAL}")
        tried = await self.practice_line(control.subject, int(rounds), rival, digits or "")
        pictures = may_draw(call, await self._services.servers.get(call.caller.place.server_id))
        await call.show(practice.solution_frame(control.subject, tried, int(step), call.words, pictures=pictures))

    async def practice_line(self, seed: int, rounds: int, rival: str | None, digits: str = "") -> Line:
        if rounds not in SIZES:
            raise CallRefusal(CallReason.OUT_OF_DATE)
        puzzle = await self._puzzles.practice(practice_seed(seed, Kind(Rival(rival or Rival.IN_ORDER), rounds)))
        try:
            return puzzle.follow(read_ranks(digits))
        except ValueError:
            raise CallRefusal(CallReason.OUT_OF_DATE) from None


def may_draw(call: Call, server: Server) -> bool:
    """A picture stands in an embed."""
    return server.pictures and call.caller.pictures and call.interaction.app_permissions.embed_links
