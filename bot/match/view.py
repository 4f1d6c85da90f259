"""A match as anyone at the table can see it. The ui gets nothing else, so it cannot give a card away."""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from bot.bots.habits import SeenHabit
from bot.match import pace
from bot.match.awards import Award
from bot.match.rivalry import Rivalry
from bot.match.state import BaseMatch, Cancelled, Cause, Chooser, Finished, Lobby, Pick, Playing
from bot.match.story import LeadChange, Run, Story, sole_leader
from bot.match.summary import Summary
from bot.match.surprises import Surprise
from bot.match.turns import turn_of
from bot.review.remarks import Remark, remark_on
from bot.rules.cards import ACE, JOKER, Pile
from bot.rules.options import Rules
from bot.rules.state import Hand, Seats


class HandView(NamedTuple):
    draw_pile: int
    won_pile: int
    owned: int
    """Cards held, and those at stake in a round that the player can still take."""
    share: float
    face_up: Pile
    """Turned up this round, in order."""
    face_down: int
    fallen: bool
    all_in: bool
    """They laid their last card this round."""
    jokers_lost: int
    aces_lost: int
    """Face-down cards, counted once another player has taken them. In Tactics they stay 0."""
    open: Pile

    @property
    def held(self) -> int:
        return self.draw_pile + self.won_pile + len(self.open)


class RevealView(NamedTuple):
    """What the latest step did. The fields are those of `bot.rules.state.Reveal`."""

    fought: Seats
    tied: Seats
    fell: Seats
    taker: int | None
    pot: int


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayView(BaseMatch):
    seal: str
    rules: Rules
    rounds: int
    over: bool
    hands: tuple[HandView, ...]
    leader: int | None
    """The seat that alone owns the most cards."""
    reveal: RevealView | None
    """None before the first step."""
    fighters: Seats
    """Who fights the next battle."""
    battles: int
    """Fought in the latest round."""
    warred: frozenset[int]
    """Who went to war in the latest round."""
    run: int
    """The rounds in a row that the latest taker has taken."""
    ended_run: Run
    lead_change: LeadChange | None
    surprise: Surprise | None
    remark: Remark | None
    by_lot: Seats
    """The people who had a choice in the latest round, and for whom a card was drawn."""
    away: frozenset[int]
    has_players: bool
    """Some person still holds cards."""
    awaited: Seats
    flipped: Seats
    chosen: Seats
    """Who has chosen a card, and never which."""
    skip_votes: tuple[int, int]
    picks_open: bool
    awaits_pick: bool
    """The last person was just knocked out, and has time to make a pick."""
    picks: tuple[Pick, ...]
    pings: bool
    ends_at: int | None = None
    """When the wait for a press runs out, in seconds since 1970. Only the table's own task knows."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RecapView(BaseMatch):
    seal: str
    summary: Summary
    cause: Cause | None
    picks: tuple[Pick, ...]
    rivalry: Rivalry
    seconds: float
    """From the deal to the end."""
    habit: SeenHabit | None
    """What the master saw in the person whom it played."""
    awards: tuple[tuple[int, Award], ...] = ()
    """Each with the seat that earned it."""

    open: ClassVar[bool] = False


# A lobby has no cards yet, so it is its own view.
View = Lobby | PlayView | RecapView | Cancelled


def play_view(match: Playing) -> PlayView:
    story, game, reveal = match.story, match.story.game, match.story.reveal
    return PlayView(
        match.header,
        seal=match.deal.seal,
        rules=game.rules,
        rounds=game.rounds,
        over=bool(game.outcome),
        hands=tuple(hand_view(story, seat) for seat in range(len(game.hands))),
        leader=sole_leader(game),
        reveal=RevealView(reveal.fought, reveal.tied, reveal.fell, reveal.taker, reveal.pot) if reveal else None,
        fighters=game.fighters,
        battles=story.battles,
        warred=story.warred,
        run=story.run.rounds,
        ended_run=story.ended_run,
        lead_change=story.lead_change,
        surprise=story.surprise,
        remark=remark_on(story.memory.rounds[-1]) if story.memory and reveal and not story.warred else None,
        by_lot=by_lot(match),
        away=match.attention.away,
        has_players=match.has_players,
        awaited=tuple(turn_of(match).awaited(match)),
        flipped=tuple(sorted(match.attention.flipped)),
        chosen=tuple(sorted(match.attention.chosen)),
        picks_open=pace.picks_open(match),
        awaits_pick=pace.awaits_pick(match),
        skip_votes=pace.skip_votes(match),
        pings=match.pings,
        picks=match.picks,
    )


def by_lot(match: Playing) -> Seats:
    """The seats whose latest card was drawn because their time ran out."""
    latest = match.chosen_by[-1] if match.chosen_by else ()
    return tuple(seat for seat, chooser in enumerate(latest) if chooser in (Chooser.LOT, Chooser.OUTAGE))


def hand_view(story: Story, seat: int) -> HandView:
    hand, reveal = story.game.hands[seat], story.reveal
    # The game's hands have no laid cards once the pot is picked up, but the reveal's do.
    played = reveal.hands[seat] if reveal else Hand(())
    face_down = len(played.laid) - len(played.face_up)
    # In Tactics it would pay to know which cards changed hands face down.
    lost = face_down and reveal and reveal.taker not in (None, seat) and not story.game.rules.tactics
    return HandView(
        len(hand.draw_pile),
        len(hand.won_pile),
        hand.owned,
        story.share(seat),
        played.face_up,
        face_down,
        played.fallen,
        all_in=bool(played.laid) and not played.held,
        jokers_lost=count_face_down(played, JOKER) if lost else 0,
        aces_lost=count_face_down(played, ACE) if lost else 0,
        open=hand.open,
    )


def count_face_down(hand: Hand, rank: int) -> int:
    return sum(card.rank == rank for card in hand.laid) - sum(card.rank == rank for card in hand.face_up)


def recap_view(
    match: Finished,
    summary: Summary,
    rivalry: Rivalry | None = None,
    habit: SeenHabit | None = None,
    awards: tuple[tuple[int, Award], ...] = (),
) -> RecapView:
    header = match.header
    if match.outcome.end == "forfeit" and not match.wait.resigned:
        # The recap is posted while its loser is being erased.
        seats = (
            seat if n in match.outcome.winners else replace(seat, member=None) for n, seat in enumerate(match.seats)
        )
        header = replace(header, seats=tuple(seats))
    return RecapView(
        header,
        seal=match.deal.seal,
        summary=summary,
        cause=match.cause,
        picks=match.picks,
        rivalry=rivalry or Rivalry(),
        seconds=match.ended_at - match.dealt_at,
        habit=habit,
        awards=awards,
    )
