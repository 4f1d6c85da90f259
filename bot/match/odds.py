"""Each seat's chance of winning, given no draw, from what any spectator can see."""

from math import sinh, sqrt

from bot.rules.state import Game

# How much a card counts as a limit nears. `make odds` fits it.
STEEPNESS = 0.45
LOWEST_STAKE, HIGHEST_STAKE = 1, 99


def chances(game: Game, steepness: float = STEEPNESS) -> list[float]:
    """By seat, in a game that is not over."""
    weights: list[float] = [hand.owned for hand in game.hands]
    if game.rules.limit:
        # A round at war is still to be taken.
        rounds_left = game.rules.limit - game.rounds + bool(game.fighters)
        # Luck moves a count by about the root of the rounds left, so a lead is measured against that.
        # Far from the limit sinh is a straight line, which gives the share of the cards. Close to it,
        # sinh is exponential, and only the gaps between the seats matter.
        weights = [sinh(steepness * cards / sqrt(rounds_left)) for cards in weights]
    total = sum(weights)
    return [weight / total for weight in weights]


def stakes(game: Game) -> dict[int, int]:
    """The chance of each seat that is still in, in whole per cent. No pick is free, and none is pointless."""
    return {
        seat: min(max(round(100 * chance), LOWEST_STAKE), HIGHEST_STAKE)
        for seat, chance in enumerate(chances(game))
        if game.hands[seat].owned
    }
