"""Kill the real process at random moments, then cut it off from Discord, and check every match.

Run as `python -m bench.kills`. A broken promise ends it with a traceback.
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from tqdm import tqdm

from tests.harness.venue import running
from tests.host.faults.killing import play_through_kills


async def kill(folder: Path, kills: int, tables: int, seed: int) -> None:
    async with running(folder, plain=True) as venue:
        with tqdm(total=kills, unit="kill", disable=None) as bar:
            steps = await play_through_kills(
                venue, kills=kills, tables=tables, seed=seed, on_kill=lambda _: bar.update()
            )
    print(
        f"{kills} kills: {len(steps)} matches ended as their records say and count once; all {sum(steps)} steps shown"
    )


async def cut_off(folder: Path, seconds: float, count: int) -> None:
    async with running(folder, plain=True) as venue:
        discord = venue.discord
        tables = await asyncio.gather(*(venue.dealt(limit=10) for _ in range(count)))
        before = len(discord.requests)
        with discord.outage():
            await asyncio.sleep(seconds)
        tried, back_at = len(discord.requests) - before, time.monotonic()

        async def seconds_until(waiting) -> float:
            await waiting
            return time.monotonic() - back_at

        reconnected = venue.until(lambda: discord.gateway.connected_shards)
        gateway, *moved = await asyncio.gather(*map(seconds_until, [reconnected, *(t.next_frame() for t in tables)]))
        await asyncio.gather(*(table.plays_to_its_end() for table in tables))
        print(
            f"{seconds:g} s outage: {tried / count:.1f} requests a table; every table moved within {max(moved):.1f} s"
            f" and the gateway was back in {gateway:.1f} s; all {count} matches shown whole"
        )

        await asyncio.gather(*(venue.dealt(limit=50) for _ in range(count)))
        with discord.outage():
            await venue.until(lambda: discord.requests[-1].status == 503)
            began = time.monotonic()
            code = await venue.bot.terminate()
        print(f"SIGTERM in an outage: exit code {code} after {time.monotonic() - began:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, metavar="N", help="0 for none")
    parser.add_argument("--outage", type=float, default=120, metavar="SECONDS", help="0 for none")
    parser.add_argument("--tables", type=int, default=8, metavar="N")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        if arguments.kills:
            asyncio.run(kill(Path(first), arguments.kills, arguments.tables, arguments.seed))
        if arguments.outage:
            asyncio.run(cut_off(Path(second), arguments.outage, arguments.tables))


if __name__ == "__main__":
    main()
