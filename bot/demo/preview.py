"""SimCord and its browser preview, made fit for a table that keeps moving.

The stock preview never refreshes by itself, and drops a click that races with a refresh. SimCord has no public hook
for either, so these classes override private methods, which tests/demo/ covers.
"""

import asyncio
import time
from collections import deque
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import simcord
from aiohttp import web
from discord.app_commands import AppCommandError
from simcord.backend import Backend
from simcord.backend.models import Message
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.refusal import Refusal
from cogs.common.dispatch import cause_of

SCRIPTS = [Path(__file__).with_name(name) for name in ("steady.js", "links.js")]
BROWSERS_ZONE = "Intl.DateTimeFormat().resolvedOptions().timeZone"
REMEMBERED_SCREENS = 200


def reset_menus_at_each_edit(backend: Backend) -> None:
    """As Discord's clients do. SimCord's page keeps a menu's choice for as long as the menu keeps its id."""
    edit, ids = backend.edit_message, count(1)

    def edit_message(channel_id: int, message_id: int, fields: dict[str, Any]) -> Message:
        message = edit(channel_id, message_id, fields)
        for row in message.components:
            for menu in (each for each in row["components"] if "options" in each):
                menu["id"] = next(ids)
        return message

    backend.edit_message = edit_message  # type: ignore[method-assign]


class LiveEnv(simcord.Env):
    async def start(self) -> None:
        reset_menus_at_each_edit(self.backend)
        await super().start()

    def keep_time(self) -> None:
        """Bring SimCord's clock, which stands still on 1 January 2026, up to the bot's."""
        self.backend.advance_clock(max(0, time.time() - self.now().timestamp()))

    def _record_error(self, error: BaseException) -> None:
        # A command refuses by raising, which SimCord would report as a failure of the bot.
        if not (isinstance(error, AppCommandError) and isinstance(cause_of(error), Refusal)):
            super()._record_error(error)


class DemoServer(PreviewServer):
    preview: "LivePreview"

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if request.path == "/app.js":
            response.text = "".join(script.read_text(encoding="utf-8") for script in SCRIPTS) + (response.text or "")
        elif request.path == "/presentation.js":
            # As in Discord, times are in the viewer's own zone, which only the browser knows.
            response.text = (response.text or "").replace("configured.timezone", BROWSERS_ZONE)
        return response

    async def _state(self, request: web.Request) -> Any:
        # A page asks for this twice a second.
        await self.preview.refresh_if_changed()
        return await super()._state(request)


class LivePreview(simcord.Preview):
    env: LiveEnv

    def __init__(self, env: LiveEnv, channel: simcord.ChannelHandle, viewers: Sequence[simcord.MemberActor]) -> None:
        super().__init__(
            env,
            channel,
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._server = DemoServer(self)
        # SimCord refuses an operation while another runs. With this lock the second waits instead.
        self._lock = asyncio.Lock()
        self._requests_shown = 0
        self._screens: deque[tuple[str, int, dict[str, str | None]]] = deque(maxlen=REMEMBERED_SCREENS)

    async def refresh_if_changed(self) -> None:
        """Refresh the pages, if the bot has sent anything since the last refresh."""
        async with self._lock:
            self.env.keep_time()
            if not self._closed and (sent := len(self.env.http_requests)) != self._requests_shown:
                self._requests_shown = sent
                await self.refresh()

    def _publish(self, page: _Page, **options: Any) -> None:
        # "In a minute" is counted from this time, which SimCord moves only on a refresh.
        self._advance_presentation_time()
        super()._publish(page, **options)
        self._screens.append((page.id, page.revision, controls(page.snapshot["messages"])))

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._lock:
            self.env.keep_time()
            page = self._get_page(context_id)
            if isinstance(body, Mapping) and self._means_the_same(page, body):
                body = {**body, "published_revision": page.revision}
            return await super()._action(context_id, body)

    def _means_the_same(self, page: _Page, action: Mapping[str, Any]) -> bool:
        """A click names only a position, and where Flip was a moment ago there may now be Rematch."""
        key, now = str(action.get("control_key")), controls(page.snapshot["messages"])
        return any(
            (page_id, revision) == (page.id, action.get("published_revision")) and then.get(key) == now.get(key)
            for page_id, revision, then in self._screens
        )


def controls(messages: Mapping[str, Any]) -> dict[str, str | None]:
    """The custom id of the control at each position."""
    rows = [row for message in messages.values() for row in message.get("components", ())]
    return {control["control_key"]: control.get("custom_id") for row in rows for control in row["components"]}
