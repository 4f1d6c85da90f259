"""What a slow duel's task does next, as a pure function."""

from bot.features.duels.model import duel
from bot.live.plan import Screen, Show, Stop, Wait, show_or_stop
from bot.match import slow
from bot.match.state import Match


class Ping:
    """Send the ping that a slow duel owes, in a new message."""


class NotePing:
    """Mark a ping as delivered, once Discord has accepted its message."""


DuelAction = Ping | NotePing


def next_action(match: Match, screen: Screen, can_post: bool, now: float) -> Show | Wait | Stop | Ping:
    """Stored deadlines handle all timeouts. With no way to post, a ping stays owed until a press brings one."""
    wait = slow.wait_of(match)
    if wait.to_ping and can_post and not screen.given_up:
        return Ping() if now >= screen.next_frame_at else Wait(screen.next_frame_at)
    if not isinstance(action := show_or_stop(screen, now), Stop):
        return action
    if wait.held and can_post and match.place.tokens_only:
        # Only this task has the token that the ping will need.
        return Wait(now + duel.PRESENT_SECONDS)
    # The task lingers, so that a burst of presses is throttled to one frame a second.
    return Wait(screen.next_frame_at) if now < screen.next_frame_at else action
