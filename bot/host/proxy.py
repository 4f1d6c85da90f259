"""The way out to Discord, by the usual meaning of HTTPS_PROXY and NO_PROXY."""

from contextlib import suppress
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import yarl

from bot.settings import Proxies


def proxy_for(proxies: Proxies, scheme: str, host_and_port: str) -> yarl.URL | None:
    # An address without TLS is the host's own server, and a proxy on the way there could read the token.
    if scheme not in ("https", "wss") or proxy_bypass_environment(host_and_port, {"no": proxies.no_proxy}):
        return None
    return http_proxy(proxies.https_proxy)


def http_proxy(text: str) -> yarl.URL | None:
    with suppress(ValueError):
        proxy = yarl.URL(text if "://" in text else f"http://{text}")
        if proxy.scheme in ("http", "https") and proxy.host:
            return proxy
    return None


def proxy_warning(proxies: Proxies) -> str | None:
    """Another kind of proxy, such as SOCKS, is no fault: the variable may be set for other programs."""
    if proxies.https_proxy and not http_proxy(proxies.https_proxy):
        # The text may hold a password, so it is not repeated.
        return "HTTPS_PROXY does not name an HTTP proxy, as http://HOST:PORT, so Karas connects directly"
    return None
