"""Reading a message as a member does."""


def embed_of(shown):
    return getattr(shown, "response", shown).embeds[0]


def rows(shown):
    return embed_of(shown).description.replace("**", "").splitlines()


def fields(shown):
    return {field.name: field.value.replace("**", "") for field in embed_of(shown).fields}


def record_of(shown):
    """The line above a profile."""
    return shown.response.content.replace("**", "")
