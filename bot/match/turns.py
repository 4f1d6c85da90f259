"""The two kinds of turn. Each says who is awaited, for how long, and who may end the match."""

from bot.core import Member
from bot.match.setup import CHOICE_SECONDS, FLIP_SECONDS
from bot.match.state import Playing
from bot.rules.game import awaits_choices, layers


class Flip:
    """A press only brings the next cards sooner."""

    decides_cards = False

    def awaited(self, match: Playing) -> list[int]:
        pace = match.setup.pace
        if pace == "manual" or (pace == "live" and match.story.game.fighters):
            return [seat for seat in self._laying(match) if seat not in match.attention.flipped]
        return []

    def seconds(self, match: Playing, reveal_seconds: float) -> float:
        flipped = match.attention.flipped
        if flipped and (laying := self._laying(match)) and flipped.issuperset(laying):
            return 0
        return FLIP_SECONDS[match.setup.pace] if self.awaited(match) else reveal_seconds

    def is_contested(self, match: Playing) -> bool:
        return False

    def could_gain_by_ending(self, match: Playing, member: Member) -> bool:
        return False

    def _laying(self, match: Playing) -> list[int]:
        """The people present who lay a card in the next step."""
        game, present = match.story.game, match.present
        return [] if game.outcome else [seat for seat in layers(game) if seat in present]


class Choose:
    """A press picks the card, as in Tactics."""

    decides_cards = True
    """Missing the turn costs a player something, so its time runs only while their presses can arrive."""

    def awaited(self, match: Playing) -> list[int]:
        """The seats that the next step waits for."""
        return [seat for seat in self._choosing(match) if seat not in match.attention.chosen]

    def seconds(self, match: Playing, reveal_seconds: float) -> float:
        """How long the latest step stays on show, as things stand."""
        if not self._choosing(match):
            return reveal_seconds
        # The last choice reveals the round at once.
        return CHOICE_SECONDS[match.setup.pace] if self.awaited(match) else 0

    def is_contested(self, match: Playing) -> bool:
        """Whether an early end would take choices away from someone who is playing against another person."""
        # A match that does not count for itself, such as a play-off against a bot, decides something among people.
        return (match.between_people or not match.owner.counts) and bool(match.present)

    def could_gain_by_ending(self, match: Playing, member: Member) -> bool:
        """Such a member has only a vote on the end, whatever their rights."""
        seat = match.seat_of(member)
        return seat is not None and bool(match.story.game.hands[seat].owned and match.present - {seat})

    def _choosing(self, match: Playing) -> list[int]:
        """The people present who have cards to choose between for the next step."""
        game = match.story.game
        seats = sorted(match.present) if awaits_choices(game) else ()
        return [seat for seat in seats if len(game.hands[seat].open) > 1]


FLIP, CHOOSE = Flip(), Choose()


def turn_of(match: Playing) -> Flip | Choose:
    return CHOOSE if match.deal.rules.tactics else FLIP
