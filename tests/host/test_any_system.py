"""The one test that also runs on Windows and macOS, so it uses no signal or tool that they lack."""

from tests.harness.club import Club
from tests.harness.loopback import BotProcess


async def test_the_bot_starts_and_plays_a_match(discord, tmp_path):
    club = Club(discord)
    bot = await BotProcess(discord, tmp_path, KARAS_REVEAL_SECONDS=1).start()
    try:
        await bot.ready()
        await club.deal(limit=2)
        await club.reaches_its_end()
    finally:
        await bot.terminate()
        print(bot.output)
    assert "Traceback" not in bot.output
