"""A network between the bot and PostgreSQL, or the gateway, that a test can break."""

import asyncio
from contextlib import contextmanager, suppress

from sqlalchemy import make_url


class Proxy:
    def __init__(self, url):
        self._target = make_url(url)
        self._writers = set()
        self._down = False
        self._flowing = asyncio.Event()
        self._flowing.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self._target.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *exc_info):
        self._server.close()
        self.cut()
        await self._server.wait_closed()

    def cut(self):
        while self._writers:
            self._writers.pop().transport.abort()

    @contextmanager
    def outage(self):
        """As in a restart: connections are cut, and new ones fail."""
        self._down = True
        self.cut()
        try:
            yield
        finally:
            self._down = False

    @contextmanager
    def silence(self):
        """Connections stay open, and nothing arrives."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    async def _connect(self, client_reader, client_writer):
        reader, writer = await asyncio.open_connection(self._target.host, self._target.port or 5432)
        self._writers |= {client_writer, writer}
        if self._down:
            self.cut()
        await asyncio.gather(self._carry(client_reader, writer), self._carry(reader, client_writer))

    async def _carry(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                await self._flowing.wait()
                writer.write(data)
        writer.close()
