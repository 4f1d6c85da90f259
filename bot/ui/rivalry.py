"""The lines of a recap that give a reason for a rematch, and what players are told about being rated."""

from bot.boards.rating import RATED_A_WEEK, Unrated, expected_pairs, rating_places, why_unrated
from bot.locales import Words
from bot.match.rivalry import Series
from bot.match.state import BaseMatch, Kind
from bot.match.view import RecapView
from bot.rules.options import TACTICS_CARDS_EACH, TACTICS_LIMIT
from bot.ui import phrases
from bot.ui.frame import dotted
from bot.ui.names import Names

NOTABLE_STREAK = 2
LISTED_SCORES = 4
LISTED_PAIRS = 2


def rivalry_lines(match: RecapView, names: Names, _: Words) -> list[str]:
    rivalry, found = match.rivalry, []
    winner = names[match.summary.outcome.winners[0]]
    if rivalry.rematches.matches > 1:
        found.append("🔁 " + _("Rematches: {score}", score=score(match, rivalry.rematches, names, _)))
    # Otherwise the all-time score would only repeat the result, or the rematches' score.
    if rivalry.all_time.matches > max(1, rivalry.rematches.matches):
        found.append("📜 " + _("All time: {score}", score=score(match, rivalry.all_time, names, _)))
    if rivalry.streak >= NOTABLE_STREAK:
        streak = _.plural(
            "{name} wins {n} match in a row.", "{name} wins {n} matches in a row.", rivalry.streak, name=winner
        )
        found.append(f"🔥 {streak}")
    if rivalry.new_rank:
        found.append("📈 " + _("{name} rises to place {rank} by wins.", name=winner, rank=rivalry.new_rank))
    if rivalry.ratings and match.ranked:
        found += ratings(match, names, _)
    return found


def ratings(match: RecapView, names: Names, _: Words) -> list[str]:
    """The changes of rating, and each rule that made one differ from what the finishing order would give."""
    if why := why_unrated(match):
        return [unrated(why, _)]
    how = match.rivalry.conduct
    rated = {seat: new for seat, member in match.people.items() if (new := match.rivalry.ratings.get(member.id))}
    order = sorted(rated, key=rating_places(match.summary.places(), how).__getitem__)
    changes = dotted(*(f"{names[seat]}\N{NO-BREAK SPACE}{phrases.rating(*rated[seat])}" for seat in order))
    # The stored ratings decide, since an earlier release may have rated someone who counts as absent.
    absent = missed_round_one(sorted(how.absent - rated.keys()), names, _, outage=how.outage)
    capped = weekly_cap(match, names, _)
    if not rated:
        if capped and not expected_pairs(match):
            return [capped]
        return [_("Not rated: it ended before halfway.") if how.cut_early else absent or _("Not rated: nobody stayed.")]
    left = sorted(how.walked_away & rated.keys())
    rules = (
        left and _("Last in the rating for walking away: {names}.", names=names.several(left)),
        how.cut_early and len(rated) - len(left) > 1 and _("The rest is not rated: it ended before halfway."),
        absent,
        capped,
    )
    said = " ".join(rule for rule in rules if rule)
    return ["🎯 " + _("Rating: {ratings}", ratings=changes), *filter(None, [said])]


def missed_round_one(seats: list[int], names: Names, _: Words, *, outage: bool) -> str | None:
    if not seats:
        return None
    if outage:
        return _("Not rated, because presses could not reach me in round 1: {names}.", names=names.several(seats))
    return _("Not rated, because they did not choose in round 1: {names}.", names=names.several(seats))


def how_to_be_rated(match: BaseMatch, _: Words) -> str | None:
    """A slow match draws no lots, so its players need no warning."""
    if not match.wait.live or not expected_pairs(match):
        return None
    return "🎯 " + _("Choose in round 1 to be rated.")


def weekly_cap(match: BaseMatch, names: Names, _: Words) -> str | None:
    if not (pairs := sorted(match.header.capped_pairs)):
        return None
    if not expected_pairs(match):
        return _.plural(
            "Not rated: two people get {n} rated match a week.",
            "Not rated: two people get {n} rated matches a week.",
            RATED_A_WEEK,
        )
    listed = ", ".join("–".join(names[seat] for seat in pair) for pair in pairs[:LISTED_PAIRS])
    listed += ", …" * (len(pairs) > LISTED_PAIRS)
    return _("Not rated against each other, past the weekly cap ({count}): {pairs}", count=RATED_A_WEEK, pairs=listed)


def unrated(why: Unrated, _: Words) -> str:
    return {
        Unrated.BOTS: _("Not rated: a bot played."),
        Unrated.EXCLUDED: _("Not rated: an excluded member has a seat."),
        Unrated.OPTIONS: _.plural(
            "Not rated: that takes {n} card each and `limit:{rounds}`.",
            "Not rated: that takes {n} cards each and `limit:{rounds}`.",
            TACTICS_CARDS_EACH,
            rounds=TACTICS_LIMIT,
        ),
        Unrated.DAILY_CAP: _("Not rated: a player is past the daily cap."),
    }[why]


def score(match: RecapView, series: Series, names: Names, _: Words) -> str:
    """The side with the most wins comes first."""
    sides = [(series.wins.get(member.id, 0), names[seat]) for seat, member in match.people.items()]
    bots = [number for number, seat in enumerate(match.seats) if seat.kind is Kind.BOT]
    if bots and (series.bots_wins or len(sides) == 1):
        sides.append((series.bots_wins, names[bots[0]] if len(bots) == 1 else _("the bots")))
    sides.sort(key=lambda side: -side[0])
    draws = _.plural("{n} draw", "{n} draws", series.draws) if series.draws else None
    if len(sides) == 2:
        return dotted(f"{sides[0][1]} {sides[0][0]} – {sides[1][0]} {sides[1][1]}", draws)
    return dotted(*(f"{name}\N{NO-BREAK SPACE}{wins}" for wins, name in sides[:LISTED_SCORES] if wins), draws) or "0"
