"""Connecting to Discord: its URL, proxies, certificates, and the errors of a log-in."""

import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from urllib.parse import urlsplit
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import certifi
import discord
import yarl

from bot.clock import Clock
from bot.delivery.editor import Connection
from bot.delivery.traffic import SHORT_WAIT_SECONDS, Banned
from bot.host import patches
from bot.host.logs import brief
from bot.problem import Problem
from bot.settings import Proxies, Settings

log = logging.getLogger(__name__)

REQUEST_SECONDS = 15
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 5, 60
PORTAL = "https://discord.com/developers/applications"


class RejectedToken(Problem):
    def __init__(self) -> None:
        super().__init__(
            f"Discord rejected DISCORD_TOKEN: get a new one at {PORTAL} (Bot, Reset Token) and put it in .env,"
            " or wherever the old one is"
        )


def prepare(settings: Settings) -> Connection:
    """Set what discord.py has no option for."""
    if settings.api_url:
        patches.set_api_url(settings.api_url.rstrip("/"))
    patches.set_request_timeout(REQUEST_SECONDS)
    patches.cap_bucket_waits(SHORT_WAIT_SECONDS)
    patches.silence_voice_warnings()
    connector = patches.ProxyingConnector(partial(proxy_for, settings.proxies), ssl_context())
    return Connection(patches.api_url(), connector)


def ssl_context() -> ssl.SSLContext:
    """The system's certificates and certifi's: python.org's build for macOS has none of its own."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def proxy_for(proxies: Proxies, scheme: str, host_and_port: str) -> yarl.URL | None:
    """Follows the usual meaning of HTTPS_PROXY and NO_PROXY."""
    # An address without TLS is the host's own server, and a proxy on the way there could read the token.
    if scheme not in ("https", "wss") or proxy_bypass_environment(host_and_port, {"no": proxies.no_proxy}):
        return None
    return http_proxy(proxies.https_proxy)


def http_proxy(text: str) -> yarl.URL | None:
    with suppress(ValueError):
        proxy = yarl.URL(text if "://" in text else f"http://{text}")
        if proxy.scheme in ("http", "https") and proxy.host:
            return proxy
    return None


def proxy_warning(proxies: Proxies) -> str | None:
    """Another kind of proxy, such as SOCKS, is no fault: the variable may be set for other programs."""
    if proxies.https_proxy and not http_proxy(proxies.https_proxy):
        # The text may hold a password, so it is not repeated.
        return "HTTPS_PROXY does not name an HTTP proxy, as http://HOST:PORT, so Karas connects directly"
    return None


async def connect_shard(
    client: discord.AutoShardedClient, clock: Clock, gateway: yarl.URL, shard_id: int, *, initial: bool = False
) -> None:
    """Make a shard's first connection, retrying with backoff for as long as the gateway is down."""
    pause = FIRST_PAUSE_SECONDS
    while True:
        try:
            return await patches.launch_shard(client, gateway, shard_id, initial=initial)
        except Exception as error:
            log.warning("shard %d cannot reach the gateway, and tries again in %d s: %s", shard_id, pause, brief(error))
        await clock.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


@contextmanager
def as_problems() -> Iterator[None]:
    """Turn what can go wrong while logging in into one line."""
    try:
        yield
    except discord.LoginFailure:
        raise RejectedToken from None
    except discord.ConnectionClosed as error:
        if error.code == 4004:
            raise RejectedToken from None
        hint = "; check SHARD_COUNT and SHARD_IDS" if error.code in (4010, 4011) else ""
        raise Problem(f"Discord closed the connection with code {error.code}{hint}") from None
    except discord.HTTPException as error:
        raise Problem(
            f"Discord answered HTTP {error.status} to the log-in; try again later, or check DISCORD_API_URL"
        ) from None
    except (Banned, discord.RateLimited):
        raise Problem("Discord is refusing requests from this bot or its address for now; try again later") from None
    except aiohttp.ClientProxyConnectionError as error:
        raise Problem(f"cannot reach the proxy at {error.host}:{error.port}; check HTTPS_PROXY") from None
    except aiohttp.ClientHttpProxyError as error:
        raise Problem(f"the proxy answered HTTP {error.status} when asked for Discord; check HTTPS_PROXY") from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        host = urlsplit(patches.api_url()).hostname
        raise Problem(f"cannot reach Discord at {host}: {str(error) or 'it did not answer in time'}") from None
