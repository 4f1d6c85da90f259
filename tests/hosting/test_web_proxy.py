"""HTTPS_PROXY as the only way out. Discord's addresses are closed ports, so nothing can go round the proxy."""

import logging
import shutil

import pytest

from bot.host.logs import Redacting
from bot.host.proxy import proxy_for
from bot.problem import Problem
from bot.settings import Proxies
from tests.hosting.club import Club
from tests.hosting.endings import ended, last_words
from tests.hosting.web_proxy import PASSWORD, WebProxy


@pytest.fixture
async def way_out(discord, tmp_path, closed_port):
    if not shutil.which("openssl"):
        pytest.skip("the proxy's certificate needs the openssl command")
    async with WebProxy(discord, tmp_path) as proxy:
        proxy.settings = {"HTTPS_PROXY": proxy.url, "SSL_CERT_FILE": proxy.certificate}
        discord.api_url = f"https://127.0.0.1:{closed_port}/api/v10"
        discord.gateway_url = f"wss://127.0.0.1:{closed_port}/gateway"
        yield proxy


async def test_a_match_is_played_and_the_gateway_resumed_through_the_proxy(discord, karas, way_out):
    club = Club(discord)
    async with karas(**way_out.settings) as bot:
        await bot.ready()
        await club.deal()
        await club.plays_on()
        discord.gateway.drop()
        await discord.until(lambda: discord.gateway.resumes, 60)
        await club.ends_once()

    edits = [call.path for call in discord.requests if call.method == "PATCH"]
    assert edits and all(path.startswith("/webhooks/") for path in edits), "no edit fell back on the channel"
    assert PASSWORD not in bot.output


async def test_the_doctor_goes_through_it_too(karas, way_out):
    assert (await ended(karas("doctor", **way_out.settings))).returncode == 0
    assert way_out.tunnels


async def test_no_proxy_goes_round_it(karas, way_out):
    assert "cannot reach Discord" in await last_words(karas(**way_out.settings, NO_PROXY="example.com, 127.0.0.1"))
    assert not way_out.tunnels


async def test_the_api_and_the_gateway_each_find_their_own_way(discord, karas, way_out, closed_port):
    discord.api_url = f"{discord.url}/api/v10"
    exempt = discord.url.removeprefix("http://")
    async with karas(**way_out.settings, HTTP_PROXY=way_out.url, NO_PROXY=exempt) as bot:
        await bot.ready()
    assert way_out.tunnels == [f"127.0.0.1:{closed_port}"]


async def test_a_proxy_that_refuses_or_is_not_there_is_named_without_its_password(karas, way_out, closed_port):
    wrong = await last_words(karas(HTTPS_PROXY=way_out.url.replace(PASSWORD, "wrong-word")))
    missing = await last_words(karas(https_proxy=f"ann:wrong-word@127.0.0.1:{closed_port}"))
    socks = await last_words(karas(HTTPS_PROXY=f"socks5://ann:wrong-word@127.0.0.1:{closed_port}"))

    assert "the proxy answered HTTP 407" in wrong
    assert f"cannot reach the proxy at 127.0.0.1:{closed_port}" in missing
    assert "must name an HTTP proxy" in socks
    assert all("HTTPS_PROXY" in line and "wrong-word" not in line for line in (wrong, missing, socks))


@pytest.mark.parametrize(
    ("scheme", "no_proxy", "chosen"),
    [
        ("https", "", "secure"),
        ("wss", "discord.com,cord.gg", "secure"),
        ("http", "", "plain"),
        ("ws", "", "plain"),
        *(("wss", exempt, None) for exempt in ("*", "discord.gg", ".discord.gg", "localhost, Gateway.Discord.gg:443")),
    ],
)
def test_the_proxy_depends_on_the_scheme_and_the_host(scheme, no_proxy, chosen):
    proxy = proxy_for(Proxies("http://secure:1", "plain:2", no_proxy), scheme, "gateway.discord.gg:443")
    assert (proxy and proxy.host) == chosen


@pytest.mark.parametrize("text", ["socks5://proxy:1080", "http://", "http://proxy:port"])
def test_a_proxy_that_cannot_work_matters_only_if_it_would_be_used(text):
    assert proxy_for(Proxies(https_proxy=text, no_proxy="*"), "https", "discord.com:443") is None
    assert proxy_for(Proxies(http_proxy=text), "https", "discord.com:443") is None
    with pytest.raises(Problem, match="HTTPS_PROXY must"):
        proxy_for(Proxies(https_proxy=text), "https", "discord.com:443")


def test_the_log_hides_a_proxys_password():
    record = logging.makeLogRecord({"msg": "407, url='http://ann:hunter2@proxy:3128'"})
    assert Redacting("").format(record).endswith("url='http://ann:***@proxy:3128'")
