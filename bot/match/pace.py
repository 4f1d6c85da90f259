"""Whom a match in play waits for, for how long, and when the rest of it is skipped."""

from bot.match.setup import FLIP_SECONDS, MAX_SHOWN_STEPS
from bot.match.state import Cause, Playing
from bot.rules.game import layers


def present(match: Playing) -> set[int]:
    """The people who hold cards and are not away."""
    hands = match.story.game.hands
    return {seat for seat in match.people if hands[seat].owned} - match.attention.away


def flippers(match: Playing) -> list[int]:
    """The people present who lay a card in the next step."""
    game, here = match.story.game, present(match)
    return [] if game.outcome else [seat for seat in layers(game) if seat in here]


def awaited(match: Playing) -> list[int]:
    """Whose Flip the next step waits for. Nobody's, unless the pace makes it a waiting step."""
    pace = match.setup.pace
    if pace == "manual" or (pace == "live" and match.story.game.fighters):
        return [seat for seat in flippers(match) if seat not in match.attention.flipped]
    return []


def wait_seconds(match: Playing, reveal_seconds: float) -> float:
    """How long the latest step stays on show, as things stand."""
    flipped = match.attention.flipped
    if flipped and (laying := flippers(match)) and flipped.issuperset(laying):
        return 0
    return FLIP_SECONDS[match.setup.pace] if awaited(match) else reveal_seconds


def skip_votes(match: Playing) -> tuple[int, int]:
    """The votes for Skip to end, and how many it takes."""
    voters = present(match)
    return len(voters & match.attention.skips), len(voters) // 2 + 1


def skip_asked(match: Playing) -> Cause | None:
    if match.stopped:
        return Cause.MODERATOR
    votes, needed = skip_votes(match)
    return Cause.ASKED if votes >= needed else None


def skip_due(match: Playing) -> Cause | None:
    """Why the rest is not worth showing, once the latest step has had its time."""
    if not any(match.story.game.hands[seat].owned for seat in match.people):
        return Cause.NO_PEOPLE
    return Cause.TOO_LONG if match.story.steps >= MAX_SHOWN_STEPS else None
