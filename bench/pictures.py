"""CPU time and size of a picture, beside the same picture as a plain RGB PNG.

Run with `python -m bench.pictures`.
"""

import random
from collections.abc import Callable, Sequence
from io import BytesIO
from statistics import mean, quantiles
from time import process_time

from bot.rules.cards import highest_cards
from bot.ui.pictures import render, warm_up
from bot.ui.pictures.cache import SPRITES
from bot.ui.pictures.scenes import Line, Name, RecapScene, Role, Scene, SeatScene, TableScene
from bot.ui.pictures.table import draw_table

PLAYERS = (2, 3, 4, 6, 10)
TABLES = 300
FRAMES_PER_TABLE = 5
BASELINE_FRAMES = 100
RECAPS = ((2, 400), (4, 1_500), (10, 1_500), (10, 50_000))
RECAP_REPEATS = 5
WAR_CHANCE = 0.2
PACK = highest_cards(54, jokers=True)


def name_at(table: int, seat: int) -> Name:
    rng = random.Random(f"{table} {seat}")
    text = "".join(rng.choices("aeiouąėįūbdgjklmnprsštvž", k=rng.randint(4, 16))).title()
    return Name(text, text, f"Player {seat + 1}")


def table_scene(rng: random.Random, table: int, players: int) -> TableScene:
    battles = rng.randint(1, 3) if rng.random() < WAR_CHANCE else 0
    active = rng.sample(range(players), 2 if battles else 1)
    roles = (Role.FIGHTER, Role.BYSTANDER) if battles else (Role.TAKER, Role.PLAYER)
    held = [rng.randint(1, 108 // players) for _ in range(players)]
    pot = players + 4 * battles
    seats = []
    for seat, cards in enumerate(held):
        fought, badge = (battles, "WAR" if battles else f"+{pot}") if seat in active else (0, "")
        name, role, won = name_at(table, seat), roles[seat not in active], rng.randint(0, cards)
        face_up, leads = tuple(rng.sample(PACK, fought + 1)), seat == held.index(max(held))
        seats.append(SeatScene(name, role, face_up, fought, cards - won, won, cards / sum(held), leads, badge))
    war = ("", "WAR!", "DOUBLE WAR!", "TRIPLE WAR!")[battles]
    return TableScene(tuple(seats), f"Round {rng.randint(1, 2000)}", war, pot, "Pot", "draw", "won")


def recap_scene(rng: random.Random, players: int, rounds: int) -> RecapScene:
    """Nobody is knocked out, so every line runs the whole width: the most there can be to draw."""
    history = [[54 // players] * players]
    for _ in range(rounds):
        held = history[-1].copy()
        giver, taker = rng.sample(range(players), 2)
        if held[giver] > 1:
            held[giver] -= 1
            held[taker] += 1
        history.append(held)
    lines = tuple(
        Line(name_at(rng.randrange(TABLES), seat), counts, 1 + sum(c > counts[-1] for c in history[-1]))
        for seat, counts in enumerate(zip(*history, strict=True))
    )
    wars = tuple((n, rng.choice((1, 1, 1, 2))) for n in range(1, rounds + 1) if rng.random() < 1 / 17)
    return RecapScene(lines, wars, "Winner", "rounds", "cards", "wars")


def plain_png(scene: Scene) -> bytes:
    assert isinstance(scene, TableScene)
    png = BytesIO()
    draw_table(scene).convert("RGB").save(png, "PNG")
    return png.getvalue()


def measure(draw: Callable[[Scene], bytes], scenes: Sequence[Scene]) -> tuple[list[float], list[int]]:
    """The CPU milliseconds and the bytes of each picture."""
    times_ms, sizes = [], []
    for scene in scenes:
        started = process_time()
        sizes.append(len(draw(scene)))
        times_ms.append((process_time() - started) * 1000)
    return times_ms, sizes


def main() -> None:
    rng = random.Random(1)
    started = process_time()
    warm_up()
    print(f"Warm-up: {(process_time() - started) * 1000:.0f} ms\n")

    print(f"{TABLES} tables in turn. A table's first frame has to set its names.")
    print("players  first ms  mean ms  p99 ms  mean bytes  max bytes  plain ms  plain bytes")
    for players in PLAYERS:
        tables = range(players * TABLES, (players + 1) * TABLES)
        scenes = [table_scene(rng, table, players) for _ in range(FRAMES_PER_TABLE) for table in tables]
        first_ms, _ = measure(render, scenes[:TABLES])
        times_ms, sizes = measure(render, scenes[TABLES:])
        plain_ms, plain_sizes = measure(plain_png, scenes[-BASELINE_FRAMES:])
        print(
            f"{players:7}{mean(first_ms):10.2f}{mean(times_ms):9.2f}{quantiles(times_ms, n=100)[-1]:8.2f}"
            f"{mean(sizes):12.0f}{max(sizes):11}{mean(plain_ms):10.2f}{mean(plain_sizes):13.0f}"
        )
    print(f"Sprites held: {SPRITES.held_bytes / 1e6:.1f} MB\n")

    print("Recaps\nplayers  rounds  mean ms  mean bytes")
    for players, rounds in RECAPS:
        times_ms, sizes = measure(render, [recap_scene(rng, players, rounds) for _ in range(RECAP_REPEATS)])
        print(f"{players:7}{rounds:8}{mean(times_ms):9.1f}{mean(sizes):12.0f}")


if __name__ == "__main__":
    main()
