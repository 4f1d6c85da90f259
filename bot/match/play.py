"""Transitions of a dealt match. They decide when a card is shown, never which."""

from dataclasses import replace

from bot.match import lobby
from bot.match.refusal import Reason, Refusal
from bot.match.setup import FLIP_SECONDS
from bot.match.state import Act, Attention, Cause, Match, Status
from bot.match.story import Story, advance
from bot.rules.game import layers

MAX_SHOWN_STEPS = 3_000


def flip(match: Match, act: Act) -> Match:
    seat = player(match, act)
    if seat not in layers(match.told.game):
        if seat in match.attention.away:
            return back(match, seat)
        raise Refusal(Reason.NOT_IN_BATTLE, match)
    if seat in match.attention.flipped:
        raise Refusal(Reason.ALREADY_FLIPPED, match)
    match = back(match, seat)
    return attending(match, flipped=match.attention.flipped | {seat})


def ask_to_skip(match: Match, act: Act) -> Match:
    seat = player(match, act)
    if seat in match.attention.skips:
        raise Refusal(Reason.ALREADY_ASKED_TO_SKIP, match)
    match = back(match, seat)
    return attending(match, skips=match.attention.skips | {seat})


def join(match: Match, act: Act) -> Match:
    """Take a seat in a lobby, or come back to a match."""
    seat = match.seat_of(act.by)
    if match.status is Status.PLAYING and seat is not None and seat in match.attention.away:
        return back(match, seat)
    return lobby.join(match, act)


def leave(match: Match, act: Act) -> Match:
    """Give up a seat in a lobby, or let one's cards play on alone."""
    if match.status is not Status.PLAYING:
        return lobby.leave(match, act)
    seat, now = player(match, act), match.attention
    if seat in now.away:
        raise Refusal(Reason.ALREADY_AWAY, match)
    return attending(match, away=now.away | {seat}, flipped=now.flipped - {seat}, skips=now.skips - {seat})


def stop(match: Match, act: Act) -> Match:
    """Cancel a lobby, or ask for the end of a match. A moderator need not ask."""
    if match.status is not Status.PLAYING:
        return lobby.cancel(match, act)
    return replace(match, cause=Cause.MODERATOR) if act.moderates else ask_to_skip(match, act)


def step(match: Match) -> Match:
    now = match.attention
    late = frozenset(awaited(match))
    away = now.away | (late & now.missed)
    story = advance(match.told)
    attention = Attention(missed=now.missed | late, away=away, skips=now.skips - away)
    return replace(match, story=story, step=story.steps, attention=attention)


def finish(match: Match, ending: Story, cause: Cause | None, at: float) -> Match:
    """End the match with its story told to the end. `cause` says why steps were skipped, if any were."""
    return replace(
        match,
        status=Status.FINISHED,
        story=ending,
        step=ending.steps,
        outcome=ending.game.outcome,
        cause=cause if ending.steps > match.step else None,
        ended_at=at,
    )


def flippers(match: Match) -> list[int]:
    """The people at the table who lay a card in the next step."""
    game, present = match.told.game, voters(match)
    return [] if game.outcome else [seat for seat in layers(game) if seat in present]


def awaited(match: Match) -> list[int]:
    """Whose Flip the next step waits for. Nobody's, unless the pace makes it a waiting step."""
    pace = match.setup.pace
    if pace == "manual" or (pace == "live" and match.told.game.fighters):
        return [seat for seat in flippers(match) if seat not in match.attention.flipped]
    return []


def wait_seconds(match: Match, reveal_seconds: float) -> float:
    """How long the latest step stays on show, as things stand."""
    laying = flippers(match)
    if laying and match.attention.flipped.issuperset(laying):
        return 0
    return FLIP_SECONDS[match.setup.pace] if awaited(match) else reveal_seconds


def voters(match: Match) -> set[int]:
    """The people who hold cards and are not away."""
    hands = match.told.game.hands
    return {seat for seat in match.people if hands[seat].owned} - match.attention.away


def skip_votes(match: Match) -> tuple[int, int]:
    """The votes for Skip to end, and how many it takes."""
    present = voters(match)
    return len(present & match.attention.skips), len(present) // 2 + 1


def skip_asked(match: Match) -> Cause | None:
    votes, needed = skip_votes(match)
    return match.cause or (Cause.ASKED if votes >= needed else None)


def skip_due(match: Match) -> Cause | None:
    """Why the rest is not worth showing, once the latest step has had its time."""
    if not any(match.told.game.hands[seat].owned for seat in match.people):
        return Cause.NO_PEOPLE
    return Cause.TOO_LONG if match.step >= MAX_SHOWN_STEPS else None


def require_play(match: Match) -> None:
    lobby.require_open(match)
    if match.status is Status.LOBBY:
        raise Refusal(Reason.NOT_DEALT, match)
    if match.told.game.outcome:
        raise Refusal(Reason.MATCH_OVER, match)


def player(match: Match, act: Act) -> int:
    require_play(match)
    seat = match.seat_of(act.by)
    if seat is None:
        raise Refusal(Reason.SPECTATOR, match)
    if not match.told.game.hands[seat].owned:
        raise Refusal(Reason.KNOCKED_OUT, match)
    return seat


def back(match: Match, seat: int) -> Match:
    return attending(match, away=match.attention.away - {seat}, missed=match.attention.missed - {seat})


def attending(match: Match, **changes: frozenset[int]) -> Match:
    return replace(match, attention=replace(match.attention, **changes))
