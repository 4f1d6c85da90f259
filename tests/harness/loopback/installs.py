"""Which installs stand behind an interaction: its `authorizing_integration_owners`."""

SERVER_INSTALL, USER_INSTALL = 0, 1
SERVER, BOT_DM, OTHER_DM = CONTEXTS = 0, 1, 2


def owners_for(user, place):
    owners = {}
    if (server := place.server_install_for(user)) is not None:
        owners[SERVER_INSTALL] = server
    if user.id in place.discord.installers:
        owners[USER_INSTALL] = user.id
    return owners


def command_owners(user, place, command):
    """Raises for a command that Discord would not offer to this person here."""
    everywhere = CONTEXTS if command.get("dm_permission", True) else [SERVER]
    if place.context not in (command.get("contexts") or everywhere):
        raise LookupError(f"{command['name']} is not registered for context {place.context}")
    registered = command.get("integration_types") or place.discord.integration_types
    owners = {kind: owner for kind, owner in owners_for(user, place).items() if kind in registered}
    if not owners:
        raise LookupError(f"No install offers {command['name']} to {user.name} in {place.name}")
    return owners


def press_owners(user, message):
    """Anyone may press, under the install of the person whose command made the message."""
    return owners_for(user, message.channel) | ({USER_INSTALL: message.installer} if message.installer else {})
