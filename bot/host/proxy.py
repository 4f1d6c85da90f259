"""The way out to Discord, by the usual meaning of HTTPS_PROXY, HTTP_PROXY and NO_PROXY."""

from contextlib import suppress
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import yarl

from bot.problem import Problem
from bot.settings import Proxies


def proxy_for(proxies: Proxies, scheme: str, host_and_port: str) -> yarl.URL | None:
    secure = scheme in ("https", "wss")
    name, text = ("HTTPS_PROXY", proxies.https_proxy) if secure else ("HTTP_PROXY", proxies.http_proxy)
    if not text or proxy_bypass_environment(host_and_port, {"no": proxies.no_proxy}):
        return None
    with suppress(ValueError):
        proxy = yarl.URL(text if "://" in text else f"http://{text}")
        if proxy.scheme in ("http", "https") and proxy.host:
            return proxy
    # The text may hold a password, so it is not repeated.
    raise Problem(f"{name} must name an HTTP proxy, as http://HOST:PORT; to connect without it, set NO_PROXY=*")
