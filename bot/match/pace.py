"""Whom a match in play waits for, for how long, and when the rest of it is skipped."""

from bot.match.refusal import MatchReason
from bot.match.setup import CHOICE_SECONDS, CLOSING_SHARE, FLIP_SECONDS, MAX_SHOWN_STEPS, OPENING_REVEALS, PICK_SECONDS
from bot.match.state import Cause, Playing
from bot.rules.game import awaits_choices, layers

BOTS_ON_SHOW_SECONDS = 120
"""How long a match with a pick on it goes on after its last person is out."""


def present(match: Playing) -> set[int]:
    """The people who hold cards and are not away."""
    hands = match.story.game.hands
    return {seat for seat in match.people if hands[seat].owned} - match.attention.away


def has_players(match: Playing) -> bool:
    return any(match.story.game.hands[seat].owned for seat in match.people)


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
    """Since the last person was knocked out."""
    story = match.story
    return story.steps - max((story.tallies[seat].out_at_step for seat in match.people), default=0)


def awaits_pick(match: Playing) -> bool:
    """Whether the last people have just been knocked out, and one of them may still make a pick."""
    if has_players(match) or match.story.game.fighters or not picks_open(match):
        return False
    story, picked = match.story, {pick.member.id for pick in match.picks}
    just_out = (member for seat, member in match.people.items() if story.tallies[seat].out_at_step == story.steps)
    return any(member.id not in picked for member in just_out)


def flippers(match: Playing) -> list[int]:
    """The people present who lay a card in the next step."""
    game, here = match.story.game, present(match)
    return [] if game.outcome or game.rules.tactics else [seat for seat in layers(game) if seat in here]


def choosers(match: Playing) -> list[int]:
    """The people present who have cards to choose between for the next step."""
    game = match.story.game
    return [seat for seat in sorted(present(match)) if len(game.hands[seat].open) > 1] if awaits_choices(game) else []


def contested(match: Playing) -> bool:
    """Whether an early end would take choices away from someone who is playing against another person."""
    return match.deal.rules.tactics and (match.ranked or match.play_off) and bool(present(match))


def awaited(match: Playing) -> list[int]:
    """Whose choice or Flip the next step waits for. Nobody's Flip, unless the pace makes it a waiting step."""
    if match.deal.rules.tactics:
        return [seat for seat in choosers(match) if seat not in match.attention.chosen]
    pace = match.setup.pace
    if pace == "manual" or (pace == "live" and match.story.game.fighters):
        return [seat for seat in flippers(match) if seat not in match.attention.flipped]
    return []


def wait_seconds(match: Playing, reveal_seconds: float) -> float:
    """How long the latest step stays on show, as things stand."""
    opening = match.heat and not match.play_off and not match.story.steps
    return max(players_seconds(match, reveal_seconds), OPENING_REVEALS * reveal_seconds if opening else 0)


def players_seconds(match: Playing, reveal_seconds: float) -> float:
    if awaits_pick(match):
        return PICK_SECONDS
    if match.deal.rules.tactics and choosers(match):
        return CHOICE_SECONDS[match.setup.pace] if awaited(match) else 0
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
    # Once only bots hold cards, the vote of anyone who played is enough.
    return Cause.ASKED if votes >= needed or (match.attention.skips and not has_players(match)) else None


def skip_due(match: Playing, reveal_seconds: float) -> Cause | None:
    """Why the rest is not worth showing, once the latest step has had its time."""
    if not has_players(match) and not match.story.game.fighters:
        shown_seconds = PICK_SECONDS + (steps_without_people(match) + 1) * reveal_seconds
        if not match.picks or shown_seconds > BOTS_ON_SHOW_SECONDS:
            return Cause.NO_PEOPLE
    return Cause.TOO_LONG if match.story.steps >= MAX_SHOWN_STEPS else None
