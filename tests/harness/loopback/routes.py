"""The routes that take the bot's token, once a request has passed its check and the rate limits."""

from discord.utils import snowflake_time

from .errors import ApiError
from .messages import Message
from .routing import route
from .validation import check_commands, check_installs, sized

NONCE_SECONDS = 180


@route("GET", "/users/@me")
def get_user(discord, call):
    return discord.user


@route("GET", "(?:/oauth2)?/applications/@me")
def get_application(discord, call):
    count = sum(guild.has_bot for guild in discord.guilds)
    return {"id": discord.user["id"], "approximate_guild_count": count} | discord.application


@route("GET", "/gateway/bot")
def get_gateway(discord, call):
    limit = discord.gateway.session_start_limit
    return {"url": discord.gateway_url, "shards": discord.shard_count, "session_start_limit": limit}


@route("GET", "/users/@me/guilds")
def get_guilds(discord, call):
    after, before = int(call.query.get("after", 0)), int(call.query.get("before", 2**64))
    limit = min(int(call.query.get("limit", 200)), 200)
    guilds = [guild for guild in discord.guilds if after < guild.id < before and guild.has_bot]
    page = guilds[-limit:] if "before" in call.query else guilds[:limit]
    return [{"id": str(guild.id), "name": guild.name, "permissions": str(guild.permissions)} for guild in page]


@route("GET", "/applications/{application}/commands")
def get_commands(discord, call, application_id):
    wanted = call.query.get("with_localizations", "").lower() in ("true", "1")
    return discord.commands if wanted else without_localizations(discord.commands)


def without_localizations(value):
    if isinstance(value, list):
        return [without_localizations(item) for item in value]
    if isinstance(value, dict):
        return {key: without_localizations(item) for key, item in value.items() if "_localiz" not in key}
    return value


@route("PUT", "/applications/{application}/commands")
def put_commands(discord, call, application_id):
    if application_id != discord.user["id"]:
        raise ApiError(50001)
    check_commands(call.body)
    for command in call.body:
        check_installs(command, discord.integration_types)
    ids = {(command["type"], command["name"]): command["id"] for command in discord.commands}
    defaults = {"type": 1, "description": "", "application_id": application_id, "version": "1"}
    discord.commands = [defaults | command for command in call.body]
    for command in discord.commands:
        command["id"] = ids.get((command["type"], command["name"])) or str(discord.new_id())
    discord.command_syncs += 1
    return discord.commands


def find_channel(discord, channel_id):
    if (channel := discord.channels.get(int(channel_id))) is None:
        raise ApiError(10003)
    channel.check_permissions()
    return channel


def find_message(discord, channel_id, message_id):
    if (message := find_channel(discord, channel_id).by_id.get(int(message_id))) is None:
        raise ApiError(10008)
    return message


def content_permissions(call):
    return ["embed_links"] * bool(call.body.get("embeds")) + ["attach_files"] * bool(call.uploads)


@route("POST", "/channels/{channel}/messages")
def post_message(discord, call, channel_id):
    channel = find_channel(discord, channel_id)
    sending = "send_messages_in_threads" if channel.parent else "send_messages"
    channel.check_permissions(sending, *content_permissions(call))
    channel.check_write(call.uploads, editing=False)
    nonce, now = str(call.body.get("nonce") or ""), discord.clock.monotonic()
    sized(nonce, "nonce", 25)
    message, forgotten_at = channel.nonces.get(nonce, (None, 0))
    if not (nonce and call.body.get("enforce_nonce") and now < forgotten_at):
        message = Message(channel).write(call.body, call.uploads, "channel")
        channel.nonces[nonce] = (message, now + NONCE_SECONDS)
    return message.payload()


@route("PATCH", "/channels/{channel}/messages/{message}")
def patch_message(discord, call, channel_id, message_id):
    message = find_message(discord, channel_id, message_id)
    message.channel.check_permissions(*content_permissions(call))
    message.channel.check_write(call.uploads, editing=True)
    if discord.clock.now() - snowflake_time(message.id).timestamp() > 3600:
        discord.limits.spend_unannounced("old_edits", channel_id, 30046)
    return message.write(call.body, call.uploads, "channel").payload()


@route("DELETE", "/channels/{channel}/messages/{message}")
def delete_message(discord, call, channel_id, message_id):
    find_message(discord, channel_id, message_id).delete()


@route("POST", "/channels/{channel}/threads")
def post_thread(discord, call, channel_id):
    channel = find_channel(discord, channel_id)
    channel.check_permissions("create_public_threads")
    if channel.kind != 0:
        raise ApiError(50024)
    sized(call.body.get("name"), "thread name", 100, 1)
    return channel.add_thread(call.body["name"]).payload()


def find_guild(discord, guild_id):
    for guild in discord.guilds:
        if guild.id == int(guild_id) and guild.has_bot:
            return guild
    raise ApiError(10004)


def find_member(discord, guild_id, user_id):
    if (member := find_guild(discord, guild_id).members.get(int(user_id))) is None:
        raise ApiError(10007)
    return member


def find_role_to_give(guild, role_id):
    if (role := guild.roles.get(int(role_id))) in (None, guild.everyone):
        raise ApiError(10011)
    role.check_bot_can_give()
    return role


@route("GET", "/guilds/{guild}/roles")
def get_roles(discord, call, guild_id):
    return [role.payload() for role in find_guild(discord, guild_id).roles.values()]


@route("GET", "/guilds/{guild}/members/{user}")
def get_member(discord, call, guild_id, user_id):
    return find_member(discord, guild_id, user_id).payload()


@route("PUT", "/guilds/{guild}/members/{user}/roles/{role}")
def put_member_role(discord, call, guild_id, user_id, role_id):
    member = find_member(discord, guild_id, user_id)
    member.add_role(find_role_to_give(member.guild, role_id))


@route("DELETE", "/guilds/{guild}/members/{user}/roles/{role}")
def delete_member_role(discord, call, guild_id, user_id, role_id):
    member = find_member(discord, guild_id, user_id)
    member.remove_role(find_role_to_give(member.guild, role_id))
