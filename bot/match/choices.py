"""Who plays which card in a round of Tactics: a person's choice, a bot's, or a lot."""

from collections.abc import Callable, Mapping
from typing import Literal

from bot.bots.levels import LEVELS
from bot.bots.memory import Memory
from bot.bots.sight import Bot, sight
from bot.bots.yardsticks import by_lot
from bot.match.state import Chooser, Choosers, Kind, Playing
from bot.rules.cards import Card, Pile
from bot.rules.game import awaits_choices, step
from bot.rules.state import Choices, Game

Slot = Literal["low", "middle", "high"]
Luck = Callable[[], float]
"""Draws evenly from 0 up to 1. It is independent of the deal's secret, so no choice reveals a shuffle."""


def card_in(slot: Slot, open_cards: Pile) -> Card:
    """With two cards, Middle is the lower."""
    return open_cards[{"low": 0, "middle": (len(open_cards) - 1) // 2, "high": -1}[slot]]


def next_choices(match: Playing, luck: Luck) -> Choices | None:
    """The choices of the next step, if it takes any."""
    if not awaits_choices(match.story.game):
        return None
    bots = {number: LEVELS[match.setup.level] for number, seat in enumerate(match.seats) if seat.kind is Kind.BOT}
    return fill_in_choices(match.story.game, match.attention.chosen, bots, luck, match.story.memory)


def choices_to_end(match: Playing, luck: Luck) -> tuple[Choices, ...]:
    """All the match's choices if the rest is skipped. One that is already made stands, and lots do the rest."""
    game, chosen, rounds = match.story.game, match.attention.chosen, list(match.story.choices)
    while game.rules.tactics and not game.outcome:
        choices = fill_in_choices(game, chosen, {}, luck) if awaits_choices(game) else None
        rounds += [choices] if choices else []
        game, chosen = step(game, choices)[0], {}
    return tuple(rounds)


def next_choosers(match: Playing, lot: Chooser) -> Choosers:
    """Who makes each of the next round's choices. `lot` is the kind of any that is drawn."""

    def chooser(seat: int, cards: Pile) -> Chooser:
        if match.attention.chosen.get(seat) in {card.rank for card in cards}:
            return Chooser.PERSON
        if lot is Chooser.SKIPPED:
            return lot
        return Chooser.BOT if match.seats[seat].kind is Kind.BOT else lot if len(cards) > 1 else Chooser.ONLY_CARD

    return tuple(chooser(seat, hand.open) if hand.open else None for seat, hand in enumerate(match.story.game.hands))


def choosers_to_end(match: Playing, choices: tuple[Choices, ...]) -> tuple[Choosers, ...]:
    """Who made each of the choices that `choices_to_end` gave."""
    rest = [all_by(Chooser.SKIPPED, made) for made in choices[len(match.chosen_by) :]]
    if rest and awaits_choices(match.story.game):
        rest[0] = next_choosers(match, Chooser.SKIPPED)
    return (*match.chosen_by, *rest)


def lots_in(chosen_by: tuple[Choosers, ...]) -> frozenset[tuple[int, int]]:
    """The round's number and the seat, for each card that was drawn. Old rounds that do not say count as chosen."""
    drawn = Chooser.LOT, Chooser.OUTAGE, Chooser.SKIPPED
    rounds = enumerate(chosen_by, 1)
    return frozenset((number, seat) for number, row in rounds for seat, chooser in enumerate(row) if chooser in drawn)


def all_by(chooser: Chooser, choices: Choices) -> Choosers:
    return tuple(None if rank is None else chooser for rank in choices)


def fill_in_choices(
    game: Game, chosen: Mapping[int, int], bots: Mapping[int, Bot], luck: Luck, memory: Memory | None = None
) -> Choices:
    def choice(seat: int) -> int:
        seen, drawn = sight(game, seat, memory), luck()
        return chosen[seat] if chosen.get(seat) in seen.own else bots.get(seat, by_lot)(seen, drawn)

    return tuple(choice(seat) if hand.open else None for seat, hand in enumerate(game.hands))
