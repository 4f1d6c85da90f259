"""`karas demo`."""

import asyncio
import logging
import webbrowser
from argparse import Namespace
from importlib.util import find_spec

from bot.logs import start_logging
from bot.problem import Problem


def main(arguments: Namespace) -> int:
    if not find_spec("simcord"):
        raise Problem('the demo needs SimCord: in the Karas folder, run make demo, or pip install ".[demo]"')
    from bot.demo import run
    from bot.process import first_of, signalled

    def announce(url: str) -> None:
        print(
            f"Karas is running in a simulated Discord. Press Deal, or type /war. Ctrl-C stops it.\n{url}",
            flush=True,
        )
        if not arguments.no_browser:
            # A text browser would not return until it is closed.
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)

    start_logging(logging.WARNING, token="")
    asyncio.run(first_of(run(announce), signalled()))
    return 0
