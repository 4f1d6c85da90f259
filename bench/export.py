"""What the export of a large server does to live tables and to presses, beside the same bot while it exports nothing.

Run as `python -m bench.export`. Every member is on every board for every period, which is the costliest export.
"""

import argparse
import asyncio
import time
from statistics import median

from bench.daily_posts import add_rows, totals
from bench.load.backup import WHOLE_MS, waits_during
from bench.load.figures import MB, SECONDS, SHARE
from bench.load.hall import PATIENCE_SECONDS, REVEAL_SECONDS, hall_of
from bench.load.report import Figure, tabulate
from bench.load.window import watch
from bot.boards.ranking import SHOWN_PERIODS, period_key
from bot.store import schema

LEAST_SECONDS = 6 * REVEAL_SECONDS
"""A pace needs a few steps to be measured by."""


async def measure(members: int, tables: int) -> list[Figure]:
    async with hall_of(tables) as hall:
        guild = hall.tables[0].channel.guild
        keys = [{"guild_id": guild.id, "period": period_key(period, time.time())} for period in SHOWN_PERIODS]
        add_rows(hall, {schema.standings: [key | totals(number) for key in keys for number in range(1, members + 1)]})
        await hall.deal_classics(face_down=0)
        manager, office = guild.add_member("manager", permissions=["manage_guild"]), guild.add_channel()

        watching = asyncio.create_task(watch(hall, LEAST_SECONDS))
        waits_without, without = await waits_during(hall, watching), await watching

        async def export() -> tuple[float, int]:
            # Awaiting the command itself would give up on the file after 10 s.
            began, asked = time.monotonic(), manager.slash(office, "war-admin export")
            await office.until(lambda: asked.replies and asked.message.files, PATIENCE_SECONDS)
            return time.monotonic() - began, asked.message.files[0].size

        exporting, windows = asyncio.create_task(export()), []

        async def watch_to_the_end() -> None:
            while not exporting.done():
                windows.append(await watch(hall, LEAST_SECONDS))

        waits, (seconds, size) = await waits_during(hall, watch_to_the_end()), await exporting
        if "ERROR" in hall.bot.output:
            raise RuntimeError("The bot logged an error")
    slowest, pause = min(min(each.paces) for each in windows), max(each.longest_pause_seconds for each in windows)
    return [
        Figure("until the file has arrived", seconds, SECONDS),
        Figure("its size", size / 2**20, "{:.1f} MB", most=10),
        Figure("the slowest table's share of the pace meanwhile", slowest, SHARE, least=0.9),
        Figure("with no export", min(without.paces), SHARE),
        Figure("the longest time between two steps meanwhile", pause, SECONDS, most=REVEAL_SECONDS + 1),
        Figure("with no export", without.longest_pause_seconds, SECONDS),
        Figure("until a press is saved and shown meanwhile, median", 1000 * median(waits), WHOLE_MS),
        Figure("the longest", 1000 * max(waits), WHOLE_MS, most=1000),
        Figure("with no export, median", 1000 * median(waits_without), WHOLE_MS),
        Figure("the longest", 1000 * max(waits_without), WHOLE_MS),
        Figure("peak memory meanwhile", max(each.peak_mb for each in windows), MB),
        Figure("with no export", without.peak_mb, MB),
    ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.export", description=__doc__)
    parser.add_argument("--members", type=int, default=5_000, metavar="N", help="on the boards (default: 5000)")
    parser.add_argument("--tables", type=int, default=50, metavar="N", help="in play (default: 50)")
    options = parser.parse_args()
    if min(options.members, options.tables) < 1:
        parser.error("--members and --tables must be at least 1")
    print(tabulate({"export": asyncio.run(measure(options.members, options.tables))}))


if __name__ == "__main__":
    main()
