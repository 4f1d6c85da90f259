"""The Review button on a recap, and the pages of the private message that answers it."""

from bot.match.state import Finished
from bot.ui.controls import Action, Control
from bot.ui.frame import Frame
from bot.ui.refusals.calls import CallReason, CallRefusal
from bot.ui.review import OVERVIEW, Page, review_frame
from cogs.common.call import COUNT, Call, details
from cogs.common.cog import Cog, Handlers


class Reviews(Cog):
    def handlers(self) -> Handlers:
        return {Action.REVIEW: self.open, Action.REVIEW_PAGE: self.turn_page}

    async def open(self, call: Call, control: Control) -> None:
        """A spectator starts on the loser's side, which has more to tell."""
        call.expect_whisper()
        match = await self.reviewed(call, control)
        seat = match.seat_of(call.caller.member)
        side = int(0 in match.outcome.winners) if seat is None else seat
        await call.whisper(await self.page(call, match, side))

    async def turn_page(self, call: Call, control: Control) -> None:
        match = await self.reviewed(call, control)
        side, number = map(int, details(control, f"([01]):{COUNT}:[a-z]+"))
        if number > len(match.choices):
            raise CallRefusal(CallReason.OUT_OF_DATE)
        await call.show(await self.page(call, match, side, number))

    async def reviewed(self, call: Call, control: Control) -> Finished:
        match = self._services.matches.finished(await self._services.matches.get(control.subject, call.caller))
        if not match.has_review:
            raise CallRefusal(CallReason.OUT_OF_DATE)
        return match

    async def page(self, call: Call, match: Finished, seat: int, number: int = OVERVIEW) -> Frame:
        review = await self._services.match_repository.replays.review(match)
        shown = await self._services.matches.shown_here(match, call.caller)
        return review_frame(Page(shown, review, seat, number), call.words)
