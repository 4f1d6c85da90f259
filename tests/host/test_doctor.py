"""`karas doctor`."""

import re
import uuid
from urllib.parse import parse_qs, urlsplit

import pytest
from discord import Permissions
from sqlalchemy import make_url

from tests.harness.databases import administer, migrated
from tests.harness.endings import ended, last_words, unprivileged
from tests.harness.release import OldServer

COMMANDS_ONLY = {"scopes": ["applications.commands"], "permissions": "0"}
AUTHORIZE = "https://discord.com/oauth2/authorize?client_id=1"


async def faults(doctor):
    await ended(doctor)
    found = re.findall(r"^FIX +(.*)", doctor.output, re.MULTILINE)
    assert doctor.returncode == bool(found) and "Traceback" not in doctor.output, doctor.output
    return found


@pytest.fixture
async def guest_url(postgres_url):
    """The same database, for a user with no rights in it."""
    name = f"karas_test_{uuid.uuid4().hex}"
    await administer(postgres_url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    await administer(postgres_url, f"CREATE USER {name} PASSWORD 'guest'")
    yield make_url(postgres_url).set(username=name, password="guest").render_as_string(hide_password=False)
    await administer(postgres_url, f"DROP USER {name}")


async def test_a_sound_set_up_gets_an_invite_link_with_the_least_permissions(discord, karas, tmp_path):
    discord.add_guild()
    doctor = karas("doctor")

    assert await faults(doctor) == []
    for finding in (
        "will be created, empty",
        "accepts the token, as Karas",
        "servers checked: 1",
        "KARAS_PRIVACY_URL",
        "KARAS_SUPPORT_URL",
    ):
        assert finding in doctor.output
    link = parse_qs(urlsplit(re.search(r"Invite link: (\S+)", doctor.output)[1]).query)
    assert (link["client_id"], link["scope"]) == ([discord.user["id"]], ["bot applications.commands"])
    assert Permissions(int(link["permissions"][0])) == Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        create_public_threads=True,
        embed_links=True,
        attach_files=True,
    )
    assert not discord.gateway.identifies and not list(tmp_path.iterdir())


async def test_each_missing_permission_is_named_with_its_server(discord, karas, any_url):
    await (await migrated(any_url)).close()
    discord.add_guild("trusting").permissions = Permissions(administrator=True).value
    for _ in range(200):
        discord.add_guild()
    strict = discord.add_guild("strict", without=["embed_links", "attach_files"])
    doctor = karas("doctor", DATABASE_URL=any_url)

    embeds, files = await faults(doctor)
    assert embeds.startswith(f"strict ({strict.id}) lacks Embed Links, so no table can open: give it")
    assert files.startswith(f"strict ({strict.id}) lacks Attach Files, so tables have no pictures")
    assert "servers checked: 202" in doctor.output and "is empty" in doctor.output


async def test_a_bad_setting_is_named(karas):
    (fault,) = await faults(karas("doctor", KARAS_REVEAL_SECONDS=99))
    assert "KARAS_REVEAL_SECONDS must be" in fault


async def test_one_fault_hides_no_other(discord, karas):
    discord.application["interactions_endpoint_url"] = "https://example.com/interactions"

    heroku, folder, endpoint = await faults(karas("doctor", DYNO="run.1", DATABASE_URL="sqlite:///nowhere/karas.db"))
    assert "Heroku or Dokku wipes" in heroku
    assert "nowhere does not exist: create it" in folder
    assert "Interactions Endpoint URL" in endpoint


async def test_a_code_grant_is_found(discord, karas):
    discord.application["bot_require_code_grant"] = True
    (fault,) = await faults(karas("doctor"))
    assert "under Bot, switch off Requires OAuth2 Code Grant" in fault


@pytest.mark.parametrize(
    ("application", "remedy"),
    [
        ({"integration_types_config": {"0": {"oauth2_install_params": COMMANDS_ONLY}}}, "add bot to the scopes"),
        ({"integration_types_config": {"0": {}}, "install_params": COMMANDS_ONLY}, "add bot to the scopes"),
        ({"custom_install_url": f"{AUTHORIZE}&scope=applications.commands"}, "make the invite link below"),
        ({"custom_install_url": f"{AUTHORIZE}&scope=bot+applications.commands"}, None),
        ({"custom_install_url": "https://example.com/invite"}, None),
        ({"integration_types_config": {"0": {}}, "install_params": None}, None),
    ],
)
async def test_an_install_link_without_the_bot_is_found(discord, karas, application, remedy):
    discord.application |= application
    found = await faults(karas("doctor"))
    assert [f"under Installation, {remedy}" in fault for fault in found] == [True] * bool(remedy)


async def test_the_user_install_is_reported_and_is_no_fault_when_off(discord, karas):
    off = karas("doctor")
    assert await faults(off) == []
    assert re.search("note +the user install is off.* under Installation, tick User Install", off.output)

    discord.application["integration_types_config"]["1"] = {"oauth2_install_params": COMMANDS_ONLY}
    on = karas("doctor")
    assert await faults(on) == []
    assert re.search("ok +the user install is on", on.output)


async def test_a_database_with_data_is_told_from_an_empty_one(discord, karas, tmp_path, sqlite_url):
    OldServer(discord, tmp_path)
    old = await ended(karas("doctor"))
    await (await migrated(sqlite_url)).close()
    current = await ended(karas("doctor"))

    assert "the next start upgrades it in place" in old.output and "is up to date" in current.output
    assert "empty" not in old.output + current.output


async def test_a_read_only_database_and_a_missing_token_are_found(karas, tmp_path):
    (tmp_path / "karas.db").touch(0o444)

    database, token = await faults(unprivileged(karas("doctor", DISCORD_TOKEN=None)))
    assert "karas.db is not writable" in database
    assert "DISCORD_TOKEN is not set" in token


async def test_an_unreachable_database_and_a_rejected_token_are_found(karas, closed_port):
    url = f"postgres://ann:hunter2@127.0.0.1:{closed_port}/war"
    doctor = karas("doctor", DATABASE_URL=url, DISCORD_TOKEN="not.the.token")

    database, token = await faults(doctor)
    assert "cannot use the database" in database and "Check DATABASE_URL" in database
    assert "rejected DISCORD_TOKEN" in token and "Reset Token" in token
    assert "hunter2" not in doctor.output and "not.the.token" not in doctor.output


async def test_an_empty_postgresql_is_fine_and_stays_empty(karas, postgres_url):
    doctor = karas("doctor", DATABASE_URL=postgres_url)

    assert await faults(doctor) == []
    assert re.search("is empty.* karas copy-database", doctor.output) and "migrat" not in doctor.output
    assert not await administer(postgres_url, "SELECT FROM pg_tables WHERE schemaname = 'public'")


async def test_a_user_who_may_not_create_tables_is_told_so_by_the_doctor_and_by_the_bot(karas, guest_url):
    (fault,) = await faults(karas("doctor", DATABASE_URL=guest_url))
    assert "may not create tables" in fault
    assert "permission denied" in await last_words(karas(DATABASE_URL=guest_url))
