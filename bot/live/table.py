"""One table's task. `bot.live.plan` decides each action, and this performs it."""

import logging
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from typing import assert_never

import discord

from bot.core import Change, Member, Mentions, Posting, Saved
from bot.delivery.errors import REQUEST_ERRORS, ChannelLost, TooSlow
from bot.delivery.private_note import PrivateNote
from bot.live import plan
from bot.live.context import Context
from bot.live.plan import Countdown, Rest, Show, Showing, Stop, TableAction, Wait
from bot.live.runner import Runner, state_on_show
from bot.live.worker import MAX_BUGS, Worker
from bot.locales import words
from bot.match.state import Cause, Match, Playing
from bot.match.turns import turn_of
from bot.match.view import PlayView, RecapView, View
from bot.service.match_repository import MatchRepository
from bot.ui.frame import Frame
from bot.ui.lobby import dealt_frame
from bot.ui.match import paused_frame, without_names
from bot.ui.recap import announcement_frame
from bot.ui.refusals import stuck_frame, too_slow_frame

log = logging.getLogger(__name__)

ANNOUNCE_AFTER_SECONDS = 5 * 60
MAX_RESTARTED_ROUNDS = 40


class Table(Runner[Match, TableAction]):
    kind, repository_type = "match", MatchRepository

    def __init__(self, context: Context, saved: Saved[Match]) -> None:
        super().__init__(context, saved)
        match, now = saved.state, self._clock.monotonic()
        self._message.mentions = Mentions(match.header.pinged_by(self._message.id))
        self._channel_id = match.place.channel_id
        self._showing = (
            Showing(match.story.steps, now, now) if isinstance(match, Playing) and saved.up_to_date else None
        )
        self._restarted_rounds = 0
        self._stepped: tuple[float, float] | None = None
        """When the step that is yet to be shown was due, and when it was taken."""
        self.notes: dict[int, PrivateNote] = defaultdict(lambda: PrivateNote(context.routes))
        """The private notes of what each member has chosen, by their id. They are deleted when the match ends."""
        self.note_rounds: dict[int, int] = {}
        """The round that each note is about."""
        self.to_ping: tuple[Member, ...] = ()
        """Players who may not know of the deal. They are pinged once it is on show."""

    @property
    def paused(self) -> bool:
        return self._clock.monotonic() >= self._message.reachable_until - plan.PAUSE_MARGIN_SECONDS

    @property
    def will_show(self) -> bool:
        return self._clock.monotonic() < self._message.reachable_until

    def takes_choices_in(self, channel_id: int) -> bool:
        """Whether people in that channel are choosing cards against this table's clock."""
        if channel_id != self._channel_id or not isinstance(match := self._repository.peek(self.id), Playing):
            return False
        return match.setup.tactics and bool(match.present) and not (self.paused or match.header.private)

    def note_lost_press(self) -> None:
        """The press may have been a choice, so the round's time starts again, as it does after any failure."""
        self._failed_at = self._clock.monotonic()

    async def _plan(self, saved: Saved[Match], now: float) -> Show | Wait | Rest | Stop | TableAction:
        if saved.settled:
            return Stop()
        match, reveal_seconds = saved.state, self._context.reveal_seconds
        return plan.next_action(
            match, self._screen(saved), self._showing, self._online_since(match), now, reveal_seconds
        )

    def _online_since(self, match: Match) -> float:
        return max(self._services.uptime.online_since(match.place.guild_id), self._failed_at)

    async def _perform(self, action: TableAction, saved: Saved[Match], now: float) -> None:
        repository = self._services.match_repository
        match action:
            case plan.Step(playing, due_at, online):
                await repository.step(playing, online=online)
                self._stepped = due_at, now
            case plan.Finish(playing, cause):
                await repository.finish(playing, cause)
            case plan.Cancel(lobby, cause):
                await repository.end(lobby, cause)
            case plan.Pause():
                await repository.note_paused(saved.state, paused=True)
                log.info("%s pauses until a player presses a button", self.name)
            case plan.Resume():
                await repository.note_paused(saved.state, paused=False)
                # The step is shown again, and gets its whole time.
                self._showing = None
            case plan.Check():
                posting, self._on_show = self._message.posting, None
                await self._show(saved, now)
                again = self._message.posting != posting and self._restarted_rounds < MAX_RESTARTED_ROUNDS
                self._restarted_rounds += again
                self._showing = None if again else self._showing and self._showing._replace(checked=True)
            case _:
                assert_never(action)

    async def _show(self, saved: Saved[Match], now: float) -> None:
        match, view, stepped = saved.state, await self._services.match_repository.view(saved.state), self._stepped
        # A step's time runs from when it was taken, unless its frame needs a second attempt.
        began = stepped[1] if stepped and stepped[1] > self._failed_at else now
        countdown = self._countdown(match, saved, began, now) if isinstance(match, Playing) else None
        if countdown and isinstance(view, PlayView):
            view = replace(view, ends_at=countdown.timestamp)
        # Deleting the table must be no way to end a match against someone.
        contested = isinstance(match, Playing) and turn_of(match).is_contested(match)
        try:
            if await self._send(view, self._frame, without_names, removals=inf if contested else None):
                await self._announce(saved, view)
        except TooSlow as slow:
            self._give_up_on_speed(match, str(slow))
            return
        except ChannelLost as lost:
            if match.place.tokens_only:
                self._message.drop_token(stuck_frame)
            else:
                self.go_off_screen(str(lost))
            return
        if isinstance(match, Playing) and (not self._showing or self._showing.step != match.story.steps):
            self._showing, self._stepped = Showing(match.story.steps, began, self._clock.monotonic()), None
            if stepped:
                self._context.gauges.note_step(self._showing.delivered - stepped[0])
        if self._showing:
            self._showing = self._showing._replace(countdown=countdown)
        while self.notes and not match.open:
            self._context.routes.in_background(self.notes.popitem()[1].delete)
        if self._message.private and not match.header.private:
            await self._services.match_repository.note_private(match)
        await self._note_shown(await self._note_pings(match))

    async def _note_pings(self, seen: Match) -> Match:
        """Store whom a new message pinged, so that its edits keep their mentions after a restart."""
        pinged_in = dict.fromkeys(self._message.mentions.users, self._message.id or 0)
        if not pinged_in or self._message.id in seen.header.pinged_in.values():
            return seen
        noted = await self._repository.change(self.id, lambda match: Change(match.with_header(pinged_in=pinged_in)))
        return state_on_show(noted, seen)

    def _countdown(self, match: Playing, saved: Saved[Match], began: float, now: float) -> Countdown | None:
        """A step keeps its countdown while that is true, so the passing of time alone changes no frame."""
        if not (showing := self._showing) or showing.step != match.story.steps:
            showing = Showing(match.story.steps, began, now)
        online_since, reveal_seconds = self._online_since(match), self._context.reveal_seconds
        if ends_at := plan.new_countdown(match, self._screen(saved), showing, online_since, reveal_seconds):
            return Countdown(ends_at, int(self._clock.now() + ends_at - self._clock.monotonic()))
        return showing.countdown

    async def _note_shown(self, state: Match) -> None:
        await super()._note_shown(state)
        for listener in self._context.on_table_shown:
            listener(state)

    def _frame(self, view: View) -> Frame:
        frame = self._context.frame_of(view)
        return paused_frame(view, frame) if view.open and view.header.paused_at is not None else frame

    def _give_up_on_speed(self, match: Match, why: str) -> None:
        """End the match, and let its last frame say why. If that cannot be shown either, tell whoever pressed last."""
        if match.open:
            log.warning("%s ends early: %s", self.name, why)
        elif self._given_up:
            self._message.whisper(too_slow_frame)
            self.go_off_screen(why)
        self._given_up = self._given_up or Cause.RATE_LIMITED

    async def _announce(self, saved: Saved[Match], view: View) -> None:
        """Post the deal's ping, or a long match's result. An edit pings nobody, and an old table has scrolled away."""
        allowed = self._allowed(view, without_names)
        if self.to_ping and isinstance(view, PlayView):
            notice, self.to_ping = partial(dealt_frame, self.to_ping), ()
        elif isinstance(view, RecapView) and view.seconds > ANNOUNCE_AFTER_SECONDS and not view.place.tokens_only:
            notice = partial(announcement_frame, allowed, view.summary.outcome)
        else:
            return
        table = saved._replace(shown=saved.shown._replace(posting=self._message.posting)).address
        try:
            await self._message.announce(notice(table, words(view.place.language)), key=f"announcement:{view.open}")
        except REQUEST_ERRORS as error:
            news = "deal" if view.open else "end"
            log.warning("%s: could not announce its %s (%s)", self.name, news, type(error).__name__)


class LastFrame(Worker):
    """Turns a pressed message into the last frame of its ended match, through that press's token alone."""

    kind = "the last frame on message"

    def __init__(self, context: Context, match: Match, message_id: int, press: discord.Interaction) -> None:
        super().__init__(context, message_id, None, Posting(message_id, context.clock.now()), pictures=False)
        self._message.use_token(press)
        self._match = match

    async def _do_next(self) -> bool:
        if self._bugs < MAX_BUGS:
            with suppress(ChannelLost):
                view = await self._services.match_repository.view(self._match)
                await self._send(view, self._context.frame_of, without_names)
        return False
