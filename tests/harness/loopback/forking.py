"""The bot as a fork of a process that has done the imports, which are most of what a start costs."""

import asyncio
import json
import multiprocessing
import os
import sys
from dataclasses import asdict

from . import launch
from .process import CHECKOUT, BotProcess

# Windows has no fork, and the system's libraries on macOS may crash after one.
CAN_FORK = sys.platform == "linux"


class ForkedBot(BotProcess):
    """Keeps `discord.clock`'s time. `plant` is a function that the process calls first.

    With `forks` false it runs `command` instead, which does the same but starts slowly.
    """

    forks = CAN_FORK

    def __init__(self, discord, cwd, *, args=(), plant=None, **settings):
        # The system's certificates take long to load, and none of them vouches for the loopback.
        settings.setdefault("SSL_CERT_FILE", os.devnull)
        settings |= {
            "PYTHONPATH": CHECKOUT,
            launch.CLOCK: json.dumps(asdict(discord.clock)),
            launch.PLANT: plant and f"{plant.__module__}:{plant.__name__}",
        }
        super().__init__(discord, cwd, command=[sys.executable, "-m", launch.__name__], args=args, **settings)
        self._args = list(args)

    async def _spawn(self):
        if not self.forks:
            return await super()._spawn()
        fork, stdout = Fork(self._args, self.cwd, self.env), asyncio.StreamReader()
        await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(stdout), fork.stdout)
        return AsyncFork(fork, stdout)


class Fork:
    """`karas` with these arguments, and as much of `subprocess.Popen` as the tests use. `stdout` has its errors too."""

    def __init__(self, args, cwd, env):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([f"{__package__}.preload", __name__])
        ours, theirs = context.Pipe(duplex=False)
        with ours, theirs:
            process = self._process = context.Process(target=become_karas, args=(args, cwd, env, theirs))
            process.start()
            self.stdout = os.fdopen(os.dup(ours.fileno()), encoding="utf-8")
        self.pid, self.terminate, self.kill = process.pid, process.terminate, process.kill

    def wait(self, timeout=None):
        """The exit code, or None if it still runs."""
        self._process.join(timeout)
        return self._process.exitcode


class AsyncFork:
    """As much of `asyncio.subprocess.Process` as `BotProcess` uses."""

    def __init__(self, fork, stdout):
        self._fork, self.stdout, self.pid = fork, stdout, fork.pid

    @property
    def returncode(self):
        return self._fork.wait(0)

    async def wait(self):
        # This is called once the output has ended, so it blocks only for a moment.
        return self._fork.wait()


def become_karas(args, cwd, env, output):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for descriptor in (1, 2):
        os.dup2(output.fileno(), descriptor)
    sys.stdout = sys.stderr = os.fdopen(1, "w", buffering=1, encoding="utf-8", closefd=False)
    launch.main(args)
