"""An open table's buttons, and the commands that do the same."""

from functools import partial
from typing import cast, get_args

import discord
from discord import app_commands

from bot.cup import heats
from bot.cup.heats import is_playing
from bot.cup.state import Underway
from bot.delivery.errors import REQUEST_ERRORS, Code, refuses_content
from bot.live.tables import Tables
from bot.match import lobby, pace, play
from bot.match.choices import Slot
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.setup import Level, Preset
from bot.match.state import Match, Playing
from bot.service.cups import CupService
from bot.service.matches import MatchService, Transition
from bot.store.database import Unavailable
from bot.ui import house_rules
from bot.ui.controls import Action, Control, table_url
from bot.ui.guides import rules_frame
from bot.ui.recap import record_frame, without_upload
from bot.ui.refusals.calls import CallReason, CallRefusal
from cogs.common.call import Call
from cogs.common.cog import Cog, Handler
from cogs.common.cooldown import Cooldown
from cogs.common.cup_actions import CupActions
from cogs.common.presses import bring, pressed_match

TRANSITIONS: dict[Action, Transition] = {
    Action.JOIN: play.join,
    Action.LEAVE: lobby.leave,
    Action.ADD_BOT: lobby.add_bot,
    Action.REMOVE_BOT: lobby.remove_bot,
    Action.DEAL: lobby.deal,
    Action.CANCEL: lobby.cancel,
    Action.FLIP: play.flip,
    Action.GO_ON: play.go_on,
}


class Play(Cog):
    def __init__(
        self, matches: MatchService, tables: Tables, cups: CupService, cup_actions: CupActions, disruptions: Cooldown
    ) -> None:
        self._cups = cups
        self._cup_actions = cup_actions
        self._matches = matches
        self._tables = tables
        self._disruptions = disruptions

    def handlers(self) -> dict[Action, Handler]:
        simple: dict[Action, Handler] = {action: partial(self.press, done) for action, done in TRANSITIONS.items()}
        return simple | {
            Action.SKIP: self.skip,
            Action.CHOOSE: self.choose,
            Action.PRESET: self.preset,
            Action.LEVEL: self.level,
            Action.RULES: self.rules,
            Action.SET_RULES: self.set_rules,
            Action.RECORD: self.record,
        }

    async def press(self, transition: Transition, call: Call, control: Control) -> Match:
        match = await pressed_match(call, control, self._matches, self._tables)

        async def acknowledge() -> None:
            await call.defer()
            self._tables.pressed(match, call.interaction)

        return await self._matches.act(match.id, call.caller, transition, acknowledge)

    async def skip(self, call: Call, control: Control) -> None:
        transition: Transition = play.ask_to_skip
        if heat := (await self._matches.get(control.subject, call.caller)).heat:
            transition = partial(heats.skip, (await self._cups.get(heat.cup_id, call.caller)).cup)
        await self.press(transition, call, control)

    async def choose(self, call: Call, control: Control) -> None:
        match control.detail:
            case number, slot if number.isdecimal() and slot in get_args(Slot):
                transition = partial(play.choose, round_number=int(number), slot=cast(Slot, slot))
            case _:
                raise CallRefusal(CallReason.UNKNOWN_BUTTON)
        try:
            match = await self.press(transition, call, control)
        except (Unavailable, *REQUEST_ERRORS):
            self._tables.note_lost_press(control.subject)
            raise
        if not play.is_open(match, int(number)):
            raise MatchRefusal(MatchReason.ROUND_OVER)

    async def preset(self, call: Call, control: Control) -> None:
        await self.press(partial(lobby.choose_setup, choices={"preset": call.chosen(get_args(Preset))}), call, control)

    async def level(self, call: Call, control: Control) -> None:
        await self.press(partial(lobby.choose_setup, choices={"level": call.chosen(get_args(Level))}), call, control)

    async def rules(self, call: Call, control: Control) -> None:
        """The host gets the form, and anyone else the rules to read."""
        match = lobby.require_lobby(await pressed_match(call, control, self._matches, self._tables))
        if match.hosted_by(call.caller.member):
            await call.ask(house_rules.form(match, call.words))
        else:
            await call.whisper(rules_frame(match.setup, call.words, of_table=True))

    async def set_rules(self, call: Call, control: Control) -> None:
        await self.press(partial(lobby.choose_setup, choices=call.answers(house_rules.VARIANTS)), call, control)

    async def record(self, call: Call, control: Control) -> None:
        match = await self._matches.get(control.subject, call.caller)
        frame = record_frame(match, self._matches.record(match), call.words)
        try:
            await call.whisper(frame)
        except discord.HTTPException as error:
            if error.code != Code.MISSING_PERMISSIONS and not refuses_content(error):
                raise
            await call.whisper(without_upload(frame))

    @app_commands.command(description="Take a seat at this channel's table")
    async def join(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        if (cup := await self._cups.here(call.caller)) and not is_playing(cup, call.caller.member):
            await self._cup_actions.enter(call, cup.id)
            return
        _, match = call.words, await self.act_here(call, play.join)
        if match:
            await call.whisper(_("You have a seat: {link}", link=table_url(await self._matches.address(match))))

    @app_commands.command(description="Leave the lobby, or let your cards play on without you")
    async def leave(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        if (cup := await self._cups.here(call.caller)) and not is_playing(cup, call.caller.member):
            await self._cup_actions.leave(call, cup.id)
            return
        _, here = call.words, await self._matches.here(call.caller)
        match = await self._matches.act(here.id, call.caller, play.leave)
        away = _("Your cards play on, and nobody waits for you. `/war join` brings you back.")
        await call.whisper(away if match.seat_of(call.caller.member) is not None else _("You have left the lobby."))

    @app_commands.command(description="Deal the cards and begin")
    async def deal(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        if cup := await self._cups.here(call.caller):
            await self._cup_actions.start(call, cup.id)
            return
        _, match = call.words, await self.act_here(call, lobby.deal)
        if match:
            await call.whisper(_("The cards are dealt: {link}", link=table_url(await self._matches.address(match))))

    @app_commands.command(description="Cancel the lobby, or ask to skip to the end of the match")
    async def stop(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        if cup := await self._cups.here(call.caller):
            await self._cup_actions.stop(call, cup.id)
            return
        _, match = call.words, await self.act_here(call, play.stop)
        if not match:
            return
        if not isinstance(match, Playing):
            await call.whisper(_("The lobby is cancelled."))
        elif pace.skip_asked(match):
            await call.whisper(_("Skipping to the end."))
        else:
            votes, needed = pace.skip_votes(match)
            await call.whisper(_("Votes to skip to the end: {votes} of {needed}", votes=votes, needed=needed))

    @app_commands.command(description="Bring the table to the bottom of the channel")
    async def table(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        _, cup = call.words, await self._cups.here(call.caller)
        table = cup if cup and not (isinstance(cup, Underway) and cup.live) else await self._matches.here(call.caller)
        call.require_room_for_table()
        self._disruptions.use(call.caller)
        if isinstance(table, Match) and table.place.tokens_only:
            await bring(call, table, self._tables)
            return
        # Answered here and not by the table, whose task may be in the middle of a slow request.
        await call.whisper(_("Bringing the table down."))
        if isinstance(table, Match):
            self._tables.move(table)
        else:
            self._cup_actions.move(table)

    async def act_here(self, call: Call, transition: Transition) -> Match | None:
        """A paused table could not show the change, so then the table itself is the answer, and this returns None."""
        match = await self._matches.here(call.caller)
        if not self._tables.is_paused(match.id):
            return await self._matches.act(match.id, call.caller, transition)
        await self._matches.act(match.id, call.caller, transition, partial(bring, call, match, self._tables))
        return None
