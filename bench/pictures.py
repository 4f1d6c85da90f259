"""CPU time and size of a picture, beside the same picture as a plain RGB PNG.

Run with `python -m bench.pictures`.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from io import BytesIO
from statistics import mean, quantiles
from time import process_time

from bot.core.member import Act, Member
from bot.core.place import Place
from bot.features.cups.model.format import heats_of
from bot.features.cups.ui.pictures.bracket import BracketScene
from bot.features.cups.ui.pictures.heats import BracketHeat
from bot.locales import ENGLISH, words
from bot.match import lobby, play
from bot.match.setup import Setup
from bot.match.state import Kind, Lobby, MatchHeader, Playing, Seat
from bot.match.summary import summarise
from bot.match.view import play_view, recap_view
from bot.rules.cards import highest_cards
from bot.rules.shuffle import SECRET_BYTES
from bot.ui.names import Names
from bot.ui.pictures import render
from bot.ui.pictures.cache import SPRITES
from bot.ui.pictures.scenes import Name, RecapScene, Role, Scene, TableScene
from bot.ui.pictures.table import draw_table, warm_up
from bot.ui.scenery import recap_scene, table_scene

PLAYERS = (2, 3, 4, 6, 10)
TACTICS_PLAYERS = (2, 3, 4, 6)
TABLES = 300
FRAMES_PER_TABLE = 5
LATEST_START = 60
BASELINE_FRAMES = 100
RECAPS = ((2, 20), (2, 54), (4, 54), (10, 108))
"""Players and cards."""
RECAP_REPEATS = 10
CUP_ENTRANTS = (4, 16, 45, 100)
PACK = highest_cards(54, jokers=True)
TARGET_PLAYERS, TARGET_MS, TARGET_BYTES = 4, 2, 30_000
WORDS = words(ENGLISH)


def nickname(rng: random.Random) -> str:
    return "".join(rng.choices("aeiouąėįūbdgjklmnprsštvž", k=rng.randint(4, 16)))


def dealt(rng: random.Random, players: int, cards: int) -> Playing:
    names = (nickname(rng) for _ in range(players))
    members = [Member(number, name.title(), name) for number, name in enumerate(names, 1)]
    seats = tuple(Seat(Kind.PERSON, member) for member in members)
    match = Lobby(
        MatchHeader(1, Place(1, 1, ENGLISH, pictures=True), Setup(options={"cards": cards}), seats), touched_at=0
    )
    return lobby.deal(match, Act(members[0], 0, rng.randbytes(SECRET_BYTES))).state


def some_steps(rng: random.Random, players: int) -> list[TableScene]:
    """Steps in a row, from somewhere in a match with the whole pack."""
    match = dealt(rng, players, 54)
    scenes = []
    for _ in range(rng.randint(1, LATEST_START) + FRAMES_PER_TABLE):
        match = match if match.story.game.outcome else play.step(match)
        scenes.append(table_scene(play_view(match), Names(match, WORDS), WORDS))
    return scenes[-FRAMES_PER_TABLE:]


def as_tactics(rng: random.Random, scene: TableScene) -> TableScene:
    """The same frame with open cards at every seat, and a bot at every other, so that the two games compare."""
    seats = []
    for number, seat in enumerate(scene.seats):
        cards = sorted(rng.sample(PACK, 0 if seat.role is Role.OUT else 3), key=lambda card: card.rank)
        seats.append(replace(seat, open=tuple(cards), chosen=rng.random() < 0.5, tag="normal" if number % 2 else ""))
    return replace(scene, seats=tuple(seats), tactics=True)


def brackets(rng: random.Random, entrants: int) -> list[BracketScene]:
    """A cup before its first heat, during each heat and the final, and with its champion."""
    names = [Name(nickname(rng).title(), "username", "Player") for _ in range(entrants)]
    count = len(heats_of(entrants))
    groups = [tuple(names[number::count]) for number in range(count)]
    winners = [rng.randrange(len(group)) for group in groups]
    scenes = []
    for live in range(-1, count + 2):
        heats = tuple(
            BracketHeat(f"Heat {n + 1}", group, winners[n] if n < live else None, n == live, f"{len(group)} players")
            for n, group in enumerate(groups)
        )
        finalists = tuple(heat.entrants[heat.winner] for heat in heats if heat.winner is not None)
        final = BracketHeat("Final", finalists, rng.randrange(count) if live > count else None, live == count)
        scenes.append(BracketScene(f"Cup of {entrants}", heats, final, "Champion"))
    return scenes


def recap(rng: random.Random, players: int, cards: int) -> RecapScene:
    match = dealt(rng, players, cards)
    summary = summarise(match.deal)
    return recap_scene(recap_view(play.finished(match, summary, None, at=0), summary), Names(match, WORDS), WORDS)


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


def frames_in_turn(rng: random.Random, players: int) -> list[TableScene]:
    tables = [some_steps(rng, players) for _ in range(TABLES)]
    return [table[frame] for frame in range(FRAMES_PER_TABLE) for table in tables]


def report_tables(players: int, scenes: list[TableScene]) -> None:
    first_ms, _ = measure(render, scenes[:TABLES])
    times_ms, sizes = measure(render, scenes[TABLES:])
    plain_ms, plain_sizes = measure(plain_png, scenes[-BASELINE_FRAMES:])
    verdict = "met" if mean(times_ms) <= TARGET_MS and max(sizes) <= TARGET_BYTES else "MISSED"
    print(
        f"{players:7}{mean(first_ms):10.2f}{mean(times_ms):9.2f}{quantiles(times_ms, n=100)[-1]:8.2f}"
        f"{mean(sizes):12.0f}{max(sizes):11}{mean(plain_ms):10.2f}{mean(plain_sizes):13.0f}"
        + (f"  {verdict}" if players <= TARGET_PLAYERS else "")
    )


def main() -> None:
    rng, tactics_rng = random.Random(1), random.Random(2)
    started = process_time()
    warm_up()
    print(f"Warm-up: {(process_time() - started) * 1000:.0f} ms\n")

    print(f"{TABLES} tables in turn. A table's first frame has to set its names.")
    print(f"Target for up to {TARGET_PLAYERS} players: a mean of {TARGET_MS} ms, and at most {TARGET_BYTES} bytes.")
    header = "players  first ms  mean ms  p99 ms  mean bytes  max bytes  plain ms  plain bytes"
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
