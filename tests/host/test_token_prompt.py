"""The first run, with no token yet."""

import asyncio
import os
import pty
import stat
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

from tests.harness.endings import last_words


@asynccontextmanager
async def on_a_terminal(bot):
    """Run the bot's command in a session of its own, so that it never asks on the tester's terminal."""
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = await asyncio.create_subprocess_exec(
        *bot.command, cwd=bot.cwd, env=bot.env, start_new_session=True, **streams
    )
    terminal = SimpleNamespace(screen="", type=lambda keys: os.write(ours, keys.encode()), process=process)

    def read():
        terminal.screen += os.read(ours, 65536).decode(errors="replace")

    asyncio.get_running_loop().add_reader(ours, read)
    try:
        await bot.discord.until(lambda: "Paste it here" in terminal.screen, 60)
        yield terminal
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        asyncio.get_running_loop().remove_reader(ours)
        os.close(ours)
        os.close(theirs)


async def test_the_token_is_asked_for_saved_privately_and_used(discord, karas, tmp_path):
    env = tmp_path / ".env"
    env.write_bytes("# Mano nustatymai ž\r\nDISCORD_TOKEN=\r\nLOG_LEVEL=INFO\r\n".encode("utf-16"))
    env.chmod(0o644)

    async with on_a_terminal(karas(DISCORD_TOKEN=None)) as terminal:
        terminal.type(f' "Bot {discord.token}" \n')
        await discord.until(lambda: discord.gateway.identifies and "invite the bot" in terminal.screen, 60)

    assert "discord.com/developers/applications" in terminal.screen
    assert discord.token not in terminal.screen
    assert env.read_text("utf-8") == f"# Mano nustatymai ž\nLOG_LEVEL=INFO\nDISCORD_TOKEN={discord.token}\n"
    assert stat.S_IMODE(env.stat().st_mode) == 0o600
    async with karas(DISCORD_TOKEN=None) as again:
        await again.ready()


async def test_a_value_that_cannot_be_decoded_is_refused_and_nothing_is_written(discord, karas, tmp_path):
    env, content = tmp_path / ".env", "DATABASE_URL=sqlite:///žaidimas.db\r\n".encode("cp1257")
    env.write_bytes(content)

    assert "DATABASE_URL is not UTF-8" in await last_words(karas())
    assert env.read_bytes() == content
    assert not discord.requests and list(tmp_path.iterdir()) == [env]


async def test_an_empty_answer_saves_nothing(discord, karas, tmp_path):
    async with on_a_terminal(karas(DISCORD_TOKEN=None)) as terminal:
        terminal.type("\n")
        await discord.until(lambda: "karas: DISCORD_TOKEN is not set" in terminal.screen, 60)
        assert await terminal.process.wait() == 1
    assert not list(tmp_path.iterdir())


async def test_without_a_terminal_one_line_says_what_to_set(discord, karas, tmp_path):
    assert "DISCORD_TOKEN is not set" in await last_words(karas(DISCORD_TOKEN=None))
    assert not discord.requests and not list(tmp_path.iterdir())
