"""Play a bot: the buttons of a private match."""

from dataclasses import replace
from functools import partial
from typing import cast

from bot.features.solo import model, ui
from bot.features.solo.service import Opened, SoloService
from bot.features.solo.ui import SoloButton
from bot.live.runtime import Runtime
from bot.match.ladder import RUNGS
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.setup import Level
from bot.match.state import Match, Playing
from bot.match.view import PlayView, RecapView, play_view
from bot.ui.controls import Action, Control
from bot.ui.frame import Frame
from bot.ui.home import Offer
from bot.ui.slow import too_late_frame, unseen_steps
from cogs.common.call import COUNT, Call, details
from cogs.common.cog import Cog, Handlers, Screen
from cogs.common.crowds import crowd_queue


class Solo(Cog):
    """A new match takes the id of the press that deals it."""

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._solo = SoloService(runtime.services)
        self._queue = crowd_queue()

    def handlers(self) -> Handlers:
        screens: dict[str, Screen] = {
            SoloButton.START: self.start,
            SoloButton.SHOW: self.show,
            SoloButton.CHOOSE: self.choose,
            SoloButton.ASK_RESIGN: self.ask_to_resign,
            SoloButton.RESIGN: self.resign,
            SoloButton.LEVELS: self.offer_levels,
            SoloButton.SET_LEVEL: self.set_level,
            SoloButton.RESTART: self.restart,
        }
        return {Action.PLAY_BOT: self.open} | {action: partial(self.press, each) for action, each in screens.items()}

    async def offers(self, call: Call) -> list[Offer]:
        return [ui.offer(call.words)]

    async def open(self, call: Call, control: Control) -> None:
        call.expect_whisper()
        async with self._queue:
            frame = await self.opened_frame(call, await self._solo.open(call.interaction.id, call.caller))
        await call.whisper(embed_if_allowed(call, frame))

    async def press(self, screen: Screen, call: Call, control: Control) -> None:
        answer = call.answer_in_private()
        try:
            async with self._queue:
                frame = embed_if_allowed(call, await screen(call, control))
        except MatchRefusal as refusal:
            if refusal.reason is not MatchReason.UNKNOWN_MATCH:
                raise
            frame = ui.gone_frame(call.words)
        await answer(frame)

    async def start(self, call: Call, control: Control) -> Frame:
        return await self.opened_frame(call, await self._solo.open(call.interaction.id, call.caller, level_in(control)))

    async def show(self, call: Call, control: Control) -> Frame:
        return await self.position(call, await self._solo.get(control.subject, call.caller))

    async def choose(self, call: Call, control: Control) -> Frame:
        number, rank = map(int, details(control, f"{COUNT}:{COUNT}"))
        match, counted = await self._solo.play_card(control.subject, call.caller, number, rank)
        position = await self.position(call, match)
        return position if counted else too_late_frame(position, call.words)

    async def ask_to_resign(self, call: Call, control: Control) -> Frame:
        if isinstance(match := await self._solo.get(control.subject, call.caller), Playing):
            return ui.confirm_resign_frame(play_view(match), call.words)
        return await self.position(call, match)

    async def resign(self, call: Call, control: Control) -> Frame:
        return await self.position(call, await self._solo.act(control.subject, call.caller, model.resign))

    async def offer_levels(self, call: Call, control: Control) -> Frame:
        return ui.levels_frame(await self.view(call, await self._solo.get(control.subject, call.caller)), call.words)

    async def set_level(self, call: Call, control: Control) -> Frame:
        change = partial(model.change_level, level=level_in(control))
        match = await self._solo.act(control.subject, call.caller, change)
        if isinstance(match, Playing) and not match.story.steps:
            return await self.position(call, match)
        # The match has moved on in another message, and the member has not agreed to a loss.
        return too_late_frame(ui.levels_frame(await self.view(call, match), call.words), call.words)

    async def restart(self, call: Call, control: Control) -> Frame:
        level = level_in(control)
        await self._solo.act(control.subject, call.caller, model.resign)
        return await self.opened_frame(call, await self._solo.open(call.interaction.id, call.caller, level))

    async def opened_frame(self, call: Call, opened: Opened) -> Frame:
        position = await self.position(call, opened.match)
        if opened.resumed:
            return ui.resumed_frame(position, call.words)
        return ui.after_lapse_frame(position, call.words) if opened.after_lapse else position

    async def position(self, call: Call, match: Match) -> Frame:
        return ui.position_frame(await self.view(call, match), unseen_steps(match, model.PLAYER), call.words)

    async def view(self, call: Call, match: Match) -> PlayView | RecapView:
        view = await self._services.match_repository.view(match)
        assert isinstance(view, PlayView | RecapView), "a solo match has no lobby"
        caller = call.caller if may_embed(call) else replace(call.caller, pictures=False)
        return await self._services.matches.shown_here(view, caller)


def level_in(control: Control) -> Level:
    return cast(Level, details(control, f"({'|'.join(RUNGS)})")[0])


def may_embed(call: Call) -> bool:
    """A direct message has no rights to lack."""
    return not call.caller.guild_id or call.interaction.app_permissions.embed_links


def embed_if_allowed(call: Call, frame: Frame) -> Frame:
    return frame if may_embed(call) else ui.plain_frame(frame)
