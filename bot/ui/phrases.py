"""Words for cards, counts and options, which several frames share."""

from functools import cache

from bot.boards.ranking import DAILY_CAP
from bot.locales import Words
from bot.match.setup import CHOICE_SECONDS, FLIP_SECONDS, Preset, Setup
from bot.match.state import BaseMatch
from bot.rules.cards import ACE, JACK, JOKER, KING, QUEEN, RANK_NAMES, Card
from bot.rules.deal import SHOWN_SEAL_DIGITS
from bot.ui.frame import relative
from bot.ui.names import Names

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def card(shown: Card) -> str:
    if shown.rank == JOKER:
        return rank(JOKER)
    # The code span and the selector keep a suit from becoming an emoji, which vanishes on a dark theme.
    return f"`{RANK_NAMES[shown.rank]}{shown.suit}\N{VARIATION SELECTOR-15}`"


def rank(number: int) -> str:
    return f"`{rank_label(number)}`"


def rank_label(number: int) -> str:
    """As printed on the card, so that no language has to inflect it."""
    return "Joker" if number == JOKER else RANK_NAMES[number]


@cache
def rank_name(number: int, _: Words) -> str:
    numbers = _("two"), _("three"), _("four"), _("five"), _("six"), _("seven"), _("eight"), _("nine"), _("ten")
    courts = {JACK: _("jack"), QUEEN: _("queen"), KING: _("king"), ACE: _("ace"), JOKER: _("joker")}
    return courts.get(number) or numbers[number - 2]


def cards(count: int, _: Words) -> str:
    return _.plural("{n} card", "{n} cards", count)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def points(score: int, _: Words) -> str:
    return _.plural("{score} point", "{score} points", score, score=signed(score))


def plain_points(score: int, _: Words) -> str:
    """Without a sign, for a score that cannot be negative."""
    return _.plural("{score} point", "{score} points", score, score=score)


def biggest_pot(name: str, pot: int, round_number: int, _: Words) -> str:
    return "💰 " + _.plural(
        "Biggest pot: {name} takes {n} card in round {number}",
        "Biggest pot: {name} takes {n} cards in round {number}",
        pot,
        name=name,
        number=round_number,
    )


def rating(now: int, change: int) -> str:
    return f"{now}\N{NO-BREAK SPACE}({signed(change)})"


def place(rank: int, *, earned: bool = True) -> str:
    """A medal goes only with a score above nothing."""
    return MEDALS[rank] if earned and rank in MEDALS else f"`#{rank}`"


def seal(digits: str, _: Words) -> str:
    return _("Seal {digits}", digits=digits[:SHOWN_SEAL_DIGITS])


def preset_name(preset: Preset, _: Words) -> str:
    return {"quick": _("Quick"), "classic": _("Classic"), "party": _("Party"), "tactics": _("Tactics")}[preset]


def pace(setup: Setup, _: Words) -> str:
    chosen = setup.pace
    if setup.tactics:
        return _("You have {seconds} s to choose, or a card is played by lot.", seconds=CHOICE_SECONDS[chosen])
    if chosen == "auto":
        return _("The cards flip by themselves.")
    if chosen == "live":
        return _(
            "Rounds flip by themselves. A battle waits {seconds} s for your Flip.",
            seconds=FLIP_SECONDS[chosen],
        )
    return _("Every card waits {seconds} s for your Flip.", seconds=FLIP_SECONDS[chosen])


def with_moderators(refusal: str, _: Words) -> str:
    """For a refusal that sends its reader to a moderator."""
    return f"{refusal} {_('A moderator has Manage Messages or Manage Server.')}"


def timed(call: str, ends_at: int | None) -> str:
    return f"{call} ⏰ {relative(ends_at)}" if ends_at else call


def bullets(items: list[str]) -> str:
    return "\n".join(f"• {item}" for item in items)


def capped(match: BaseMatch, names: Names, _: Words) -> str | None:
    if match.ranked and (seats := [number for number, seat in enumerate(match.seats) if seat.capped]):
        return _(
            "Past the daily cap ({cap}, by UTC), so not counted: {names}.", names=names.several(seats), cap=DAILY_CAP
        )
    return None


def excluded(match: BaseMatch, names: Names, _: Words) -> str | None:
    if seats := [number for number, seat in enumerate(match.seats) if seat.excluded]:
        return _("Excluded from this server's boards, so not counted: {names}.", names=names.several(seats))
    return None


def games_channel(channel_id: int, _: Words) -> str:
    return _("Matches open only in {channel} and its threads.", channel=f"<#{channel_id}>")
