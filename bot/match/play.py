"""Transitions of a dealt match. Only a choice in Tactics decides which card is shown. The rest decide when."""

from dataclasses import replace

from bot.core import Act, Change
from bot.match import lobby
from bot.match.choices import Slot, card_in, choosers_to_end, next_choosers
from bot.match.events import Ended
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.state import Attention, Cause, Chooser, Finished, Lobby, Match, Playing
from bot.match.story import advance
from bot.match.summary import Summary
from bot.match.turns import turn_of
from bot.rules.game import awaits_choices, layers
from bot.rules.state import Choices


def flip(match: Match, act: Act) -> Change[Match]:
    match, seat = require_player(match, act)
    attention = mark_present(match.attention, seat)
    if seat not in layers(match.story.game):
        if seat in match.attention.away:
            return with_attention(match, attention)
        raise MatchRefusal(MatchReason.NOT_IN_BATTLE)
    if seat in attention.flipped:
        raise MatchRefusal(MatchReason.ALREADY_FLIPPED)
    return with_attention(match, replace(attention, flipped=attention.flipped | {seat}))


def choose(match: Match, act: Act, round_number: int, slot: Slot) -> Change[Match]:
    """Choose an open card for that round, or change the choice. That also takes back a vote to skip."""
    match, seat = require_player(match, act)
    game, attention = match.story.game, mark_present(match.attention, seat)
    if not is_open(match, round_number):
        # Nobody waits for one who is away, so a late press has to be enough to come back.
        if attention != match.attention:
            return with_attention(match, attention)
        raise MatchRefusal(MatchReason.ROUND_OVER)
    rank = card_in(slot, game.hands[seat].open).rank
    return with_attention(
        match, replace(attention, chosen={**attention.chosen, seat: rank}, skips=attention.skips - {seat})
    )


def is_open(match: Match, round_number: int) -> bool:
    """Whether choices for that round are being taken."""
    game = match.story.game if isinstance(match, Playing) else None
    return game is not None and awaits_choices(game) and round_number == game.rounds + 1


def ask_to_skip(match: Match, act: Act) -> Change[Match]:
    match = require_play(match)
    if not match.owner.run_by_players:
        raise MatchRefusal(MatchReason.NOT_RUN_BY_PLAYERS)
    if not match.has_players and (own := match.seat_of(act.by)) is not None:
        return with_attention(match, replace(match.attention, skips=frozenset({own})))
    return vote_to_skip(match, act)


def vote_to_skip(match: Playing, act: Act) -> Change[Match]:
    match, seat = require_player(match, act)
    attention = mark_present(match.attention, seat)
    if seat in attention.skips:
        raise MatchRefusal(MatchReason.ALREADY_ASKED_TO_SKIP)
    return with_attention(match, replace(attention, skips=attention.skips | {seat}))


def join(match: Match, act: Act) -> Change[Match]:
    """Take a seat in a lobby, or come back to a match."""
    seat = match.seat_of(act.by)
    if isinstance(match, Playing) and seat is not None and seat in match.attention.away:
        return with_attention(match, mark_present(match.attention, seat))
    return lobby.join(match, act)


def go_on(match: Match, act: Act) -> Change[Match]:
    """Check who pressed Go on. What ends the pause is the fresh token that any player's press brings."""
    match = lobby.require_open(match)
    if isinstance(match, Lobby):
        return Change(replace(match, touched_at=act.at))
    if (seat := match.seat_of(act.by)) is None:
        raise MatchRefusal(MatchReason.SPECTATOR)
    return with_attention(match, mark_present(match.attention, seat))


def leave(match: Match, act: Act) -> Change[Match]:
    """Give up a seat in a lobby, or let one's cards play on alone."""
    if not isinstance(match, Playing):
        return lobby.leave(match, act)
    match, seat = require_player(match, act)
    attention = match.attention
    if seat in attention.away:
        raise MatchRefusal(MatchReason.ALREADY_AWAY)
    chosen = {other: rank for other, rank in attention.chosen.items() if other != seat}
    flipped, skips = attention.flipped - {seat}, attention.skips - {seat}
    return with_attention(
        match, replace(attention, away=attention.away | {seat}, flipped=flipped, skips=skips, chosen=chosen)
    )


def stop(match: Match, act: Act) -> Change[Match]:
    """Cancel a lobby, or ask for the end of a match. A moderator needs no vote, unless the end could favour them."""
    if not isinstance(match, Playing):
        return lobby.cancel(match, act)
    if act.moderates and match.owner.run_by_players and not turn_of(match).could_gain_by_ending(match, act.by):
        return Change(replace(match, stopped=True))
    return ask_to_skip(match, act)


def stop_if_playing(match: Match) -> Change[Match] | None:
    return Change(replace(match, stopped=True)) if isinstance(match, Playing) else None


def step(match: Playing, choices: Choices | None = None, *, online: bool = True) -> Playing:
    """Reveal the next cards. Whoever lets a second waiting step in a row run out is away from then on.

    `online` says that presses could arrive for the whole wait. If not, a missed choice is held against nobody.
    """
    attention, turn = match.attention, turn_of(match)
    late = frozenset(turn.awaited(match) if online or not turn.decides_cards else ())
    away = attention.away | (late & attention.missed)
    attention = Attention(missed=attention.missed | late, away=away, skips=attention.skips - away)
    lot = Chooser.LOT if online else Chooser.OUTAGE
    chosen_by = (*match.chosen_by, next_choosers(match, lot)) if choices else match.chosen_by
    return replace(match, story=advance(match.story, choices), chosen_by=chosen_by, attention=attention)


def same_decisions(one: Playing, other: Playing) -> bool:
    """Whether the same choices, votes and pause stand in both, so that an end worked out for one fits the other."""
    return (one.story.choices, one.attention, one.due_at) == (other.story.choices, other.attention, other.due_at)


def finish(match: Playing, summary: Summary, cause: Cause | None, at: float) -> Change[Match]:
    ended = finished(match, summary, cause, at)
    return Change(ended, (Ended(ended, summary),))


def finished(match: Playing, summary: Summary, cause: Cause | None, at: float) -> Finished:
    """`cause` is kept only if steps are left to skip."""
    cut_short = summary.steps > match.story.steps
    return Finished(
        match.header,
        deal=match.deal,
        dealt_at=match.dealt_at,
        outcome=summary.outcome,
        steps=summary.steps,
        picks=match.picks,
        cause=cause if cut_short else None,
        ended_at=at,
        choices=summary.choices,
        chosen_by=choosers_to_end(match, summary.choices),
        cut_short_at=match.story.steps if cut_short else None,
    )


def require_play(match: Match) -> Playing:
    if isinstance(match := lobby.require_open(match), Lobby):
        raise MatchRefusal(MatchReason.NOT_DEALT)
    if match.story.game.outcome:
        raise lobby.over_refusal(match)
    return match


def require_player(match: Match, act: Act) -> tuple[Playing, int]:
    """The match and the member's seat, if they still hold cards."""
    match = require_play(match)
    seat = match.seat_of(act.by)
    if seat is None:
        raise MatchRefusal(MatchReason.SPECTATOR)
    if not match.story.game.hands[seat].owned:
        raise MatchRefusal(MatchReason.KNOCKED_OUT)
    return match, seat


def mark_present(attention: Attention, seat: int) -> Attention:
    """Any press shows that a player is at the table."""
    return replace(attention, away=attention.away - {seat}, missed=attention.missed - {seat})


def with_attention(match: Playing, attention: Attention) -> Change[Match]:
    return Change(replace(match, attention=attention))
