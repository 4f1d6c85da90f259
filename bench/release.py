"""The CPU time of a frame and of a whole match of Tactics, in this checkout and in an earlier commit.

Run as `python -m bench.release --commit COMMIT`, on a quiet machine with two cores. Both bots run at once.
"""

import argparse
import asyncio
import io
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from bench.load.figures import FRAME_CPU, MS
from bench.load.hall import PATIENCE_SECONDS, REVEAL_SECONDS, Hall, Table, hall_of, steadily
from bench.load.report import Figure
from bench.load.turns import side_by_side
from bench.load.window import watch
from tests.harness.loopback.process import CHECKOUT

TABLES, MATCHES = 120, 20
WATCHED_SECONDS = 6 * REVEAL_SECONDS
PROMPT = re.compile(r"Round \d+: choose")
PACKAGES = ("bot", "cogs")
# The checkout is installed under the same names, so the measured process itself checks which code it imported.
LAUNCH = """
import os, bot.cli, cogs
for path in (*bot.__path__, *cogs.__path__):
    if os.path.dirname(path) != os.environ["PYTHONPATH"]:
        raise SystemExit(f"Imported {path}, and not the exported commit")
raise SystemExit(bot.cli.main())
"""


@contextmanager
def exported(commit: str) -> Iterator[dict[str, object]]:
    """What `hall_of` needs to run that commit's code."""
    git = subprocess.run(["git", "-C", CHECKOUT, "archive", "--format=zip", commit, *PACKAGES], capture_output=True)
    if git.returncode:
        sys.exit(f"Cannot export {commit}: {git.stderr.decode().strip()}")
    with TemporaryDirectory() as folder, ZipFile(io.BytesIO(git.stdout)) as files:
        files.extractall(folder)
        yield {"command": [sys.executable, "-c", LAUNCH], "PYTHONPATH": folder}


async def measure(both: asyncio.Barrier, **process: object) -> list[Figure]:
    """Each part begins when both bots are ready for it."""
    async with hall_of(TABLES, **process) as hall:
        await both.wait()
        tactics = await tactics_figures(hall)
        await both.wait()
        await hall.deal_classics(settle_seconds=REVEAL_SECONDS)
        await both.wait()
        quiet = await watch(hall, WATCHED_SECONDS)
        return [Figure(f"{FRAME_CPU}, at {TABLES} tables", quiet.frame_cpu_ms, MS), *tactics]


async def tactics_figures(hall: Hall) -> list[Figure]:
    """The deals differ from run to run, so the frames and presses show whether both sides did the same work."""
    tables, cpu_before, answers_before = hall.tables[:MATCHES], hall.cpu_seconds, len(hall.discord.answer_seconds)
    await steadily(partial(play_tactics, hall), tables, MATCHES)
    return [
        Figure("CPU a match of Tactics", 1000 * (hall.cpu_seconds - cpu_before) / MATCHES, "{:.0f} ms"),
        Figure("its frames", sum(table.frames for table in tables) / MATCHES, "{:.1f}"),
        Figure("its presses and commands", (len(hall.discord.answer_seconds) - answers_before) / MATCHES, "{:.1f}"),
    ]


async def play_tactics(hall: Hall, table: Table) -> None:
    """From the challenge to the recap. Both players choose as soon as they are asked."""
    await hall.challenge(table, preset="tactics")
    await hall.join(table)
    message, answered = table.message, set()

    def unanswered() -> set[str]:
        return set(PROMPT.findall(message.text)) - answered

    while True:
        await table.channel.until(lambda: unanswered() or "Rematch" in message.labels, PATIENCE_SECONDS)
        if not unanswered():
            return
        answered |= unanswered()
        slots = ("Low", "Middle", "High")
        await asyncio.gather(*(player.press(message, hall.rng.choice(slots)) for player in (table.host, table.guest)))


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.release", description=__doc__)
    parser.add_argument("--commit", default="HEAD", help="the one to compare with (default: HEAD)")
    parser.add_argument("--repeats", type=int, default=5, metavar="N", help="runs of each (default: 5)")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    with exported(options.commit) as earlier:
        both = asyncio.Barrier(2)
        measures = {options.commit: partial(measure, both, **earlier), "this checkout": partial(measure, both)}
        print(asyncio.run(side_by_side(measures, options.repeats)))


if __name__ == "__main__":
    main()
