"""The buttons of a profile."""

from enum import StrEnum

from bot.locales import Words
from bot.ui.controls import Button, Control


class ProfileButton(StrEnum):
    # The subject is a member.
    DETAILS = "profile_details"
    FEATS = "profile_feats"
    # Nothing: 0.
    OWN = "profile"


def profile_button(_: Words) -> Button:
    return Button(_("My profile"), Control(ProfileButton.OWN))
