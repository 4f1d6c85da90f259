"""The table of REST routes."""

import re

from .errors import ApiError

ROUTES = []


def route(method, template):
    def register(handler):
        ROUTES.append((method, re.compile(re.sub(r"\{\w+\}", "([^/]+)", template)), handler))
        return handler

    return register


def find_route(call):
    for method, pattern, handler in ROUTES:
        if method == call.method and (match := pattern.fullmatch(call.path)):
            return handler, match.groups()
    raise ApiError(status=404, detail=f"the loopback has no {call.method} {call.path}")
