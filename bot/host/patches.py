"""The patches and private calls that running on discord.py and aiohttp takes. None has a public equivalent.

tests/host/test_patches.py fails if one of these parts moves. Code outside `bot.host` cannot import this module, so a
few private uses are elsewhere: search for `client.http`, `to_components`, `to_dict` and `warn_nacl`.
"""

import asyncio
import ssl
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

import aiohttp
import discord
import discord.http
import yarl
from discord.gateway import DiscordWebSocket
from discord.shard import Shard

UPDATE_BUCKET = discord.http.Ratelimit.update
GUILDS_A_PAGE = 200


class ProxyingConnector(aiohttp.TCPConnector):
    """Chooses a proxy for each request. discord.py takes one for all, though its API and gateway are two hosts."""

    def __init__(self, proxy_for: Callable[[str, str], yarl.URL | None], context: ssl.SSLContext) -> None:
        super().__init__(limit=0, ssl=context)
        self._proxy_for = cache(proxy_for)

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> aiohttp.connector.Connection:
        if proxy := self._proxy_for(req.url.scheme, f"{req.url.host}:{req.url.port}"):
            req.update_proxy(proxy, None, None)
        return await super().connect(req, *args, **kwargs)


def api_url() -> str:
    return discord.http.Route.BASE


def set_api_url(url: str) -> None:
    discord.http.Route.BASE = url


def set_gateway_url(url: str) -> None:
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


def silence_voice_warnings() -> None:
    """Voice is not used, so its missing libraries deserve no warning."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def set_request_timeout(seconds: float) -> None:
    """discord.py takes aiohttp's default, which would hold a table for five minutes on one lost request."""
    vars(aiohttp.client)["DEFAULT_TIMEOUT"] = aiohttp.ClientTimeout(total=seconds)


def cap_bucket_waits(seconds: float) -> None:
    """Keep discord.py from sleeping until an empty bucket refills. The next request gets a 429, which `Traffic` sees.

    Its own `max_ratelimit_timeout` refuses every request to a bucket with a long window, even a full one.
    """

    def update(bucket: discord.http.Ratelimit, response: aiohttp.ClientResponse, *, use_clock: bool = False) -> None:
        UPDATE_BUCKET(bucket, response, use_clock=use_clock)
        if bucket.expires and (excess := bucket.reset_after - seconds) > 0:
            bucket.reset_after, bucket.expires = seconds, bucket.expires - excess

    discord.http.Ratelimit.update = update  # type: ignore[method-assign, assignment]


def replace_first_connection(client: discord.AutoShardedClient, connect: Callable[..., Awaitable[None]]) -> None:
    """discord.py retries by recursion, every 5 s, with an ever longer traceback, until the stack overflows."""
    client.launch_shard = connect  # type: ignore[method-assign, assignment]


async def launch_shard(client: discord.AutoShardedClient, gateway: yarl.URL, shard_id: int, *, initial: bool) -> None:
    """discord.py's `launch_shard`, without its retries."""
    async with asyncio.timeout(client.shard_connect_timeout):
        socket = await DiscordWebSocket.from_client(client, initial=initial, gateway=gateway, shard_id=shard_id)
    private = vars(client)
    shard = Shard(socket, client, private["_AutoShardedClient__queue"].put_nowait)
    private["_AutoShardedClient__shards"][shard_id] = shard
    shard.launch()


def notice_servers_lost_between_sessions(client: discord.AutoShardedClient) -> None:
    """discord.py keeps a server cached that a new session no longer lists, as after a sleep, and sends no event."""
    state = client._connection
    parse_ready = state.parsers["READY"]

    def remove_unlisted_and_parse(ready: Any) -> None:
        listed = {int(guild["id"]) for guild in ready["guilds"]}
        for guild in client.guilds:
            if guild.shard_id == ready["shard"][0] and guild.id not in listed:
                state.parsers["GUILD_DELETE"]({"id": guild.id})
        parse_ready(ready)

    state.parsers["READY"] = remove_unlisted_and_parse


def cap_reconnect_pause(shard: discord.ShardInfo, doublings: int) -> None:
    """discord.py lets the pause between attempts grow to 17 minutes, and no button works meanwhile."""
    shard._parent._backoff._max = doublings


async def fetch_gateway(client: discord.Client) -> tuple[str, int, discord.SessionStartLimits]:
    """The URL, the recommended shard count and the log-in limits. `fetch_session_start_limits` gives only the last."""
    shards, url, log_ins = await client.http.get_bot_gateway()
    return url, shards, discord.SessionStartLimits(**log_ins)


async def fetch_guilds(client: discord.Client) -> list[tuple[int, str, discord.Permissions]]:
    """Each server's id and name, and the bot's permissions there, which `Client.fetch_guilds` drops."""
    found: list[tuple[int, str, discord.Permissions]] = []
    while True:
        page = await client.http.get_guilds(GUILDS_A_PAGE, after=found[-1][0] if found else None, with_counts=False)
        found += [(int(guild["id"]), guild["name"], discord.Permissions(int(guild["permissions"]))) for guild in page]
        if len(page) < GUILDS_A_PAGE:
            return found
