"""The server that ties the parts together."""

import itertools
from collections import Counter
from contextlib import contextmanager

from aiohttp import web
from discord.utils import DISCORD_EPOCH

from . import rest
from .changes import Changes
from .clock import ScaledClock
from .faults import Faults
from .gateway import Gateway
from .limits import Limits
from .people import User, user_payload
from .permissions import BOT_PERMISSIONS
from .places import DirectChannel
from .world import Guild


def server_install():
    return {"scopes": ["applications.commands", "bot"], "permissions": str(BOT_PERMISSIONS)}


class Discord:
    def __init__(self, *, shard_count=1, latency_seconds=0.0, history=True, speed=1):
        self.clock = ScaledClock(speed)
        self._serial = itertools.count()
        # Fixed, so that a database outlives one server and still knows its bot.
        self.user = user_payload(900_000_000_000_000_001, "Karas", bot=True)
        self.owner = user_payload(900_000_000_000_000_002, "owner")
        self.token = "loopback.bot.token"
        # What the developer portal holds. A test may change any of it.
        self.application = {
            "name": self.user["username"],
            "description": "",
            "icon": None,
            "flags": 0,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": self.owner,
            "verify_key": "",
            "interactions_endpoint_url": None,
            "install_params": server_install(),
            "integration_types_config": {"0": {"oauth2_install_params": server_install()}},
        }

        self.shard_count = shard_count
        self.latency_seconds = latency_seconds
        self.history = history
        self.token_seconds = 900.0
        # New messages get ids that look this old.
        self.message_age_seconds = 0.0
        self.down = self.banned = False
        self.limits, self.faults, self.gateway = Limits(self.clock), Faults(), Gateway(self)

        self.guilds, self.channels, self.commands, self.tokens = [], {}, [], {}
        # The ids of the people who have added the app to their own account.
        self.installers = set()

        # Called with the message after each write.
        self.on_write = None
        self.requests, self.interactions, self.answer_seconds, self.crashes = [], [], [], []
        self.statuses = Counter()
        self.invalid_requests = self.command_syncs = 0
        # The recheck serves conditions on things out of sight, such as the clock or a database.
        self.changes = Changes(recheck_seconds=0.25)

    async def __aenter__(self):
        async def handle_rest(request):
            return await rest.handle(self, request)

        app = web.Application(client_max_size=25 * 1024 * 1024)
        app.router.add_route("*", rest.PREFIX + "/{path:.*}", handle_rest)
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_get("/gateway/", self.gateway.handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{port}"
        self.api_url = self.url + rest.PREFIX
        self.gateway_url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *exc_info):
        self.down = True
        self.faults.clear()
        self.gateway.drop()
        await self._runner.cleanup()
        # The bot sees a crash in a route or in `on_write` only as a 500, which it may well survive.
        if self.crashes:
            raise self.crashes[0]

    @property
    def rate_limited(self):
        return self.statuses[429]

    @property
    def me(self):
        """The bot, to name in an option outside its servers."""
        return User(self, self.user["username"], id=int(self.user["id"]), bot=True)

    @property
    def integration_types(self):
        return [int(kind) for kind in self.application["integration_types_config"]]

    def enable_user_install(self):
        params = {"scopes": ["applications.commands"], "permissions": "0"}
        self.application["integration_types_config"]["1"] = {"oauth2_install_params": params}

    def new_id(self, age_seconds=0.0):
        milliseconds = int((self.clock.now() - age_seconds) * 1000) - DISCORD_EPOCH
        return milliseconds << 22 | next(self._serial) % (1 << 22)

    def add_guild(self, name="server", *, shard=None, locale="en-US", without=(), has="bot"):
        """Servers go to the shards in turn unless one is named. `without` names rights the bot lacks.

        A server `has` the "bot" with its commands, the "commands" alone, or "nothing" but its members' installs.
        """
        tick = (self.guilds[-1].id >> 22) + 1 if self.guilds else 720_720 * 300_000
        if shard is not None:
            tick += (shard - tick) % self.shard_count
        self.guilds.append(Guild(self, tick << 22, name, locale, without, has))
        return self.guilds[-1]

    def add_user(self, name, **details):
        """A person who is in no server. Details are those of `User`."""
        return User(self, name, **details)

    def add_dm(self, person, *others):
        """One person's DM with the bot, a DM between two, or a group DM of more. Members will do too."""
        return DirectChannel(self, (person, *others))

    async def until(self, condition, timeout=10):
        """Return the first truthy value of `condition()`, or raise `TimeoutError`."""
        return await self.changes.until(condition, timeout)

    def expire_tokens(self):
        self.tokens.clear()

    @contextmanager
    def outage(self):
        """REST answers 503, and the gateway is cut and refuses connections."""
        self.down = True
        self.gateway.drop()
        try:
            yield
        finally:
            self.down = False

    def drop_history(self):
        """Forget what even `history=False` keeps: nonces and expired tokens."""
        oldest = self.clock.monotonic() - self.token_seconds
        self.tokens = {token: each for token, each in self.tokens.items() if each.sent_at > oldest}
        for channel in self.channels.values():
            channel.nonces.clear()
