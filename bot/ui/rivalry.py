"""The lines of a recap that give a reason for a rematch."""

from bot.boards.rating import RATED_A_WEEK, Unrated, why_unrated
from bot.locales import Words
from bot.match.rivalry import Series
from bot.match.state import Kind
from bot.match.view import RecapView
from bot.rules.options import TACTICS_CARDS_EACH, TACTICS_LIMIT
from bot.ui import phrases
from bot.ui.frame import dotted
from bot.ui.names import Names

NOTABLE_STREAK = 2
LISTED_SCORES = 4


def rivalry_lines(match: RecapView, names: Names, _: Words) -> list[str]:
    rivalry, found = match.rivalry, []
    winner = names[match.summary.outcome.winners[0]]
    if rivalry.rematches.matches > 1:
        found.append("🔁 " + _("This run: {score}", score=score(match, rivalry.rematches, names, _)))
    # It would only repeat the result, or the run.
    if rivalry.all_time.matches > max(1, rivalry.rematches.matches):
        found.append("📜 " + _("All time: {score}", score=score(match, rivalry.all_time, names, _)))
    if rivalry.streak >= NOTABLE_STREAK:
        streak = _.plural("{name} has won {n} in a row.", "{name} has won {n} in a row.", rivalry.streak, name=winner)
        found.append(f"🔥 {streak}")
    if rivalry.new_rank:
        found.append("📈 " + _("{name} rises to place {rank} by wins.", name=winner, rank=rivalry.new_rank))
    if rivalry.ratings and match.ranked:
        found.append(ratings(match, names, _))
    return found


def ratings(match: RecapView, names: Names, _: Words) -> str:
    rated = {seat: new for seat, member in match.people.items() if (new := match.rivalry.ratings.get(member.id))}
    if rated:
        order = sorted(rated, key=match.summary.places().__getitem__)
        changes = dotted(*(f"{names[seat]}\N{NO-BREAK SPACE}{phrases.rating(*rated[seat])}" for seat in order))
        return "🎯 " + _("Rating: {ratings}", ratings=changes)
    return unrated(why_unrated(match), _)


def unrated(why: Unrated | None, _: Words) -> str:
    return {
        Unrated.BOTS: _("Not rated: a bot played."),
        Unrated.NAMELESS: _("Not rated: a player has erased their data."),
        Unrated.OPTIONS: _(
            "Not rated: that takes {cards} cards each and {rounds} rounds.",
            cards=TACTICS_CARDS_EACH,
            rounds=TACTICS_LIMIT,
        ),
        Unrated.DAILY_CAP: _("Not rated: a player is past the daily cap."),
        None: _("Not rated: the same people get {count} rated matches a week.", count=RATED_A_WEEK),
    }[why]


def score(match: RecapView, series: Series, names: Names, _: Words) -> str:
    """The side with the most wins comes first."""
    sides = [(series.wins.get(member.id, 0), names[seat]) for seat, member in match.people.items()]
    bots = [number for number, seat in enumerate(match.seats) if seat.kind is Kind.BOT]
    if bots and (series.bots_wins or len(sides) == 1):
        sides.append((series.bots_wins, names[bots[0]] if len(bots) == 1 else _("the bots")))
    sides.sort(key=lambda side: -side[0])
    if len(sides) == 2:
        return f"{sides[0][1]} {sides[0][0]} – {sides[1][0]} {sides[1][1]}"
    return dotted(*(f"{name}\N{NO-BREAK SPACE}{wins}" for wins, name in sides[:LISTED_SCORES] if wins)) or "0"
