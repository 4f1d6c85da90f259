"""What a member has missed of a slow duel."""

from bot.match.state import Chooser, Finished, Match, Playing
from bot.match.story import begin, replay
from bot.match.view import PlayView, play_view


def unseen_steps(match: Match, seat: int | None) -> list[PlayView]:
    """The steps from the last round for which that seat chose, or for a spectator the last round."""
    if not isinstance(match, Playing | Finished):
        return []
    steps, choices = (
        (match.steps, match.choices) if isinstance(match, Finished) else (match.story.steps, match.story.choices)
    )
    own = (number for number, by in enumerate(match.chosen_by, 1) if seat is None or by[seat] is Chooser.PERSON)
    first = max(own, default=1)
    return [
        play_view(Playing(match.header, deal=match.deal, dealt_at=match.dealt_at, story=story))
        for story in replay(begin(match.deal), steps, choices)
        if story.game.rounds >= first
    ]
