"""A whole game in brief, for the recap and the boards."""

from dataclasses import dataclass

from bot.match.story import Round, Story, Tally, begin, replay
from bot.rules.deal import Deal
from bot.rules.state import Outcome


@dataclass(frozen=True, slots=True)
class Summary:
    outcome: Outcome
    steps: int
    tallies: tuple[Tally, ...]
    biggest: Round | None
    counts: tuple[tuple[int, ...], ...]
    """By seat: the cards held at the deal, then after each round."""
    wars: tuple[tuple[int, int], ...]
    """Each round that went to war, and its battles."""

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
        self._wars: list[tuple[int, int]] = []

    def add(self, story: Story) -> Summary | None:
        """Returns the summary with the last step."""
        game = story.game
        if not game.fighters:
            self._counts.append([hand.held for hand in game.hands])
            if story.warred:
                self._wars.append((game.rounds, max(story.battles, 1)))
        if not game.outcome:
            return None
        counts = tuple(zip(*self._counts, strict=True))
        return Summary(game.outcome, story.steps, story.tallies, story.biggest, counts, tuple(self._wars))


def summarise(deal: Deal) -> Summary:
    """Play the whole game at once. The bot itself uses `bot.service.replays`, which shares the CPU."""
    return next(filter(None, map(Summariser().add, replay(begin(deal)))))
