"""`karas demo`."""

import asyncio
import logging
import threading
import webbrowser
from argparse import Namespace
from importlib.util import find_spec

from bot.host.logs import start_logging
from bot.problem import Problem


def main(arguments: Namespace) -> int:
    if not find_spec("simcord"):
        raise Problem('the demo needs SimCord: in the Karas folder, run make demo, or pip install ".[demo]"')
    from bot.demo import run
    from bot.host.process import first_of, signalled

    def announce(url: str) -> None:
        print(
            "Karas is running in a simulated Discord, where you are Ona. Type /war help to see what there is to play.\n"
            f"Ctrl-C stops it.\n{url}",
            flush=True,
        )
        if not arguments.no_browser:
            # A text browser would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    start_logging(logging.WARNING, token="")
    asyncio.run(first_of(run(announce), signalled()))
    return 0
