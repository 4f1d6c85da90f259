"""The routes that take an interaction's token in place of the bot's."""

from .errors import ApiError
from .routing import route


@route("POST", "/interactions/{interaction}/{token}/callback")
def post_callback(discord, call, interaction_id, token):
    interaction = discord.tokens.get(token)
    if interaction is None or str(interaction.id) != interaction_id:
        raise ApiError(10062)
    kind = call.body.get("type")
    interaction.answer(kind, call.body.get("data") or {}, call.uploads)
    if call.query.get("with_response", "").lower() not in ("true", "1"):
        return None
    if (message := interaction.original) is None:
        return {"interaction": {"id": interaction_id, "type": interaction.kind}}
    return {
        "interaction": {
            "id": interaction_id,
            "type": interaction.kind,
            "response_message_id": str(message.id),
            "response_message_loading": message.loading,
            "response_message_ephemeral": message.ephemeral,
        },
        "resource": {"type": kind} | ({"message": message.payload()} if kind in (4, 7) else {}),
    }


def find_interaction(discord, token):
    interaction = discord.tokens.get(token)
    if interaction is None or discord.clock.monotonic() - interaction.sent_at > discord.token_seconds:
        raise ApiError(50027)
    if not interaction.original or not interaction.authorized:
        raise ApiError(10015)
    return interaction


@route("POST", "/webhooks/{application}/{token}")
def post_followup(discord, call, application_id, token):
    interaction = find_interaction(discord, token)
    discord.limits.spend_unannounced("follow_ups", interaction.channel.id)
    return interaction.follow_up(call.body, call.uploads).payload()


@route("GET", "/webhooks/{application}/{token}/messages/{message}")
def get_reply(discord, call, application_id, token, message_id):
    return find_interaction(discord, token).find(message_id).payload()


@route("PATCH", "/webhooks/{application}/{token}/messages/{message}")
def patch_reply(discord, call, application_id, token, message_id):
    interaction = find_interaction(discord, token)
    return interaction.edit(interaction.find(message_id), call.body, call.uploads).payload()


@route("DELETE", "/webhooks/{application}/{token}/messages/{message}")
def delete_reply(discord, call, application_id, token, message_id):
    find_interaction(discord, token).find(message_id).delete()
