"""CPU time and size of a picture, beside the same picture saved by Pillow's encoder.

Run with `python -m bench.pictures`.
"""

import random
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from statistics import mean, quantiles
from time import process_time

from bot.locales import ENGLISH, words
from bot.match import play
from bot.match.summary import summarise
from bot.match.view import play_view, recap_view
from bot.ui.names import Names
from bot.ui.pictures import render
from bot.ui.pictures.cache import SPRITES
from bot.ui.pictures.scenes import RecapScene, Scene, TableScene
from bot.ui.pictures.table import draw_table, warm_up
from bot.ui.scenery import recap_scene, table_scene
from tests.features.cups.scenes import brackets
from tests.ui.pictures.scenes import as_tactics, dealt

PLAYERS = (2, 3, 4, 6, 10)
TACTICS_PLAYERS = (2, 3, 4, 6)
TABLES = 300
FRAMES_PER_TABLE = 5
LATEST_START = 60
BASELINE_FRAMES = 300
# Level 0 is Pillow's quickest, but does not compress. Level 2 is as quick as 1 with any zlib strategy, and smaller.
PILLOW_LEVELS = (2, 0)
RECAPS = ((2, 20), (2, 54), (4, 54), (10, 108))
"""Players and cards."""
RECAP_REPEATS = 10
CUP_ENTRANTS = (4, 16, 45, 100)
TARGET_PLAYERS, TARGET_MS, TARGET_BYTES = 4, 2, 30_000
WORDS = words(ENGLISH)


def some_steps(rng: random.Random, players: int) -> list[TableScene]:
    """Steps in a row, from somewhere in a match with the whole pack."""
    match = dealt(rng, players, 54)
    scenes = []
    for _ in range(rng.randint(1, LATEST_START) + FRAMES_PER_TABLE):
        match = match if match.story.game.outcome else play.step(match)
        scenes.append(table_scene(play_view(match), Names(match, WORDS), WORDS))
    return scenes[-FRAMES_PER_TABLE:]


def recap(rng: random.Random, players: int, cards: int) -> RecapScene:
    match = dealt(rng, players, cards)
    summary = summarise(match.deal)
    return recap_scene(recap_view(play.finished(match, summary, None, at=0), summary), Names(match, WORDS), WORDS)


def pillow_png(scene: Scene, level: int) -> bytes:
    assert isinstance(scene, TableScene)
    png = BytesIO()
    draw_table(scene).save(png, "PNG", compress_level=level)
    return png.getvalue()


def measure(draw: Callable[[Scene], bytes], scenes: Sequence[Scene]) -> tuple[list[float], list[int]]:
    """The CPU milliseconds and the bytes of each picture."""
    times_ms, sizes = [], []
    for scene in scenes:
        started = process_time()
        sizes.append(len(draw(scene)))
        times_ms.append((process_time() - started) * 1000)
    return times_ms, sizes


def frames_in_turn(rng: random.Random, players: int) -> list[TableScene]:
    tables = [some_steps(rng, players) for _ in range(TABLES)]
    return [table[frame] for frame in range(FRAMES_PER_TABLE) for table in tables]


def report_tables(players: int, scenes: list[TableScene]) -> None:
    first_ms, _ = measure(render, scenes[:TABLES])
    times_ms, sizes = measure(render, scenes[TABLES:])
    baselines = [measure(partial(pillow_png, level=level), scenes[-BASELINE_FRAMES:]) for level in PILLOW_LEVELS]
    verdict = "met" if mean(times_ms) <= TARGET_MS and max(sizes) <= TARGET_BYTES else "MISSED"
    print(
        f"{players:7}{mean(first_ms):10.2f}{mean(times_ms):9.2f}{quantiles(times_ms, n=100)[-1]:8.2f}"
        f"{mean(sizes):12.0f}{max(sizes):11}"
        + "".join(f"{mean(pillow_ms):13.2f}{mean(pillow_sizes):12.0f}" for pillow_ms, pillow_sizes in baselines)
        + (f"  {verdict}" if players <= TARGET_PLAYERS else "")
    )


def main() -> None:
    rng, tactics_rng = random.Random(1), random.Random(2)
    started = process_time()
    warm_up()
    print(f"Warm-up: {(process_time() - started) * 1000:.0f} ms\n")

    print(f"{TABLES} tables in turn. A table's first frame has to set its names.")
    print(f"Target for up to {TARGET_PLAYERS} players: a mean of {TARGET_MS} ms, and at most {TARGET_BYTES} bytes.")
    header = "players  first ms  mean ms  p99 ms  mean bytes  max bytes"
    header += "".join(f"  Pillow {level} ms  mean bytes" for level in PILLOW_LEVELS)
    print(header)
    for players in PLAYERS:
        report_tables(players, frames_in_turn(rng, players))
    print(f"Tactics\n{header}")
    for players in TACTICS_PLAYERS:
        report_tables(players, [as_tactics(tactics_rng, scene) for scene in frames_in_turn(tactics_rng, players)])
    print(f"Sprites held: {SPRITES.currsize / 1e6:.1f} MB\n")

    print("Recaps\nplayers  cards  mean rounds  mean ms  mean bytes")
    for players, cards in RECAPS:
        recaps = [recap(rng, players, cards) for _ in range(RECAP_REPEATS)]
        times_ms, sizes = measure(render, recaps)
        rounds = mean(len(each.lines[0].counts) - 1 for each in recaps)
        print(f"{players:7}{cards:7}{rounds:13.0f}{mean(times_ms):9.1f}{mean(sizes):12.0f}")

    print("\nBrackets, at every stage of a cup\nentrants  mean ms  mean bytes  max bytes")
    for entrants in CUP_ENTRANTS:
        times_ms, sizes = measure(render, brackets(rng, entrants))
        print(f"{entrants:8}{mean(times_ms):9.1f}{mean(sizes):12.0f}{max(sizes):11}")


if __name__ == "__main__":
    main()
