"""How long a step stays on show, when picks are open, and when the rest of a match is skipped."""

from bot.match.refusal import MatchReason
from bot.match.setup import CLOSING_SHARE, MAX_SHOWN_STEPS, OPENING_REVEALS, PICK_SECONDS
from bot.match.state import Cause, Playing
from bot.match.turns import turn_of

BOTS_ON_SHOW_SECONDS = 120
"""How long a match with a pick on it goes on after its last person is out."""


def why_picks_are_closed(match: Playing) -> MatchReason | None:
    game = match.story.game
    if game.rules.limit and game.rounds > game.rules.limit / 2:
        return MatchReason.PICKS_CLOSED_BY_LIMIT
    if any(match.story.share(seat) >= CLOSING_SHARE for seat in range(len(game.hands))):
        return MatchReason.PICKS_CLOSED_BY_LEAD
    return None


def picks_open(match: Playing) -> bool:
    return not match.story.game.outcome and not why_picks_are_closed(match)


def steps_without_people(match: Playing) -> int:
    """The steps since the last person was knocked out."""
    story = match.story
    return story.steps - max((story.tallies[seat].out_at_step for seat in match.people), default=0)


def awaits_pick(match: Playing) -> bool:
    """Whether the last people have just been knocked out, and one of them may still make a pick."""
    if match.has_players or match.story.game.fighters or not picks_open(match):
        return False
    story, picked = match.story, {pick.member.id for pick in match.picks}
    just_out = (member for seat, member in match.people.items() if story.tallies[seat].out_at_step == story.steps)
    return any(member.id not in picked for member in just_out)


def wait_seconds(match: Playing, reveal_seconds: float) -> float:
    """How long the latest step stays on show, as things stand."""
    seconds = PICK_SECONDS if awaits_pick(match) else turn_of(match).seconds(match, reveal_seconds)
    opening = match.owner.calls_players_up and not match.story.steps
    return max(seconds, OPENING_REVEALS * reveal_seconds) if opening else seconds


def skip_votes(match: Playing) -> tuple[int, int]:
    """The votes for Skip to end, and how many it takes."""
    voters = match.present
    return len(voters & match.attention.skips), len(voters) // 2 + 1


def skip_asked(match: Playing) -> Cause | None:
    if match.stopped:
        return Cause.MODERATOR
    if not match.attention.skips:
        return None
    votes, needed = skip_votes(match)
    # Once only bots hold cards, the vote of anyone who played is enough.
    return Cause.ASKED if votes >= needed or not match.has_players else None


def skip_due(match: Playing, reveal_seconds: float) -> Cause | None:
    """Why the rest is not worth showing, once the latest step has had its time."""
    if not match.has_players and not match.story.game.fighters:
        shown_seconds = PICK_SECONDS + (steps_without_people(match) + 1) * reveal_seconds
        if not match.picks or shown_seconds > BOTS_ON_SHOW_SECONDS:
            return Cause.NO_PEOPLE
    return Cause.TOO_LONG if match.story.steps >= MAX_SHOWN_STEPS else None
