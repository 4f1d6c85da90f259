"""Routes and interactions that send nothing. They log each request, and fail as a test has scripted."""

from collections import defaultdict
from itertools import count
from types import SimpleNamespace

import discord

from bot.core import Posting
from bot.delivery.editor import Edited
from bot.delivery.errors import Code
from bot.delivery.routes import TOKEN_SECONDS
from bot.ui.frame import Frame
from tests.harness.clocks import HastyClock

OLD_ID, NEW_ID = 100, 101
POSTED = Posting(OLD_ID, at=0)
FRAME = Frame(content="<@7>", title="Round 2", pings=(7,))


def http_error(status, code=0):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})


OUTAGE = http_error(503)
DEAD_TOKEN = http_error(401, 50027)
NO_ACCESS = http_error(403, 50001)
NO_PERMISSION = http_error(403, Code.MISSING_PERMISSIONS)
DELETED = http_error(404, Code.UNKNOWN_MESSAGE)
EXPIRED = http_error(404, Code.UNKNOWN_INTERACTION)
ARCHIVED = http_error(400, Code.THREAD_ARCHIVED)
ANSWERED = http_error(400, Code.ALREADY_ANSWERED)
AUTOMOD = http_error(400, 200000)
SHORT_LIMIT, MEDIUM_LIMIT, LONG_LIMIT = map(discord.RateLimited, (10, 60, 61))
# Requests that succeed, with something unusual in the response.
EMBED_REMOVED, EPHEMERAL, OLD_FRAME = "embed removed", "ephemeral", "old frame"


class FakeClock(HastyClock):
    def now(self):
        return self.seconds


class FakeRoutes:
    """`script` gives, for a kind of request, the outcomes of the next ones. A function is called in mid-request."""

    def __init__(self, script=None):
        self.clock, self.requests, self.pings, self.keys = FakeClock(), [], [], []
        self.script = defaultdict(list, {kind: list(outcomes) for kind, outcomes in (script or {}).items()})
        self._ids, self._background = count(NEW_ID), []

    def by_channel(self, channel_id):
        async def post(frame, png, *, key):
            self.keys.append(key)
            title = "Round 1" if self._request("post", frame.pings) == OLD_FRAME else frame.title
            return SimpleNamespace(id=next(self._ids), embeds=[discord.Embed(title=title)])

        async def edit(message_id, frame, png):
            return Edited(self._request("edit", frame.pings) == EMBED_REMOVED)

        async def delete(message_id):
            self._request(f"delete {message_id}")

        return SimpleNamespace(post=post, edit=edit, delete=delete)

    def by_token(self, interaction):
        async def edit(frame, png):
            return Edited(self._request("token edit", frame.pings) == EMBED_REMOVED)

        return FakeToken(self.clock, interaction, edit)

    def in_background(self, request):
        self._background.append(request)

    async def run_background(self):
        while self._background:
            await self._background.pop(0)()

    def interaction(self, on=OLD_ID):
        """A press on that message, or a command if it is None."""

        def sender(kind):
            async def send(*, allowed_mentions, ephemeral=False, **_):
                pings = tuple(user.id for user in allowed_mentions.users)
                return self._message(self._request("whisper" if ephemeral else kind, pings))

            return send

        async def original_response():
            return self._message(self._request("fetch reply"))

        async def delete_original_response():
            self._request("token delete")

        return SimpleNamespace(
            message=on and SimpleNamespace(id=on),
            locale=discord.Locale.american_english,
            app_permissions=discord.Permissions(attach_files=True),
            response=SimpleNamespace(send_message=sender("reply"), is_done=lambda: True),
            followup=SimpleNamespace(send=sender("follow-up")),
            original_response=original_response,
            delete_original_response=delete_original_response,
        )

    def _message(self, outcome):
        message_id, flags = next(self._ids), discord.MessageFlags(ephemeral=outcome == EPHEMERAL)
        return SimpleNamespace(id=message_id, message_id=message_id, flags=flags, is_ephemeral=lambda: flags.ephemeral)

    def _request(self, kind, pings=()):
        self.requests.append(kind)
        self.pings.append(pings)
        outcome = self.script[kind].pop(0) if self.script[kind] else None
        if callable(outcome):
            outcome = outcome()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


class FakeToken:
    def __init__(self, clock, interaction, edit):
        self._clock, self.interaction, self.edit = clock, interaction, edit
        self.expires_at = clock.monotonic() + TOKEN_SECONDS

    @property
    def expired(self):
        return self._clock.monotonic() >= self.expires_at


def prepare(message, routes, steps):
    """Do the steps that a case names, such as "press move"."""
    actions = {
        "press": lambda: message.use_token(routes.interaction()),
        "press-on-copy": lambda: message.use_token(routes.interaction(on=OLD_ID - 1)),
        "follow": lambda: message.use_follow_up(routes.interaction()),
        "command": lambda: message.reply_to(routes.interaction(on=None)),
        "move": message.move,
        "ping": lambda: message.ping(key=":ping"),
        "drop-routes": message.drop_routes,
    }
    for step in steps.split():
        if step.endswith("min"):
            routes.clock.seconds += 60 * int(step.removesuffix("min"))
        else:
            actions[step]()


async def outcome_of(message, png=None):
    """Show the frame. Returns the id of the live message, or the type of the error."""
    try:
        await message.show(FRAME, png)
    except Exception as error:
        return type(error)
    return message.id
