"""A slow duel's frames keep to Discord's limits, whatever the names and the language."""

import pytest

from bot.core import Act, Member, Place
from bot.features.duels.model import duel
from bot.features.duels.service import LISTED_CHALLENGES, LISTED_ENDED, Listing
from bot.features.duels.ui.frames import duel_frame, offer_frame, position_frame
from bot.features.duels.ui.listing import list_frame
from bot.locales import languages, words
from bot.match.setup import Setup
from bot.match.state import Kind, Lobby, MatchHeader, Playing, Seat
from bot.match.summary import summarise
from bot.match.turns import CHOOSE
from bot.match.view import play_view, recap_view
from bot.ui.slow import unseen_steps
from tests.harness.limits import BIG_ID, LONGEST, assert_fits

NOW = 2**31


def stages(members, place, secret):
    """From the challenge to the end. They tie whenever they can, which makes the most news."""
    opened = Lobby(MatchHeader(BIG_ID, place, Setup("tactics"), (Seat(Kind.PERSON, members[0]),)), touched_at=NOW)
    acts = [Act(member, NOW, secret) for member in members]
    yield (match := duel.challenge(opened, acts[0], members[1], duel.MAX_DAYS, None).state)
    yield (match := duel.accept(match, acts[1]).state)
    while isinstance(match, Playing):
        game, seat = match.story.game, CHOOSE.awaited(match)[0]
        own, other = ({card.rank for card in game.hands[each].open} for each in (seat, 1 - seat))
        yield (match := duel.choose(match, acts[seat], game.rounds + 1, min(own & other or own)).state)


def view_of(match):
    if isinstance(match, Lobby):
        return match
    return play_view(match) if match.open else recap_view(match, summarise(match.deal, match.choices))


@pytest.mark.parametrize("pictures", [True, False])
@pytest.mark.parametrize("language", sorted(languages()))
def test_every_frame_fits_with_the_longest_names(language, pictures):
    _, place = words(language), Place(BIG_ID, BIG_ID, language, pictures)
    for number, name in enumerate(LONGEST):
        members = [Member(BIG_ID + seat, f"{name}{seat}", f"u{seat}") for seat in range(2)]
        played = list(stages(members, place, bytes([number]) * 32))
        assert_fits(offer_frame(played[0], duel.MAX_DAYS, _))
        for match in played:
            assert_fits(duel_frame(view_of(match)))
            for seat in (0, 1, None):
                assert_fits(position_frame(view_of(match), unseen_steps(match, seat), seat, None, _))
        longest = [played[-2]] * duel.MAX_OPEN + [played[0]] * LISTED_CHALLENGES + [played[-1]] * LISTED_ENDED
        listed = [match.with_header(id=BIG_ID + n) for n, match in enumerate(longest)]
        assert_fits(list_frame(Listing(listed[:1], listed[1:], muted=False, at=NOW), members[1], _))
