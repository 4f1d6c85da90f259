"""A whole server plays the day's puzzle at once, in the real process: `python -m bench.puzzles`."""

import argparse
import asyncio
import random
import re
import tempfile
import time
from pathlib import Path
from statistics import mean, median

import psutil

from bot.features.puzzles.model.days import daily_seed, make
from tests.features.puzzles.lines import SLOWEST, always_slowest
from tests.harness.venue import running

LATENCY_SECONDS = 0.05
TEN_YEARS = 3654


def time_making(days: int) -> None:
    costs = []
    for number in range(1, days + 1):
        began = time.process_time()
        make(daily_seed(number))
        costs.append(time.process_time() - began)
    print(
        f"Making {days} days' puzzles: {mean(costs) * 1000:.1f} ms each, and {max(costs) * 1000:.0f} ms at most,"
        f" for puzzle {costs.index(max(costs)) + 1}. The crowd plays puzzle {SLOWEST}, which is not yet made."
    )


class Reporter:
    def __init__(self, pid: int) -> None:
        self._bot = psutil.Process(pid)
        self._used = sum(self._bot.cpu_times()[:2])

    def report(self, what: str, interactions: list, shown: list[float]) -> None:
        """The bot's CPU is counted from the report before."""
        answers, before = [each.answer_seconds for each in interactions], self._used
        self._used = sum(self._bot.cpu_times()[:2])
        print(
            f"{what}: {len(answers)} answered in {median(answers):.2f} s at the median and {max(answers):.2f} s at"
            f" worst, shown in {max(shown):.2f} s at worst, {sum(each.follow_ups for each in interactions)} follow-ups,"
            f" {1000 * (self._used - before) / len(answers):.1f} ms of CPU each"
        )


async def crowd(folder: Path, members: int, presses: int) -> None:
    async with running(folder, always_slowest, plain=True) as venue:
        discord, chance = venue.discord, random.Random(1)
        discord.latency_seconds = LATENCY_SECONDS
        guild = discord.add_guild()
        channel, people = guild.add_channel(), [guild.add_member(f"member{number}") for number in range(members)]

        async def command(member, name):
            began, sent = time.monotonic(), member.slash(channel, name)
            await sent
            await sent.reply()
            return sent, time.monotonic() - began

        async def press(member, message, label):
            began, before, sent = time.monotonic(), message.latest, member.press(message, label)
            await sent
            # A press that was late is acknowledged first.
            while message.latest is before and not sent.replies:
                await asyncio.sleep(0.05)
            return sent, time.monotonic() - began

        async def together(actions):
            return tuple(map(list, zip(*await asyncio.gather(*actions), strict=True)))

        async def meanwhile(wave, name):
            """How long a bystander waits for that command, again and again until the wave is over."""
            waits = []
            while not wave.done():
                waits.append((await command(guild.add_member("bystander"), name))[1])
            return waits

        report = Reporter(venue.bot.pid).report
        helped, shown = await together(command(member, "war help") for member in people)
        report("/war help", helped, shown)
        report("More", *await together(press(each.member, each.message, "More") for each in helped))
        report("Baseline, Commands", *await together(press(each.member, each.message, "Commands") for each in helped))
        opening = asyncio.ensure_future(together(command(member, "war daily") for member in people))
        waits = await meanwhile(opening, "war help")
        opened, shown = await opening
        report("/war daily", opened, shown)
        print(f"Meanwhile /war help was shown in {max(waits):.2f} s at worst")
        assert all(each.message.files for each in opened), "somebody got no puzzle"

        screens, pressed, shown = [(each.member, each.message) for each in opened], [], []
        for _ in range(presses):
            wave = [
                press(member, message, chance.choice(labels))
                for member, message in screens
                if (labels := [label for label in message.labels if re.fullmatch(r"\w\d?|Joker|Try again", label)])
            ]
            if wave:
                more, seconds = await together(wave)
                pressed, shown = pressed + more, shown + seconds
        report("Cards", pressed, shown)
        cards = sum(each.data["custom_id"].startswith("karas:puzzle_card") for each in pressed)
        assert venue.sql("SELECT sum(length(choices)) FROM puzzle_plays") == [(cards,)], "a card was not saved"

        menus, shown = await together(press(member, message, "Practice") for member, message in screens)
        report("Practice's menu", menus, shown)
        practice = asyncio.ensure_future(together(press(each.member, each.message, "🦊 7 rounds") for each in menus))
        waits = await meanwhile(practice, "war daily")
        report("Practice of 7 rounds against Roxy", *await practice)
        print(f"Meanwhile /war daily was shown in {max(waits):.2f} s at worst")
        print(f"429s: {discord.rate_limited}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=300, metavar="N")
    parser.add_argument("--presses", type=int, default=12, metavar="N", help="by each member")
    parser.add_argument("--days", type=int, default=TEN_YEARS, metavar="N")
    arguments = parser.parse_args()
    time_making(arguments.days)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(crowd(Path(folder), arguments.members, arguments.presses))


if __name__ == "__main__":
    main()
