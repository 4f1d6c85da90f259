"""Spectators' predictions."""

from functools import partial

from bot.match import play, predictions
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.state import Finished, Match
from bot.match.view import play_view
from bot.rules.options import MAX_SEATS
from bot.ui.controls import Action, Control
from bot.ui.frame import Frame
from bot.ui.refusals.calls import CallReason, CallRefusal
from bot.ui.refusals.matches import picked_seat_is_out
from bot.ui.spectating import confirm_frame, offer_frame, picked_frame, scored_frame, shown_stake
from cogs.common.call import COUNT, Call, details
from cogs.common.cog import Cog, Handlers
from cogs.common.presses import pick_offer, pressed_match


class Predictions(Cog):
    def handlers(self) -> Handlers:
        return {
            Action.PREDICT: self.predict,
            Action.PICK: self.pick,
            Action.CONFIRM_PICK: self.confirm_pick,
            Action.MY_PICK: self.my_pick,
        }

    async def predict(self, call: Call, control: Control) -> None:
        await call.whisper(pick_offer(call, await pressed_match(call, control, self._runtime)))

    async def pick(self, call: Call, control: Control) -> None:
        seat = call.chosen(range(MAX_SEATS))
        if (stake := shown_stake(control, seat)) is None:
            raise CallRefusal(CallReason.OUT_OF_DATE)
        await self.lock_pick(call, control.subject, seat, stake)

    async def confirm_pick(self, call: Call, control: Control) -> None:
        seat, stake = map(int, details(control, f"{COUNT}:{COUNT}"))
        await self.lock_pick(call, control.subject, seat, stake)

    async def lock_pick(self, call: Call, match_id: int, seat: int, stake: int) -> None:
        transition = partial(predictions.pick, seat=seat, shown_stake=stake)
        try:
            match = play.require_play(await self._services.matches.act(match_id, call.caller, transition, call.defer))
        except MatchRefusal as refusal:
            if refusal.reason not in (MatchReason.PRICE_MOVED, MatchReason.PICKED_SEAT_IS_OUT):
                raise
            await call.show(second_offer(call, await self._services.matches.get(match_id, call.caller), seat))
        else:
            await call.show(picked_frame(play_view(match), match.picks[-1], call.words))

    async def my_pick(self, call: Call, control: Control) -> None:
        if not isinstance(match := await self._services.matches.get(control.subject, call.caller), Finished):
            raise MatchRefusal(MatchReason.STILL_PLAYING)
        await call.whisper(scored_frame(match, call.caller.member, call.words))


def second_offer(call: Call, match: Match, seat: int) -> Frame:
    """After a pick of a seat whose price has become worse, or which is out."""
    match, _ = play.require_play(match), call.words
    view, stakes = play_view(match), predictions.offer(match, call.caller.member)
    if seat in stakes:
        return confirm_frame(view, stakes, seat, _)
    return offer_frame(view, stakes, _, why_again=picked_seat_is_out(_))
