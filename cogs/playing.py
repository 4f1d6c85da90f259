"""A table's buttons, menus and form."""

from functools import partial
from typing import cast, get_args

import discord

from bot.delivery.errors import REQUEST_ERRORS, Code, refuses_content
from bot.live.table import Table
from bot.match import lobby, play
from bot.match.choices import Slot
from bot.match.refusal import MatchReason, MatchRefusal, NotHost
from bot.match.setup import Level, Preset
from bot.match.state import Match, Playing
from bot.match.turns import turn_of
from bot.service.matches import Transition
from bot.store.database import Unavailable
from bot.ui import house_rules
from bot.ui.controls import Action, Control
from bot.ui.recap import record_frame, without_upload
from bot.ui.tactics import choice_frame
from cogs.common.call import COUNT, Call, details
from cogs.common.cog import Cog, Handlers
from cogs.common.presses import act_on_table, pressed_match

TRANSITIONS: dict[Action, Transition] = {
    Action.JOIN: play.join,
    Action.LEAVE: lobby.leave,
    Action.ADD_BOT: lobby.add_bot,
    Action.REMOVE_BOT: lobby.remove_bot,
    Action.DEAL: lobby.deal,
    Action.CANCEL: lobby.cancel,
    Action.FLIP: play.flip,
    Action.SKIP: play.ask_to_skip,
    Action.GO_ON: play.go_on,
}


class Play(Cog):
    def handlers(self) -> Handlers:
        return {
            **{action: partial(self.press, done) for action, done in TRANSITIONS.items()},
            Action.CHOOSE: self.choose,
            Action.PRESET: partial(self.choose_setup, "preset", get_args(Preset)),
            Action.LEVEL: partial(self.choose_setup, "level", get_args(Level)),
            Action.RULES: self.change_rules,
            Action.SET_RULES: self.set_rules,
            Action.RECORD: self.record,
        }

    async def press(self, transition: Transition, call: Call, control: Control) -> Match:
        return await act_on_table(call, await pressed_match(call, control, self._runtime), transition, self._runtime)

    async def choose(self, call: Call, control: Control) -> None:
        number, slot = details(control, f"{COUNT}:({'|'.join(get_args(Slot))})")
        transition = partial(play.choose, round_number=int(number), slot=cast(Slot, slot))
        try:
            match = await self.press(transition, call, control)
        except (Unavailable, *REQUEST_ERRORS):
            if table := self._runtime.running(Table).get(control.subject):
                table.note_lost_press()
            raise
        if not play.is_open(match, int(number)):
            raise MatchRefusal(MatchReason.ROUND_OVER)
        await self.confirm_choice(call, play.require_play(match))

    async def confirm_choice(self, call: Call, match: Playing) -> None:
        """A choice that ends the wait is revealed at once, so it needs a note only to correct one of that round."""
        table, member = self._runtime.running(Table).get(match.id), call.caller.member
        seat, number = match.seat_of(member), match.story.game.rounds + 1
        if table and seat is not None and (turn_of(match).awaited(match) or table.note_rounds.get(member.id) == number):
            table.note_rounds[member.id] = number
            frame = choice_frame(number, match.attention.chosen[seat], call.words)
            await table.notes[member.id].show(frame, call.interaction)

    async def choose_setup(self, option: str, allowed: tuple[str, ...], call: Call, control: Control) -> None:
        await self.press(partial(lobby.choose_setup, choices={option: call.chosen(allowed)}), call, control)

    async def change_rules(self, call: Call, control: Control) -> None:
        match = lobby.require_lobby(await self._services.matches.get(control.subject, call.caller))
        if not match.hosted_by(call.caller.member):
            raise MatchRefusal(NotHost(match))
        await call.ask(house_rules.form(match, call.words))

    async def set_rules(self, call: Call, control: Control) -> None:
        match = await self._services.matches.get(control.subject, call.caller)
        choose = partial(lobby.choose_setup, choices=call.answers(house_rules.VARIANTS))
        match = await act_on_table(call, match, choose, self._runtime)
        # A public message is the lobby itself, which its own task keeps up to date.
        if call.on_private_message:
            await call.show(house_rules.saved_frame(lobby.require_lobby(match), call.words))

    async def record(self, call: Call, control: Control) -> None:
        match = await self._services.matches.get(control.subject, call.caller)
        frame = record_frame(match, self._services.matches.record(match), call.words)
        try:
            await call.whisper(frame)
        except discord.HTTPException as error:
            if error.code != Code.MISSING_PERMISSIONS and not refuses_content(error):
                raise
            await call.whisper(without_upload(frame))
