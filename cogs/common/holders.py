"""What holds a channel, a table or a cup, and how it joins, leaves, starts, stops and moves."""

from functools import partial
from typing import Protocol

from bot.features.cups.model import heats
from bot.features.cups.model import signup
from bot.features.cups.model.format import match_setup
from bot.features.cups.model.state import Cup
from bot.features.cups.model.state import Underway
from bot.features.cups.live.runner import CupRunner
from bot.live.runtime import Runtime
from bot.match import lobby, pace, play
from bot.match.setup import Setup
from bot.match.state import Match, Playing
from bot.features.cups.service.cups import CupTransition
from bot.service.matches import Transition
from bot.ui.controls import table_url
from bot.features.cups.ui.signup import entered
from bot.features.cups.ui.stopping import confirm_stop_frame
from bot.features.cups.ui.stopping import stopped_frame
from cogs.common.call import Call
from cogs.common.presses import repost_as_reply


class ChannelHolder(Protocol):
    @property
    def setup(self) -> Setup:
        """That of the match which is played here, or will be."""

    async def join(self, call: Call) -> None: ...

    async def leave(self, call: Call) -> None: ...

    async def start(self, call: Call) -> None: ...

    async def stop(self, call: Call) -> None: ...

    async def move(self, call: Call) -> None: ...


async def holder_for(call: Call, runtime: Runtime) -> ChannelHolder | None:
    """A table that only the caller can see comes before the one that everyone can."""
    if own := await runtime.services.matches.private_tables(call.caller):
        return TableHolder(own[-1], runtime)
    if not (saved := await runtime.services.holders.find(call.caller.channel_id)):
        return None
    return TableHolder(saved.state, runtime) if isinstance(saved.state, Match) else CupHolder(saved.state, runtime)


class TableHolder:
    def __init__(self, match: Match, runtime: Runtime) -> None:
        self._match = match
        self._runtime = runtime
        self._matches = runtime.services.matches

    @property
    def setup(self) -> Setup:
        return self._match.setup

    async def join(self, call: Call) -> None:
        _ = call.words
        if match := await self._act(call, play.join):
            await call.whisper(_("You have a seat: {link}", link=table_url(await self._matches.address(match))))

    async def leave(self, call: Call) -> None:
        _, match = call.words, await self._matches.act(self._match.id, call.caller, play.leave)
        away = _("Your cards play on, and nobody waits for you. `/war join` brings you back.")
        await call.whisper(
            away if match.seat_of(call.caller.member) is not None else _("You are no longer in the lobby.")
        )

    async def start(self, call: Call) -> None:
        _ = call.words
        if match := await self._act(call, lobby.deal):
            await call.whisper(_("The cards are dealt: {link}", link=table_url(await self._matches.address(match))))

    async def stop(self, call: Call) -> None:
        _ = call.words
        if not (match := await self._act(call, play.stop)):
            return
        if not isinstance(match, Playing):
            await call.whisper(_("Cancelled before the start."))
        elif pace.skip_asked(match):
            await call.whisper(_("Skipping to the end."))
        else:
            votes, needed = pace.skip_votes(match)
            await call.whisper(_("Votes to skip to the end: {votes} of {needed}", votes=votes, needed=needed))

    async def move(self, call: Call) -> None:
        if self._match.place.tokens_only:
            await repost_as_reply(call, self._match, self._runtime)
        else:
            await promise_to_move(call)
            (await self._runtime.table(self._match)).move()

    async def _act(self, call: Call, transition: Transition) -> Match | None:
        """A paused table could not show the change, so then the table itself is the answer, and this returns None."""
        act = partial(self._matches.act, self._match.id, call.caller, transition)
        if not self._runtime.is_paused(self._match):
            return await act()
        await act(partial(repost_as_reply, call, self._match, self._runtime))
        return None


class CupHolder:
    """A cup's buttons do the same as the commands in its channel."""

    def __init__(self, cup: Cup, runtime: Runtime) -> None:
        self._cup = cup
        self._runtime = runtime
        self._cups = runtime.services.cups

    @property
    def setup(self) -> Setup:
        cup = self._cup
        final = isinstance(cup, Underway) and cup.live is not None and cup.current == cup.final
        play_off = isinstance(cup, Underway) and cup.live is not None and cup.live.play_off
        return match_setup(cup.setup, final=final, play_off=play_off)

    async def join(self, call: Call) -> None:
        if heats.is_playing(self._cup, call.caller.member) and (table := await self._table()):
            await table.join(call)
        else:
            await self.enter(call)

    async def enter(self, call: Call) -> None:
        # Answered in words, since one name is hard to find among a hundred.
        call.expect_whisper()
        cup = await self._cups.act(self._cup.id, call.caller, signup.enter)
        await call.whisper(entered(signup.require_sign_up(cup), call.words))

    async def leave(self, call: Call) -> None:
        if heats.is_playing(self._cup, call.caller.member) and (table := await self._table()):
            await table.leave(call)
        else:
            await self.withdraw(call)

    async def withdraw(self, call: Call) -> None:
        _ = call.words
        call.expect_whisper()
        await self._cups.act(self._cup.id, call.caller, signup.leave)
        await call.whisper(_("You are no longer in the cup."))

    async def start(self, call: Call) -> None:
        _ = call.words
        await self._direct(call, signup.start, _("The cup has started."))

    async def cancel(self, call: Call) -> None:
        await self._direct(call, signup.cancel)

    async def stop(self, call: Call) -> None:
        _ = call.words
        if heats.takes_choices_away(self._cup):
            heats.require_may_skip(self._cup, call.caller.act(self._runtime.clock.now()))
            await call.whisper(confirm_stop_frame(self._cup.id, _))
        else:
            await self._direct(call, heats.stop, _("Skipping to the end."))

    async def confirmed_stop(self, call: Call) -> None:
        _, cup = call.words, await self._cups.act(self._cup.id, call.caller, heats.stop)
        self._runtime.routes.tell(cup.place.channel_id, stopped_frame(cup, call.caller.member), key=f"{cup.id}:stopped")
        await call.show(_("Skipping to the end."))

    async def move(self, call: Call) -> None:
        if table := await self._table():
            await table.move(call)
        else:
            await promise_to_move(call)
            self._runtime.ensure_cup_runner(await self._cups.get(self._cup.id)).move()

    async def _table(self) -> TableHolder | None:
        if not (isinstance(self._cup, Underway) and self._cup.live):
            return None
        return TableHolder((await self._runtime.services.running.get(self._cup.live.match_id)).state, self._runtime)

    async def _direct(self, call: Call, transition: CupTransition, if_underway: str = "") -> None:
        """A press is answered by the cup's own message, and a command in words."""
        _, cup = call.words, await self._cups.act(self._cup.id, call.caller, transition)
        if not call.interaction.message:
            await call.whisper(if_underway if isinstance(cup, Underway) else _("Cancelled before the start."))
            return
        await call.defer()
        if runner := self._runtime.running(CupRunner).get(cup.id):
            runner.message.use_token(call.interaction)


async def promise_to_move(call: Call) -> None:
    # Answered here and not by the message's task, which may be in the middle of a slow request.
    _ = call.words
    await call.whisper(_("Bringing the table down."))
