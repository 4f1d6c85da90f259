"""SimCord's browser preview, made fit for a table that keeps moving.

As it comes, it shows a still world, and drops any click that meets a refresh. It has no public hook
for this, so these classes override private methods. tests/test_demo.py holds them to their job.
"""

import asyncio
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import simcord
from aiohttp import web
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

SCRIPT = Path(__file__).with_name("steady.js")
REMEMBERED_SCREENS = 200


class Server(PreviewServer):
    preview: "LivePreview"

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if request.path == "/app.js":
            response.text = f"{SCRIPT.read_text(encoding='utf-8')}{response.text}"
        return response

    async def _state(self, request: web.Request) -> Any:
        # A page asks for this twice a second.
        await self.preview.catch_up()
        return await super()._state(request)


class LivePreview(simcord.Preview):
    def __init__(
        self, env: simcord.Env, channel: simcord.ChannelHandle, viewers: Sequence[simcord.MemberActor]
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
        self._server = Server(self)
        # SimCord does one thing at a time, and refuses the second where this makes it wait.
        self._turn = asyncio.Lock()
        self._requests_shown = 0
        self._screens: deque[tuple[str, int, dict[str, str | None]]] = deque(maxlen=REMEMBERED_SCREENS)

    async def catch_up(self) -> None:
        """Refresh the pages, if the bot has sent anything since they last were."""
        async with self._turn:
            if not self._closed and (sent := len(self.env.http_requests)) != self._requests_shown:
                self._requests_shown = sent
                await self.refresh()

    def _publish(self, page: _Page, **options: Any) -> None:
        super()._publish(page, **options)
        self._screens.append((page.id, page.revision, controls(page.snapshot["messages"])))

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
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
    """What stands at each position."""
    rows = [row for message in messages.values() for row in message.get("components", ())]
    return {control["control_key"]: control.get("custom_id") for row in rows for control in row["components"]}
