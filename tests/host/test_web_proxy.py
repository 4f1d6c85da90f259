"""HTTPS_PROXY as the only way out. Discord's addresses are closed ports, so nothing can go round the proxy."""

import logging
import shutil

import pytest

from bot.host.connection import proxy_for, proxy_warning
from bot.host.logs import Redacting
from bot.settings import Proxies
from tests.harness.club import Club
from tests.harness.endings import ended, last_words
from tests.host.web_proxy import PASSWORD, WebProxy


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


async def test_an_api_without_tls_is_reached_directly_and_the_gateway_still_is_not(
    discord, karas, way_out, closed_port
):
    discord.api_url = f"{discord.url}/api/v10"
    async with karas(**way_out.settings, HTTP_PROXY=f"http://127.0.0.1:{closed_port}") as bot:
        await bot.ready()
    assert way_out.tunnels == [f"127.0.0.1:{closed_port}"]


async def test_a_proxy_that_refuses_or_is_not_there_is_named_without_its_password(karas, way_out, closed_port):
    wrong = await last_words(karas(HTTPS_PROXY=way_out.url.replace(PASSWORD, "wrong-word")))
    missing = await last_words(karas(https_proxy=f"ann:wrong-word@127.0.0.1:{closed_port}"))

    assert "the proxy answered HTTP 407" in wrong
    assert f"cannot reach the proxy at 127.0.0.1:{closed_port}" in missing
    assert all("HTTPS_PROXY" in line and "wrong-word" not in line for line in (wrong, missing))


async def test_a_socks_proxy_gets_a_warning_and_a_direct_connection(discord, karas, way_out, closed_port):
    socks = {"HTTPS_PROXY": f"socks5://ann:hunter2@127.0.0.1:{closed_port}"}
    tried = await ended(karas(**socks))
    discord.api_url = f"{discord.url}/api/v10"
    doctor = await ended(karas("doctor", **socks))

    assert "karas: cannot reach Discord at 127.0.0.1" in tried.output and doctor.returncode == 0
    for output in (tried.output, doctor.output):
        assert output.count("so Karas connects directly") == 1 and "hunter2" not in output


@pytest.mark.parametrize(
    ("scheme", "no_proxy", "chosen"),
    [
        ("https", "", "secure"),
        ("wss", "discord.com,cord.gg", "secure"),
        ("http", "", None),
        ("ws", "", None),
        *(("wss", exempt, None) for exempt in ("*", "discord.gg", ".discord.gg", "localhost, Gateway.Discord.gg:443")),
    ],
)
def test_the_proxy_depends_on_the_scheme_and_the_host(scheme, no_proxy, chosen):
    proxies = Proxies("http://secure:1", no_proxy)
    proxy = proxy_for(proxies, scheme, "gateway.discord.gg:443")
    assert (proxy and proxy.host) == chosen and not proxy_warning(proxies)


@pytest.mark.parametrize("text", ["socks5://proxy:1080", "http://", "http://proxy:port"])
def test_a_proxy_that_cannot_work_is_left_out_with_a_warning(text):
    assert proxy_for(Proxies(text), "https", "discord.com:443") is None
    assert "HTTPS_PROXY" in proxy_warning(Proxies(text))


def test_the_log_hides_a_proxys_password():
    record = logging.makeLogRecord({"msg": "407, url='http://ann:hunter2@proxy:3128'"})
    assert Redacting("").format(record).endswith("url='http://ann:***@proxy:3128'")
