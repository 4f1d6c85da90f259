"""Finding what holds a channel, and how a table is joined, left, started, stopped and moved."""

from functools import partial

from bot.live.runtime import Runtime
from bot.match import lobby, pace, play
from bot.match.setup import Setup
from bot.match.state import Match, Playing
from bot.service.matches import Transition
from bot.ui.controls import table_url
from cogs.common.call import Call
from cogs.common.cog import ChannelHolder, Cog
from cogs.common.presses import repost_as_reply


async def holder_for(call: Call, runtime: Runtime, cogs: list[Cog]) -> ChannelHolder | None:
    """A table that only the caller can see comes before the one that everyone can."""
    if own := await runtime.services.matches.private_tables(call.caller):
        return TableHolder(own[-1], runtime)
    if not (saved := await runtime.services.holders.find(call.caller.channel_id)):
        return None
    if isinstance(saved.state, Match):
        return TableHolder(saved.state, runtime)
    return next(holder for cog in cogs if (holder := cog.as_holder(saved.state)))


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
        if match.seat_of(call.caller.member) is None:
            await call.whisper(_("You are no longer in the lobby."))
        else:
            await call.whisper(_("Your cards play on, and nobody waits for you. `/war join` brings you back."))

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


async def promise_to_move(call: Call) -> None:
    # Answered here and not by the message's task, which may be in the middle of a slow request.
    _ = call.words
    await call.whisper(_("Bringing the table down."))
