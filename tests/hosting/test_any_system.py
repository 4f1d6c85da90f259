"""The one test that also runs on Windows and macOS, so it uses no signal or tool that they lack."""

from tests.hosting.club import Club


async def test_the_bot_starts_and_plays_a_match(discord, karas):
    club = Club(discord)
    bot = await karas().start()
    try:
        await bot.ready()
        await club.deal(limit=2)
        await club.reaches_its_end()
    finally:
        await bot.terminate()
        print(bot.output)
    assert "Traceback" not in bot.output
