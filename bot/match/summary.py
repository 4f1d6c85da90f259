"""A whole game in brief, for the recap and the boards."""

from dataclasses import dataclass, replace

from bot.match.story import Story, TakenRound, Tally, begin, replay
from bot.rules.deal import Deal
from bot.rules.options import MAX_LIMIT
from bot.rules.state import Choices, Outcome


@dataclass(frozen=True, slots=True)
class Summary:
    outcome: Outcome
    steps: int
    tallies: tuple[Tally, ...]
    biggest: TakenRound | None
    counts: tuple[tuple[int, ...], ...]
    """By seat: the cards held at the deal, then after each round. An endless game keeps evenly spaced rounds."""
    wars: tuple[tuple[int, int], ...]
    """Each round that went to war, and its battles. An endless game keeps the longest war between two counts."""
    war_count: int
    choices: tuple[Choices, ...]

    def held(self, seat: int) -> int:
        return self.counts[seat][-1]

    def places(self) -> tuple[int, ...]:
        """Each seat's place. Equals share one."""
        merits = [
            (seat in self.outcome.winners, self.held(seat), tally.out_in or 0)
            for seat, tally in enumerate(self.tallies)
        ]
        return tuple(1 if merit[0] else 1 + sum(other > merit for other in merits) for merit in merits)


class Summariser:
    """Takes a game step by step, so that the caller can pause in a long one."""

    def __init__(self) -> None:
        self._counts: list[list[int]] = []
        self._wars: dict[int, int] = {}
        self._war_count = 0
        self._stride = 1

    def add(self, story: Story) -> Summary | None:
        """Returns the summary with the last step."""
        game = story.game
        if game.fighters:
            return None
        if story.warred:
            self._war_count += 1
            self._note_war(game.rounds, max(story.battles, 1))
        if game.outcome or game.rounds % self._stride == 0:
            self._counts.append([hand.held for hand in game.hands])
        if game.outcome:
            counts, wars = tuple(zip(*self._counts, strict=True)), tuple(self._wars.items())
            return Summary(
                game.outcome, story.steps, story.tallies, story.biggest, counts, wars, self._war_count, story.choices
            )
        if len(self._counts) > MAX_LIMIT:
            self._thin_out()
        return None

    def _note_war(self, number: int, battles: int) -> None:
        number -= number % self._stride
        self._wars[number] = max(battles, self._wars.get(number, 0))

    def _thin_out(self) -> None:
        """A deal of format 1 can last millions of rounds, and must not fill the memory."""
        wars = self._wars
        self._counts, self._wars, self._stride = self._counts[::2], {}, 2 * self._stride
        for number, battles in wars.items():
            self._note_war(number, battles)


def summarise(deal: Deal, choices: tuple[Choices, ...] = (), early: Outcome | None = None) -> Summary:
    """Play the game at once, to its end or to an `early` one. A long game needs `bot.service.replays` instead."""

    def ending(story: Story) -> Story:
        ends_here = early and story.game.rounds == early.rounds and not story.game.fighters
        return replace(story, game=replace(story.game, outcome=early)) if ends_here else story

    # A summary needs no memory of the cards, which is half the cost of a step.
    stories = replay(replace(begin(deal), memory=None), choices=choices)
    return next(filter(None, map(Summariser().add, map(ending, stories))))
