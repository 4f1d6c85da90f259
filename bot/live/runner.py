"""The worker of a stored state, such as a match. Each kind supplies its pure plan, its frames and its own actions."""

import logging
from abc import abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from bot.core import Mentions, Saved, Shown, Storable
from bot.delivery.routes import TOKEN_SECONDS
from bot.live.context import Context
from bot.live.plan import Rest, Screen, Show, Stop, Wait
from bot.live.worker import MAX_BUGS, Worker
from bot.match.state import Cause
from bot.service.repository import Repository

log = logging.getLogger(__name__)

T = TypeVar("T", bound=Storable)
A = TypeVar("A")


class Runner(Worker, Generic[T, A]):
    repository_type: ClassVar[type[Repository[Any]]]

    def __init__(self, context: Context, saved: Saved[T]) -> None:
        place = saved.state.place
        channel_id = None if place.tokens_only else place.channel_id
        super().__init__(context, saved.state.id, channel_id, saved.shown.posting, place.pictures)
        if role_id := saved.shown.pinged_role_id:
            self._message.mentions = Mentions(roles=(role_id,))
        self._repository: Repository[T] = context.services.repository(self.repository_type)
        self._milestone = saved.shown.milestone
        self._given_up: Cause | None = None

    def move(self) -> None:
        """Post the message anew, at the bottom of its channel."""
        self._message.move()
        self.wake()

    def go_off_screen(self, why: str) -> None:
        log.warning("%s goes off screen: %s", self.name, why)
        self._given_up = Cause.OFF_SCREEN
        self._message.drop_routes()
        self.wake()

    @abstractmethod
    async def _plan(self, saved: Saved[T], now: float) -> Show | Wait | Rest | Stop | A: ...

    @abstractmethod
    async def _show(self, saved: Saved[T], now: float) -> None: ...

    @abstractmethod
    async def _perform(self, action: A, saved: Saved[T], now: float) -> None: ...

    async def _do_next(self) -> bool:
        if self._bugs >= 2 * MAX_BUGS:
            await self._repository.set_aside(self.id, "it keeps failing")
            return False
        saved, now = await self._repository.get(self.id), self._clock.monotonic()
        match action := await self._plan(saved, now):
            case Wait(until):
                await self._sleeper.sleep(until - now)
                return True
            case Rest():
                # A change starts a new task. This one stays only while its token may be of use.
                await self._sleeper.sleep(TOKEN_SECONDS)
                return self._leave()
            case Stop():
                self._message.withdraw_reply()
                if not saved.up_to_date:
                    await self._note_shown(saved.state)
                return self._leave()
            case Show():
                await self._show(saved, now)
            case _:
                await self._perform(action, saved, now)
        self._bugs = 0
        return True

    def _leave(self) -> bool:
        if not self._sleeper.woken:
            self._repository.uncache(self.id)
        return False

    def _screen(self, saved: Saved[T]) -> Screen:
        message = self._message
        up_to_date = saved.up_to_date and message.in_place and message.posting == saved.shown.posting
        given_up = Cause.OFF_SCREEN if self._bugs >= MAX_BUGS else self._given_up
        return Screen(up_to_date, self._next_frame_at, message.reachable_until, given_up)

    async def _note_shown(self, state: T) -> None:
        role_id = next(iter(self._message.mentions.roles), None)
        await self._repository.note_shown(state, Shown(self._message.posting, state.version, self._milestone, role_id))
        self._message.delete_replaced()


def state_on_show(saved: T, shown: T) -> T:
    """After a save that alters no frame, its state is on show too, unless another save came in between."""
    return saved if saved.version == shown.version + 1 else shown
