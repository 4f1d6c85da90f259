"""SimCord's browser preview, made fit for a table that keeps moving.

The stock preview never refreshes by itself, drops a click that races with a refresh, and loses pictures. SimCord has
no public hook for those, so these classes override private methods, which tests/demo/ covers.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import simcord
from aiohttp import web
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.days import Days
from bot.demo.env import LiveEnv

SCRIPTS = [Path(__file__).with_name(name) for name in ("steady.js", "links.js", "days.js")]
BROWSERS_ZONE = "Intl.DateTimeFormat().resolvedOptions().timeZone"
REMEMBERED_SCREENS = 200


class DemoServer(PreviewServer):
    preview: "LivePreview"

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if request.path == "/app.js":
            response.text = "".join(script.read_text(encoding="utf-8") for script in SCRIPTS) + (response.text or "")
        elif request.path == "/presentation.js":
            # As in Discord, times are in the viewer's own zone, which only the browser knows.
            response.text = (response.text or "").replace("configured.timezone", BROWSERS_ZONE)
        elif request.path == "/text.js":
            # For days.js, which words each relative time anew.
            script = (response.text or "").replace("parent.append(time);", "time.token = token; parent.append(time);")
            response.text = script + "export { renderTimestamp };"
        return response

    async def _state(self, request: web.Request) -> Any:
        # A page asks for this twice a second.
        await self.preview.refresh_if_changed()
        return await super()._state(request)


class LivePreview(simcord.Preview):
    env: LiveEnv

    def __init__(
        self,
        env: LiveEnv,
        channel: simcord.ChannelHandle,
        viewers: Sequence[simcord.MemberActor],
        days: Days | None = None,
    ) -> None:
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
        self._days = days
        self._pictures: dict[tuple[str | None, str], tuple[str, bytes, str]] = {}
        """By page and asset. It holds no copies, since SimCord never drops an upload."""
        self._requests_shown = 0
        self._screens: deque[tuple[str, int, dict[str, str | None]]] = deque(maxlen=REMEMBERED_SCREENS)

    async def refresh_if_changed(self) -> None:
        """Refresh the pages, if the bot has sent anything since the last refresh."""
        async with self.env.lock:
            self.env.keep_time()
            if not self._closed and (sent := len(self.env.http_requests)) != self._requests_shown:
                self._requests_shown = sent
                await self.refresh()

    def _publish(self, page: _Page, **options: Any) -> None:
        # "In a minute" is counted from this time, which SimCord moves only on a refresh.
        self._advance_presentation_time()
        super()._publish(page, **options)
        self._screens.append((page.id, page.revision, controls(page.snapshot["messages"])))
        for asset in page.assets.values():
            if asset.contentType == "image/png" and asset.digest:
                self._pictures[page.id, asset.id] = asset.contentType, self._blobs[asset.digest].data, asset.filename

    async def _prepare_asset(self, context_id: str | None, asset_id: str, **options: Any) -> tuple[str, bytes, str]:
        """Serve a picture as it was when the page was told of it.

        SimCord answers 404 once an edit has replaced it. It also checks each picture in a new process, which on a
        busy machine takes most of the time that a round is on show.
        """
        return self._pictures.get((context_id, asset_id)) or await super()._prepare_asset(
            context_id, asset_id, **options
        )

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        return super()._page_payload(page) | {"skippedSeconds": self._days.skipped_seconds if self._days else 0}

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        if self._days and body == {"kind": "next_day"}:
            await self._days.skip()
            return {}
        async with self.env.lock:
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
