"""Slow duels: `/war duel`, `/war duels` and their buttons."""

from functools import partial
from typing import ClassVar

import discord
from discord import app_commands

from bot.core import Act, Change, Member, Mentions, Saved
from bot.delivery.payload import with_mentions
from bot.features.duels.live.runner import DuelRunner
from bot.features.duels.model import duel
from bot.features.duels.model.refusal import AlreadyDuelling, DuelReason, DuelRefusal
from bot.features.duels.service import DuelService, DuelTransition, awaits
from bot.features.duels.ui import frames
from bot.features.duels.ui.buttons import DuelButton, new_duel_button
from bot.features.duels.ui.listing import awaiting_prompt, erasure_warning, list_frame
from bot.features.duels.ui.refusals import explain
from bot.live.runtime import Runtime
from bot.match import slow
from bot.match.state import Cancelled, Finished, Match, Playing
from bot.match.view import play_view
from bot.match.waits import SlowWait
from bot.ui.controls import Action, Control
from bot.ui.frame import Frame, Prompt
from bot.ui.home import Group, Offer
from bot.ui.invitations import unpinged_notice, with_unpinged
from bot.ui.refusals import Explainers
from bot.ui.refusals.calls import CallReason, CallRefusal
from bot.ui.slow import too_late_frame, unseen_steps
from cogs.common.call import COUNT, Call, as_member, details
from cogs.common.cog import Cog, Handlers
from cogs.common.places import has_company, only_where, sees

TRANSITIONS: dict[DuelButton, DuelTransition] = {
    DuelButton.ACCEPT: duel.accept,
    DuelButton.DECLINE: duel.decline,
    DuelButton.WITHDRAW: duel.withdraw,
    DuelButton.VISIT: duel.visit,
    DuelButton.RESIGN: duel.resign,
}


class Duels(Cog):
    explainers: ClassVar[Explainers] = {DuelRefusal: explain}

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._duels = DuelService(runtime.services)

    def handlers(self) -> Handlers:
        return {
            **{action: partial(self.press, done) for action, done in TRANSITIONS.items()},
            DuelButton.CHOOSE: self.choose,
            DuelButton.ASK_RESIGN: self.ask_to_resign,
            Action.SLOW_REMATCH: self.rematch,
            DuelButton.NEW: self.offer_new,
            DuelButton.NEXT: self.open_next,
            DuelButton.POST: self.post_own,
            DuelButton.CHALLENGE: self.challenge_chosen,
            DuelButton.LIST: self.show_list,
            DuelButton.OPEN: self.open_listed,
            DuelButton.PINGS: self.switch_pings,
        }

    async def waiting_move(self, call: Call) -> Prompt | None:
        awaiting = await self._duels.awaiting(call.caller)
        return awaiting_prompt(awaiting, call.words) if awaiting else None

    async def offers(self, call: Call) -> list[Offer]:
        return [Offer(new_duel_button(call.words), group=Group.TOGETHER)] if await self.may_duel(call) else []

    async def may_duel(self, call: Call) -> bool:
        return has_company(call.interaction) and await self.may_open_here(call)

    async def erasure_warning(self, call: Call) -> str | None:
        in_play = await self._duels.in_play(call.caller.member.id)
        return erasure_warning(in_play, call.words) if in_play else None

    @app_commands.command(
        name="duel", description="Play Tactics against someone, over days", extras=only_where(has_company)
    )
    @app_commands.describe(opponent="Whom to challenge. Leave it out for anyone", days="How long each round waits")
    async def duel_command(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        days: app_commands.Range[int, 1, duel.MAX_DAYS] = duel.DEFAULT_DAYS,
    ) -> None:
        call = Call.of(interaction)
        if opponent and opponent.bot:
            raise DuelRefusal(DuelReason.NEEDS_A_PERSON)
        await self.offer_or_challenge(call, as_member(opponent) if opponent else None, days)

    @app_commands.command(description="List your slow duels, and open one")
    async def duels(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        await call.whisper(await self.list_page(call))

    async def offer_new(self, call: Call, control: Control) -> None:
        call.expect_whisper()
        if waiting := await self._duels.waiting_challenge(call.caller, partial(sees, call.interaction)):
            await call.whisper(frames.offer_frame(waiting, duel.DEFAULT_DAYS, call.words))
        else:
            await call.whisper(frames.new_duel_frame(duel.DEFAULT_DAYS, call.words))

    async def open_next(self, call: Call, control: Control) -> None:
        """The button names no duel, so it is right on a message of any age."""
        call.expect_whisper()
        if awaiting := await self._duels.awaiting(call.caller):
            await self.answer(
                call, await self._duels.act(awaiting[0].id, call.caller, duel.visit), on_its_message=False
            )
        else:
            await call.whisper(await self.list_page(call))

    async def post_own(self, call: Call, control: Control) -> None:
        await self.challenge(call, None, days_in(control))

    async def challenge_chosen(self, call: Call, control: Control) -> None:
        if not (opponent := call.chosen_member()):
            raise DuelRefusal(DuelReason.NEEDS_A_PERSON)
        await self.challenge(call, opponent, days_in(control))

    async def rematch(self, call: Call, control: Control) -> None:
        """If the opponent has already pressed the button, this press accepts their challenge."""
        previous = await self._services.matches.get(control.subject, call.caller)
        days = previous.wait.days if isinstance(previous.wait, SlowWait) else duel.DEFAULT_DAYS
        try:
            await self.offer_or_challenge(call, duel.opponent_after(previous, call.caller.member), days, previous)
        except DuelRefusal as refusal:
            if not isinstance(refusal.reason, AlreadyDuelling):
                raise
            match = await self._duels.act(refusal.reason.match_id, call.caller, duel.accept_if_challenged)
            await self.answer(call, match, on_its_message=False)

    async def offer_or_challenge(
        self, call: Call, opponent: Member | None, days: int, previous: Match | None = None
    ) -> None:
        visible = partial(sees, call.interaction)
        if not opponent and (waiting := await self._duels.waiting_challenge(call.caller, visible)):
            await call.whisper(frames.offer_frame(waiting, days, call.words))
        elif not opponent and isinstance(previous, Finished):
            await call.whisper(frames.confirm_challenge_frame(days, call.words))
        else:
            await self.challenge(call, opponent, days, previous)

    async def challenge(self, call: Call, opponent: Member | None, days: int, previous: Match | None = None) -> None:
        _ = call.words
        if not has_company(call.interaction):
            raise DuelRefusal(DuelReason.NOBODY_HERE)
        call.require_room_for_table()
        with call.disruptions.attempt(call.caller):
            match = await self._duels.challenge(call.interaction.id, call.caller, opponent, days, previous)
        runner = DuelRunner(self._runtime, Saved(match))
        runner.tell_once_posted(unpinged_notice(match))
        sent = with_unpinged(_("Your challenge is sent."), match, _)
        if not call.may_answer_publicly:
            self._runtime.start(runner)
            await call.show(sent)
        elif not self._runtime.start(runner, await call.unanswered()):
            await call.whisper(sent)
            await self.lend_token(call, match)

    async def choose(self, call: Call, control: Control) -> None:
        number, rank = map(int, details(control, f"{COUNT}:{COUNT}"))
        counted = False

        def choose_if_in_time(match: Match, act: Act) -> Change[Match] | None:
            nonlocal counted
            counted = slow.takes_card(match, act, number, rank)
            return duel.choose(match, act, number, rank)

        match = await self._duels.act(control.subject, call.caller, choose_if_in_time)
        await self.answer(call, match, too_late=not counted)

    async def ask_to_resign(self, call: Call, control: Control) -> None:
        match = await self._duels.act(control.subject, call.caller, duel.think_of_resigning)
        if isinstance(match, Playing) and (seat := match.seat_of(call.caller.member)) is not None:
            await call.show(frames.confirm_resign_frame(play_view(match), seat, call.words))
        else:
            await self.answer(call, match)

    async def press(self, transition: DuelTransition, call: Call, control: Control) -> None:
        await self.answer(call, await self._duels.act(control.subject, call.caller, transition))

    async def answer(self, call: Call, match: Match, *, on_its_message: bool = True, too_late: bool = False) -> None:
        """Show the member the position, in the private message that they pressed or else in a new one."""
        member, pressed = call.caller.member, call.interaction.message if on_its_message else None
        view, seat = await self._services.match_repository.view(match), match.seat_of(member)
        chosen = match.attention.chosen.get(seat) if isinstance(match, Playing) and seat is not None else None
        steps, muted = unseen_steps(match, seat), await self._services.privacy.is_muted(member)
        position = frames.position_frame(call.caller.shown_here(view), steps, seat, chosen, call.words, muted=muted)
        if too_late:
            position = too_late_frame(position, call.words)
        if seat is not None and isinstance(match, Playing | Finished) and not awaits(match, member):
            position = await self.leading_on(call, position)
        if not pressed:
            await call.whisper(position)
        elif pressed.flags.ephemeral:
            await call.show(position)
        elif isinstance(match, Cancelled):
            await call.show(frames.duel_frame(view))
        else:
            # With no channel route, only a press on the public message can bring it up to date.
            public = frames.duel_frame(call.caller.shown_here(view)) if match.place.tokens_only else None
            if public and public.content != pressed.content:
                await call.show(with_mentions(Mentions(match.header.pinged_by(pressed.id)), public))
            await call.whisper(position)
        await self.lend_token(call, match)

    async def lend_token(self, call: Call, match: Match) -> None:
        if match.place.tokens_only and match.place.channel_id == call.caller.channel_id:
            self._runtime.ensure(DuelRunner, await self._services.match_repository.get(match.id)).lend(call.interaction)

    async def show_list(self, call: Call, control: Control) -> None:
        await call.show(await self.list_page(call))

    async def list_page(self, call: Call) -> Frame:
        listing = await self._duels.listing(call.caller)
        return list_frame(listing, call.caller.member, call.words, may_duel=await self.may_duel(call))

    async def open_listed(self, call: Call, control: Control) -> None:
        await self.press(duel.visit, call, control._replace(subject=call.chosen_id()))

    async def switch_pings(self, call: Call, control: Control) -> None:
        await self._services.privacy.set_muted(call.caller, muted=not control.subject)
        await self.show_list(call, control)


def days_in(control: Control) -> int:
    if not 1 <= control.subject <= duel.MAX_DAYS:
        raise CallRefusal(CallReason.OUT_OF_DATE)
    return control.subject
