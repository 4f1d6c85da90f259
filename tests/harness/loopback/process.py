"""The bot as a subprocess that talks to the loopback Discord."""

import asyncio
import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

from bot.host.disks import HOSTS

from .changes import Changes

CHECKOUT = Path(__file__).resolve().parents[3]
NOT_INHERITED = re.compile(r"(DISCORD|KARAS|SHARD)_.*|DATABASE_URL|LOG_LEVEL|PYTHONPATH|.*_PROXY", re.IGNORECASE)


class BotProcess:
    """Starts the plain way, on the real clock, on entering `async with`. It is killed on leaving if it still runs.

    `command` replaces `python -m bot` and gets no PYTHONPATH. `args` follow it, as in `args=["doctor"]`.
    Settings become environment variables, and None leaves one out. The two URLs cannot be changed.
    """

    def __init__(self, discord, cwd, *, command=None, args=(), **settings):
        self.discord, self.cwd = discord, cwd
        self.command = [*(command or [sys.executable, "-m", "bot"]), *args]
        env = {name: value for name, value in os.environ.items() if not NOT_INHERITED.fullmatch(name)}
        # The tests may run on a platform, where the bot would refuse to create its database.
        env |= dict.fromkeys(HOSTS)
        env |= {"DISCORD_TOKEN": discord.token, "PYTHONUNBUFFERED": 1, "PYTHONIOENCODING": "utf-8"}
        env |= {"PYTHONPATH": None if command else CHECKOUT} | settings
        env |= {"DISCORD_API_URL": discord.api_url, "DISCORD_GATEWAY_URL": discord.gateway_url}
        self.env = {name: str(value) for name, value in env.items() if value is not None}
        self._process = None
        self._changes = Changes()

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, kind, error, traceback):
        await self.kill()
        if error:
            error.add_note(f"The bot's output ends:\n{self.output[-6000:]}")

    @property
    def pid(self):
        return self._process.pid

    @property
    def returncode(self):
        return self._process.returncode

    @property
    def output(self):
        """Standard output and error since the latest start."""
        return self._output.decode(errors="replace")

    async def start(self):
        """Start, or start again after an exit."""
        if self._process and self.returncode is None:
            raise RuntimeError("The bot is still running")
        self._earlier_identifies = len(self.discord.gateway.identifies)
        self._output, self._ended = bytearray(), False
        self._process = await self._spawn()
        self._reader = asyncio.create_task(self._read())
        return self

    async def _spawn(self):
        return await asyncio.create_subprocess_exec(
            *self.command,
            cwd=self.cwd,
            env=self.env,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def ready(self, timeout=60):
        """Wait until the shards in SHARD_IDS have identified, or else all."""
        wanted = set(map(int, re.findall(r"\d+", self.env.get("SHARD_IDS", ""))))

        def identified():
            seen = [each["shard"] for each in self.discord.gateway.identifies[self._earlier_identifies :]]
            return seen and {shard_id for shard_id, _ in seen} >= (wanted or set(range(seen[-1][1])))

        await self._until(self.discord.changes, identified, "identifying", timeout)

    async def logged(self, pattern, timeout=30):
        """Wait for output that matches a regular expression, and return the match."""
        return await self._until(
            self._changes, lambda: re.search(pattern, self.output), f"logging {pattern!r}", timeout
        )

    async def wait(self, timeout=30):
        """Wait for the exit, and return its code."""
        await asyncio.wait_for(asyncio.shield(self._reader), timeout)
        return self.returncode

    async def terminate(self, timeout=30):
        return await self._stop(signal.SIGTERM, timeout)

    async def kill(self):
        return await self._stop(signal.SIGKILL, 30)

    async def _stop(self, number, timeout):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)
        return await self.wait(timeout)

    async def _until(self, changes, condition, goal, timeout):
        with suppress(TimeoutError):
            await changes.until(lambda: self._ended or condition(), timeout)
        if value := condition():
            return value
        if self._ended:
            raise RuntimeError(f"The bot exited with {self.returncode} before {goal}")
        raise TimeoutError(f"The bot ran for {timeout} s without {goal}")

    async def _read(self):
        while chunk := await self._process.stdout.read(65536):
            self._output += chunk
            self._changes.notify()
        await self._process.wait()
        self._ended = True
        self._changes.notify()
        self.discord.changes.notify()
