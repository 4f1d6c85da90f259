"""What a member can type or press. Anything Discord's own client would prevent raises here."""

USER, CHANNEL = 6, 7
PYTHON_TYPES = {3: str, 4: int, 5: bool, 10: (int, float)}


def pick(items, name, key="name"):
    for item in items:
        if item.get(key) == name:
            return item
    raise LookupError(f"No {name!r} among {[item.get(key) for item in items]}")


def slash_data(commands, words, values):
    name, *path = words.split()
    node = command = pick([each for each in commands if each["type"] == 1], name)
    resolved, options = {}, []
    data = {"id": command["id"], "name": name, "type": 1, "options": options, "resolved": resolved}
    for word in path:
        node = pick(node.get("options", ()), word)
        options.append({"name": word, "type": node["type"], "options": []})
        options = options[0]["options"]
    declared = node.get("options", ())
    if missing := [each["name"] for each in declared if each.get("required") and each["name"] not in values]:
        raise ValueError(f"/{words} needs {missing}")
    for key, value in values.items():
        option = pick(declared, key)
        options.append({"name": key, "type": option["type"], "value": option_value(option, value, resolved)})
    return data


def option_value(option, value, resolved):
    if option["type"] == USER:
        member = value.payload()
        resolved.setdefault("users", {})[str(value.id)] = member.pop("user")
        resolved.setdefault("members", {})[str(value.id)] = member
        return str(value.id)
    if option["type"] == CHANNEL:
        permissions = {"permissions": str(value.permissions.value)}
        resolved.setdefault("channels", {})[str(value.id)] = value.payload() | permissions
        return str(value.id)
    if not isinstance(value, PYTHON_TYPES[option["type"]]):
        raise TypeError(f"{value!r} is the wrong type for {option['name']}")
    if option.get("choices"):
        pick(option["choices"], value, "value")
    if not option.get("min_value", value) <= value <= option.get("max_value", value):
        raise ValueError(f"{value} is out of range for {option['name']}")
    return value


def user_command_data(commands, name, target):
    command, resolved = pick([each for each in commands if each["type"] == 2], name), {}
    target_id = option_value({"type": USER}, target, resolved)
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
