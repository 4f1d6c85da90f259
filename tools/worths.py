"""Fit what a card's strength is worth to the `hard` bot, by games against itself: `python -m tools.worths`."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tqdm import tqdm

from bot.bots.games import choices_of
from bot.bots.hard import Worths, hard
from bot.bots.levels import slipping
from bot.bots.sight import Bot, sight
from bot.rules.deal import LATEST_FORMAT, Deal
from bot.rules.game import awaits_choices, pick_up, step
from bot.rules.options import TACTICS_CARDS_EACH, TACTICS_LIMIT, Rules
from bot.rules.shuffle import SECRET_BYTES
from bot.rules.state import Hand

FILE = Path(__file__).resolve().parents[1] / "bot" / "bots" / "worths.py"
GENERATIONS, GAMES = 2, 5000
SLIPS = 0.2
"""Some choices go by lot, so that the fit also sees positions that the bot would avoid."""
RULES = Rules(tactics=True, limit=TACTICS_LIMIT)
HEAD = '''"""Written by `make worths`.

For each number of rounds left: what a card's strength adds to its worth while it lies open, and in the won pile.
The unit is one card held.
"""

'''

Sample = tuple[list[float], float]


def features(hands: tuple[Hand, ...], strength: Callable[[int], float]) -> list[float]:
    """The first seat's lead in cards, and in the strength of its open cards, its won pile and its draw pile."""
    own, theirs = (
        [hand.held, *(sum(strength(card.rank) for card in pile) for pile in (hand.open, hand.won_pile, hand.draw_pile))]
        for hand in hands
    )
    return [mine - other for mine, other in zip(own, theirs, strict=True)]


def samples(bot: Bot, chance: random.Random) -> dict[int, list[Sample]]:
    """By the rounds left: each position, and the lead that it came to."""
    found: dict[int, list[Sample]] = {left: [] for left in range(1, TACTICS_LIMIT)}
    for _ in tqdm(range(GAMES), unit="game", leave=False, disable=None):
        game = Deal(RULES, 2, 2 * TACTICS_CARDS_EACH, chance.randbytes(SECRET_BYTES), LATEST_FORMAT).begin()
        strength, seen = sight(game, 0).strength, {}
        while not game.outcome:
            game, reveal = step(game, choices_of(game, (bot, bot), chance.random))
            if reveal.taker is not None and awaits_choices(game):
                # The bot weighs the position that its choice leaves, before any new card is turned up.
                seen[TACTICS_LIMIT - game.rounds] = features(pick_up(reveal.hands, reveal.taker), strength)
        for left, position in seen.items():
            found[left].append((position, game.hands[0].held - game.hands[1].held))
    return found


def least_squares(data: list[Sample]) -> list[float]:
    """By Gauss–Seidel. The small ridge keeps a feature that is always 0, such as an empty pile, at no weight."""
    size = range(len(data[0][0]))
    products = [[sum(x[i] * x[j] for x, _ in data) + (i == j) for j in size] for i in size]
    targets = [sum(x[i] * y for x, y in data) for i in size]
    weights = [0.0 for _ in size]
    for _ in range(500):
        for i in size:
            weights[i] += (targets[i] - sum(products[i][j] * weights[j] for j in size)) / products[i][i]
    return weights


def main() -> None:
    chance = random.Random(1)
    worths: Worths = [(0.0, 0.0), (1.0, 0.0)]
    for _ in range(GENERATIONS):
        bot = slipping(partial(hard, worths=worths), SLIPS)
        fits = map(least_squares, samples(bot, chance).values())
        worths = [(0.0, 0.0), *((round(kept / card, 2), round(won / card, 2)) for card, kept, won, _ in fits)]
    FILE.write_text(HEAD + "WORTHS = (\n" + "".join(f"    {pair},\n" for pair in worths) + ")\n", encoding="utf-8")
    print(f"{FILE}: {worths}")


if __name__ == "__main__":
    main()
