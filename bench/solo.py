"""A whole server plays private matches against `master` at once, in the real process: `python -m bench.solo`."""

import argparse
import asyncio
import random
import tempfile
import time
from pathlib import Path

from bench.puzzles import LATENCY_SECONDS, Reporter
from tests.harness.venue import running

ANSWER_SECONDS = 3


def cards(message) -> list[str]:
    return [each["label"] for each in message.controls if ":solo_choose:" in each["custom_id"]]


async def crowd(folder: Path, members: int) -> None:
    async with running(folder, plain=True) as venue:
        discord, chance, everything = venue.discord, random.Random(1), []
        discord.latency_seconds = LATENCY_SECONDS
        guild = discord.add_guild()
        channel, people = guild.add_channel(), [guild.add_member(f"member{number}") for number in range(members)]

        async def answered(sent):
            began = time.monotonic()
            await sent
            await sent.reply(timeout=120)
            return sent, time.monotonic() - began

        async def press(member, message, label):
            began, before, sent = time.monotonic(), message.latest, member.press(message, label)
            await sent
            # A press that was late is acknowledged first.
            async with asyncio.timeout(120):
                while message.latest is before and not sent.replies:
                    await asyncio.sleep(0.05)
            return sent, time.monotonic() - began

        async def together(actions):
            sent, shown = map(list, zip(*await asyncio.gather(*actions), strict=True))
            everything.extend(sent)
            return sent, shown

        report = Reporter(venue.bot.pid).report
        helped, shown = await together(answered(member.slash(channel, "war help")) for member in people)
        report("/war help", helped, shown)
        report("More", *await together(press(each.member, each.message, "More") for each in helped))
        report("Baseline, Commands", *await together(press(each.member, each.message, "Commands") for each in helped))
        report("Back", *await together(press(each.member, each.message, "Back") for each in helped))
        everything.clear()
        opened, shown = await together(answered(each.member.press(each.message, "Play a bot")) for each in helped)
        report("Play a bot", opened, shown)
        screens = [(each.member, each.message) for each in opened]
        assert all(message.files for _, message in screens), "somebody got no match"
        for label in "Change level", "Lapė · master":
            report(label, *await together(press(member, message, label) for member, message in screens))

        pressed, shown = [], []
        while playing := [(member, message) for member, message in screens if cards(message)]:
            began = time.monotonic()
            more, seconds = await together(press(one, each, chance.choice(cards(each))) for one, each in playing)
            pressed, shown = pressed + more, shown + seconds
            # A member may press only so often.
            await asyncio.sleep(began + 0.5 - time.monotonic())
        report("Cards", pressed, shown)
        ended = "SELECT count(*) FROM matches WHERE status = 'finished' AND json_extract(setup, '$.level') = 'master'"
        assert venue.sql(ended) == [(members,)], "a match did not end"

        late = sum(each.answer_seconds > ANSWER_SECONDS for each in everything)
        print(
            f"Of {len(everything)} presses, {late} took over {ANSWER_SECONDS} s to answer."
            f" Follow-ups: {sum(each.follow_ups for each in everything)}. 429s: {discord.rate_limited}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=300, metavar="N")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(crowd(Path(folder), arguments.members))


if __name__ == "__main__":
    main()
