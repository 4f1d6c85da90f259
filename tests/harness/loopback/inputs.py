"""What a member can type or press. Anything Discord's own client would prevent raises here."""

USER, CHANNEL, ROLE = 6, 7, 8
PYTHON_TYPES = {3: str, 4: int, 5: bool, 10: (int, float)}


def pick(items, name, key="name"):
    for item in items:
        if item.get(key) == name:
            return item
    raise LookupError(f"No {name!r} among {[item.get(key) for item in items]}")


def slash_data(user, place, words, values):
    data, options, declared = find_command(place.discord.commands, words)
    if missing := [each["name"] for each in declared if each.get("required") and each["name"] not in values]:
        raise ValueError(f"/{words} needs {missing}")
    resolved = {}
    options += [filled(pick(declared, key), value, user, place, resolved) for key, value in values.items()]
    return data | {"resolved": resolved}


def autocomplete_data(user, place, words, values):
    """Required options may still be empty, nothing is resolved, and what is being typed is any text."""
    data, options, declared = find_command(place.discord.commands, words)
    *earlier, (name, typed) = values.items()
    focused = pick([each for each in declared if each.get("autocomplete")], name)
    options += [filled(pick(declared, key), value, user, place, {}) for key, value in earlier]
    options.append({"name": name, "type": focused["type"], "value": str(typed), "focused": True})
    return data


def find_command(commands, words):
    """Return the interaction's data, the list in it that takes the values, and the options declared."""
    name, *path = words.split()
    node = command = pick([each for each in commands if each["type"] == 1], name)
    options = []
    data = {"id": command["id"], "name": name, "type": 1, "options": options}
    for word in path:
        node = pick(node.get("options", ()), word)
        options.append({"name": word, "type": node["type"], "options": []})
        options = options[0]["options"]
    return data, options, node.get("options", ())


def filled(option, value, user, place, resolved):
    return {"name": option["name"], "type": option["type"], "value": option_value(option, value, user, place, resolved)}


def option_value(option, value, user, place, resolved):
    if option["type"] == USER:
        resolved.setdefault("users", {})[str(value.id)] = value.user_payload()
        if place.guild and value.id in place.people:
            member = place.people[value.id].payload(place)
            del member["user"]
            resolved.setdefault("members", {})[str(value.id)] = member
        return str(value.id)
    if option["type"] == CHANNEL:
        permissions = {"permissions": str(value.permissions_for(user).value)}
        resolved.setdefault("channels", {})[str(value.id)] = value.payload() | permissions
        return str(value.id)
    if option["type"] == ROLE:
        if not place.guild or value.id not in place.guild.roles:
            raise LookupError(f"{place.name} has no role {value.name}")
        resolved.setdefault("roles", {})[str(value.id)] = value.payload()
        return str(value.id)
    if not isinstance(value, PYTHON_TYPES[option["type"]]):
        raise TypeError(f"{value!r} is the wrong type for {option['name']}")
    if option.get("choices"):
        pick(option["choices"], value, "value")
    if not option.get("min_value", value) <= value <= option.get("max_value", value):
        raise ValueError(f"{value} is out of range for {option['name']}")
    return value


def user_command_data(user, place, name, target):
    command, resolved = pick([each for each in place.discord.commands if each["type"] == 2], name), {}
    target_id = option_value({"type": USER}, target, user, place, resolved)
    return {"id": command["id"], "name": name, "type": 2, "target_id": target_id, "resolved": resolved}


def button_data(version, name):
    for control in version.controls:
        pressable = control["type"] == 2 and "custom_id" in control and not control.get("disabled")
        if pressable and name in (control.get("label"), control["custom_id"]):
            return {"component_type": 2, "custom_id": control["custom_id"]}
    raise LookupError(f"No button {name!r} among {version.labels}")


def select_data(version, name, custom_id):
    for control in version.controls:
        if control["type"] == 3 and not control.get("disabled") and custom_id in (None, control["custom_id"]):
            for option in control["options"]:
                if name in (option["label"], option["value"]):
                    return {
                        "component_type": 3,
                        "custom_id": control["custom_id"],
                        "values": [option["value"]],
                    }
    raise LookupError(f"No menu offers {name!r}")
