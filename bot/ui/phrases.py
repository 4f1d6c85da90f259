"""Words for cards, counts and options, which several frames share."""

from functools import cache

from bot.boards.ranking import DAILY_CAP
from bot.locales import Words
from bot.match.setup import FLIP_SECONDS, Pace, Preset
from bot.match.state import BaseMatch
from bot.rules.cards import ACE, JACK, JOKER, KING, QUEEN, RANK_NAMES, Card
from bot.rules.deal import SHOWN_SEAL_DIGITS
from bot.rules.options import Rules
from bot.ui.names import Names

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@cache
def card(shown: Card, _: Words) -> str:
    if shown.rank == JOKER:
        return f"`{rank_name(JOKER, _).capitalize()}`"
    # The code span and the selector keep a suit from becoming an emoji, which vanishes on a dark theme.
    return f"`{RANK_NAMES[shown.rank]}{shown.suit}\N{VARIATION SELECTOR-15}`"


@cache
def rank_name(rank: int, _: Words) -> str:
    numbers = (
        _("two"),
        _("three"),
        _("four"),
        _("five"),
        _("six"),
        _("seven"),
        _("eight"),
        _("nine"),
        _("ten"),
    )
    courts = {JACK: _("jack"), QUEEN: _("queen"), KING: _("king"), ACE: _("ace"), JOKER: _("joker")}
    return courts.get(rank) or numbers[rank - 2]


def cards(count: int, _: Words) -> str:
    return _.plural("{n} card", "{n} cards", count)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def points(score: int, _: Words) -> str:
    return _.plural("{score} point", "{score} points", score, score=signed(score))


def place(rank: int, *, earned: bool = True) -> str:
    """A medal goes only with a score above nothing."""
    return MEDALS[rank] if earned and rank in MEDALS else f"`#{rank}`"


def seal(digits: str, _: Words) -> str:
    return _("Seal {digits}", digits=digits[:SHOWN_SEAL_DIGITS])


def preset_name(preset: Preset, _: Words) -> str:
    return {"quick": _("Quick"), "classic": _("Classic"), "party": _("Party")}[preset]


def pace(chosen: Pace, _: Words) -> str:
    if chosen == "auto":
        return _("The cards flip by themselves.")
    if chosen == "live":
        return _(
            "Rounds flip by themselves. A battle waits {seconds} s for your Flip.",
            seconds=FLIP_SECONDS[chosen],
        )
    return _("Every card waits {seconds} s for your Flip.", seconds=FLIP_SECONDS[chosen])


def rules(chosen: Rules, _: Words) -> list[str]:
    """Every option in plain words, a sentence or two to a line."""
    ranks = _("The highest card takes the round, and jokers beat aces.")
    if not chosen.jokers:
        ranks = _("The highest card takes the round. Aces are high, and there are no jokers.")
    ties = _("A tie for highest means war.") if chosen.ties == "highest" else _("Any tie means war, even a low one.")
    battle = _("Each fighter lays one more card face up.")
    if chosen.face_down:
        battle = _.plural(
            "Each fighter lays {n} card face down, then one face up.",
            "Each fighter lays {n} cards face down, then one face up.",
            chosen.face_down,
        )
    winner = _("The war's winner takes the pot.")
    if chosen.winner == "table":
        winner = _("Then the highest card showing takes the pot, even a bystander's.")
    short = _("Short of cards, you fight with your last one.")
    if chosen.short == "lose":
        short = _("Short of cards for a battle, you are out.")
    shuffle = _("Won cards are shuffled before they are played.")
    if not chosen.shuffle:
        shuffle = _("Won cards are played in the order they were won.")
    goal = _("Take every card to win.")
    if chosen.limit:
        goal = _.plural("Most cards after {n} round wins.", "Most cards after {n} rounds wins.", chosen.limit)
    return [ranks, f"{ties} {battle}", f"{winner} {short}", f"{shuffle} {goal}"]


def bullets(items: list[str]) -> str:
    return "\n".join(f"• {item}" for item in items)


def uncounted(match: BaseMatch, names: Names, _: Words) -> str | None:
    """Why the match does not count, for anyone or for some."""
    if not match.ranked:
        return _("Practice: a match counts on the leaderboards when two or more people play.")
    if capped := [number for number, seat in enumerate(match.seats) if seat.capped]:
        return _(
            "Does not count for {names}: only the first {cap} matches of a day (UTC) do.",
            names=names.several(capped),
            cap=DAILY_CAP,
        )
    return None
