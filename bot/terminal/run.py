"""`karas run`."""

import asyncio
import gc
import getpass
import os
import sys
from argparse import Namespace
from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

from bot.envfile import ENV_FILE, save_token
from bot.host import process
from bot.host.connection import PORTAL
from bot.host.logs import start_logging
from bot.problem import Problem
from bot.settings import clean_token, load_settings

NO_TOKEN = f"DISCORD_TOKEN is not set: put your bot's token from {PORTAL} in the environment or in .env"
# With Python's default of 700, the objects of frames in flight are collected again and again, and then promoted.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def main(arguments: Namespace) -> int:
    settings = load_settings()
    if not settings.token:
        settings = replace(settings, token=ask_for_token())
    # A new database is for this user alone: it holds names, and the secrets of live matches.
    os.umask(0o077)
    start_logging(settings.log_level, settings.token)
    run_event_loop(process.run(settings))
    return 0


def ask_for_token() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        raise Problem(NO_TOKEN)
    print(f"Karas needs a Discord bot token.\n  1. Open {PORTAL} and press New Application.")
    print("  2. On its Bot page, press Reset Token, then Copy.")
    try:
        token = clean_token(getpass.getpass("  3. Paste it here (it stays hidden) and press Enter: "))
    except EOFError:
        token = ""
    if not token:
        raise Problem(NO_TOKEN)
    save_token(token, ENV_FILE.resolve())
    print(f"Saved in {ENV_FILE}. Keep that file to yourself.")
    return token


def run_event_loop(main: Coroutine[Any, Any, None]) -> None:
    # Objects made at import time never die, so the collector need not scan them.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)
