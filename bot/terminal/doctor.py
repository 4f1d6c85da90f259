"""`karas doctor`. It changes nothing and never opens the gateway, so it is safe beside a running bot."""

import asyncio
import os
import shlex
from argparse import Namespace
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import discord

from bot.host import disks, patches
from bot.host.connection import PORTAL, as_problems, prepare, proxy_warning
from bot.locales import ENGLISH, words
from bot.problem import Problem
from bot.settings import Settings, load_settings
from bot.store import erasure_list
from bot.store.backup import DamagedFile, SqliteFile, has_content
from bot.store.backups import DAMAGED, Backup, BackupFolder
from bot.store.database import Database, outage_as_problem
from bot.store.migrate import Schema, check_version, is_empty, may_create_tables
from bot.store.preflight import check_connection
from bot.store.url import database_url, ignored_options
from bot.terminal.run import NO_TOKEN
from bot.ui.invites import PERMISSIONS, invite_url
from bot.ui.names import plain
from bot.ui.refusals.calls import permission_name

NO_DATA_MOVES = "No data comes to it by itself: to bring another database's, use karas copy-database"


class Report:
    def __init__(self) -> None:
        self.faults = 0

    def ok(self, text: str) -> None:
        print(f"ok    {text}")

    def note(self, text: str) -> None:
        print(f"note  {text}")

    def fault(self, text: object) -> None:
        print(f"FIX   {text}")
        self.faults += 1


def main(arguments: Namespace) -> int:
    report = Report()
    try:
        settings = load_settings()
    except Problem as problem:
        report.fault(problem)
        return 1
    report.ok("the settings are valid")
    if not settings.privacy_url:
        report.note("KARAS_PRIVACY_URL is not set. Discord asks bots for a privacy policy: see docs/hosts/setup.md")
    if not settings.support_url:
        report.note(
            "KARAS_SUPPORT_URL is not set. Discord asks bots for a way to report problems: see docs/hosts/setup.md"
        )
    for check in (check_database, check_discord):
        try:
            asyncio.run(check(settings, report))
        except (Problem, OSError) as problem:
            report.fault(problem)
    return 1 if report.faults else 0


async def check_database(settings: Settings, report: Report) -> None:
    database = Database(database_url(settings.database_url))
    if ignored := ignored_options(settings.database_url):
        report.note(f"Karas ignores options of DATABASE_URL that are for other programs: {', '.join(ignored)}")
    try:
        disks.check_may_create(database.file, allow_data_loss=settings.allow_data_loss)
    except Problem as refusal:
        report.fault(refusal)
    else:
        if risk := disks.risk_to(database.file):
            (report.fault if risk.certain and not settings.allow_data_loss else report.note)(risk.text)
    if database.file:
        check_writable(database.file)
        if not has_content(database.file):
            if backup := await BackupFolder(database.file).last_good():
                raise Problem(f"the database {database.name} is missing or empty. {restore_advice(backup)}")
            if not report.faults:
                report.ok(f"the database {database.name} will be created, empty, at the first start. {NO_DATA_MOVES}")
            return
        try:
            await SqliteFile(database.file, live=True).check()
        except DamagedFile as damage:
            raise Problem(f"{damage}. {restore_advice(await BackupFolder(database.file).last_good())}") from None
    try:
        with outage_as_problem(database.url):
            await check_connection(database.url)
            current = await check_version(database) is Schema.CURRENT
            if not current and not await may_create_tables(database):
                raise Problem(f"this user may not create tables in {database.name}: make it the database's owner")
            empty = await is_empty(database)
    finally:
        await database.close()
    if empty:
        report.ok(f"the database {database.name} is empty. {NO_DATA_MOVES}")
    elif current:
        report.ok(f"the database {database.name} is up to date")
    else:
        report.ok(f"the database {database.name} is of an older Karas, and the next start upgrades it in place")
    if database.file:
        await check_backups(BackupFolder(database.file), report)


def restore_advice(backup: Backup | None) -> str:
    if not backup:
        return "Karas has no good backup of it. If you have one, stop the bot and run: karas restore FILE"
    return f"To go back to the latest good backup, stop the bot and run: karas restore {shlex.quote(str(backup.path))}"


async def check_backups(folder: BackupFolder, report: Report) -> None:
    if folder.path.exists() and not (folder.path.is_dir() and os.access(folder.path, os.R_OK | os.W_OK)):
        raise Problem(f"{folder.path} is no folder that Karas can write to: give it to the user that runs Karas")
    if good := await folder.last_good():
        report.ok(f"the latest good backup is {good.path}")
    else:
        report.note("there is no backup yet. The bot makes one soon after it starts, and then one a day")
    for backup in folder.backups():
        if backup.reason != DAMAGED and (not good or backup > good):
            report.fault(f"the backup {backup.path} is damaged or cannot be read: check the disk, and delete it")
    await folder.deletions_for_room()
    if failure := folder.failure():
        report.fault(f"the daily backup failed: {failure}. The bot tries again each hour, and when it starts")
    erasure_list.load(folder)


def check_writable(file: Path) -> None:
    if not file.parent.is_dir():
        raise Problem(f"the database's folder {file.parent} does not exist: create it, or change DATABASE_URL")
    for path in (file.parent, file):
        if path.exists() and not os.access(path, os.W_OK):
            raise Problem(f"{path} is not writable: give it to the user that runs Karas, or change DATABASE_URL")


async def check_discord(settings: Settings, report: Report) -> None:
    if not settings.token:
        raise Problem(NO_TOKEN)
    if warning := proxy_warning(settings.proxies):
        report.note(warning)
    async with discord.Client(intents=discord.Intents(guilds=True), connector=prepare(settings).connector) as client:
        with as_problems():
            await client.login(settings.token)
            report.ok(f"Discord accepts the token, as {plain(str(client.user))}")
            if client.application:
                check_application(client.application, report)
            guilds = await patches.fetch_guilds(client)
    for guild_id, name, permissions in guilds:
        check_permissions(f"{plain(name)} ({guild_id})", permissions, report)
    report.ok(f"servers checked: {len(guilds)}. A channel can still override what the bot's role allows")
    print(f"\nInvite link: {invite_url(client.application_id or 0)}")


def check_application(application: discord.AppInfo, report: Report) -> None:
    portal = f"{PORTAL}/{application.id}"
    if application.interactions_endpoint_url:
        report.fault(
            "the application has an Interactions Endpoint URL, so no command reaches the bot:"
            f" clear it at {portal}, under General Information"
        )
    if application.bot_require_code_grant:
        report.fault(
            "the application requires a code grant, so no invite link adds the bot:"
            f" at {portal}, under Bot, switch off Requires OAuth2 Code Grant"
        )
    if (scopes := install_scopes(application)) and "bot" not in scopes:
        remedy = (
            "make the invite link below its Install Link"
            if application.custom_install_url
            else "add bot to the scopes of Guild Install in Default Install Settings"
        )
        report.fault(
            "the application's install link lacks the bot scope, so it gives a server the commands without the bot:"
            f" at {portal}, under Installation, {remedy}"
        )
    if application.user_integration_config:
        report.ok("the user install is on, so members can add Karas to their own accounts and play anywhere")
    else:
        report.note(
            "the user install is off. To let members play in any chat: at"
            f" {portal}, under Installation, tick User Install, and restart Karas"
        )


def install_scopes(application: discord.AppInfo) -> list[str]:
    """What the Add App button asks of a server. Nothing if there is no such button, or its link does not say."""
    if link := application.custom_install_url:
        return " ".join(parse_qs(urlsplit(link).query).get("scope", ())).split()
    config = application.guild_integration_config
    params = (config.oauth2_install_params if config else None) or application.install_params
    return params.scopes if params else []


def check_permissions(server: str, permissions: discord.Permissions, report: Report) -> None:
    for name, loss in PERMISSIONS.items():
        if not (getattr(permissions, name) or permissions.administrator):
            lacking = permission_name(name, words(ENGLISH))
            report.fault(
                f"{server} lacks {lacking}, so {loss}: give it to the bot's role, or use the invite link again"
            )
