"""Run as a module, this is `karas` on the loopback's clock, with a fault planted if one is named."""

import asyncio
import json
import os
import sys
from pkgutil import resolve_name
from unittest.mock import patch

from bot import cli
from bot.clock import Clock

from .clock import ScaledClock

CLOCK, PLANT = "LOOPBACK_CLOCK", "LOOPBACK_PLANT"


def follow(clock):
    """Sleeps get shorter, discord.py's too. Time-outs do not, so a busy machine trips none sooner than it would."""
    sleep = asyncio.sleep
    patch.object(asyncio, "sleep", lambda seconds, result=None: sleep(seconds / clock.speed, result)).start()
    patch.object(Clock, "now", clock.now).start()
    patch.object(Clock, "monotonic", clock.monotonic).start()
    # The loopback allows an answer 3 real seconds at any speed, so the bot must defer no sooner than usual.
    resolve_name("cogs.common.call").PATIENCE_SECONDS *= clock.speed
    # Nor is a busy machine one that sleeps.
    resolve_name("bot.service.uptime").STALL_SECONDS *= clock.speed
    resolve_name("bot.host.timekeeping").TOLERANCE_SECONDS *= clock.speed


def main(args):
    if clock := os.environ.get(CLOCK):
        follow(ScaledClock(**json.loads(clock)))
    if plant := os.environ.get(PLANT):
        resolve_name(plant)()
    sys.exit(cli.main(args))


if __name__ == "__main__":
    main(sys.argv[1:])
