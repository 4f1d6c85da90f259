"""`karas replay`."""

import json
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from bot.rules.cards import RANK_NAMES
from bot.rules.game import steps
from bot.rules.state import Choices, Game, Outcome
from bot.terminal.game_files import for_each_file, play_and_verify, read_game

ENDINGS = {
    "all-cards": "holding every card",
    "limit": "with the most cards at the limit",
    "loop": "as the position repeats",
    "exhausted": "as the last fighters ran out of cards",
    "time": "as the other let the time pass",
    "forfeit": "as the other gave up",
    "abandoned": "with the most cards when both left the game",
}


def main(arguments: Namespace) -> int:
    return for_each_file(arguments, replay)


def replay(path: Path, as_json: bool) -> None:
    game, choices, record = read_game(path)
    outcome, takers = play_and_verify(game, choices, record)
    if as_json:
        print(json.dumps(asdict(outcome) | {"takers": takers} | ({"seal": record.seal} if record else {})))
        return
    print_steps(game, choices)
    print(f"{path}: {summary(outcome)}")
    if record:
        print(f"Verified. Check that the table showed the start of this seal: {record.seal}")


def print_steps(first: Game, choices: tuple[Choices, ...]) -> None:
    for game, reveal in steps(first, choices, whole=False):
        shown = [
            RANK_NAMES[hand.face_up[-1].rank] if hand.face_up and (not reveal.fought or seat in reveal.fought) else "."
            for seat, hand in enumerate(reveal.hands)
        ]
        events = [f"seat {seat} falls" for seat in reveal.fell]
        events += ["war"] if game.fighters else []
        events += [f"seat {reveal.taker} takes {reveal.pot}"] if reveal.taker is not None else []
        label = "  battle" if reveal.fought else f"round {game.rounds}"
        held = " ".join(str(hand.held) for hand in game.hands)
        print(f"{label:<11}{' '.join(f'{rank:>2}' for rank in shown)}   {', '.join(events):<18} cards: {held}")


def summary(outcome: Outcome) -> str:
    seats = ", ".join(map(str, outcome.winners))
    verdict = f"seat {seats} wins" if len(outcome.winners) == 1 else f"seats {seats} draw"
    return f"{verdict}, {ENDINGS[outcome.end]}. Rounds: {outcome.rounds}. Battles: {outcome.battles}."
