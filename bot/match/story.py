"""A game with its past: what the commentary, the recap and the boards need to know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.bots.memory import Memory, memory_of, remembered
from bot.match.surprises import Rule, Surprise, surprise_in
from bot.rules.deal import Deal
from bot.rules.game import awaits_choices, step
from bot.rules.state import Choices, Game, Reveal

EXPLANATIONS = 2
"""How often a match explains each surprising rule."""


class TakenRound(NamedTuple):
    number: int
    taker: int
    pot: int


class Tally(NamedTuple):
    """One seat's match so far."""

    lowest: int
    """The fewest cards held between rounds."""
    slump: int
    """The same, since the seat last led."""
    wars_won: int = 0
    biggest_pot: int = 0
    out_in: int | None = None
    out_at_step: int = 0


class Run(NamedTuple):
    seat: int | None
    rounds: int


NO_RUN = Run(None, 0)


class LeadChange(NamedTuple):
    seat: int
    slump: int


@dataclass(frozen=True, slots=True)
class Story:
    game: Game
    tallies: tuple[Tally, ...]
    steps: int = 0
    reveal: Reveal | None = None
    battles: int = 0
    """Fought in the latest round."""
    warred: frozenset[int] = frozenset()
    """Who went to war in the latest round."""
    run: Run = NO_RUN
    """The rounds in a row that the latest taker has taken."""
    ended_run: Run = NO_RUN
    """The run that the latest step ended."""
    biggest: TakenRound | None = None
    leader: int | None = None
    """The last seat that alone held the most cards."""
    lead_change: LeadChange | None = None
    """Made by the latest step."""
    choices: tuple[Choices, ...] = ()
    """In Tactics, those of every round so far."""
    surprise: Surprise | None = None
    """In the latest step, if its rule is still worth explaining."""
    explained: tuple[Rule, ...] = ()
    memory: Memory | None = None
    """In Tactics for two, all that a spectator could remember."""

    def share(self, seat: int) -> float:
        hands = self.game.hands
        return hands[seat].owned / sum(hand.held + len(hand.laid) for hand in hands)


def begin(deal: Deal) -> Story:
    return begin_with(deal.begin())


def begin_with(dealt: Game) -> Story:
    return Story(dealt, tuple(Tally(hand.held, hand.held) for hand in dealt.hands), memory=memory_of(dealt))


def replay(story: Story, to_step: int | None = None, choices: Sequence[Choices] = ()) -> Iterator[Story]:
    """This story and then each later one, up to that step or to the end. `choices` begin with round 1."""
    yield story
    while not story.game.outcome and (to_step is None or story.steps < to_step):
        chosen = awaits_choices(story.game) and story.game.rounds < len(choices)
        yield (story := advance(story, choices[story.game.rounds] if chosen else None))


def advance(story: Story, choices: Choices | None = None) -> Story:
    game, reveal = step(story.game, choices)
    battles, warred = (story.battles + 1, story.warred) if reveal.fought else (0, frozenset[int]())
    warred = warred.union(reveal.tied)
    tallies, run, biggest, leader = story.tallies, story.run, story.biggest, story.leader
    ended_run, change = NO_RUN, None

    if reveal.taker is not None:
        taken = TakenRound(game.rounds, reveal.taker, reveal.pot)
        ended_run = NO_RUN if run.seat == taken.taker else run
        run = Run(taken.taker, run.rounds - ended_run.rounds + 1)
        biggest = taken if not biggest or taken.pot > biggest.pot else biggest
        ahead = sole_leader(game)
        if ahead is not None and leader not in (None, ahead):
            change = LeadChange(ahead, tallies[ahead].slump)
        leader = leader if ahead is None else ahead
        tallies = tallied(tallies, game, taken, story.steps + 1, won_war=taken.taker in warred, ahead=ahead)
    elif game.outcome:
        tallies = tuple(tally._replace(lowest=0, out_in=tally.out_in or game.rounds) for tally in tallies)
    made = (*story.choices, choices) if choices else story.choices
    surprise, explained = surprise_in(game, reveal, warred) if warred else None, story.explained
    if surprise and explained.count(surprise.rule) < EXPLANATIONS:
        explained += (surprise.rule,)
    else:
        surprise = None
    memory = story.memory and remembered(story.memory, game, reveal)
    past = run, ended_run, biggest, leader, change, made, surprise, explained, memory
    return Story(game, tallies, story.steps + 1, reveal, battles, warred, *past)


def sole_leader(game: Game) -> int | None:
    owned = [hand.owned for hand in game.hands]
    most = max(owned)
    return owned.index(most) if owned.count(most) == 1 else None


def tallied(
    tallies: tuple[Tally, ...], game: Game, taken: TakenRound, step: int, *, won_war: bool, ahead: int | None
) -> tuple[Tally, ...]:
    after = []
    for seat, tally in enumerate(tallies):
        held, took = game.hands[seat].held, seat == taken.taker
        after.append(
            Tally(
                lowest=min(tally.lowest, held),
                slump=held if seat == ahead else min(tally.slump, held),
                wars_won=tally.wars_won + (took and won_war),
                biggest_pot=max(tally.biggest_pot, taken.pot if took else 0),
                out_in=tally.out_in or (None if held else taken.number),
                out_at_step=tally.out_at_step or (0 if held else step),
            )
        )
    return tuple(after)
