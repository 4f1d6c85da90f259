"""`karas health`, for a supervisor that runs a command and cannot make a request."""

from argparse import Namespace
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from bot.problem import Problem
from bot.settings import load_settings

WAIT_SECONDS = 5
# A server that listens on every address is reached through the loopback address.
LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def main(arguments: Namespace) -> int:
    address = load_settings().http
    if not address:
        raise Problem("KARAS_HTTP is not set, so the bot serves no /healthz")
    try:
        with closing(HTTPConnection(LOOPBACK.get(address.host, address.host), address.port, WAIT_SECONDS)) as bot:
            bot.request("GET", "/healthz")
            response = bot.getresponse()
            print(response.read().decode(errors="replace").strip())
    except (OSError, HTTPException) as error:
        raise Problem(f"no bot answers on {address}: {error}") from None
    return 0 if response.status == 200 else 1
