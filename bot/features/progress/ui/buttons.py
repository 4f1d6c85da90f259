"""The buttons of a profile."""

from enum import StrEnum


class ProfileButton(StrEnum):
    # The subject is a member.
    DETAILS = "profile_details"
    FEATS = "profile_feats"
