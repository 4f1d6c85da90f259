"""The edit through an interaction's token. It is nearly every request that the bot makes, so it is made directly."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import aiohttp
import discord
import yarl

from bot.delivery.arguments import as_edit
from bot.delivery.payload import edit_body
from bot.ui.frame import Frame

USER_AGENT = f"DiscordBot (https://github.com/Rapptz/discord.py {discord.__version__})"


class Connection(NamedTuple):
    """The way to a Discord that is on the network."""

    api_url: str
    connector: aiohttp.BaseConnector


class Editor(Protocol):
    async def edit(self, interaction: discord.Interaction, frame: Frame, png: bytes | None) -> float:
        """Edit the interaction's message. Returns the seconds until its token may be used again."""

    async def close(self) -> None: ...


class DirectEditor:
    """Sends a ready-made body, and does not parse the message that comes back. Its errors are discord.py's."""

    def __init__(self, connection: Connection, on_response: Callable[[aiohttp.ClientResponse], None]) -> None:
        self._api_url = connection.api_url
        self._on_response = on_response
        self._session = aiohttp.ClientSession(
            connector=connection.connector,
            connector_owner=False,
            headers={"User-Agent": USER_AGENT},
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def edit(self, interaction: discord.Interaction, frame: Frame, png: bytes | None) -> float:
        url = f"{self._api_url}/webhooks/{interaction.application_id}/{interaction.token}/messages/@original"
        body, content_type = edit_body(frame, png)
        async with self._session.patch(
            yarl.URL(url, encoded=True), data=body, headers={"Content-Type": content_type}
        ) as response:
            self._on_response(response)
            if response.status >= 300:
                said = await (response.json() if response.content_type == "application/json" else response.text())
                if response.status == 429 and isinstance(said, dict):
                    raise discord.RateLimited(said["retry_after"])
                raise discord.HTTPException(response, said)
            # The connection is reused only if the answer is read to its end.
            await response.read()
        spent = response.headers.get("X-RateLimit-Remaining") == "0"
        return float(response.headers.get("X-RateLimit-Reset-After", 0)) if spent else 0

    async def close(self) -> None:
        await self._session.close()


class LibraryEditor:
    """The same edit through discord.py, for a simulated Discord, which has no socket to send to."""

    async def edit(self, interaction: discord.Interaction, frame: Frame, png: bytes | None) -> float:
        await interaction.edit_original_response(**as_edit(frame, png))
        return 0

    async def close(self) -> None:
        pass
