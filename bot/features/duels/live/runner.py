"""A slow duel's task. It brings the public message up to date, sends any ping that is due, and ends."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf

import discord

from bot.core import Change, Mentions, Saved
from bot.delivery.errors import ChannelLost, TooSlow
from bot.features.duels.live.plan import DuelAction, NotePing, next_action
from bot.features.duels.model import duel, duel_pings
from bot.features.duels.model.duel_pings import Owed
from bot.features.duels.service import DuelService
from bot.features.duels.ui.frames import duel_frame
from bot.live.plan import Rest, Show, Stop, Wait
from bot.live.runner import Runner, state_on_show
from bot.live.runtime import Runtime
from bot.live.table import Table
from bot.match.state import Cancelled, Lobby, Match
from bot.service.match_repository import MatchRepository
from bot.ui.match import without_names

UPDATES = discord.InteractionResponseType.message_update, discord.InteractionResponseType.deferred_message_update


class DuelRunner(Runner[Match, DuelAction]):
    kind, repository_type = "duel", MatchRepository

    def __init__(self, runtime: Runtime, saved: Saved[Match]) -> None:
        super().__init__(runtime, saved)
        self._runtime, self._duels = runtime, DuelService(runtime.services)
        # Never repost for age: edits are days apart, and a new message would replace the one that pinged.
        self._message.lifetime_seconds = inf
        self._sending: Owed | None = None

    def lend(self, press: discord.Interaction) -> None:
        """Where there is no channel route, the next ping is a follow-up to this press, which has been answered."""
        # A press that was answered privately has a token for that private message, not for the duel's.
        if press.response.type in UPDATES:
            self._message.use_token(press)
        self._message.use_follow_up(press)
        self.wake()

    async def _plan(self, saved: Saved[Match], now: float) -> Show | Wait | Rest | Stop | DuelAction:
        if self._sending and self._message.has_pinged:
            # Discord has the ping, but what came after the post failed.
            return NotePing()
        self._catch_up(saved)
        return next_action(saved.state, self._screen(saved), self._message.can_post, now)

    def _catch_up(self, saved: Saved[Match]) -> None:
        message, header = self._message, saved.state.header
        # The press that started this task may have loaded the duel just before the last task posted it anew.
        message.adopt_if_newer(saved.shown.posting)
        for message_id in sorted(header.pinged_in.values()):
            message.note_earlier_post(message_id)
        message.mentions = Mentions(header.pinged_by(message.id))

    async def _perform(self, action: DuelAction, saved: Saved[Match], now: float) -> None:
        await (self._note_ping() if isinstance(action, NotePing) else self._ping(saved.state))

    async def _ping(self, match: Match) -> None:
        ping, at = duel_pings.owed(match), self._clock.now()
        if not (member_ids := await self._duels.to_ping(match)):
            await self._change(partial(duel_pings.clear_owed, ping=ping))
        elif self._waits_for_table(match, at):
            await self._change(partial(duel_pings.put_off, ping=ping, now=at, seconds=duel_pings.TABLE_CHECK_SECONDS))
        else:
            self._sending = ping
            self._message.ping(key=f"{ping.stage}:{ping.before_reminder}:{member_ids}")
            await self._deliver(match, member_ids)
            if self._message.has_pinged:
                await self._note_shown(state_on_show(await self._note_ping(), match))
            else:
                limit = self._message.rate_limit_seconds
                await self._change(partial(duel_pings.retry_later, ping=ping, now=self._clock.now(), at_least=limit))
            await self._close_if_private(match)

    def _waits_for_table(self, match: Match, at: float) -> bool:
        """A challenge answers its sender's command, so it cannot wait."""
        may_wait = self._message.id and duel_pings.seconds_put_off(match, at) < duel_pings.TABLE_WAIT_SECONDS
        return bool(may_wait and self._timed_tables(match))

    def _timed_tables(self, match: Match) -> list[Table]:
        tables = self._runtime.running(Table).values()
        return [table for table in tables if table.takes_choices_in(match.place.channel_id)]

    async def _note_ping(self) -> Match:
        """Runs before the message is noted as shown, so that after a crash the post is retried with the same nonce."""
        assert self._sending and self._message.id
        sent = self._sending, self._message.mentions.users, self._message.id
        match = await self._change(lambda match: duel_pings.note_delivered(match, *sent))
        self._sending = None
        return match

    async def _show(self, saved: Saved[Match], now: float) -> None:
        match = saved.state
        if await self._deliver(match) and (latest_id := self._message.id):
            forget = partial(duel_pings.forget_answered, latest_id=latest_id)
            await self._note_shown(state_on_show(await self._change(forget), match) if forget(match) else match)
        await self._close_if_private(match)

    async def _deliver(self, match: Match, pings: tuple[int, ...] = ()) -> bool:
        """Returns whether the frame is on show."""
        view, before = await self._services.match_repository.view(match), self._message.id
        removals = 1 if isinstance(match, Cancelled) else None
        try:
            await self._send(
                view, lambda view: replace(duel_frame(view), pings=pings), without_names, removals=removals
            )
        except (ChannelLost, TooSlow) as lost:
            # The duel goes on, since `/war duels` needs no message.
            if not match.place.tokens_only:
                self.go_off_screen(str(lost))
            elif not (self._message.private and isinstance(match, Lobby)):
                self._message.drop_routes()
            return False
        if self._message.id != before:
            for table in self._timed_tables(match):
                table.move()
        return True

    async def _note_shown(self, state: Match) -> None:
        self._message.cancel_deletions(duel_pings.unanswered_messages(state))
        await super()._note_shown(state)

    async def _close_if_private(self, match: Match) -> None:
        if self._message.private and isinstance(match, Lobby):
            await self._change(lambda match: duel.close_private(match, self._clock.now()))

    async def _change(self, transition: Callable[[Match], Change[Match] | None]) -> Match:
        return await self._repository.change(self.id, transition)
