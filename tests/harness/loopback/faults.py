"""Injected failures.

A fault matches a method and a path below /api/v10, both as globs: `("PATCH", "/channels/*")`.
It strikes `times` times, or with `times=None` until cleared. With `applied=True` the request takes effect
although the client does not learn so.
"""

import asyncio
from dataclasses import dataclass, field
from fnmatch import fnmatchcase


@dataclass(eq=False)
class Fault:
    kind: str
    method: str
    path: str
    times: int | None
    applied: bool = False
    status: int | None = None
    code: int = 0
    seconds: float | None = None
    scope: str = "user"
    hits: int = 0
    cleared: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    def clear(self):
        self.cleared.set()


class Faults:
    def __init__(self):
        self._faults = []

    def fail(self, method="*", path="*", *, status=None, code=0, times=1, applied=False):
        """Answer with an error. A known `code` brings its own status; otherwise the default is 500."""
        return self._add(Fault("fail", method, path, times, applied, status, code))

    def rate_limit(self, method="*", path="*", *, retry_after=1.0, scope="user", times=1):
        """Answer 429. The scope is "user", "shared", or "global", which blocks every bot-token route."""
        return self._add(Fault("rate_limit", method, path, times, seconds=retry_after, scope=scope))

    def hang(self, method="*", path="*", *, seconds=None, times=1, applied=False):
        """Stay silent for `seconds` or until cleared. Then answer if applied, and disconnect if not."""
        return self._add(Fault("hang", method, path, times, applied, seconds=seconds))

    def drop(self, method="*", path="*", *, times=1, applied=False):
        """Close the connection without an answer."""
        return self._add(Fault("drop", method, path, times, applied))

    def clear(self):
        while self._faults:
            self._faults.pop().clear()

    def strike(self, method, path):
        for fault in self._faults:
            spent = fault.cleared.is_set() or fault.hits == fault.times
            if not spent and fnmatchcase(method, fault.method) and fnmatchcase(path, fault.path):
                fault.hits += 1
                return fault
        return None

    def _add(self, fault):
        self._faults.append(fault)
        return fault
