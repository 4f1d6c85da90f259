"""Run one cup in the real process while it is killed again and again, and check it.

Run as `python -m bench.cup_kills`. A broken promise ends it with a traceback.
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from tqdm import tqdm

from tests.features.cups.kills import CupNight, play_through_kills
from tests.harness.venue import running


async def run(folder: Path, entrants: int, kills: int, seed: int) -> None:
    async with running(folder, plain=True) as venue:
        night = await CupNight(venue, entrants).open()
        slowest = max(press.answer_seconds for press in await night.enter())
        print(f"{entrants} presses of Enter at once: the slowest was answered in {slowest:.2f} s")
        night.host.press(night.sign_up, "Start")
        began = time.monotonic()
        with tqdm(total=kills, unit="kill", disable=None) as bar:
            landed = await play_through_kills(night, kills=kills, seed=seed, on_kill=lambda _: bar.update())
        while night.stored("status") != "finished":
            await asyncio.sleep(1)
        minutes, pinging = (time.monotonic() - began) / 60, await night.ends_in_full_view()
        play_offs = sum(bout["play_off"] for bout in night.bouts)
        print(
            f"{landed} kills in {minutes:.1f} min: {len(night.bouts)} matches ({play_offs} of them play-offs) each"
            f" played once and shown whole; {pinging} pinged once and none twice; the title counts once"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=100, choices=range(4, 101), metavar="N")
    parser.add_argument("--kills", type=int, default=20, metavar="N")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(Path(folder), arguments.entrants, arguments.kills, arguments.seed))


if __name__ == "__main__":
    main()
