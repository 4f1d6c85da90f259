"""The gateway websocket. Frames are plain JSON text, which discord.py accepts despite asking for zlib."""

import asyncio
import json
import secrets
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
REPLAYABLE_EVENTS = 5000


class Connection:
    """A socket with an outbox, so that the world can send in order without awaiting."""

    def __init__(self, socket, transport):
        self.socket, self.transport = socket, transport
        self.outbox = asyncio.Queue()
        self.session = None

    def send(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def pump(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.outbox.get())

    def detach(self):
        if self.session and self.session.connection is self:
            self.session.connection = None


class Session:
    def __init__(self, shard_id, shard_count):
        self.id, self.shard_id, self.shard_count = secrets.token_hex(16), shard_id, shard_count
        self.connection = None
        self.sequence = 0
        self.sent = deque(maxlen=REPLAYABLE_EVENTS)

    def owns(self, guild_id):
        return (guild_id >> 22) % self.shard_count == self.shard_id

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append(frame)
        if self.connection:
            self.connection.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, discord):
        self.discord = discord
        self.heartbeat_seconds = 41.25
        self.session_start_limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self.identifies = []
        self.resumes = 0
        self._sessions = {}
        self._connections = set()

    @property
    def connected_shards(self):
        return sorted(session.shard_id for session in self._sessions.values() if session.connection)

    def dispatch(self, guild_id, event, data):
        for session in self._sessions.values():
            if session.owns(guild_id):
                session.dispatch(event, data)
        self.discord.changes.notify()

    def drop(self, shard=None):
        """Cut the connections. Their sessions collect events and can be resumed."""
        for connection in self._connections:
            if shard is None or (connection.session and connection.session.shard_id == shard):
                connection.detach()
                connection.transport.abort()

    def invalidate(self, shard=None):
        """End the sessions, so that their shards must identify again."""
        for session in list(self._sessions.values()):
            if shard in (None, session.shard_id):
                del self._sessions[session.id]
                if session.connection:
                    session.connection.send(INVALID_SESSION, False)

    async def handle(self, request):
        if self.discord.down:
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        self._connections.add(connection)
        pump = asyncio.create_task(connection.pump())
        connection.send(HELLO, {"heartbeat_interval": self.heartbeat_seconds * 1000})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                if close_code := self._receive(connection, **frame.json()):
                    await socket.close(code=close_code)
                self.discord.changes.notify()
            if frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001) and connection.session:
                self._sessions.pop(connection.session.id, None)
        finally:
            pump.cancel()
            connection.detach()
            self._connections.remove(connection)
            self.discord.changes.notify()
        return socket

    def _receive(self, connection, op, d):
        """Act on a frame, and return a close code if it ends the connection."""
        if op in (IDENTIFY, RESUME) and d["token"] != self.discord.token:
            return 4004
        if op == IDENTIFY:
            return self._identify(connection, d)
        if op == RESUME:
            self._resume(connection, d)
        elif op == HEARTBEAT:
            connection.send(ACK)
        return None

    def _identify(self, connection, data):
        shard = data.get("shard", [0, 1])
        if not 0 <= shard[0] < shard[1]:
            return 4010
        if self.session_start_limit["remaining"] <= 0:
            self.discord.token = secrets.token_hex(16)
            return 4004
        self.session_start_limit["remaining"] -= 1
        self.identifies.append({"shard": shard, "intents": data.get("intents")})
        session = connection.session = Session(*shard)
        session.connection = connection
        self._sessions[session.id] = session
        guilds = [guild for guild in self.discord.guilds if session.owns(guild.id) and guild.has_bot]
        ready = {
            "v": 10,
            "user": self.discord.user,
            "application": {"id": self.discord.user["id"], "flags": self.discord.application["flags"]},
            "session_id": session.id,
            "resume_gateway_url": self.discord.gateway_url,
            "shard": shard,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})
        return None

    def _resume(self, connection, data):
        session = self._sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else -1
        if missed < 0 or missed > len(session.sent):
            connection.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        connection.session, session.connection = session, connection
        for frame in list(session.sent)[len(session.sent) - missed :]:
            connection.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
