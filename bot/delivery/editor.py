"""Edits through an interaction's token. They are nearly all of the bot's requests, so they bypass discord.py."""

from functools import partial
from typing import NamedTuple

import aiohttp
import discord
import msgspec
import yarl

from bot.delivery.payload import as_edit, edit_body
from bot.delivery.traffic import Traffic
from bot.ui.frame import Frame

USER_AGENT = f"DiscordBot (https://github.com/Rapptz/discord.py {discord.__version__})"


class Connection(NamedTuple):
    """The URL and connection pool of Discord's API. A simulated Discord has none."""

    api_url: str
    connector: aiohttp.BaseConnector


class Edited(NamedTuple):
    embed_removed: bool
    """A moderator has removed the embed, which also hides the embed of every later edit."""
    cooldown_seconds: float = 0
    """How long until the token's rate limit allows another edit."""


class EditResponse(msgspec.Struct):
    """The only field that is decoded from the edited message."""

    flags: int = 0


class DirectEditor:
    """Sends a pre-encoded body, and builds no `discord.Message` from the response. Raises discord.py's errors."""

    def __init__(self, connection: Connection, traffic: Traffic) -> None:
        self._api_url = connection.api_url
        self._traffic = traffic
        self._session = aiohttp.ClientSession(
            connector=connection.connector,
            connector_owner=False,
            headers={"User-Agent": USER_AGENT},
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def edit(
        self, interaction: discord.Interaction, frame: Frame, png: bytes | None, followup: int | None
    ) -> Edited:
        """Edit the interaction's message, or else its follow-up with that id."""
        self._traffic.ban.check()
        message = followup or "@original"
        url = f"{self._api_url}/webhooks/{interaction.application_id}/{interaction.token}/messages/{message}"
        body, content_type = edit_body(frame, png)
        async with self._session.patch(
            yarl.URL(url, encoded=True), data=body, headers={"Content-Type": content_type}
        ) as response:
            if (retry_after := await self._traffic.check(response)) is not None:
                raise discord.RateLimited(retry_after)
            try:
                if response.status >= 300:
                    raise discord.HTTPException(response, msgspec.json.decode(await response.read(), type=dict))
                flags = msgspec.json.decode(await response.read(), type=EditResponse).flags
            except msgspec.DecodeError:
                raise discord.HTTPException(response, "the answer is not Discord's") from None
        exhausted = response.headers.get("X-RateLimit-Remaining") == "0"
        cooldown_seconds = float(response.headers.get("X-RateLimit-Reset-After", 0)) if exhausted else 0
        return Edited(bool(flags & discord.MessageFlags.suppress_embeds.flag), cooldown_seconds)

    async def close(self) -> None:
        await self._session.close()


class LibraryEditor:
    """The same edit through discord.py, for a simulated Discord, which has no socket to send to."""

    async def edit(
        self, interaction: discord.Interaction, frame: Frame, png: bytes | None, followup: int | None
    ) -> Edited:
        edit = partial(interaction.followup.edit_message, followup) if followup else interaction.edit_original_response
        return Edited((await edit(**as_edit(frame, png))).flags.suppress_embeds)

    async def close(self) -> None:
        pass


Editor = DirectEditor | LibraryEditor
