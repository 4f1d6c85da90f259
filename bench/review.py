"""How true the review is, what it finds, and how long it takes.

`python -m bench.review [GAMES | speed | accuracy [GAMES]]`
"""

import asyncio
import gc
import random
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import fmean, median
from time import perf_counter, process_time
from timeit import repeat

from bench.tactics import BOTS, LONGEST, RULES, deals
from bot.bots.chances import chance_of
from bot.bots.games import play, watch
from bot.bots.habits import Habit, cards_by_habit, forecast
from bot.bots.levels import slipping
from bot.bots.sight import sight_in
from bot.core import Place
from bot.features.progress.model.form import MATCHES
from bot.locales import words
from bot.match.ladder import RUNGS
from bot.match.setup import Setup
from bot.match.state import Finished, Kind, MatchHeader, Seat
from bot.review.accuracy import BOT_ACCURACY, Losses, accuracy
from bot.review.choices import SLIPS, Grade, judge, share_of, with_slips
from bot.review.game import Review, review_of
from bot.review.remarks import remark_on
from bot.rules.game import step, steps
from bot.rules.options import Rules
from bot.service.replays import Replays
from bot.terminal.run import OBJECTS_BETWEEN_COLLECTIONS
from bot.ui.pictures import render
from bot.ui.review import Page, review_frame
from tools.chances import fit

GAMES = 1000
SEED = 3
"""The fits use seed 1."""
CALIBRATION_FACTOR = 4
"""The chances of one duel rise and fall together, so checking them takes more duels."""
ORDER = ("random", "easy", "normal", "hard")
LEAST_GAIN, MOST_OFF = 0.1, 0.05
NO_CHOICE = Grade.FORCED, Grade.EQUAL
READERS = 10
MOST_LATE_MS = 50
ACCURACY_SEED = 31
LEAST_ORDERED = {"normal": 0.88, "hard": 0.97}
"""How often ten matches must put a level above the one below it."""
PLAYERS = BOTS | {"slipping": slipping(BOTS["hard"], SLIPS)}


def duels(one: str, other: str, games: int, rules: Rules = RULES, seed: int | str = SEED) -> list[Finished]:
    chance, found = random.Random(seed), []
    for number, deal in enumerate(deals(chance, games, rules=rules)):
        outcome, memory = watch(deal.begin(), (PLAYERS[one], PLAYERS[other]), chance.random)
        choices = tuple((each.chosen(0), each.chosen(1)) for each in memory.rounds)
        header = MatchHeader(number, Place(1, 1, "en", True), Setup("tactics"), ())
        ended = {"steps": 0, "picks": (), "cause": None, "dealt_at": 0, "ended_at": 0}
        found.append(Finished(header, deal=deal, outcome=outcome, choices=choices, **ended))
    return found


def reviewed(duel: Finished) -> Review:
    return review_of(duel.deal.begin(), duel.choices, duel.outcome.winners)


def met(condition: bool) -> str:
    return "met" if condition else "MISSED"


def calibration(reviews: list[Review]) -> None:
    """The lead alone is fitted, round by round, to the very duels that it is scored on. That can only flatter it."""
    by_round, forecasts = defaultdict(list), []
    for review in reviews:
        for each in review.rounds:
            own, other = each.played.position.sides
            by_round[each.number].append(([own.held - other.held], review.result(0) / 100))
            forecasts.append((each.options[0].chance, review.result(0) / 100))
    slopes = {number: fit(data)[0] for number, data in by_round.items()}
    by_lead = [(chance_of(slopes[number] * x[0]), y) for number, data in by_round.items() for x, y in data]
    brier, baseline = (fmean((chance - result) ** 2 for chance, result in pairs) for pairs in (forecasts, by_lead))
    gain = 1 - brier / baseline
    print(f"Brier score {brier:.4f}, the lead alone {baseline:.4f}: {gain:.1%} under, {met(gain >= LEAST_GAIN)}")
    for fifth in range(5):
        said, came = map(fmean, zip(*(pair for pair in forecasts if min(int(5 * pair[0]), 4) == fifth), strict=True))
        print(f"  From {20 * fifth}%: said {said:.1%}, won {came:.1%}, {met(abs(said - came) <= MOST_OFF)}")


def findings(name: str, reviews: list[Review]) -> float:
    """For seat 0. Returns its mean loss a match."""
    rounds = [each for review in reviews for each in review.rounds]
    loss, lost = 100 * fmean(review.lost(0) for review in reviews), [r for r in reviews if not r.result(0)]
    habits = fmean(bool(review.habit(0)) for review in reviews)
    remarks = sum(bool(remark := remark_on(each.played)) and remark.seat == 0 for each in rounds) / len(reviews)
    well = fmean(review.played_well(0) for review in lost)
    print(
        f"{name:8} loses {loss:5.1f} points a match, habit in {habits:.1%}, played well in {well:.0%} of losses,",
        end="",
    )
    print(f" and gets {remarks:.2f} remarks a match", flush=True)
    return loss


def lessons(reviews: list[Review], careless: list[Review]) -> None:
    """What the page on playing well rests on."""
    rounds = [each for review in reviews for each in review.rounds if each.grade(0) not in NO_CHOICE]
    print(f"Where the choice matters, best play is a mix in {fmean(max(r.options[0].mix) < 0.99 for r in rounds):.0%}")
    for habit in (Habit.SAFE_WHEN_ON_TOP, Habit.LOW_WHEN_OUTGUNNED):
        cards = ((each.options[0], cards_by_habit(sight_in(each.played.position, 0)).get(habit)) for each in rounds)
        shares = [share_of(own.ranks, own.mix, card) for own, card in cards if card]
        print(f"  {habit.name}: applies in {len(shares) / len(rounds):.0%}, and best play does it {fmean(shares):.0%}")
    for name, leads in (
        ("4 or more behind", range(-20, -3)),
        ("within 2", range(-2, 3)),
        ("4 or more ahead", range(4, 21)),
    ):
        late = (each for each in rounds if each.played.position.rounds_left < 5)
        options = (each.options for each in late if sight_in(each.played.position, 0).lead in leads)
        shares = [
            share_of(own.ranks, own.mix, top) for own, other in options if (top := other.ranks[-1]) == own.ranks[-1]
        ]
        print(f"  Equal best cards in the last 5 rounds, {name}: best play puts its own up {fmean(shares):.0%}")
    costs = Counter()
    for each in (each for review in careless for each in review.rounds):
        costs[each.reason(0)] += each.loss(0)
    print(
        "Lots lose by:",
        ", ".join(f"{why and why.name} {cost / costs.total():.0%}" for why, cost in costs.most_common()),
    )
    parts = [review.parts(0) for review in reviews]
    sizes = {part: fmean(abs(getattr(each, part)) for each in parts) for part in ("own_mistakes", "guessing", "luck")}
    print(
        "Mean size of each part, hard against itself:", ", ".join(f"{part} {size:.0f}" for part, size in sizes.items())
    )


def advice_tried(played: list[Finished], reviews: list[Review]) -> None:
    """Go back to each costly choice, and let `hard` play the duel out after the chosen card and after the best."""
    chance, tried = random.Random(SEED), []
    for duel, review in zip(played, reviews, strict=True):
        games = [duel.deal.begin(), *(game for game, _ in steps(duel.deal.begin(), duel.choices) if not game.fighters)]
        for each in review.costliest(0):
            own, other = each.options
            for answer, share in zip(other.ranks, with_slips(other.mix), strict=True):
                after = (step(games[each.number - 1], (rank, answer))[0] for rank in (own.best, each.played.chosen(0)))
                best, chosen = (play(game, [BOTS["hard"]] * 2, chance.random).winners for game in after)
                gain = (0 in best) / len(best) - (0 in chosen) / len(chosen)
                tried.append((share, each.loss(0), gain))
    shares, *gains = zip(*tried, strict=True)
    said, came = (100 * fmean(each, shares) for each in gains)
    print(f"{sum(shares):.0f} costly choices of easy: said to cost {said:.1f} points each, came to {came:.1f}")


def accuracy_orders_the_bots(games: int = GAMES) -> None:
    """Each level plays all four in turn. Every set of ten duels is compared with every set of the level below."""
    figures, wins = {}, {}
    for level in RUNGS:
        by_rival = (
            duels(level, rival, games // len(RUNGS), seed=f"{ACCURACY_SEED} {level} {rival}") for rival in RUNGS
        )
        played = [duel for each in zip(*by_rival, strict=True) for duel in each]
        losses: list[Losses] = [reviewed(duel).losses(0) for duel in played]
        starts = range(0, len(played) - MATCHES + 1, MATCHES)
        figures[level] = [accuracy(losses[at : at + MATCHES]) for at in starts]
        wins[level] = [sum(duel.outcome.winners == (0,) for duel in played[at : at + MATCHES]) for at in starts]
        print(f"{level}: {accuracy(losses)}% over {len(played)} duels, taken as {BOT_ACCURACY[level]}%", flush=True)
    for lower, higher in pairwise(RUNGS):
        # A tie orders nobody, so it counts as wrong.
        right, by_wins = (fmean(a > b for a in each[higher] for b in each[lower]) for each in (figures, wins))
        verdict = f", {met(right >= LEAST_ORDERED[higher])}" if higher in LEAST_ORDERED else ""
        sets = f"{len(figures[higher])} sets of {MATCHES} each"
        print(f"{higher} over {lower}, {sets}: by wins {by_wins:.1%}, by accuracy {right:.1%}{verdict}")


def review_ms(duel: Finished) -> float:
    forecast.cache_clear()
    judge.cache_clear()
    began = process_time()
    reviewed(duel).habit(0)
    return 1000 * (process_time() - began)


async def lateness_ms(duels: list[Finished], seconds: float = 1) -> list[float]:
    """How late the event loop wakes another task, while the bot's own service reviews these all at once."""
    judge.cache_clear()
    replays, late = Replays(), []
    work = asyncio.gather(asyncio.sleep(seconds), *map(replays.review, duels))
    while not work.done():
        began = perf_counter()
        await asyncio.sleep(0.001)
        late.append(1000 * (perf_counter() - began) - 1)
    return late


def speed() -> None:
    longest = [duel for duel in duels("hard", "hard", 600, LONGEST) if len(duel.choices) == LONGEST.limit][:READERS]
    for name, some in (("a standard duel", duels("hard", "hard", 50)), ("100 rounds", longest)):
        times = list(map(review_ms, some))
        print(f"A review of {name}: median {median(times):.1f} ms, slowest {max(times):.1f} ms")
    for number in (0, 1):
        page = Page(longest[0].with_header(seats=(Seat(Kind.BOT),) * 2), reviewed(longest[0]), 0, number)
        times = repeat(lambda page=page: render(review_frame(page, words("en")).picture.scene), number=1, repeat=20)
        print(f"Wording and drawing page {number} of 100 rounds: median {1000 * median(times):.1f} ms")
    # As in the bot: what the imports made lives for good, so no garbage collection needs to look at it.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    for name, some in (("Baseline, with no review", []), (f"Beside {len(longest)} reviews of 100 rounds", longest)):
        late = asyncio.run(lateness_ms(some))
        print(f"{name}: late by {median(late):.1f} ms, at worst {max(late):.1f} ms, {met(max(late) <= MOST_LATE_MS)}")


def main(games: int = GAMES) -> None:
    counts = {"random": games, "hard": CALIBRATION_FACTOR * games}
    reviews = {name: list(map(reviewed, duels(name, "hard", count))) for name, count in counts.items()}
    easy = duels("easy", "hard", games)
    reviews["easy"] = list(map(reviewed, easy))
    print("Hard against itself")
    calibration(reviews["hard"])
    print(f"The same, with {SLIPS:.0%} of both sides' choices by lot")
    calibration(list(map(reviewed, duels("slipping", "slipping", counts["hard"]))))
    losses = {
        name: findings(name, reviews.get(name) or list(map(reviewed, duels(name, "hard", games))))
        for name in (*ORDER, "master", "highest", "greedy", "counter")
    }
    print(f"The losses order {', '.join(ORDER)}: {met(sorted(ORDER, key=losses.get, reverse=True) == list(ORDER))}")
    lessons(reviews["hard"], reviews["random"])
    advice_tried(easy, reviews["easy"])


if __name__ == "__main__":
    if sys.argv[1:2] == ["accuracy"]:
        accuracy_orders_the_bots(*map(int, sys.argv[2:]))
    else:
        if sys.argv[1:] != ["speed"]:
            main(*map(int, sys.argv[1:]))
        speed()
