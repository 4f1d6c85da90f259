"""Size and shape limits of messages and commands (error 50035)."""

import re

from discord import Locale

from .errors import ApiError
from .inputs import PYTHON_TYPES
from .installs import CONTEXTS, OTHER_DM, USER_INSTALL

LOCALES = {locale.value for locale in Locale}
MAX_FILE_BYTES = 10 * 1024 * 1024


def require(condition, detail):
    if not condition:
        raise ApiError(50035, detail=detail)


def sized(value, name, most, least=0):
    size = len(value or "")
    require(least <= size <= most, f"{name} has length {size}, outside {least} to {most}")
    return size


def check_message(version):
    sized(version.content, "content", 2000)
    sized(version.embeds, "embeds", 10)
    require(sum(map(check_embed, version.embeds)) <= 6000, "embeds exceed 6000 characters")
    sized(version.files, "attachments", 10)
    for file in version.files:
        require(file.size, f"{file.name} is empty")
        sized(file.description, "attachment description", 1024)
        if file.size > MAX_FILE_BYTES:
            raise ApiError(40005)
    sized(version.components, "components", 5)
    for row in version.components:
        require(row["type"] == 1, "only action rows are modelled")
        buttons_only = all(control["type"] == 2 for control in row["components"])
        sized(row["components"], "row", 5 if buttons_only else 1, 1)
    for control in version.controls:
        check_control(control)
    custom_ids = [control["custom_id"] for control in version.controls if "custom_id" in control]
    require(len(custom_ids) == len(set(custom_ids)), "custom_id is duplicated")
    check_mentions(version.allowed_mentions or {})
    if not (version.content or version.embeds or version.files or version.components):
        raise ApiError(50006)


def check_mentions(allowed):
    for kind in ("users", "roles"):
        listed = sized(allowed.get(kind), f"allowed {kind}", 100)
        require(not listed or kind not in allowed.get("parse", ()), f"{kind} are both parsed and listed")


def check_embed(embed):
    sized(embed.get("fields"), "embed fields", 25)
    return (
        sized(embed.get("title"), "embed title", 256)
        + sized(embed.get("description"), "embed description", 4096)
        + sized(embed.get("footer", {}).get("text"), "embed footer", 2048)
        + sized(embed.get("author", {}).get("name"), "embed author", 256)
        + sum(
            sized(field["name"], "field name", 256) + sized(field["value"], "field value", 1024)
            for field in embed.get("fields", ())
        )
    )


def check_control(control):
    if "url" not in control:
        sized(control.get("custom_id"), "custom_id", 100, 1)
    if control["type"] == 2:
        sized(control.get("label"), "button label", 80, 0 if control.get("emoji") else 1)
    elif control["type"] == 3:
        sized(control.get("placeholder"), "placeholder", 150)
        sized(control.get("options"), "select options", 25, 1)
        for option in control["options"]:
            sized(option["label"], "option label", 100, 1)
            sized(option["value"], "option value", 100, 1)
            sized(option.get("description"), "option description", 100)


def check_choices(choices, data):
    """An autocomplete's answer, whose values have the type of the option being typed."""
    while not data.get("focused"):
        data = data["options"][-1]
    sized(choices, "choices", 25)
    for choice in choices:
        longest(choice, "name", 100)
        sized(str(choice["value"]), "choice", 100)
        require(isinstance(choice["value"], PYTHON_TYPES[data["type"]]), f"{choice['value']!r} has the wrong type")


def check_installs(command, enabled):
    types, contexts = command.get("integration_types"), command.get("contexts")
    require(types != [] and contexts != [], "integration_types and contexts cannot be empty")
    require(set(types or ()) <= set(enabled), f"integration types {types} are not all enabled for the application")
    require(set(contexts or ()) <= set(CONTEXTS), f"unknown context among {contexts}")
    require(USER_INSTALL in enabled or OTHER_DM not in (contexts or ()), "context 2 needs the user install")


def check_commands(commands):
    keys = [(command.get("type", 1), command["name"]) for command in commands]
    require(len(keys) == len(set(keys)), "command names are duplicated")
    sized(commands, "commands", 100)
    for command in commands:
        if command.get("type", 1) == 1:
            require(check_node(command) <= 8000, f"{command['name']} exceeds 8000 characters")
        else:
            longest(command, "name", 32)
            require(not command.get("description"), "a context command has no description")


def check_node(node, depth=0):
    """Check a slash command or one of its options, and count its characters as Discord does."""
    for name in spellings(node, "name"):
        require(re.fullmatch(r"[-\w]+", name) and name == name.lower(), f"{name!r} is not a valid name")
    options, choices = node.get("options") or [], node.get("choices") or []
    sized(options, f"options of {node['name']}", 25 if depth < 3 else 0)
    sized(choices, f"choices of {node['name']}", 25)
    for locale in {None}.union(*(option.get("name_localizations") or () for option in options)):
        names = {(option.get("name_localizations") or {}).get(locale, option["name"]) for option in options}
        require(len(names) == len(options), f"option names of {node['name']} are duplicated")
    for option in options:
        others = {other["name"] for other in options if other is not option}
        taken = others.intersection(spellings(option, "name"))
        require(not taken, f"a translation of {option['name']} is the name of another option: {taken}")
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), "required options must come first")
    return (
        longest(node, "name", 32)
        + longest(node, "description", 100)
        + sum(longest(choice, "name", 100) + sized(str(choice["value"]), "choice", 100) for choice in choices)
        + sum(check_node(option, depth + 1) for option in options)
    )


def spellings(node, key):
    localized = node.get(f"{key}_localizations") or {}
    require(localized.keys() <= LOCALES, f"unknown locale among {list(localized)}")
    return [node.get(key), *localized.values()]


def longest(node, key, most):
    return max(sized(text, f"{key} {text!r}", most, 1) for text in spellings(node, key))
