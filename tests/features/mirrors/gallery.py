"""The frames of mirrors, for the gallery."""

from bot.features.mirrors.model import Mirror
from bot.features.mirrors.ui import mirror_frame
from bot.match.setup import Setup
from bot.match.view import play_view
from tests.harness.gallery.games import ADDRESS, played, recap, shown
from tests.harness.limits import BIG_ID


def mirrors(cast):
    states = played(opened := cast.lobby(Setup(options={"limit": 20})))
    for each in opened, play_view(states[1]), recap(states[-1]):
        yield mirror_frame(each, shown(each), ADDRESS, Mirror(BIG_ID, BIG_ID, BIG_ID, BIG_ID, None, True))


SECTIONS = [mirrors]
