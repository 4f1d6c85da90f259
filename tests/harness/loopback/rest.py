"""The path of a REST request: latency, faults, the token check, rate limits, its route, the log."""

import asyncio
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import formatdate

from aiohttp import web

from . import routes, token_routes  # noqa: F401 (importing them fills the table of routes)
from .errors import ApiError, RateLimited
from .routing import find_route

PREFIX = "/api/v10"


@dataclass(slots=True)
class Call:
    """One request. `status` is None until it is answered, and stays so if its connection is dropped."""

    method: str
    path: str
    query: dict
    at: float
    status: int | None = None
    error: dict | None = None
    body: dict | list = field(default_factory=dict, repr=False)
    uploads: dict = field(default_factory=dict, repr=False)


async def handle(discord, request):
    call = Call(request.method, request.path.removeprefix(PREFIX), dict(request.query), discord.clock.monotonic())
    try:
        raw = await request.read()
    except ConnectionError:
        return disconnect(request)
    if discord.history:
        discord.requests.append(call)
    await travel(discord)
    if discord.banned:
        call.status = 429
        discord.statuses[429] += 1
        discord.invalid_requests += 1
        discord.changes.notify()
        if discord.banned == "as json":
            blocked = {"code": 0, "message": "You are being blocked from accessing our API temporarily."}
            return web.json_response(blocked, status=429, headers={"Via": "1.1 google", "Retry-After": "3600"})
        return web.Response(status=429, text="error code: 1015", headers={"Retry-After": "3600"})
    fault = None if discord.down else discord.faults.strike(call.method, call.path)
    # discord.py retries a 429 only when it came through Discord's proxy, and parses only this exact type.
    headers = {"Via": "1.1 google", "Content-Type": "application/json"}
    headers["Date"] = formatdate(discord.clock.now(), usegmt=True)
    result = error = None
    try:
        if discord.down:
            raise ApiError(status=503)
        parse_body(call, raw, request.headers.get("Content-Type", ""))
        if fault is None or fault.applied:
            result = serve(discord, call, request.headers.get("Authorization"), headers)
    except ApiError as refusal:
        error = refusal
    except Exception as crash:
        discord.crashes.append(crash)
        error = ApiError(status=500)

    if fault:
        discord.changes.notify()
        if fault.kind == "hang":
            with suppress(TimeoutError):
                await asyncio.wait_for(fault.cleared.wait(), fault.seconds)
        if fault.kind == "drop" or (fault.kind == "hang" and not fault.applied):
            return disconnect(request)
        error = injected_error(discord, fault) or error

    call.status = 204 if result is None else 200
    if error:
        call.status, call.error, result = error.status, error.body, error.body
        headers |= error.headers
    discord.statuses[call.status] += 1
    if call.status in (401, 403, 429) and headers.get("X-RateLimit-Scope") != "shared":
        discord.invalid_requests += 1
    discord.changes.notify()
    await travel(discord)
    if result is None:
        del headers["Content-Type"]
        return web.Response(status=204, headers=headers)
    return web.Response(status=call.status, body=json.dumps(result).encode(), headers=headers)


async def travel(discord):
    if discord.latency_seconds:
        await discord.clock.sleep(discord.latency_seconds / 2)


def disconnect(request):
    if request.transport:
        request.transport.abort()
    return web.Response()


def injected_error(discord, fault):
    if fault.kind == "fail":
        return ApiError(fault.code, status=fault.status)
    if fault.kind == "rate_limit":
        if fault.scope == "global":
            discord.limits.blocked_until = discord.clock.monotonic() + fault.seconds
        return RateLimited(fault.seconds, scope=fault.scope)
    return None


def serve(discord, call, authorization, headers):
    handler, arguments = find_route(call)
    limits = discord.limits
    if call.path.startswith(("/webhooks/", "/interactions/")) and not limits.tokens_are_exempt:
        limits.spend_overall()
    if call.path.startswith("/webhooks/"):
        limits.spend_route("webhook", arguments[1], limits.per_token, headers)
    elif not call.path.startswith("/interactions/"):
        if authorization != f"Bot {discord.token}":
            raise ApiError(status=401)
        limits.spend_overall()
        if call.path.startswith("/channels/"):
            limits.spend_route(handler.__name__, arguments[0], limits.per_channel, headers)
    return handler(discord, call, *arguments)


def parse_body(call, raw, content_type):
    if content_type.startswith("multipart/"):
        # Splitting the whole body is much cheaper than aiohttp's streaming reader.
        boundary = content_type.partition("boundary=")[2].strip('"').encode()
        parts, raw = (b"\r\n" + raw).split(b"\r\n--" + boundary)[1:-1], b""
        for part in parts:
            head, _, data = part.partition(b"\r\n\r\n")
            if upload := re.search(r'name="files\[(\d+)\]"; filename="(.*)"', head.decode()):
                call.uploads[upload[1]] = (upload[2], data)
            elif b'name="payload_json"' in head:
                raw = data
    try:
        call.body = json.loads(raw or b"{}")
    except ValueError:
        raise ApiError(50109) from None
