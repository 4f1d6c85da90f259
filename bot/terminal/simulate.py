"""`karas simulate`."""

import json
import random
import statistics
import time
from argparse import Namespace
from dataclasses import fields

from tqdm import tqdm

from bot.bots.games import play
from bot.bots.levels import LEVELS
from bot.bots.yardsticks import YARDSTICKS
from bot.rules import options
from bot.rules.cards import pack_size
from bot.rules.deal import Deal, dealt_cards
from bot.rules.shuffle import SECRET_BYTES

MAX_GAMES = 10_000_000
BOTS = LEVELS | YARDSTICKS


def main(arguments: Namespace) -> int:
    if arguments.tactics and arguments.limit is None:
        arguments.limit = options.TACTICS_LIMIT
    rules = options.Rules(**{option.name: getattr(arguments, option.name) for option in fields(options.Rules)})
    names = bot_names(arguments)
    players = (len(names) or options.MIN_SEATS) if arguments.players is None else arguments.players
    usual_cards = options.TACTICS_CARDS_EACH * players if rules.tactics else pack_size(rules.jokers)
    cards = usual_cards if arguments.cards is None else arguments.cards
    options.check_number("players", players, options.MIN_SEATS, options.MAX_SEATS)
    options.check_number(f"cards, for {players} players,", cards, players, options.MAX_CARDS)
    options.check_number("games", arguments.games, 1, MAX_GAMES)

    bots = [BOTS[name] for name in names or ["random"] * players]
    chance, began = random.Random(arguments.seed), time.perf_counter()
    rounds, wins = [], [0] * players
    # `disable=None` draws the bar on a terminal only.
    for _ in tqdm(range(arguments.games), unit="game", leave=False, disable=None):
        deal = Deal(rules, players, dealt_cards(cards, players), chance.randbytes(SECRET_BYTES))
        outcome = play(deal.begin(), bots, chance.random)
        rounds.append(outcome.rounds)
        wins[outcome.winners[0]] += len(outcome.winners) == 1
    speed = sum(rounds) / (time.perf_counter() - began)

    games, mean, median = len(rounds), statistics.fmean(rounds), statistics.median(rounds)
    draws = games - sum(wins)
    if arguments.json:
        print(json.dumps({"games": games, "mean_rounds": mean, "median_rounds": median, "wins": wins, "draws": draws}))
        return 0
    print(f"Games: {games:,}, of {players} players and {dealt_cards(cards, players)} cards ({speed:,.0f} rounds/s)")
    print(f"Rounds: mean {mean:,.1f}, median {median:,g}, longest {max(rounds):,}")
    shares = (f"{name} {won / games:.1%}".strip() for name, won in zip(names or [""] * players, wins, strict=True))
    print("Wins by seat: " + ", ".join(shares))
    print(f"Draws: {draws / games:.1%}")
    return 0


def bot_names(arguments: Namespace) -> list[str]:
    if arguments.bots is None:
        return []
    if not arguments.tactics:
        raise options.Invalid("--bots needs --tactics, since the traditional game has no choices")
    names = [name.strip().lower() for name in arguments.bots.split(",")]
    for name in names:
        options.check_choice("each bot", name, tuple(BOTS))
    if arguments.players not in (None, len(names)):
        raise options.Invalid(f"--bots names {len(names)} seats, but --players is {arguments.players}")
    return names
